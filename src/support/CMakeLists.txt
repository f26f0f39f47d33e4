amplane_add_part(support arena.c failure.c index.c sized.c)

amplane_add_part(support arena.c cores.c failure.c index.c sized.c threads.c)

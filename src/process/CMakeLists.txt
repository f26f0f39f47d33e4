amplane_add_part(process conservation.c constraint.c expand.c particles.c process.c scanner.c
                 spelling.c syntax.c tree.c)

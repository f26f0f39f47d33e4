amplane_add_test(process_syntax SOURCES syntax.c
                 LIBRARIES amplane_objects)

amplane_add_test(process_syntax SOURCES syntax.c
                 LIBRARIES amplane_process amplane_model amplane_support)

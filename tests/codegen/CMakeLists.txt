amplane_add_test(codegen_teams SOURCES teams.c LIBRARIES api_harness ARGS scalar)
amplane_add_test(codegen_operation_counts SOURCES operation_counts.c LIBRARIES api_harness
                 ARGS scalar)
amplane_add_test(codegen_show SOURCES show.c LIBRARIES api_harness ARGS scalar)

amplane_add_test(codegen_teams SOURCES teams.c LIBRARIES api_harness ARGS scalar)

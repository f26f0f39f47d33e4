amplane_add_test(support SOURCES support.c LIBRARIES amplane_support)

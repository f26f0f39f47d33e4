amplane_add_test(backend_machine SOURCES machine.c LIBRARIES amplane_objects)

amplane_add_test(reweight_scan SOURCES scan.c LIBRARIES amplane_objects)
amplane_add_test(reweight_interface SOURCES interface.c LIBRARIES amplane)

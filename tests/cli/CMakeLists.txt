# These start the command through the shell, which a cross build cannot do.
if(TARGET amplane_cli AND NOT CMAKE_CROSSCOMPILING)
  foreach(name eval sample reweight files mpi public_files)
    amplane_add_test(cli_${name} SOURCES ${name}.c shell.c ARGS $<TARGET_FILE_DIR:amplane_cli>
                     LABELS cli)
    add_dependencies(test_cli_${name} amplane_cli)
  endforeach()
endif()

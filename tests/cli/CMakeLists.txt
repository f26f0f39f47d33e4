# These start the command through the shell, which a cross build cannot do.
if(TARGET amplane_cli AND NOT CMAKE_CROSSCOMPILING)
  foreach(name generate grids ranks eval info sample reweight weights files srun mpi public_files widths)
    amplane_add_test(cli_${name} SOURCES ${name}.c shell.c ARGS $<TARGET_FILE_DIR:amplane_cli>
                     LABELS cli)
    add_dependencies(test_cli_${name} amplane_cli)
  endforeach()
  foreach(name generate grids ranks)
    target_link_libraries(test_cli_${name} PRIVATE toy_pdf)
  endforeach()

  # What needs MPICH or a public UFO model is a test of its own, so that its skip is seen.
  add_test(NAME cli_mpich COMMAND test_cli_mpi $<TARGET_FILE_DIR:amplane_cli> mpich)
  add_test(NAME cli_public_files_smeft
           COMMAND test_cli_public_files $<TARGET_FILE_DIR:amplane_cli> smeft)
  set_tests_properties(cli_mpich cli_public_files_smeft PROPERTIES SKIP_RETURN_CODE 77 LABELS cli)
endif()

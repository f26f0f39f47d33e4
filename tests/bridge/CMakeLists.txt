amplane_add_test(bridge_numbering SOURCES numbering.c
                 LIBRARIES amplane_description amplane_support amplane_text amplane)

# These start programs through the shell, which a cross build cannot do.
if(NOT CMAKE_CROSSCOMPILING)
  function(add_bridge_test name source)
    amplane_add_test(bridge_${name} SOURCES ${source} support.c ../cli/shell.c
                     LIBRARIES amplane ${CMAKE_DL_LIBS} ${ARGN} ARGS $<TARGET_FILE_DIR:amplane_cli>)
    add_dependencies(test_bridge_${name} amplane_cli amplane_madevent amplane_madevent36
                     amplane_umami)
  endfunction()

  add_bridge_test(fbridge fbridge.c amplane_madevent)
  add_bridge_test(fbridge36 fbridge.c amplane_madevent36)
  target_compile_definitions(test_bridge_fbridge36 PRIVATE FBRIDGE_3_6)

  add_bridge_test(umami umami.c)
  target_compile_definitions(test_bridge_umami PRIVATE SHIM="$<TARGET_FILE:amplane_umami>")

  add_bridge_test(command command.c)
  add_bridge_test(run_card run_card.c amplane_madevent)

  add_bridge_test(pages pages.c)
  if(CMAKE_Fortran_COMPILER_ID STREQUAL "GNU")
    set(compiler ${CMAKE_Fortran_COMPILER})
    if(AMPLANE_SANITIZE)
      string(APPEND compiler " -fsanitize=${AMPLANE_SANITIZE}")
    endif()
  endif()
  target_compile_definitions(test_bridge_pages PRIVATE "GFORTRAN=\"${compiler}\"")
endif()

if(TARGET amplane_fortran)
  set(reference ${PROJECT_SOURCE_DIR}/tests/data/reference)
  configure_file(${reference}/cards/sm.dat param_card.dat COPYONLY)
  add_executable(test_fortran fortran.f90)
  target_link_libraries(test_fortran PRIVATE amplane_fortran amplane_madevent)
  target_compile_options(test_fortran PRIVATE
                         "$<$<Fortran_COMPILER_ID:GNU>:-ffpe-trap=invalid,zero,overflow>")
  foreach(backend auto cuda)
    add_test(NAME fortran_${backend} COMMAND test_fortran ${reference} ${backend})
    set_tests_properties(fortran_${backend} PROPERTIES SKIP_RETURN_CODE 77
                         ENVIRONMENT MG5AMC_CARD_PATH=${CMAKE_CURRENT_BINARY_DIR})
  endforeach()
  set_tests_properties(fortran_cuda PROPERTIES LABELS gpu)
else()
  add_test(NAME fortran COMMAND sh -c "exit 77")
  set_tests_properties(fortran PROPERTIES SKIP_RETURN_CODE 77)
endif()

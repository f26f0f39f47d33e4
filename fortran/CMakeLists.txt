if(NOT CMAKE_Fortran_COMPILER_LOADED)
  return()
endif()

set(modules ${CMAKE_CURRENT_BINARY_DIR})
add_library(amplane_fortran STATIC amplane.f90)
target_link_libraries(amplane_fortran PUBLIC amplane)
target_include_directories(amplane_fortran PUBLIC $<BUILD_INTERFACE:${modules}>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(amplane_fortran PROPERTIES Fortran_MODULE_DIRECTORY ${modules}
                                                 ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A module file serves one compiler, so the source goes with it.
install(TARGETS amplane_fortran ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(FILES ${modules}/amplane.mod ${modules}/amplane_c.mod
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES amplane.f90 DESTINATION ${CMAKE_INSTALL_DATADIR}/amplane)

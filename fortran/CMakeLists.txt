if(NOT CMAKE_Fortran_COMPILER_LOADED)
  return()
endif()

set(modules ${CMAKE_CURRENT_BINARY_DIR})
add_library(amplane_fortran STATIC amplane.f90)
add_library(amplane::fortran ALIAS amplane_fortran)
target_link_libraries(amplane_fortran PUBLIC amplane)
target_include_directories(amplane_fortran PUBLIC $<BUILD_INTERFACE:${modules}>)
set_target_properties(amplane_fortran PROPERTIES Fortran_MODULE_DIRECTORY ${modules}
                                                 ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

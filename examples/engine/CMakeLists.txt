# This folder also builds by itself, against an installed Amplane.
if(NOT TARGET amplane::amplane)
  cmake_minimum_required(VERSION 3.18)
  project(amplane_examples C)
  find_package(amplane REQUIRED)
  if(TARGET amplane::fortran)
    enable_language(Fortran)
  endif()
  enable_testing()
endif()

add_executable(top_width top_width.c)
target_link_libraries(top_width PRIVATE amplane::amplane m)
add_test(NAME example_top_width COMMAND top_width)
set_tests_properties(example_top_width PROPERTIES PASS_REGULAR_EXPRESSION "173 GeV: width 1.491")

add_executable(forward_muons forward_muons.c)
target_link_libraries(forward_muons PRIVATE amplane::amplane m)
add_test(NAME example_forward_muons COMMAND forward_muons)
set_tests_properties(example_forward_muons PROPERTIES
                     PASS_REGULAR_EXPRESSION "section 2.0[6-8].*asymmetry 0.(49|50)")

if(TARGET amplane::fortran)
  add_executable(cross_section cross_section.f90)
  target_link_libraries(cross_section PRIVATE amplane::fortran)
  add_test(NAME example_cross_section COMMAND cross_section)
endif()

# Any MPI will do for this one. FindMPI stops the build where a compiler wrapper lacks its headers.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND AND NOT CMAKE_CROSSCOMPILING)
  pkg_check_modules(MPICH QUIET IMPORTED_TARGET mpich)
  find_program(MPICH_LAUNCHER mpiexec.hydra)
endif()
if(MPICH_FOUND AND MPICH_LAUNCHER)
  add_executable(mpi_generate mpi_generate.c)
  target_link_libraries(mpi_generate PRIVATE amplane::amplane PkgConfig::MPICH)
  add_test(NAME example_mpi_generate COMMAND ${MPICH_LAUNCHER} -n 3 $<TARGET_FILE:mpi_generate>)
  set_tests_properties(example_mpi_generate PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0
                       PASS_REGULAR_EXPRESSION "20000 events from 3 ranks")
endif()

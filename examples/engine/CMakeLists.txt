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

# Each program takes a target, and exits with 77 if this machine cannot run it.
function(lanes_add_test name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES;DEFINITIONS;TARGETS" ${ARGN})
  add_executable(test_lanes_${name} ${TEST_SOURCES})
  target_compile_definitions(test_lanes_${name} PRIVATE _GNU_SOURCE ${TEST_DEFINITIONS})
  target_link_libraries(test_lanes_${name} PRIVATE lanes_harness ${TEST_LIBRARIES})
  foreach(target IN LISTS LANES_TARGETS)
    if(NOT TEST_TARGETS OR target IN_LIST TEST_TARGETS)
      add_test(NAME lanes_${name}_${target} COMMAND test_lanes_${name} ${target})
      set_tests_properties(lanes_${name}_${target} PROPERTIES SKIP_RETURN_CODE 77 LABELS lanes)
      if(target STREQUAL "cuda")
        set_property(TEST lanes_${name}_${target} APPEND PROPERTY LABELS gpu)
      endif()
    endif()
  endforeach()
endfunction()

add_library(lanes_harness STATIC harness.c)
target_link_libraries(lanes_harness PUBLIC lanes::lanes Threads::Threads)

foreach(bits 64 32)
  lanes_add_kernels(lanes_ops_kernels_f${bits} SOURCES ops_kernels.c PRECISION ${bits})
  lanes_add_test(ops_f${bits} SOURCES ops_main.c columns_test.c elementwise_test.c group_test.c
                 indexed_test.c integers_test.c streams_test.c team_test.c
                 DEFINITIONS LANES_PRECISION=${bits} LIBRARIES lanes_ops_kernels_f${bits})
  lanes_add_kernels(lanes_functions_kernels_f${bits} SOURCES functions_kernel.c PRECISION ${bits})
  lanes_add_test(functions_f${bits} SOURCES functions_test.c
                 DEFINITIONS LANES_PRECISION=${bits} LIBRARIES lanes_functions_kernels_f${bits})
endforeach()

lanes_add_test(transpose SOURCES transpose_test.c)
lanes_add_test(runtime SOURCES runtime_test.c TARGETS scalar cuda)

lanes_add_kernels(lanes_container_kernels SOURCES containers_kernel.c DEFINITIONS LANES_CHECKS)
lanes_add_test(containers SOURCES containers_test.c LIBRARIES lanes_container_kernels)
lanes_add_test(violations SOURCES violations_test.c LIBRARIES lanes_container_kernels
               DEFINITIONS LANES_CHECKS)

if(CMAKE_Fortran_COMPILER_LOADED)
  add_executable(test_lanes_fortran fortran_complex.f90 fortran_complex_conjugate.c)
  target_link_libraries(test_lanes_fortran PRIVATE lanes::headers)
  add_test(NAME lanes_fortran COMMAND test_lanes_fortran)
  set_tests_properties(lanes_fortran PROPERTIES LABELS lanes)
endif()

if(cuda IN_LIST LANES_TARGETS AND NOT AMPLANE_SANITIZE)
  foreach(width 1 2 4 8 16 32)
    lanes_add_test(block_shapes_${width} SOURCES block_shapes_test.cu TARGETS cuda
                   DEFINITIONS LANES_CUDA_WIDTH=${width})
  endforeach()
endif()

foreach(target IN LISTS LANES_TARGETS)
  foreach(example axpy tracks monte_carlo)
    add_test(NAME lanes_${example}_${target} COMMAND ${example} ${target})
    set_tests_properties(lanes_${example}_${target} PROPERTIES LABELS lanes
                         SKIP_REGULAR_EXPRESSION "not supported by this CPU;no CUDA device")
    if(target STREQUAL "cuda")
      set_property(TEST lanes_${example}_${target} APPEND PROPERTY LABELS gpu)
    endif()
  endforeach()
  set_property(TEST lanes_axpy_${target} PROPERTY PASS_REGULAR_EXPRESSION "y.1000. = 2001\n")
endforeach()

if(NOT CMAKE_CROSSCOMPILING AND NOT AMPLANE_SANITIZE)
  list(JOIN LANES_TARGETS " " targets)
  set(tools CMAKE=${CMAKE_COMMAND} CC=${CMAKE_C_COMPILER} "TARGETS=${targets}")
  if(cuda IN_LIST LANES_TARGETS)
    list(APPEND tools CUDACXX=${CMAKE_CUDA_COMPILER})
  endif()
  add_test(NAME lanes_package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package.sh ${PROJECT_BINARY_DIR}
                                      ${CMAKE_INSTALL_LIBDIR})
  set_tests_properties(lanes_package PROPERTIES LABELS lanes ENVIRONMENT "${tools}")
  add_test(NAME lanes_refusals COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/refusals.sh)
  set_tests_properties(lanes_refusals PROPERTIES LABELS lanes ENVIRONMENT "${tools}")
endif()

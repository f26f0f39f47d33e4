
lanes_add_kernels(run_test_kernels SOURCES run_kernel.c ${AMPLANE_GENERATOR_KERNEL_OPTIONS})
amplane_add_test(run_cuts SOURCES run_cuts.c run_harness.c LIBRARIES api_harness run_test_kernels)
foreach(name card divergence systematics)
  amplane_add_test(run_${name} SOURCES run_${name}.c run_harness.c LIBRARIES api_harness)
endforeach()
if(cuda IN_LIST LANES_TARGETS)
  add_test(NAME run_cuts_cuda COMMAND test_run_cuts cuda)
  set_tests_properties(run_cuts_cuda PROPERTIES SKIP_RETURN_CODE 77 LABELS gpu)
endif()

foreach(name flows junctions resonances)
  amplane_add_test(record_${name} SOURCES record_${name}.c run_harness.c LIBRARIES api_harness)
endforeach()
amplane_add_test(clustering SOURCES clustering.c run_harness.c LIBRARIES api_harness)
amplane_add_test(record_file SOURCES record_file.c LIBRARIES api_harness)

add_library(toy_pdf STATIC toy_pdf.c)
target_link_libraries(toy_pdf PRIVATE amplane_internal)
add_executable(write_toy_pdf toy_pdf_main.c)
target_link_libraries(write_toy_pdf PRIVATE toy_pdf)
lanes_add_kernels(pdf_test_kernels SOURCES pdf_kernel.c ${AMPLANE_GENERATOR_KERNEL_OPTIONS})
foreach(name alpha_s files outside values)
  amplane_add_test(pdf_${name} SOURCES pdf_${name}.c pdf_harness.c
                   LIBRARIES api_harness pdf_test_kernels toy_pdf)
  if(cuda IN_LIST LANES_TARGETS AND NOT name STREQUAL files)
    add_test(NAME pdf_${name}_cuda COMMAND test_pdf_${name} cuda)
    set_tests_properties(pdf_${name}_cuda PROPERTIES SKIP_RETURN_CODE 77 LABELS gpu)
  endif()
endforeach()

lanes_add_kernels(phase_space_test_kernels SOURCES phase_space_kernel.c
                  ${AMPLANE_GENERATOR_KERNEL_OPTIONS})
amplane_add_test(phase_space SOURCES phase_space.c run_harness.c
                 LIBRARIES api_harness phase_space_test_kernels)
foreach(name physics sampling production)
  amplane_add_test(generation_${name} SOURCES generation_${name}.c generation_harness.c
                   LIBRARIES api_harness toy_pdf)
endforeach()
amplane_add_test(generation_training SOURCES generation_training.c generation_harness.c
                 run_harness.c LIBRARIES api_harness toy_pdf)
amplane_add_test(generation_surrogate SOURCES generation_surrogate.c generation_harness.c
                 run_harness.c LIBRARIES api_harness toy_pdf)
amplane_add_test(generation_matching SOURCES generation_matching.c generation_harness.c
                 run_harness.c pdf_harness.c LIBRARIES api_harness pdf_test_kernels toy_pdf)
if(cuda IN_LIST LANES_TARGETS)
  foreach(name phase_space generation_physics generation_sampling generation_production
               generation_training generation_surrogate generation_matching)
    add_test(NAME ${name}_cuda COMMAND test_${name} cuda)
    set_tests_properties(${name}_cuda PROPERTIES SKIP_RETURN_CODE 77 LABELS gpu)
  endforeach()
endif()

amplane_add_test(weights_parts SOURCES weights_parts.c pdf_harness.c
                 LIBRARIES api_harness pdf_test_kernels toy_pdf)
amplane_add_test(weights_events SOURCES weights_events.c generation_harness.c pdf_harness.c
                 LIBRARIES api_harness pdf_test_kernels toy_pdf)

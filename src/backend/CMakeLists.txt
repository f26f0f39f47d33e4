amplane_add_part(backend arrays.c backend.c cpu.c gpu.c gpu_shape.c shipment.c staging.c
                         workspace.c)
target_link_libraries(amplane_backend PUBLIC lanes::headers)

# Scratch memory holds reals, complex numbers and doubles in turn, hence no strict aliasing.
set(kernel SOURCES ${PROJECT_SOURCE_DIR}/src/kernels/evaluate.c LIBRARIES amplane_internal
           OPTIONS -fno-strict-aliasing)

# Left to itself, nvcc finds a step's case by six branches in a row.
if(CMAKE_CUDA_COMPILER_LOADED)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --help OUTPUT_VARIABLE nvcc_help)
  if(nvcc_help MATCHES "--jump-table-density")
    list(APPEND kernel CUDA_OPTIONS --jump-table-density=50)
  endif()
endif()
lanes_add_kernels(amplane_kernels_double ${kernel} PRECISION 64 SUFFIX _double)
lanes_add_kernels(amplane_kernels_single ${kernel} PRECISION 32 SUFFIX _single)

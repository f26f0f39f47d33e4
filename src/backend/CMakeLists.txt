amplane_add_part(backend arrays.c backend.c cpu.c gpu.c staging.c workspace.c)
target_link_libraries(amplane_backend PUBLIC lanes::headers)

# Scratch memory holds reals, complex numbers and doubles in turn, hence no strict aliasing.
set(kernel SOURCES ${PROJECT_SOURCE_DIR}/src/kernels/evaluate.c LIBRARIES amplane_internal
           OPTIONS -fno-strict-aliasing)
lanes_add_kernels(amplane_kernels_double ${kernel} PRECISION 64 SUFFIX _double)
lanes_add_kernels(amplane_kernels_single ${kernel} PRECISION 32 SUFFIX _single)

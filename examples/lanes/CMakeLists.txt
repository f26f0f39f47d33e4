lanes_add_kernels(axpy_kernels SOURCES axpy_kernel.c)
add_executable(axpy axpy_main.c)
target_link_libraries(axpy PRIVATE axpy_kernels lanes::lanes)

set(examples ${PROJECT_SOURCE_DIR}/examples/lanes)

# Loops start on a cache line in every contender, so that where the linker puts one does not decide.
set(fair -falign-loops=64)
set(common INCLUDES ${examples} OPTIONS ${fair})
lanes_add_kernels(bench_lanes_kernels ${common}
                  SOURCES ${examples}/axpy_kernel.c ${examples}/tracks_kernel.c probes_kernels.c
                          workloads_lanes.c)
lanes_add_kernels(bench_lanes_checked ${common} SOURCES ${examples}/tracks_kernel.c
                  SUFFIX _checked DEFINITIONS LANES_CHECKS)
lanes_add_kernels(bench_lanes_scalar_code ${common} SOURCES structs.c probes_look_up.c
                  DEFINITIONS LANES_CUDA_WIDTH=1)
lanes_add_kernels(bench_lanes_scalar_checked ${common} SOURCES probes_look_up.c
                  SUFFIX _checked DEFINITIONS LANES_CUDA_WIDTH=1 LANES_CHECKS)
lanes_add_kernels(bench_lanes_plain_c SOURCES workloads_c.c TARGETS sse2 avx2 avx512 neon
                  OPTIONS ${fair} -O3 -ffast-math -fopenmp-simd -Wno-pass-failed)

add_executable(bench_lanes main.c examples.c probes.c transposes.c workloads.c)
target_include_directories(bench_lanes PRIVATE ${examples})
target_compile_definitions(bench_lanes PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(bench_lanes PRIVATE bench_lanes_kernels bench_lanes_checked
                      bench_lanes_scalar_code bench_lanes_scalar_checked bench_lanes_plain_c
                      lanes::lanes)

if(cuda IN_LIST LANES_TARGETS)
  target_sources(bench_lanes PRIVATE plain_cuda.cu workloads_cuda.cu)
  target_compile_definitions(bench_lanes PRIVATE WITH_CUDA)
endif()

find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h)
if(HIGHWAY_INCLUDE_DIR AND avx2 IN_LIST LANES_TARGETS)
  enable_language(CXX)
  set(CMAKE_CXX_FLAGS_RELEASE ${CMAKE_C_FLAGS_RELEASE})
  _lanes_branch_padding(padding) # which lanes' kernels have
  function(add_highway target name)
    add_library(bench_highway_${target} OBJECT highway.cpp workloads_highway.cpp)
    target_link_libraries(bench_highway_${target} PRIVATE lanes::headers)
    target_include_directories(bench_highway_${target} PRIVATE ${examples} ${HIGHWAY_INCLUDE_DIR})
    target_compile_definitions(bench_highway_${target} PRIVATE RIVAL=highway_${target}
                               WANTED_TARGET=${name} HWY_COMPILE_ONLY_STATIC)
    target_compile_options(bench_highway_${target} PRIVATE ${ARGN} -maes -mpclmul -ffp-contract=fast
                           ${fair} ${padding})
    target_link_libraries(bench_lanes PRIVATE bench_highway_${target})
  endfunction()
  add_highway(avx2 HWY_AVX2 -march=x86-64-v3)
  add_highway(avx512 HWY_AVX3 -march=x86-64-v4 -mprefer-vector-width=512)
  target_compile_definitions(bench_lanes PRIVATE WITH_HIGHWAY)
endif()

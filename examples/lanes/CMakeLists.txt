# This folder also builds by itself, against an installed lanes.
if(NOT TARGET lanes::lanes)
  cmake_minimum_required(VERSION 3.18)
  project(lanes_examples C)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
  find_package(lanes REQUIRED)
  if(cuda IN_LIST LANES_TARGETS)
    enable_language(CUDA)
  endif()
endif()

lanes_add_kernels(axpy_kernels SOURCES axpy_kernel.c)
add_executable(axpy axpy_main.c)
target_link_libraries(axpy PRIVATE axpy_kernels lanes::lanes)

lanes_add_kernels(tracks_kernels SOURCES tracks_kernel.c)
add_executable(tracks tracks_main.c)
target_link_libraries(tracks PRIVATE tracks_kernels lanes::lanes)

lanes_add_kernels(monte_carlo_kernels SOURCES monte_carlo_kernel.c)
add_executable(monte_carlo monte_carlo_main.c)
target_link_libraries(monte_carlo PRIVATE monte_carlo_kernels lanes::lanes)

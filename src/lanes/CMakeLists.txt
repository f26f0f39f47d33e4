option(LANES_CHECKS "Check the indices of spans and tables in all that is built here" OFF)

set(LANES_TARGETS scalar)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  list(APPEND LANES_TARGETS sse2 avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  list(APPEND LANES_TARGETS neon)
endif()

# What a program that holds lanes must link besides.
set(LANES_SYSTEM_LIBRARIES m)
if(AMPLANE_CUDA AND CMAKE_CUDA_COMPILER)
  list(APPEND LANES_TARGETS cuda)
  find_library(LANES_CUDART cudart_static HINTS ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES} REQUIRED)
  list(APPEND LANES_SYSTEM_LIBRARIES ${LANES_CUDART} ${CMAKE_DL_LIBS} rt pthread)
  set(runtime cuda.c)
else()
  set(runtime no_cuda.c)
endif()
set(LANES_TARGETS ${LANES_TARGETS} CACHE INTERNAL "The targets that kernels are compiled for")
set(LANES_SYSTEM_LIBRARIES ${LANES_SYSTEM_LIBRARIES} CACHE INTERNAL "")

include(LanesKernels)

add_library(lanes_headers INTERFACE)
add_library(lanes::headers ALIAS lanes_headers)
target_include_directories(lanes_headers INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
if(LANES_CHECKS)
  target_compile_definitions(lanes_headers INTERFACE $<BUILD_INTERFACE:LANES_CHECKS>)
endif()

add_library(lanes_host OBJECT buffer.c launch.c status.c table.c target.c ${runtime})
target_link_libraries(lanes_host PRIVATE lanes_headers)
target_include_directories(lanes_host SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
_lanes_target_definitions(built ${LANES_TARGETS})
target_compile_definitions(lanes_host PRIVATE ${built} _POSIX_C_SOURCE=200809L)

# For a library that carries lanes inside itself: linking this adds the objects to it.
add_library(lanes_embedded INTERFACE)
target_sources(lanes_embedded INTERFACE $<TARGET_OBJECTS:lanes_host>)
target_link_libraries(lanes_embedded INTERFACE lanes_headers ${LANES_SYSTEM_LIBRARIES})

# Static only: a kernel must be launched by the copy of the CUDA runtime that it registered with.
add_library(lanes STATIC)
add_library(lanes::lanes ALIAS lanes)
set_target_properties(lanes PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(lanes PRIVATE $<BUILD_INTERFACE:lanes_embedded>
                            PUBLIC lanes_headers ${LANES_SYSTEM_LIBRARIES})

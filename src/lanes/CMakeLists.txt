option(LANES_CHECKS "Check the indices of spans and tables in all that is built here" OFF)

set(LANES_SKIP_TARGETS "" CACHE STRING "Vector targets to leave out, for a shorter build")

set(LANES_TARGETS "")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  list(APPEND LANES_TARGETS sse2 avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  list(APPEND LANES_TARGETS neon)
endif()
list(REMOVE_ITEM LANES_TARGETS "" ${LANES_SKIP_TARGETS})
list(PREPEND LANES_TARGETS scalar)

# What a program that holds lanes must link besides.
set(LANES_SYSTEM_LIBRARIES m)
if(CMAKE_CUDA_COMPILER_LOADED)
  list(APPEND LANES_TARGETS cuda)
  find_library(LANES_CUDART cudart_static HINTS ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES} REQUIRED)
  list(APPEND LANES_SYSTEM_LIBRARIES ${LANES_CUDART} ${CMAKE_DL_LIBS} rt pthread)
  set(runtime cuda.c)
  # "native", "all" and "all-major" each stand for a list.
  string(MAKE_C_IDENTIFIER "CMAKE_CUDA_ARCHITECTURES_${CMAKE_CUDA_ARCHITECTURES}" meaning)
  string(TOUPPER ${meaning} meaning)
  if(NOT ${meaning})
    set(meaning CMAKE_CUDA_ARCHITECTURES)
  endif()
  list(JOIN ${meaning} "," architectures)
  set_source_files_properties(cuda.c PROPERTIES
                              COMPILE_DEFINITIONS LANES_CUDA_ARCHITECTURES="${architectures}")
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

add_library(lanes_transpose OBJECT transpose/transpose.c)
target_link_libraries(lanes_transpose PRIVATE lanes_headers)
foreach(bits 64 32)
  lanes_add_kernels(lanes_vectors_f${bits} SOURCES transpose/vectors.c PRECISION ${bits}
                    SUFFIX _f${bits} TARGETS sse2 avx2 avx512 neon)
  lanes_add_kernels(lanes_tiles_f${bits} SOURCES transpose/tiles.c PRECISION ${bits}
                    SUFFIX _f${bits} TARGETS cuda DEFINITIONS LANES_CUDA_WIDTH=1)
endforeach()

# For a library that carries lanes inside itself: linking lanes_embedded adds the objects to it, and
# lanes_embedded_transpose those of <lanes/transpose.h>.
add_library(lanes_embedded INTERFACE)
target_sources(lanes_embedded INTERFACE $<TARGET_OBJECTS:lanes_host>)
target_link_libraries(lanes_embedded INTERFACE lanes_headers ${LANES_SYSTEM_LIBRARIES})
add_library(lanes_embedded_transpose INTERFACE)
target_sources(lanes_embedded_transpose INTERFACE $<TARGET_OBJECTS:lanes_transpose>)
target_link_libraries(lanes_embedded_transpose INTERFACE lanes_vectors_f64 lanes_vectors_f32
                                                         lanes_tiles_f64 lanes_tiles_f32)

# Static only: a kernel must be launched by the copy of the CUDA runtime that it registered with.
add_library(lanes STATIC)
add_library(lanes::lanes ALIAS lanes)
set_target_properties(lanes PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(lanes PRIVATE $<BUILD_INTERFACE:lanes_embedded>
                                    $<BUILD_INTERFACE:lanes_embedded_transpose>
                            PUBLIC lanes_headers ${LANES_SYSTEM_LIBRARIES})

include(LanesInstall)

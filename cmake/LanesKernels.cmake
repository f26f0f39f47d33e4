# lanes_add_kernels(NAME SOURCES file...
#                   [PRECISION 32|64] [SUFFIX text] [TARGETS target...]
#                   [DEFINITIONS def...] [INCLUDES dir...] [LIBRARIES target...]
#                   [OPTIONS flag...] [CUDA_OPTIONS flag...])
#
# Compiles the kernel files once for each target, and makes the library NAME. Linking NAME adds the
# objects to a program, or to a shared or a static library; link lanes::lanes beside it.
#
#   PRECISION     that of lanes_real; 64 by default
#   SUFFIX        appended to each kernel's name, so that a file can be added more than once
#   TARGETS       only these of LANES_TARGETS, and scalar; cuda needs the CUDA language enabled
#   LIBRARIES     whose include paths and definitions the files need
#   OPTIONS       flags for the CPU's compiler, and CUDA_OPTIONS for nvcc

function(_lanes_target_definitions result)
  string(TOUPPER "${ARGN}" definitions)
  list(TRANSFORM definitions PREPEND LANES_WITH_)
  set(${result} ${definitions} PARENT_SCOPE)
endfunction()

# Intel's cores from Skylake to Cascade Lake decode a loop anew in each turn if its branch touches a
# 32-byte boundary. Gives the flag by which clang, or gcc's assembler, avoids that, if it has one.
function(_lanes_branch_padding result)
  set(flag -mbranches-within-32B-boundaries)
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set(flag -Wa,${flag})
  endif()
  if(CMAKE_C_COMPILER_LOADED)
    include(CheckCCompilerFlag)
    check_c_compiler_flag(${flag} LANES_PAD_BRANCHES)
  endif()
  if(NOT LANES_PAD_BRANCHES)
    set(flag "")
  endif()
  set(${result} "${flag}" PARENT_SCOPE)
endfunction()

# The rest of these helpers read the KERNELS_* arguments of lanes_add_kernels.
function(_lanes_add_objects objects target)
  string(TOUPPER ${target} arch)
  add_library(${objects} OBJECT ${ARGN})
  set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(${objects} PRIVATE lanes::headers ${KERNELS_LIBRARIES})
  target_include_directories(${objects} PRIVATE ${KERNELS_INCLUDES})
  target_compile_definitions(${objects} PRIVATE LANES_ARCH_${arch} ${KERNELS_DEFINITIONS})
endfunction()

function(_lanes_add_cpu_objects name target)
  set(flags_avx2 -mavx2 -mfma)
  # Without the width, clang splits even explicit 64-byte vectors in two.
  set(flags_avx512 -mavx512f -mavx512dq -mavx512bw -mavx512vl -mfma -mprefer-vector-width=512)
  _lanes_add_objects(${name}_${target} ${target} ${KERNELS_SOURCES})
  target_compile_options(${name}_${target} PRIVATE ${flags_${target}} -ffp-contract=fast
                         -fno-math-errno -fno-lax-vector-conversions -Wno-psabi ${KERNELS_OPTIONS})
  if(target MATCHES "^(sse2|avx2|avx512)$")
    _lanes_branch_padding(padding)
    target_compile_options(${name}_${target} PRIVATE "$<$<COMPILE_LANGUAGE:C>:${padding}>")
  endif()
  target_sources(${name} INTERFACE $<TARGET_OBJECTS:${name}_${target}>)
endfunction()

# A C cast converts a scalar but reinterprets a vector, and no compiler can be told to refuse it. So
# the files are compiled once more, with lane types of different sizes, into objects without code.
function(_lanes_check_casts name)
  _lanes_add_objects(${name}_check_casts check ${KERNELS_SOURCES})
  target_compile_options(${name}_check_casts PRIVATE ${KERNELS_OPTIONS} -O1 -w)
  set_target_properties(${name}_check_casts PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_dependencies(${name} ${name}_check_casts)
endfunction()

# CMake links anything that holds a CUDA object as C++, with libstdc++. These objects need none, so
# they are handed on as imported copies, whose language it does not know.
function(_lanes_add_cuda_objects name)
  foreach(source IN LISTS KERNELS_SOURCES)
    get_filename_component(path ${source} ABSOLUTE)
    string(MAKE_C_IDENTIFIER ${source} stem)
    set(objects ${name}_cuda_${stem})
    set(wrapper ${CMAKE_CURRENT_BINARY_DIR}/${objects}.cu)
    set(copy ${CMAKE_CURRENT_BINARY_DIR}/${objects}${CMAKE_C_OUTPUT_EXTENSION})
    file(GENERATE OUTPUT ${wrapper} CONTENT "#include \"${path}\"\n")
    _lanes_add_objects(${objects} cuda ${wrapper})
    target_compile_options(${objects} PRIVATE -Xcompiler=-fno-exceptions,-fno-threadsafe-statics
                                              ${KERNELS_CUDA_OPTIONS})
    add_custom_command(OUTPUT ${copy} DEPENDS ${objects} $<TARGET_OBJECTS:${objects}> COMMENT ""
                       COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:${objects}> ${copy})
    list(APPEND copies ${copy})
  endforeach()
  add_custom_target(${name}_cuda_copies DEPENDS ${copies})
  add_library(${name}_cuda OBJECT IMPORTED GLOBAL)
  set_target_properties(${name}_cuda PROPERTIES IMPORTED_OBJECTS "${copies}")
  add_dependencies(${name}_cuda ${name}_cuda_copies)
  add_dependencies(${name} ${name}_cuda_copies)
  target_sources(${name} INTERFACE $<TARGET_OBJECTS:${name}_cuda>)
endfunction()

function(lanes_add_kernels name)
  cmake_parse_arguments(PARSE_ARGV 1 KERNELS "" "PRECISION;SUFFIX"
                        "SOURCES;TARGETS;DEFINITIONS;INCLUDES;LIBRARIES;OPTIONS;CUDA_OPTIONS")
  if(KERNELS_UNPARSED_ARGUMENTS OR NOT KERNELS_SOURCES)
    message(FATAL_ERROR "usage: lanes_add_kernels(NAME SOURCES file... [option...])")
  endif()
  foreach(setting PRECISION SUFFIX)
    if(DEFINED KERNELS_${setting})
      list(APPEND KERNELS_DEFINITIONS LANES_${setting}=${KERNELS_${setting}})
    endif()
  endforeach()

  set(targets ${LANES_TARGETS})
  foreach(target IN LISTS KERNELS_TARGETS)
    if(NOT target MATCHES "^(scalar|sse2|avx2|avx512|neon|cuda)$")
      message(FATAL_ERROR "lanes_add_kernels: unknown target ${target}")
    endif()
  endforeach()
  if(KERNELS_TARGETS)
    list(JOIN KERNELS_TARGETS "|" wanted)
    list(FILTER targets INCLUDE REGEX "^(scalar|${wanted})$")
  endif()
  if(NOT CMAKE_CUDA_COMPILER_LOADED)
    list(REMOVE_ITEM targets cuda)
  endif()

  add_library(${name} INTERFACE)
  foreach(target IN LISTS targets)
    if(target STREQUAL "cuda")
      _lanes_add_cuda_objects(${name})
    else()
      _lanes_add_cpu_objects(${name} ${target})
    endif()
  endforeach()
  if(targets MATCHES "sse2|avx|neon")
    _lanes_check_casts(${name})
  endif()
  _lanes_target_definitions(built ${targets})
  target_compile_definitions(${name}_scalar PRIVATE ${built})
endfunction()

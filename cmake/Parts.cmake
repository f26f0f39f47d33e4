# What the folders' own CMakeLists.txt are written with.

# The include paths and system interfaces of the project's own code.
add_library(amplane_internal INTERFACE)
target_include_directories(amplane_internal INTERFACE ${PROJECT_SOURCE_DIR}/include
                                                      ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(amplane_internal INTERFACE _GNU_SOURCE)
target_link_libraries(amplane_internal INTERFACE m Threads::Threads)

# amplane_add_part(NAME SOURCE...): the object library amplane_NAME, one layer of the engine.
function(amplane_add_part name)
  add_library(amplane_${name} OBJECT ${ARGN})
  target_link_libraries(amplane_${name} PUBLIC amplane_internal)
endfunction()

# amplane_find_library(Name HEADER): the target Name::Name, for a library without a CMake package.
function(amplane_find_library name header)
  string(TOUPPER ${name} upper)
  string(TOLOWER ${name} lower)
  find_library(${upper}_LIBRARY ${lower} REQUIRED)
  find_path(${upper}_INCLUDE_DIR ${header} REQUIRED)
  add_library(${name}::${name} UNKNOWN IMPORTED)
  set_target_properties(${name}::${name} PROPERTIES IMPORTED_LOCATION ${${upper}_LIBRARY}
                        INTERFACE_INCLUDE_DIRECTORIES ${${upper}_INCLUDE_DIR})
endfunction()

if(AMPLANE_TESTS AND AMPLANE_ENGINE)
  find_library(CMOCKA_LIBRARY cmocka REQUIRED)
  find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
  add_library(amplane_skipped OBJECT tests/skipped.c)
  target_link_options(amplane_skipped INTERFACE
                      LINKER:--wrap=main,--wrap=_cmocka_run_group_tests,--wrap=_skip)
endif()

# amplane_add_test(NAME SOURCES file... [LIBRARIES target...] [ARGS word...] [LABELS label...]):
# the cmocka program test_NAME. It finds its data through SOURCE_DIR. ctest reports it as skipped if
# all its cases call skip(), or if it exits with 77.
function(amplane_add_test name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES;ARGS;LABELS" ${ARGN})
  add_executable(test_${name} ${TEST_SOURCES})
  target_include_directories(test_${name} PRIVATE ${CMOCKA_INCLUDE_DIR} ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(test_${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(test_${name} PRIVATE amplane_internal amplane_skipped ${TEST_LIBRARIES}
                                             ${CMOCKA_LIBRARY})
  add_test(NAME ${name} COMMAND test_${name} ${TEST_ARGS})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS "${TEST_LABELS}")
endfunction()

add_library(api_harness STATIC harness.c reference_file.c)
target_include_directories(api_harness PRIVATE ${CMOCKA_INCLUDE_DIR})
target_compile_definitions(api_harness PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(api_harness PUBLIC amplane_internal lanes::headers PRIVATE amplane_objects)

# Each program tests the CPU's back ends, or the one that its argument names.
foreach(name reference batches helicities flows mixed rebind single symmetries
             polynomial correlations spin_density diquarks higher_spins formulas
             options projection gluons chains complex_mass running errors guest memory)
  amplane_add_test(api_${name} SOURCES ${name}.c LIBRARIES api_harness)
  if(cuda IN_LIST LANES_TARGETS)
    add_test(NAME api_${name}_cuda COMMAND test_api_${name} cuda)
    set_tests_properties(api_${name}_cuda PROPERTIES SKIP_RETURN_CODE 77 LABELS gpu)
  endif()
endforeach()

# A test for each folder, so that each is reported as skipped if it or a model is missing.
amplane_add_test(api_outside SOURCES outside_reference.c LIBRARIES api_harness ARGS cudacpp)
foreach(folder large ufo smeft)
  add_test(NAME api_outside_${folder} COMMAND test_api_outside ${folder})
  set_tests_properties(api_outside_${folder} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
if(cuda IN_LIST LANES_TARGETS)
  foreach(folder cudacpp large ufo smeft)
    add_test(NAME api_outside_${folder}_cuda COMMAND test_api_outside ${folder} cuda)
    set_tests_properties(api_outside_${folder}_cuda PROPERTIES SKIP_RETURN_CODE 77 LABELS gpu)
  endforeach()
endif()

foreach(function malloc calloc realloc aligned_alloc posix_memalign)
  target_link_options(test_api_memory PRIVATE LINKER:--wrap=${function})
endforeach()

# A locale with decimal commas. Without localedef or its sources, that one test is skipped.
target_compile_definitions(test_api_guest PRIVATE LOCALE_DIR="${CMAKE_CURRENT_BINARY_DIR}")
if(NOT EXISTS ${CMAKE_CURRENT_BINARY_DIR}/comma/LC_NUMERIC)
  execute_process(COMMAND localedef -i de_DE -f ISO-8859-1 ${CMAKE_CURRENT_BINARY_DIR}/comma
                  OUTPUT_QUIET ERROR_QUIET)
endif()

# It fills the device's memory on purpose, which would fail any other test on that GPU.
if(cuda IN_LIST LANES_TARGETS)
  set_tests_properties(api_batches_cuda PROPERTIES RUN_SERIAL ON)
endif()

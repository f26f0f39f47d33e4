add_library(oracle STATIC sparse.c symbols.c rules.c question.c trees.c selection.c
                          diagram_value.c oracle.c)
target_link_libraries(oracle PUBLIC amplane_internal)

amplane_add_test(oracle_madgraph SOURCES madgraph.c LIBRARIES oracle api_harness)
amplane_add_test(oracle_random
                 SOURCES random.c random_model.c random_structure.c random_process.c census.c
                 LIBRARIES oracle api_harness)
amplane_add_test(oracle_terms SOURCES terms.c LIBRARIES oracle api_harness)
if(cuda IN_LIST LANES_TARGETS)
  foreach(name random terms)
    add_test(NAME oracle_${name}_cuda COMMAND test_oracle_${name} cuda)
    set_tests_properties(oracle_${name}_cuda PROPERTIES SKIP_RETURN_CODE 77 LABELS gpu)
  endforeach()
endif()

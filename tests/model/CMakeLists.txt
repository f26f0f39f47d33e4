add_library(model_test_support OBJECT support.c ${PROJECT_SOURCE_DIR}/src/api/model.c)
target_include_directories(model_test_support PRIVATE ${CMOCKA_INCLUDE_DIR})
target_link_libraries(model_test_support PUBLIC amplane_internal)

foreach(name cards couplings formulas public_cards restrictions standard_model structures ufo)
  amplane_add_test(model_${name} SOURCES ${name}.c
                   LIBRARIES model_test_support amplane_model amplane_support)
endforeach()

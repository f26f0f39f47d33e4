add_library(model_test_support OBJECT support.c)
target_include_directories(model_test_support PRIVATE ${CMOCKA_INCLUDE_DIR})
target_link_libraries(model_test_support PUBLIC amplane_internal)

foreach(name cards catalogue couplings dependencies formulas orders public_cards refusals
             restrictions standard_model structures ufo variation)
  amplane_add_test(model_${name} SOURCES ${name}.c LIBRARIES model_test_support amplane_objects)
endforeach()

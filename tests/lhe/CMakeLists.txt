amplane_add_test(decimal SOURCES decimal.c ${PROJECT_SOURCE_DIR}/src/lhe/decimal.c)

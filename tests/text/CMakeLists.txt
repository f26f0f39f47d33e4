amplane_add_test(text_decimal SOURCES decimal.c LIBRARIES amplane_text amplane_support)

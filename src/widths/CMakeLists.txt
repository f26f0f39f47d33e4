amplane_add_part(widths candidates.c decays.c matrix_element.c partial.c quadrature.c widths.c)
target_link_libraries(amplane_widths PUBLIC lanes::headers)

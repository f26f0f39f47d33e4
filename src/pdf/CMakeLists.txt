amplane_add_part(pdf alpha_s.c axis.c grid.c info.c pdf.c running.c search.c)
target_link_libraries(amplane_pdf PUBLIC lanes::headers PRIVATE Yaml::Yaml)

amplane_add_part(pdf alpha_s.c axis.c grid.c info.c members.c pdf.c running.c search.c set.c)
target_link_libraries(amplane_pdf PUBLIC lanes::headers PRIVATE Yaml::Yaml Deflate::Deflate)

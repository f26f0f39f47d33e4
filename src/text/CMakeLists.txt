amplane_add_part(text decimal.c input.c lexer.c output.c python.c source.c text.c)
target_link_libraries(amplane_text PUBLIC ZLIB::ZLIB)

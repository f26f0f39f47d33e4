amplane_add_part(text constant.c decimal.c escape.c lexer.c lines.c output.c packing.c place.c
                 python.c spool.c suggestion.c text.c zip.c)
target_link_libraries(amplane_text PUBLIC ZLIB::ZLIB Deflate::Deflate)

amplane_add_part(lhe banner.c markup.c reader.c weights.c)
target_link_libraries(amplane_lhe PUBLIC ZLIB::ZLIB)

# The command line reads process cards with it.
amplane_add_part(commands commands.c)

find_package(ZLIB REQUIRED)

# What the command line compiles too, since the library does not export it.
set(tools decimal.c input.c offload.c settings.c text.c)
amplane_add_part(lhe ${tools})
target_link_libraries(amplane_lhe PUBLIC ZLIB::ZLIB)

list(TRANSFORM tools PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set(AMPLANE_LHE_TOOLS ${tools} PARENT_SCOPE)

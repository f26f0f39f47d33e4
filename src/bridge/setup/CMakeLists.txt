# The files that `amplane madevent` writes are built into it, as lists of bytes.
foreach(file rules.mk pages.f)
  get_filename_component(name ${file} NAME_WE)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE ".." "0x\\0," ${name} ${bytes})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
configure_file(texts.c.in texts.c @ONLY)

amplane_add_part(setup directory.c files.c fortran.c subprocess.c ${CMAKE_CURRENT_BINARY_DIR}/texts.c)
target_link_libraries(amplane_setup PUBLIC lanes::headers ZLIB::ZLIB)

# The names of the libraries that it copies, and its way to them once installed.
file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
target_compile_definitions(amplane_setup PRIVATE LIBRARY_PATH="${libraries}"
                           ENGINE_LIBRARY="$<TARGET_SONAME_FILE_NAME:amplane>"
                           BRIDGE_LIBRARY="$<TARGET_FILE_NAME:amplane_madevent>"
                           BRIDGE_LIBRARY_3_6="$<TARGET_FILE_NAME:amplane_madevent36>")

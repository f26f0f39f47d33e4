# What the bridges share with `amplane madevent`.
amplane_add_part(description binding.c description.c numbering.c)
amplane_add_part(channels channels.c)
amplane_add_part(setup setup/files.c setup/fortran.c setup/subprocess.c)
lanes_add_kernels(amplane_weights SOURCES weights_kernel.c LIBRARIES amplane_internal)

# amplane_add_bridge(NAME TYPE SOURCE...): a library that exports another program's interface. It is
# made to be copied, so it looks for libamplane beside itself first.
function(amplane_add_bridge name type)
  add_library(${name} ${type} ${ARGN})
  target_link_libraries(${name} PRIVATE amplane_description amplane_support amplane_text amplane)
  target_link_options(${name} PRIVATE LINKER:--exclude-libs,ALL)
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                        LINKER_LANGUAGE C BUILD_RPATH $ORIGIN
                        INSTALL_RPATH "$ORIGIN;${CMAKE_INSTALL_FULL_LIBDIR}")
  install(TARGETS ${name} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
endfunction()

foreach(name amplane_madevent amplane_madevent36)
  amplane_add_bridge(${name} SHARED counters.c events.c fbridge.c locate.c)
  target_link_libraries(${name} PRIVATE amplane_channels amplane_weights lanes::lanes)
endforeach()
target_compile_definitions(amplane_madevent36 PRIVATE FBRIDGE_3_6)

amplane_add_bridge(amplane_umami MODULE umami.c umami_events.c)
target_link_libraries(amplane_umami PRIVATE ${CMAKE_DL_LIBS})

# The names of the libraries that `amplane madevent` copies, and its way to them once installed.
file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
add_library(amplane_bridge_files INTERFACE)
target_compile_definitions(amplane_bridge_files INTERFACE LIBRARY_PATH="${libraries}"
                           ENGINE_LIBRARY="$<TARGET_SONAME_FILE_NAME:amplane>"
                           BRIDGE_LIBRARY="$<TARGET_FILE_NAME:amplane_madevent>"
                           BRIDGE_LIBRARY_3_6="$<TARGET_FILE_NAME:amplane_madevent36>")
target_link_libraries(amplane_setup PUBLIC amplane_bridge_files)

# What the bridges share with `amplane madevent`.
amplane_add_part(description bound_process.c description.c diagram_weights.c numbering.c)
amplane_add_part(channels channels.c)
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
  amplane_add_bridge(${name} SHARED counters.c events.c fbridge.c helicity_sum.c locate.c)
  target_link_libraries(${name} PRIVATE amplane_channels amplane_weights lanes_embedded)
endforeach()
target_compile_definitions(amplane_madevent36 PRIVATE FBRIDGE_3_6)

amplane_add_bridge(amplane_umami MODULE umami.c umami_events.c)
target_link_libraries(amplane_umami PRIVATE ${CMAKE_DL_LIBS})

add_subdirectory(setup)

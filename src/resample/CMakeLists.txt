amplane_add_part(resample
  mass_map.c mass_tree.c hard_scales.c collider.c mover.c
  new_header.c new_file.c new_events.c reweight.c)
target_link_libraries(amplane_resample PUBLIC lanes::headers)
lanes_add_kernels(amplane_resample_kernels ${AMPLANE_GENERATOR_KERNEL_OPTIONS} SOURCES densities.c
                  TARGETS scalar)

find_package(ZLIB REQUIRED)

# What the command line compiles too, since the library does not export it.
set(tools decimal.c input.c kinematics.c offload.c settings.c text.c)
amplane_add_part(lhe ${tools}
  markup.c reader.c banner.c weights.c output.c                   # event files
  scan.c reweight_card.c hypothesis.c                             # reweight cards
  sample.c decays.c theory.c channel.c prepare.c evaluator.c      # from events to values
  tally.c reuse.c evaluate.c reweight.c)
target_link_libraries(amplane_lhe PUBLIC ZLIB::ZLIB)

list(TRANSFORM tools PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set(AMPLANE_LHE_TOOLS ${tools} PARENT_SCOPE)

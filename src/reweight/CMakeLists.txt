amplane_add_part(reweight
  scan.c card.c hypothesis.c                                      # reweight cards
  sample.c decays.c theory.c channel.c prepare.c evaluator.c      # from events to values
  tally.c reuse.c evaluate.c reweight.c)
target_link_libraries(amplane_reweight PUBLIC ZLIB::ZLIB)

# What the command line links too, since the library does not export it.
amplane_add_part(choices offload.c settings.c)

amplane_add_part(reweight
  scan.c card.c hypothesis.c
  polynomials/archive.c polynomials/coefficients.c polynomials/monomials.c polynomials/shortcut.c
  matching/channel.c matching/decays.c matching/inference.c matching/madspin.c matching/routes.c
  matching/theory.c sample.c prepare.c column.c evaluator.c coverage.c
  weigher.c tally.c reuse.c evaluate.c)
target_link_libraries(amplane_reweight PUBLIC ZLIB::ZLIB)

# What the command line links too, since the library does not export it.
amplane_add_part(choices offload.c settings.c)

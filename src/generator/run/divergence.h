/* Whether a subprocess's integral exists within its cuts. */
#ifndef AMPLANE_GENERATOR_RUN_DIVERGENCE_H
#define AMPLANE_GENERATOR_RUN_DIVERGENCE_H

#include "generator/run/cuts.h"

/* Calls fail() if it diverges, and names the legs and the missing cut. */
void check_finite(Arena *arena, const Cuts *cuts, const Outline *outline, const RunCard *card);

#endif

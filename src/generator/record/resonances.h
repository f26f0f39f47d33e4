/* The resonances that an event's record shows, and whose masses a shower then keeps.
 *
 * Those of a decay chain are always shown. For the rest, one tree of propagators is drawn among
 * those that fit the colour flow, with the weight Π 1/|q² - M² + iMΓ|². Its s-channel lines are
 * shown if Γ < M/10 and they lie within `bwcutoff` widths of the pole. Of a line that continues as
 * the same particle only the piece nearest the pole is, and none if it ends as a final leg. */
#ifndef AMPLANE_GENERATOR_RECORD_RESONANCES_H
#define AMPLANE_GENERATOR_RECORD_RESONANCES_H

#include "generator/outline.h"

#include <amplane/generate.h>

typedef struct ResonanceTable ResonanceTable;

const ResonanceTable *resonance_table(Arena *arena, const Outline *outline, double bwcutoff);

/* Fills `pdg` and `legs` as a row of amplane_events. The legs are in the subprocess's order. Any
 * number of threads may call it at once. */
void resonances_choose(const ResonanceTable *table, const double (*momenta)[4],
                       const int32_t (*colour_tags)[2], uint64_t random_bits,
                       int32_t pdg[AMPLANE_MAX_RESONANCES], uint32_t legs[AMPLANE_MAX_RESONANCES]);

#endif

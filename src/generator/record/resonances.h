/* What MadEvent takes from the diagram of an event's channel, here from the one that was drawn for
 * its clustering, or else from a tree of propagators that is drawn now: the resonances that its
 * record shows, and whose masses a shower then keeps, and the colour flow of an interference term.
 *
 * Legs are in the subprocess's order. Any number of threads may use one table at once. */
#ifndef AMPLANE_GENERATOR_RECORD_RESONANCES_H
#define AMPLANE_GENERATOR_RECORD_RESONANCES_H

#include "generator/record/tree_draw.h"

#include <amplane/generate.h>

typedef struct ResonanceTable ResonanceTable;

Carrier carrier_of(const Outline *outline, const amplane_propagator *propagator, double bwcutoff);

/* Numbers of the outline's propagators. Each comes before those that it holds. */
typedef struct {
    int count;
    int propagators[KINEMATICS_MAX_LEGS];
} GivenTree;

/* It must not outlast the outline's process. */
const ResonanceTable *resonance_table(Arena *arena, const Outline *outline, double bwcutoff);

/* `flow`, which was drawn by its square; unless the subprocess has no squares. Then a tree is
 * drawn, and if `flow` does not fit it, any that does. */
int flow_choose(const ResonanceTable *table, const double (*momenta)[4], int flow,
                uint64_t random_bits);

/* Fills `pdg` and `legs` as a row of amplane_events. A decay chain's resonances are always shown.
 * The other s-channel lines of the tree, which may be null, are shown if they fit the flow, Γ <
 * M/10 and they lie within `bwcutoff` widths of the pole. Of a line that continues as the same
 * particle only the piece nearest the pole is, and none if it ends as a final leg. */
void resonances_choose(const ResonanceTable *table, const double (*momenta)[4],
                       const int32_t (*colour_tags)[2], const GivenTree *given,
                       uint64_t random_bits, int32_t pdg[AMPLANE_MAX_RESONANCES],
                       uint32_t legs[AMPLANE_MAX_RESONANCES]);

#endif

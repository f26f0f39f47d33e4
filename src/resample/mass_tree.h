/* Chooses the map that takes a channel's events to another model's masses. The sample has no events
 * outside its cuts, so a map covers the new phase space only if it changes nothing that is cut. */
#ifndef AMPLANE_RESAMPLE_MASS_TREE_H
#define AMPLANE_RESAMPLE_MASS_TREE_H

#include "generator/run/card.h"
#include "resample/mass_map.h"
#include "reweight/matching/channel.h"

typedef struct {
    Sample *sample;
    const Channel *channel;
    const amplane_model *model; /* with the new masses */
} MassChange;

/* Cards hold 7 digits, so a smaller change is rounding. */
static inline bool differs_beyond_rounding(double before, double after) {
    return fabs(fabs(after) - fabs(before)) > 1e-6 * fabs(before);
}

/* The name of a leg or of a chain's resonance whose change calls for other momenta, or null. */
const char *mass_that_must_move(MassChange change);

/* Whether a resonance outside any chain moves. The old momenta would do for that, but poorly. */
bool has_moving_peak(MassChange change);

/* Fails, with the reason alone, if the run card allows no map. */
MassMap mass_tree(MassChange change, const RunCard *card);

#endif

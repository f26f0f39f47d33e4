/* What the propagators and the cuts say of each set of final legs. */
#ifndef AMPLANE_GENERATOR_PHASE_SPACE_POLES_H
#define AMPLANE_GENERATOR_PHASE_SPACE_POLES_H

#include "generator/phase_space/channel.h"
#include "generator/run/cuts.h"

typedef ARRAY(const amplane_propagator *) PropagatorList;

typedef struct {
    PropagatorList s_channel; /* that end as these legs */
    PropagatorList t_channel; /* that leave these legs on the side of beam b */
    bool has_peak;
} SetPoles;

typedef struct {
    const Outline *outline;
    const Cuts *cuts;
    BeamPair beams;
    unsigned all;       /* the final legs */
    SetPoles *sets;     /* by the set */
    IntArray clusters;  /* the single legs, and the sets with an s-channel propagator or a peak */
    IntArray exchanges; /* the sets with a t-channel one, and the empty set */
} Poles;

Poles poles_of(Arena *arena, const Outline *outline, const Cuts *cuts, BeamPair beams);

/* Within the cuts and the beams' reach. */
Interval poles_mass_range(const Poles *poles, unsigned set);

/* What is left of a vetoed peak is its two tails, which fall off on the scale of the gap. */
static inline double poles_peak_width(const amplane_propagator *propagator) {
    return fmax(propagator->width, 2 * propagator->veto);
}

/* Whether the legs of an s-channel propagator can sit on its pole. */
bool poles_is_peak(const Poles *poles, const amplane_propagator *propagator);

static inline bool is_single_leg(unsigned set) {
    return (set & (set - 1)) == 0;
}

#endif

/* Brings an event's momenta into the frame, and onto the mass shell, that it is evaluated in. */
#ifndef AMPLANE_REWEIGHT_PREPARE_H
#define AMPLANE_REWEIGHT_PREPARE_H

#include "kinematics/resonances.h"
#include "reweight/matching/channel.h"

typedef ARRAY(Resonance) ResonanceArray;

typedef struct {
    bool is_in_lab;
    IntArray frame_legs;       /* if any, their rest frame takes the place of the partonic one */
    ResonanceArray resonances; /* of the present event */

    uint64_t projected_count;
    struct {
        int32_t pdg;
        double from, to;
    } largest_shift; /* of a mass, by projection */
} Preparation;

/* Fills in momenta[] for the channel's legs. Fails, naming the event, if they make no sense. */
void prepare_momenta(Sample *sample, Preparation *preparation, const Event *event,
                     const Channel *channel, Momentum *momenta);

/* Takes momenta of the channel's legs from the laboratory to that frame. */
void prepare_frame(Sample *sample, const Preparation *preparation, const Event *event,
                   const Channel *channel, Momentum *momenta);

/* Reports how many events were projected, if any. */
void notify_projections(Sample *sample, const Preparation *preparation);

#endif

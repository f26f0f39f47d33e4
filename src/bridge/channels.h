/* MadEvent's channels, ready for use: their diagram numbers, colour flows and weights. */
#ifndef AMPLANE_BRIDGE_CHANNELS_H
#define AMPLANE_BRIDGE_CHANNELS_H

#include "bridge/binding.h"
#include "bridge/weights_kernel.h"

typedef struct {
    int count;
    IntArray of_diagram; /* a diagram's channel from 0, or UNNUMBERED */
    uint8_t *flow_masks; /* [count][the subprocess's flows] */
    WeightArgs tables;
    lanes_config launch;
} Channels;

/* For the binding's first flavour, and in its arena. Runs inside attempt(). */
Channels channels_create(Binding *binding, const Description *description);

/* Multiplies each value by the weight of its event's channel, which counts from 0. */
lanes_status channels_weigh(const Channels *channels, size_t count, const double *momenta,
                            const int32_t *channel, double *values);

#endif

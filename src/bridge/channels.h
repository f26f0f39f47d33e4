/* MadEvent's channels, ready for use: their diagram numbers, colour flows and weights. */
#ifndef AMPLANE_BRIDGE_CHANNELS_H
#define AMPLANE_BRIDGE_CHANNELS_H

#include "bridge/bound_process.h"
#include "bridge/weights_kernel.h"

#include <lanes/buffer.h>

/* The masks and the tables are where the given back end works: on the GPU, if it is cuda. */
typedef struct {
    size_t count;
    IntArray of_diagram;       /* a diagram's channel from 0, or UNNUMBERED */
    const uint8_t *flow_masks; /* [count][the subprocess's flows]; null if that is empty */
    WeightArgs tables;
    lanes_config launch;
    ARRAY(lanes_buffer) buffers;
} ChannelTables;

/* For the process's first flavour, and in its arena. Runs inside attempt(). */
ChannelTables channels_create(BoundProcess *bound, const Description *description,
                              amplane_backend backend);
void channels_free(ChannelTables *channels);

/* Multiplies each value by the weight of its event's channel, which counts from 0. */
lanes_status channels_weigh(const ChannelTables *channels, size_t count, const double *momenta,
                            const int32_t *channel, double *values, lanes_stream stream);

/* Fails unless the call succeeded. */
void require_lanes(lanes_status status);

#endif

/* MadEvent's events as the engine takes them, and all that is done for each: the value, a helicity,
 * a colour flow and the channel's weight. */
#ifndef AMPLANE_BRIDGE_EVENTS_H
#define AMPLANE_BRIDGE_EVENTS_H

#include "bridge/channels.h"
#include "bridge/helicity_sum.h"

/* Channels, helicities and flows count from 0, and the last two are the subprocess's own. */
typedef struct {
    size_t count;
    const double *momenta, *alpha_s, *helicity_random, *flow_random;
    const int32_t *flow_channel;
    const int32_t *weight_channel; /* or null for no weight */
    double *values;
    int32_t *helicity, *flow;
} PageEvents;

enum { MOST_CHUNKS = 4 };

/* Room on the GPU for a page. All zero is none. */
typedef struct {
    lanes_buffer memory;
    size_t chunk_events, chunk_bytes;
    lanes_stream streams[MOST_CHUNKS];
} DevicePage;

/* Runs inside attempt(). */
void device_page_create(DevicePage *page, size_t events, int legs);
void device_page_free(DevicePage *page);

/* The arrays are the host's. With room on the GPU, they are worked on there. */
amplane_status events_evaluate(const amplane_process *process, const ChannelTables *channels,
                               const DevicePage *page, PageEvents events, amplane_error *error);

/* With a sum that is not the plain one. It is taken on the host, where the channels must be. */
amplane_status events_evaluate_by_helicity(const amplane_process *process,
                                           const ChannelTables *channels, const HelicitySum *sum,
                                           PageEvents events, amplane_error *error);

#endif

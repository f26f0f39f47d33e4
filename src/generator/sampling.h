/* Events and points, in rounds of bounded size. A round gives each bundle its share, and is
 * shuffled before it is handed on, so that any first part of a sample is a fair sample too. */
#ifndef AMPLANE_GENERATOR_SAMPLING_H
#define AMPLANE_GENERATOR_SAMPLING_H

#include "generator/generation.h"

typedef struct {
    amplane_event_handler handler;
    void *context;
} Recipient;

/* As amplane_generator_run. */
void sample_events(Generation *generation, Recipient recipient);

/* As amplane_generator_points. */
void sample_points(Generation *generation, uint64_t trials, uint32_t stream, Recipient recipient);

#endif

/* Events and points, from the rounds of production/ to a handler or a file. */
#ifndef AMPLANE_GENERATOR_SAMPLING_H
#define AMPLANE_GENERATOR_SAMPLING_H

#include "generator/generation.h"
#include "text/output.h"

/* Either a handler, or a file with the factor for its weights. */
typedef struct {
    amplane_event_handler handler;
    void *context;
    Output *file;
    double weight_factor;
} Recipient;

/* As amplane_generator_run. */
void sample_events(Generation *generation, Recipient recipient);

/* As amplane_generator_points. */
void sample_points(Generation *generation, uint64_t trials, uint32_t stream, Recipient recipient);

#endif

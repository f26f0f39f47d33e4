/* Deals the items of each level out to a team's groups, as one stream of steps for each.
 *
 * The groups of a warp run in lockstep, so they take a bundle of items with the same operations,
 * or nearly. Bundles go, the longest first, to the warp that has least to do. */
#ifndef AMPLANE_CODEGEN_STREAMS_H
#define AMPLANE_CODEGEN_STREAMS_H

#include "codegen/schedule.h"

/* Items that follow each other in the schedule. */
typedef struct {
    int first, count;
    Form form;
    int time;
    int barriers; /* before it */
    IntArray ops; /* of its steps: each item's terms in order, and perhaps more */
} StepBundle;

typedef ARRAY(StepBundle) Bundles;

typedef struct {
    const Code *code;
    const Schedule *schedule;
    Bundles *warps;
    int *barriers; /* by warp: since its last bundle */
    size_t step_count;
    Effort effort;
    double operations;
} Streams;

Streams streams_build(const Code *code, const Schedule *schedule);

/* `steps` is zeroed. */
void streams_write(const Streams *streams, Step *steps);

#endif

/* One pass over the bundles, shared out among the threads. They only share out numbers, so no
 * result depends on how many they are. */
#ifndef AMPLANE_GENERATOR_PASS_H
#define AMPLANE_GENERATOR_PASS_H

#include "generator/worker.h"

/* For one bundle. It continues at the bundle's next page. */
typedef struct {
    uint64_t pages;
    double scale;    /* as an errand's */
    uint64_t passed; /* becomes the count of points that passed the cuts */
} Quota;

typedef struct {
    Goal goal;
    uint32_t stage;
    Quota *quotas;
    amplane_generator_phase phase;
    double progress_before, progress_after;
} Pass;

/* Starts the bundles' pages anew, and clears their books. */
void stage_begin(Generation *generation);

/* The workers' records are then those of this pass. */
void pass_run(Generation *generation, const Pass *pass);

/* For amplane_options.is_interrupted, from any of the threads. */
int generation_is_stopped(void *generation);

void workers_close(Generation *generation);

static inline uint64_t pages_for(double trials) {
    return (uint64_t)ceil(trials / PAGE_POINTS);
}

#endif

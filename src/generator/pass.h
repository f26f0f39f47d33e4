/* One pass over the bundles, which tallies their weights. Threads and ranks only share out numbers,
 * so no result depends on how many they are. */
#ifndef AMPLANE_GENERATOR_PASS_H
#define AMPLANE_GENERATOR_PASS_H

#include "generator/production/crew.h"

/* For one bundle. It continues at the bundle's next page. */
typedef struct {
    uint64_t pages;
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

void pass_run(Generation *generation, const Pass *pass);

static inline uint64_t pages_for(double trials) {
    return (uint64_t)ceil(trials / PAGE_POINTS);
}

#endif

/* The steps that take a worker's points through the kernels and the engine. */
#ifndef AMPLANE_GENERATOR_JOURNEY_H
#define AMPLANE_GENERATOR_JOURNEY_H

#include "generator/worker.h"

typedef struct {
    Worker *worker;
    const Store *store;
    const Bundle *bundle;
    RandomSource source;
} Journey;

/* These two make the points of the errand's first pages, with their volumes. The second takes as
 * many pages as it needs to fill a batch through the sieve, and returns their count. */
void journey_draw(const Journey *journey, const Errand *errand, uint64_t pages);
uint64_t journey_sift(const Journey *journey, const Errand *errand);

/* Runs accept_points, whose accepted points then take the others' place. */
void journey_keep(const Journey *journey, AcceptArguments arguments);

/* Points that have been accepted have their diagrams already, and get their histories. */
void journey_weigh(const Journey *journey, bool is_accepted, bool draws);

void journey_evaluate(const Journey *journey, const PointTable *points, bool draws);
void journey_tally(const Journey *journey, bool is_training);

#endif

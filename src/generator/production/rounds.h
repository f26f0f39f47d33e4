/* A sample is a row of rounds. Each gives every bundle its share of the trials and is shuffled, so
 * any first part of a sample is a fair sample too. A round follows from the seed and its number
 * alone, so any thread or rank can make it. */
#ifndef AMPLANE_GENERATOR_PRODUCTION_ROUNDS_H
#define AMPLANE_GENERATOR_PRODUCTION_ROUNDS_H

#include "generator/worker.h"

/* What a bundle has of each round. */
typedef struct {
    double pages; /* on average */
    double shift; /* from 0 to 1, which decides the rounds that have a page more */
    double scale; /* as an errand's */
} Ration;

typedef struct {
    Goal goal;
    uint32_t stage;
    const Ration *rations;
    double trials, events; /* that a round is expected to have */
} RoundPlan;

/* The trials of one round, for so many events in all. */
double round_trials(const Generation *generation, double events);

RoundPlan plan_events(Arena *arena, const Generation *generation, double trials);

/* For about so many trials in all, in `*rounds`. */
RoundPlan plan_points(Arena *arena, const Generation *generation, double trials, uint32_t stream,
                      uint64_t *rounds);

/* A round's pages end where those of the next begin. */
static inline uint64_t first_page_of(const Ration *ration, uint64_t round) {
    return (uint64_t)((double)round * ration->pages + ration->shift);
}

/* How many to aim at, so that a second attempt is seldom needed. */
static inline double with_margin(double events) {
    return events + 2 * sqrt(events);
}

/* At least one. A rounding error does not add another. */
static inline uint64_t rounds_for(const RoundPlan *plan, double events) {
    return (uint64_t)fmin(ceil(events / plan->events * (1 - 1e-9)), 0x1p62);
}

#endif

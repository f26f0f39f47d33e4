/* Decides which bundles get a surrogate, fits those, and sets their sieves. Costs are counted in the
 * engine's operations, never timed, so that a seed gives the same events on any machine. */
#ifndef AMPLANE_GENERATOR_SURROGATE_SCHOOLING_H
#define AMPLANE_GENERATOR_SURROGATE_SCHOOLING_H

#include "generator/generation.h"

/* Of what a harvest came from, for each of its trials. */
double cost_a_trial(const Bundle *bundle, const Harvest *harvest);

/* What each bundle's surrogate may take. One without examples has none. */
typedef struct {
    double examples, steps;
} Course;

/* Fits a first surrogate wherever it would repay that in so many `trials` and `events`. The result
 * is in `arena`. */
const Course *surrogates_begin(Generation *generation, Arena *arena, const Harvest *harvests,
                               double trials, double events);

/* For the next pass of the training, which needs to see smaller weights than events do. */
void sieves_adjust(Generation *generation, const Course *courses, const Harvest *harvests);

/* Fits them again, to what their sieves let through, and sets those for good. `maximum` is about
 * what the generation's will be. */
void surrogates_finish(Generation *generation, const Course *courses, const Harvest *harvests,
                       double maximum);

/* Copies it to the store. The first call makes room there, and must have the store to itself. */
void surrogate_install(Bundle *bundle, Store *store, const Surrogate *surrogate);

#endif

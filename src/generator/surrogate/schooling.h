/* Decides which bundles get a surrogate, fits those, and sets their sieves. Costs are counted in
 * the engine's operations, never timed, so that a seed gives the same events on any machine. */
#ifndef AMPLANE_GENERATOR_SURROGATE_SCHOOLING_H
#define AMPLANE_GENERATOR_SURROGATE_SCHOOLING_H

#include "generator/generation.h"

/* Of what a harvest came from, for each of its trials. */
double cost_a_trial(const Bundle *bundle, const Harvest *harvest);

/* The part of that which better grids would save. Behind a sieve, an event takes about one point
 * however many trials it needs. */
double avoidable_cost_a_trial(const Bundle *bundle, const Harvest *harvest);

/* For each point that has a weight, in the next pass. */
double trials_a_hit(const Bundle *bundle, const Harvest *harvest);

/* To the integral: the variance of a trial over its cost. */
double trial_worth(const Bundle *bundle, const Harvest *harvest);

/* What the integral and the events would take. */
typedef struct {
    double magnitude, maximum, trials;
    double cost; /* the avoidable one */
} Forecast;

/* Fits a surrogate wherever that would pay. Returns, in `arena`, the factor by which each bundle's
 * estimates may be too low; it is infinite where there is none. */
double *surrogates_begin(Generation *generation, Arena *arena, const Harvest *harvests,
                         Forecast forecast);

/* For the next pass of the training, which needs to see smaller weights than events do. */
void sieves_adjust(Generation *generation, const double *margins, const Harvest *harvests);

/* Fits further where that would pay, to what the sieves let through, and sets those for good. */
void surrogates_finish(Generation *generation, double *margins, const Harvest *harvests,
                       Forecast forecast);

/* Copies it to the store. The first call makes room there, and must have the store to itself. */
void surrogate_install(Bundle *bundle, Store *store, const Surrogate *surrogate);

#endif

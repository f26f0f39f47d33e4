/* Fits a surrogate to points whose weights are known, on one thread of the host. */
#ifndef AMPLANE_GENERATOR_SURROGATE_FIT_H
#define AMPLANE_GENERATOR_SURROGATE_FIT_H

#include "generator/surrogate/surrogate.h"

typedef struct {
    uint64_t order; /* random, and no two are alike */
    double volume, magnitude;
    double cone[3 * KINEMATICS_MAX_LEGS];
} Example;

typedef ARRAY(Example) Examples;

typedef struct {
    lanes_target target; /* a CPU's */
    double steps;        /* one for each time that it sees a point */
    bool starts_anew;    /* or else from the weights that it has */
    Interruption interruption;
} FitPlan;

/* Sorts the examples, and keeps some of them out. Returns the factor that the estimates need to
 * leave no more than the share `excess` of those points' weight above them. */
double surrogate_fit(Arena *scratch, Surrogate *surrogate, Examples examples, FitPlan plan,
                     double excess);

#endif

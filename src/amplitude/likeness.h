/* Plans that differ only in their numbers, as those of up and down quarks often do. */
#ifndef AMPLANE_AMPLITUDE_LIKENESS_H
#define AMPLANE_AMPLITUDE_LIKENESS_H

#include "amplitude/plan.h"

/* Whether they have the same programs, but for quadratic forms. So this compares all that compile()
 * reads, which leaves the constants' values, the common factor and the average to the binding.
 * Their options must be the same. */
bool plans_are_alike(const Plan *a, const Plan *b);

#endif

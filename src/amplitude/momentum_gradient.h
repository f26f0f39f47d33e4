/* The value's derivatives by the legs' three-momenta, each leg staying on its shell. */
#ifndef AMPLANE_AMPLITUDE_MOMENTUM_GRADIENT_H
#define AMPLANE_AMPLITUDE_MOMENTUM_GRADIENT_H

#include "amplitude/plan.h"

/* Adds the differentiated amplitudes as classes, and the forms [leg][4] as its `terms`. The plan
 * must polarise no massive particle. */
void plan_differentiate_by_momenta(Plan *plan, Arena *scratch);

#endif

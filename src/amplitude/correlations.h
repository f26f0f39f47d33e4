/* The quadratic forms that correlate a plan's colours and spins, in the layouts and conventions of
 * docs/correlations.md. The caller has checked that the legs suit them. */
#ifndef AMPLANE_AMPLITUDE_CORRELATIONS_H
#define AMPLANE_AMPLITUDE_CORRELATIONS_H

#include "amplitude/plan.h"

/* [legs][legs] */
QuadraticForms colour_correlation_forms(Arena *arena, const Plan *plan);

/* [states][states][2] */
QuadraticForms spin_density_forms(Arena *arena, const Plan *plan, const int *legs, int count);

/* [4][4], for two fermions that fly along +z and -z, where r is the x axis. */
QuadraticForms pair_spin_forms(Arena *arena, const Plan *plan, const int legs[2]);

/* [4][4], or with colour [legs][4][4], for a massless vector. */
QuadraticForms spin_tensor_forms(Arena *arena, const Plan *plan, int leg, bool with_colour);

#endif

/* Amplitudes that are squared each on its own. */
#ifndef AMPLANE_AMPLITUDE_SQUARES_H
#define AMPLANE_AMPLITUDE_SQUARES_H

#include "amplitude/plan.h"

/* For the plan of `diagrams`, which are taken one by one: makes its terms squares, and its classes
 * the amplitudes and factors of those. */
void plan_list_squares(Plan *plan, Arena *scratch, const Diagrams *diagrams);

#endif

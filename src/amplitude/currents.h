/* The recursion itself: gives the diagrams' lines their colour and spin. */
#ifndef AMPLANE_AMPLITUDE_CURRENTS_H
#define AMPLANE_AMPLITUDE_CURRENTS_H

#include "amplitude/plan.h"

/* Fills in the plan's graph, colour sum and amplitudes. */
void currents_build(Plan *plan, Arena *scratch, const Diagrams *diagrams, const Point *point);

#endif

/* The table of a plan's helicities, in MadGraph's order: the last leg runs fastest. */
#ifndef AMPLANE_AMPLITUDE_HELICITIES_H
#define AMPLANE_AMPLITUDE_HELICITIES_H

#include "amplitude/plan.h"

/* For STATE_MINUS and so on. A scalar has only the first. */
bool leg_has_state(const PlanLeg *leg, int state);
int helicity_of_state(const PlanLeg *leg, int state);

int helicity_count(const Plan *plan);
int helicity_row(const Plan *plan, const int *helicities);
void helicities_of_row(const Plan *plan, int row, int8_t *helicities);

#endif

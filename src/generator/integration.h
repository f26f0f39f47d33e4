/* The cross section, and the maximum for the events, from frozen grids. */
#ifndef AMPLANE_GENERATOR_INTEGRATION_H
#define AMPLANE_GENERATOR_INTEGRATION_H

#include "generator/generation.h"

/* Fills in the result, unless that is done. It trains first. */
void generation_integrate(Generation *generation);

/* The result's lines and parts, from each bundle's mean and error. */
void list_contributions(Generation *generation, const Harvest *harvests);

#endif

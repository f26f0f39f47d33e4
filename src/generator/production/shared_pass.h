/* A pass on several ranks. Each gets a stretch of the pages, with the grids for them, and sends
 * back its books. Those are exact sums, so the total does not depend on the stretches. */
#ifndef AMPLANE_GENERATOR_PRODUCTION_SHARED_PASS_H
#define AMPLANE_GENERATOR_PRODUCTION_SHARED_PASS_H

#include "generator/production/post.h"
#include "generator/production/stints.h"

/* As stints_run, with the help of the other ranks. Returns the stints as they were cut. */
Stints pass_lead(Generation *generation, const Pass *pass, Stints stints);

void pass_serve(Generation *generation, Sections order);

#endif

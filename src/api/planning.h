/* A family's plans and plain programs for one parameter point. */
#ifndef AMPLANE_API_PLANNING_H
#define AMPLANE_API_PLANNING_H

#include "api/family.h"

/* For the work of family_attempt(): the entry of each set of diagrams, in an array from `arena`.
 * What is missing is made, the first time on several threads. */
PlanEntry **family_plans(Family *family, Arena *arena, const Point *point);

#endif

/* Which of a model's inputs a process can depend on. */
#ifndef AMPLANE_API_DEPENDENCIES_H
#define AMPLANE_API_DEPENDENCIES_H

#include "api/family.h"
#include "widths/widths.h"

/* Fails if the values at `point` would change with the model's running.py in a way that is not
 * followed. For polynomials and derivatives, which are varied, no way is. */
void refuse_running(Arena *scratch, const Family *family, const Point *point, bool is_varied);

/* A copy of the point, with the automatic widths that the family's diagrams need. */
const Point *point_for_family(Arena *arena, Arena *scratch, const Family *family, Widths *widths,
                              StringArray *warnings);

#endif

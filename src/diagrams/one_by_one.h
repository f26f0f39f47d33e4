/* Diagrams taken apart, so that each has its own amplitudes. */
#ifndef AMPLANE_DIAGRAMS_ONE_BY_ONE_H
#define AMPLANE_DIAGRAMS_ONE_BY_ONE_H

#include "diagrams/diagrams.h"

/* The result is colourless, and has a class for each diagram and choice of a colour structure and
 * orders in each vertex. Its terms are the diagrams, in the order in which show_diagrams lists
 * them. */
Diagrams diagrams_one_by_one(Arena *arena, Arena *scratch, const Model *model,
                             const Diagrams *plain);

/* Makes one class and term of all diagrams with the same entry of `groups`, and drops those with
 * -1. */
Diagrams diagrams_in_groups(Arena *arena, const Diagrams *single, IntArray groups);

#endif

/* MadGraph's default orders, where they are not simply the lowest.
 *
 * MadGraph does not look for the lowest WEIGHTED order of a process. It starts from a guess, and
 * raises it until the process without its final gluons has a diagram. In the Standard Model that is
 * the same. With effective vertices it can be more: `b b~ > h` needs a Yukawa coupling, so
 * `b b~ > h g` keeps those diagrams beside the one of lower order with a g g h vertex. */
#ifndef AMPLANE_DIAGRAMS_DEFAULT_ORDERS_H
#define AMPLANE_DIAGRAMS_DEFAULT_ORDERS_H

#include "diagrams/vertex_table.h"
#include "process/process.h"

/* The highest WEIGHTED order that MadGraph keeps in the line's reactions with this selection, which
 * has no constraint. `lowest` is the lowest order of their diagrams, and the result is not less. */
int default_weighted_order(Arena *scratch, const VertexTable *table, const ProcessLine *line,
                           const Selection *selection, int lowest);

#endif

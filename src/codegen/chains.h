/* Shortens the chains of items that wait for each other, each link of which costs a GPU a barrier.
 *
 * The graph factors x op a + x op b into x op (a + b). That is undone where a long sum would wait
 * for nothing but the addition. */
#ifndef AMPLANE_CODEGEN_CHAINS_H
#define AMPLANE_CODEGEN_CHAINS_H

#include "codegen/fusion.h"

void chains_shorten(Arena *arena, const Plan *plan, Rule *rules);

#endif

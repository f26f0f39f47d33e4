/* Spells out a graph's nodes for given helicities. A node's state is computed once, for all the
 * helicities of the other legs, and one that chirality forbids is never computed.
 *
 * Up to two legs are inner: their states are computed together and lie side by side, in a tile.
 * Closing two tiles into four amplitudes loads each operand once for two or four uses. */
#ifndef AMPLANE_PLAN_STATES_H
#define AMPLANE_PLAN_STATES_H

#include "plan/code.h"
#include "plan/plan.h"

/* A leg's states. For a vector with real polarisations the first two are e1 and e2. */
enum { STATE_MINUS, STATE_PLUS, STATE_ZERO };

typedef struct {
    Code *code;
    const Plan *plan;
    int inner_count, inner[2];
    uint8_t state[MAX_LEGS]; /* of the other legs, as wanted now */

    Ref **tiles;     /* by node and state; buffer -1 marks zero */
    Ref *magnitudes; /* by node */
    Ref externals[MAX_LEGS];
} States;

/* `inner` has a bit for each inner leg. They must have two states, neither ever forbidden. */
States states_create(Code *code, const Plan *plan, unsigned inner);

bool leg_has_state(const PlanLeg *leg, int state);

/* Whether the leg is a vector whose states are e1 and e2, rather than helicities. */
bool leg_is_linear(const PlanLeg *leg);

/* Helicities - and + are (e1 ± this × e2) / √2, up to a phase. */
double complex helicity_phase(const Plan *plan, int leg);

/* Adds `item`, as the tile of the amplitude `node`, in a new buffer unless it has an `out`. Returns
 * where the tile is, or no buffer if it vanishes. */
Ref states_amplitude(States *states, int node, CodeItem item);

/* Σ |node|² over all states, as it would be if no sum cancelled. The rounding error of a result is
 * the precision times the square root of its magnitude. */
Ref states_magnitude(States *states, int node);

#endif

/* Spells out a graph's nodes for given helicities. A node's state is computed once, for all the
 * helicities of the other legs, and one that chirality forbids is never computed.
 *
 * A few legs are inner: their states are computed together and lie side by side, in a tile. Those
 * of up to two register legs are computed by one step, which loads each operand once for two or
 * four uses. Those of the bank legs are computed by neighbouring groups of a GPU. */
#ifndef AMPLANE_PLAN_STATES_H
#define AMPLANE_PLAN_STATES_H

#include "plan/code.h"
#include "plan/plan.h"

/* A leg's states. For a vector with real polarisations the first two are e1 and e2. */
enum { STATE_MINUS, STATE_PLUS, STATE_ZERO };

enum { MAX_INNER_LEGS = 6 };

/* The register legs come first. Each has two states, and neither is ever forbidden. A state of them
 * all is a number with a bit for each. */
typedef struct {
    int count, register_count;
    int legs[MAX_INNER_LEGS];
} InnerLegs;

typedef struct LiveTerm LiveTerm;

typedef struct {
    Code *code;
    const Plan *plan;
    InnerLegs inner;
    uint8_t state[MAX_LEGS]; /* of the other legs, as wanted now; 0 for the inner ones */

    Ref **tiles; /* by node and state; buffer -1 marks zero */

    Ref *momenta; /* by set of legs */
    Ref externals[MAX_LEGS];

    LiveTerm **live_terms; /* room, by node */
    CodeTerms terms;       /* room for one item */
} States;

States states_create(Code *code, const Plan *plan, InnerLegs inner);

/* Where a state lies in the tile of something with `size` reals that depends on the inner legs
 * `bits`. The state `bits` itself is the last. */
int tile_offset(InnerLegs inner, int size, int bits, int state);

bool leg_has_state(const PlanLeg *leg, int state);

/* Whether the leg is a vector whose states are e1 and e2, rather than helicities. */
bool leg_is_linear(const PlanLeg *leg);

/* Helicities - and + are (e1 ± this × e2) / √2, up to a phase. */
double complex helicity_phase(const Plan *plan, int leg);

/* Adds the items that make the tile of the amplitude `node`, at item.out and with item.store.
 * `scales`, if not null, has a complex factor for each state of the bank legs. Returns false, and
 * adds nothing, if it vanishes. */
bool states_amplitude(States *states, int node, CodeItem item, const Ref *scales);

/* All states of an external leg's node, or the value of a node that depends on no helicity, as
 * `size` reals in a row. */
Ref states_all(States *states, int node, int *size);

Ref states_momentum(States *states, unsigned legs);

#endif

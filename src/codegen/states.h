/* Spells out a graph's nodes for given helicities. A node's state is computed once, for all the
 * helicities of the other legs, and one that chirality forbids is never computed.
 *
 * A few legs are inner: their states are computed together and lie side by side, in a tile. Those
 * of up to three register legs are computed by one item, which loads each operand once for several
 * uses. Those of the bank legs are computed by neighbouring groups of a GPU. */
#ifndef AMPLANE_CODEGEN_STATES_H
#define AMPLANE_CODEGEN_STATES_H

#include "amplitude/chirality.h"
#include "codegen/fusion.h"
#include "codegen/leaves.h"

enum { MAX_INNER_LEGS = 6 };

/* The register legs come first. Each has two states, and neither is ever forbidden. A state of them
 * all is a number with a bit for each. */
typedef struct {
    int count, register_count;
    int legs[MAX_INNER_LEGS];
} InnerLegs;

typedef struct LiveTerm LiveTerm;
typedef struct NodeTiles NodeTiles;

typedef struct {
    Code *code;
    const Plan *plan;
    const Rule *rules;
    InnerLegs inner;
    uint8_t state[MAX_LEGS]; /* of the other legs, as wanted now; 0 for the inner ones */

    Chiralities chiralities;
    ChiralCase chiral_case; /* of `state`, during a call */

    Leaves leaves;
    NodeTiles *nodes;
    uint8_t state_counts[MAX_LEGS];
    CodeTerms terms; /* room for one item */
} States;

States states_create(Code *code, const Plan *plan, InnerLegs inner);

/* Where a state lies in the tile of something with `size` reals that depends on the inner legs
 * `bits`. The state `bits` itself is the last. */
int tile_offset(InnerLegs inner, int size, int bits, int state);

/* Adds the items that make the tile of the amplitude `node`, at item.out and in item.form.
 * They are multiplied by the real `scale`, if there is one. Returns false, and adds nothing, if it
 * vanishes. */
bool states_amplitude(States *states, int node, CodeItem item, Ref scale);

/* One state of a node, where `state` has the inner legs' too. Its buffer may be VANISHING. */
Ref states_value(States *states, int node, const uint8_t state[MAX_LEGS]);

/* All states of an external leg's node, or the value of a node that depends on no helicity, as
 * `size` reals in a row. */
Ref states_all(States *states, int node, int *size);

#endif

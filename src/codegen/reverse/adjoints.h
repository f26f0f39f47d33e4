/* The chain rule, backwards through the graph.
 *
 * A node's adjoint x̄ is what changes the value by Re <x̄, dx>, in each state of the node's legs.
 * The bracket is a product of scalars, PRODUCT of spinors, or DOT of vectors. Every operation is
 * bilinear, so its operands' adjoints are again such operations, of the result's adjoint and the
 * other operand. */
#ifndef AMPLANE_CODEGEN_REVERSE_ADJOINTS_H
#define AMPLANE_CODEGEN_REVERSE_ADJOINTS_H

#include "codegen/reverse/pending.h"
#include "codegen/states.h"

typedef struct {
    uint8_t of[MAX_LEGS]; /* STATE_MINUS and so on */
} LegStates;

typedef struct {
    LegStates states; /* 0 for the legs that the node lacks */
    PendingSum sum;
    bool is_finished;
    Quantity value;
} Adjoint;

typedef struct {
    Summer summer;
    States *states;
    const Plan *plan;
    bool *varies; /* by node: whether it depends on the momenta */
    Index keys;
    ARRAY(Adjoint *) all;
    IntArray *of_nodes; /* places in `all` */

    /* By set of legs: the adjoints of the momentum that they bring in, and of its square. */
    PendingSum *momenta, *squares;
} Adjoints;

Adjoints adjoints_create(States *states);

/* Adds to the adjoint of an amplitude. */
void adjoints_seed(Adjoints *adjoints, int node, LegStates states, Quantity seed);

/* Finishes the nodes' adjoints, and leaves those of the momenta and their squares whole. */
void adjoints_propagate(Adjoints *adjoints);

/* A node's own value. */
Quantity adjoints_node(Adjoints *adjoints, int node, LegStates states);
Quantity adjoints_momentum(Adjoints *adjoints, unsigned legs);

#endif

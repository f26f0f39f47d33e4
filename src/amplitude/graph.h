/* An amplitude as a graph of scalars, vectors and Weyl spinors, before helicities are spelled out.
 *
 * A node is a sum of bilinear terms with signs alone. Couplings travel beside the nodes, and enter
 * them only where the terms of one sum differ in theirs. Equal nodes are one node. */
#ifndef AMPLANE_AMPLITUDE_GRAPH_H
#define AMPLANE_AMPLITUDE_GRAPH_H

#include "amplitude/coefficient.h"

typedef enum { SCALAR, LEFT, RIGHT, VECTOR } Shape;

static inline int components_of(Shape shape) {
    return shape == SCALAR ? 1 : shape == VECTOR ? 4 : 2;
}

typedef enum {
    ADD,      /* x */
    MULTIPLY, /* the scalar x times y */
    DOT,      /* of two vectors */
    PRODUCT,  /* <x y>, of two spinors of one chirality */
    PRODUCTS, /* no node has it: <x y> of left-handed spinors, less that of their mirror images */
    SLASH,    /* the vector x acting on the spinor y */
    BILINEAR, /* the vector of a left-handed and a right-handed spinor */
    GAUGE     /* the three-gluon vertex of two real vectors, with the momenta of their legs */
} Operation;

static inline bool is_antisymmetric(int operation) {
    return operation == PRODUCT || operation == PRODUCTS || operation == GAUGE;
}

enum { NO_NODE = 0 };

typedef struct {
    int operation, sign, x, y;
} NodeTerm;

/* A leg's states. For a vector with real polarisations the first two are e1 and e2. For spins 3/2
 * and 2 they have the highest helicities, and the last two ∓1/2 or ∓1. */
enum { STATE_MINUS, STATE_PLUS, STATE_ZERO, STATE_LOW_MINUS, STATE_LOW_PLUS, STATE_COUNT };

typedef enum {
    NODE_SUM,
    NODE_CONSTANT, /* `value` in component `index`, and 0 in the others */
    NODE_EXTERNAL, /* the states of the one leg; see spin/products.h for `index` */
    NODE_MOMENTUM, /* that `through` bring in */
    NODE_POLE,     /* of that momentum, with the parameters `mass` and `width` */
    NODE_VETO,     /* likewise: 0 near that pole, and 1 elsewhere */
    NODE_GS,
    NODE_RUNNING,     /* coupling factor number `index`, for each event */
    NODE_FORM_FACTOR, /* number `index` of the graph's */
    NODE_RESONANT /* state `index` of a leg with the momentum that `through` take out, on its shell
                   */
} NodeKind;

typedef struct {
    int kind, shape;
    int is_real;
    unsigned legs; /* on whose helicities it depends: never scalars */
    unsigned through;
    int mass, width, index;
    Coefficient value;
} Leaf;

typedef struct {
    Leaf leaf; /* a sum has only the first four members */
    int scale; /* a scalar node that multiplies the sum, or NO_NODE */
    int term_count;
    const NodeTerm *terms;
} Node;

/* The reals in one of its states. */
static inline int node_size(const Node *node) {
    return components_of((Shape)node->leaf.shape) * (node->leaf.is_real ? 1 : 2);
}

/* A node times a coefficient. All zero is the value zero. */
typedef struct {
    int node;
    Coefficient coefficient;
} Value;

typedef struct {
    Operation operation;
    int x, y;
    Coefficient coefficient;
} SumTerm;

typedef ARRAY(SumTerm) Sum;

/* A FormStep at one vertex: the product is that of the momenta which two sets of legs bring in. */
typedef struct {
    GateKind kind;
    unsigned legs[2];
    int is_negative;
    Coefficient value;
} BoundStep;

typedef struct {
    Arena *arena;
    Arena *scratch; /* holds the sums */
    AtomTable atoms;
    ARRAY(Node) nodes; /* each after its operands */
    Index keys;
    Index form_factors; /* each key is a row of BoundStep */
    int one; /* the real scalar 1, which external scalars are: it multiplies for nothing */
} Graph;

Graph graph_create(Arena *arena, Arena *scratch, const Model *model);

Value graph_leaf(Graph *graph, Leaf leaf);
Value graph_momentum(Graph *graph, unsigned legs);
Value graph_unit(Graph *graph, Shape shape, int component);

const Leaf *graph_leaf_of(const Graph *graph, Value value);
Value graph_times(Graph *graph, Value value, Coefficient coefficient);

/* Adds x op y, whose operands may be in either order unless it is antisymmetric. */
void sum_add(Graph *graph, Sum *sum, Operation operation, Value x, Value y);
void sum_add_value(Graph *graph, Sum *sum, Value value);
void sum_add_scaled(Graph *graph, Sum *sum, Sum terms, Coefficient coefficient);

/* The node for x op y, or for a sum times the node `scale`. */
Value graph_apply(Graph *graph, Operation operation, Value x, Value y);
Value graph_sum(Graph *graph, Sum sum, int scale);

/* The node for a sum as it stands, with its coefficients inside and nothing factored out. */
int graph_literal_sum(Graph *graph, Sum sum, int scale);

/* Makes nodes for several sums that share one coefficient, which is returned. */
Coefficient graph_sums(Graph *graph, Sum *sums, size_t count, int *nodes);

/* These return NO_NODE if there is none. `terms` is reordered, and has room for one more. */
int graph_find_leaf(const Graph *graph, Leaf leaf);
int graph_find_sum(const Graph *graph, NodeTerm *terms, size_t count, int scale);

/* A complex node equal to `node`. */
int graph_complex(Graph *graph, int node);

#endif

/* All diagrams of a subprocess, as a recursion over particles and orders. Colour, spin and
 * parameter values come later.
 *
 * The recursion meets in the middle. Legs have weights, and a set of legs is light if it has less
 * than half their sum. Every tree has exactly one vertex whose branches are all light. There the
 * heaviest branch is closed against the vertex and the others, so no propagator is ever applied to
 * more than half of the legs. */
#ifndef AMPLANE_DIAGRAMS_DIAGRAMS_H
#define AMPLANE_DIAGRAMS_DIAGRAMS_H

#include "diagrams/orders.h"
#include "diagrams/vertex_table.h"
#include "model/point/variation.h"

#include <limits.h>

enum { OPEN_SLOT = -1, NOT_DEFAULT = INT_MIN };

/* For diagrams that are split by monomials, or taken one by one. */
enum { MAX_LABELLED_CLASSES = 5000, MAX_TERM_PRODUCTS = 100000 };

/* One vertex with a line in each slot but one. */
typedef struct {
    int vertex;
    IntArray terms; /* those of the vertex that have the orders wanted here */
    int lines[MAX_VERTEX_LEGS];
    int label; /* with a variation, each coupling stands for its coefficient of that monomial */
} Join;

typedef enum { LINE_EXTERNAL, LINE_PROPAGATED, LINE_AMPUTATED } LineKind;

/* The sum of all subdiagrams that join a set of legs into one particle. */
typedef struct {
    LineKind kind;
    unsigned legs;
    int particle;        /* what it looks like to the next vertex, as an outgoing particle */
    unsigned helicities; /* of a polarised resonance; 0 for the whole propagator */
    ARRAY(Join) joins;
    bool is_vetoed; /* by a single `$` */
    int derivative; /* if not 0, the propagator is its coefficient of that label: a derivative */
} Line;

typedef struct {
    int amputated, line;
    int order_class;
} Closing;

/* Re <a|b> of two classes belongs to a term of the result, twice if they differ. */
typedef struct {
    int term, a, b;
} ClassProduct;

typedef struct {
    const Subprocess *subprocess;
    ARRAY(Line) lines; /* each after those that it uses */
    ARRAY(Closing) closings;

    /* Squared-order constraints split the amplitude into classes; otherwise there is one. */
    int class_count;
    const bool *products; /* [class][class]: whether that product is kept; or null, one by one */

    /* For each reaction that takes the default orders its WEIGHTED order, otherwise NOT_DEFAULT. */
    const int *default_weight;

    /* Only where they are split by monomials, or taken one by one. */
    const Variation *variation;
    bool is_colourless; /* every colour structure is replaced by 1 */
    int term_count;
    ARRAY(ClassProduct) term_products;
} Diagrams;

static inline bool is_tchannel(int initial_count, const Line *line) {
    return initial_count == 2 && __builtin_popcount(line->legs & 3) == 1;
}

/* A process without diagrams has no closings. */
Diagrams diagrams_find(Arena *arena, Arena *scratch, const VertexTable *table,
                       const Subprocess *subprocess);

#endif

/* Finds the nodes of a graph that one item can compute together, with no store in between: a sum
 * and its factor, a spinor and its propagator, and the two halves of a Dirac spinor. */
#ifndef AMPLANE_CODEGEN_FUSION_H
#define AMPLANE_CODEGEN_FUSION_H

#include "amplitude/plan.h"

/* How a sum is computed. A right-handed half with a partner follows the partner's rule. */
typedef struct {
    const NodeTerm *terms;
    int term_count;
    int sign;    /* of all the terms */
    Shape shape; /* of their sum */
    int mirror;  /* the same spinor with left and right exchanged, or NO_NODE */
    bool has_partner;

    /* The sum is then multiplied by momentum̸ + mass, if there is a momentum, and by the scale. */
    int momentum, mass, mass_sign;
    int scale;
} Rule;

/* By node. With `saves_levels`, a scalar product or a short addition is computed again rather
 * than waited for. */
Rule *fusion_rules(Arena *arena, const Plan *plan, bool saves_levels);

#endif

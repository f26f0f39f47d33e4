/* Structures whose terms have parameters and form factors: of vertices, and of custom propagators.
 */
#ifndef AMPLANE_AMPLITUDE_SPIN_FORM_FACTORS_H
#define AMPLANE_AMPLITUDE_SPIN_FORM_FACTORS_H

#include "amplitude/plan.h"
#include "amplitude/spin/dyads.h"

/* With a variation, each factor outside the form factors stands for its coefficient of `label`. */
typedef struct {
    Plan *plan;
    const Point *point;
    const Variation *variation;
    int label;
} ScalarValues;

/* As contract(), for the invariants of any structure. */
FieldSum contract_structure(ScalarValues values, const Structure *structure, Invariants invariants,
                            const Attachment *attachment);

/* i times the structure of the line's particle. */
Field propagate_custom(ScalarValues values, const Line *line, const Structure *structure,
                       FieldSum source);

#endif

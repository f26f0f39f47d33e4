/* Plans whose amplitudes carry labels, in the family's arena. For work in family_attempt(). */
#ifndef AMPLANE_API_TERMS_H
#define AMPLANE_API_TERMS_H

#include "api/process.h"

#include <amplane/terms.h>

static inline int polynomial_degree(const amplane_batch *batch) {
    return batch->polynomial_degree ? batch->polynomial_degree : 2;
}

/* A polynomial is expanded around 0, and a gradient around the process's point. */
Variation *terms_vary(const amplane_process *process, Arena *arena, const int32_t *inputs,
                      int count, bool is_first_order);

/* These two serve every variation with the same pattern. */
const Plan *plan_polynomial(Family *family, size_t diagrams, Variation *variation, int degree);
const Plan *plan_gradient(Family *family, size_t diagrams, Variation *variation);

/* `groups` may be empty. */
const Plan *plan_diagram_values(Family *family, size_t diagrams, const Point *point,
                                IntArray groups);

#endif

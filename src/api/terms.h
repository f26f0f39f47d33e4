/* Plans whose amplitudes carry labels. They hold numbers of the process's point, and so serve that
 * process alone. For work in family_attempt(). */
#ifndef AMPLANE_API_TERMS_H
#define AMPLANE_API_TERMS_H

#include "api/process.h"

#include <amplane/terms.h>

static inline int polynomial_degree(const amplane_batch *batch) {
    return batch->polynomial_degree ? batch->polynomial_degree : 2;
}

const Plan *plan_polynomial(const amplane_process *process, size_t diagrams, const int32_t *inputs,
                            int count, int degree);
const Plan *plan_gradient(const amplane_process *process, size_t diagrams, const int32_t *inputs,
                          int count);
const Plan *plan_diagram_values(const amplane_process *process, size_t diagrams);

#endif

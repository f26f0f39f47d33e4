/* The ratio of each variation's weight to the event's own: that of their factors of alpha_s and of
 * the PDFs. docs/systematics.md has the formula. Faults call fail(). */
#ifndef AMPLANE_GENERATOR_WEIGHTS_FACTORS_H
#define AMPLANE_GENERATOR_WEIGHTS_FACTORS_H

#include "generator/records.h"
#include "generator/weights/variations.h"

typedef struct FactorPlan FactorPlan;
typedef struct FactorWorkspace FactorWorkspace; /* one thread's */

/* Loads the members. There must be a variation. */
const FactorPlan *factors_plan(Generation *generation, const Variations *variations);

FactorWorkspace *factors_workspace(Arena *arena, const FactorPlan *plan);

/* An event's ratios begin `stride` after the last one's. */
void factors_compute(FactorWorkspace *workspace, const Record *const *records, size_t count,
                     double *ratios, size_t stride);

#endif

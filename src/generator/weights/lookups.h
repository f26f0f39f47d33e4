/* Kernels that look up densities and alpha_s for lists of points. They run on the CPU, where the
 * events are written. */
#ifndef AMPLANE_GENERATOR_WEIGHTS_LOOKUPS_H
#define AMPLANE_GENERATOR_WEIGHTS_LOOKUPS_H

#include "pdf/members.h"

#include <lanes/launch.h>

typedef struct {
    const MemberTable *table;
    size_t count;
    const double *x, *q2;
    const int32_t *columns;
    double *xf; /* [count][table->count], and room for LANES_MAX_WIDTH more */
} DensityLookup;

typedef struct {
    const AlphaSTable *table;
    size_t count;
    const double *q2;
    double *alpha_s;
} CouplingLookup;

LANES_DECLARE_KERNEL(look_up_densities);
LANES_DECLARE_KERNEL(look_up_couplings);

#endif

/* The value's derivatives by the momenta: from the colour sum to the amplitudes' adjoints, and from
 * those of the external states and the momenta to each leg's px, py and pz. */
#ifndef AMPLANE_CODEGEN_REVERSE_MOMENTUM_GRADIENT_H
#define AMPLANE_CODEGEN_REVERSE_MOMENTUM_GRADIENT_H

#include "codegen/square.h"
#include "codegen/states.h"

typedef struct MomentumGradient MomentumGradient;

/* A row of amplitudes has the form `form` in each column. */
MomentumGradient *momentum_gradient_create(States *states, const Squarer *squarer, Form form);

/* Adds the helicities that `states` is at. The rows have been transformed, and have a column for
 * each state of the bank legs. Classes that vanish have no buffer. */
void momentum_gradient_add(MomentumGradient *gradient, const Ref *rows, IntArray columns);

/* [leg][4], in the squarer's unit. */
Ref *momentum_gradient_finish(MomentumGradient *gradient);

#endif

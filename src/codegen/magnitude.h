/* An estimate of rounding errors, for single precision.
 *
 * A node's magnitude is Σ |node|² over all its states, as it would be if no sum cancelled. Its
 * rounding error is about the precision times the square root of that. One real number serves all
 * of a node's states and components, so this costs little. */
#ifndef AMPLANE_CODEGEN_MAGNITUDE_H
#define AMPLANE_CODEGEN_MAGNITUDE_H

#include "codegen/states.h"

/* Their sum, times `weight`. */
Ref magnitude_of_amplitudes(States *states, double weight);

#endif

/* The propagators of spin 3/2 and 2, as docs/conventions.md states them. */
#ifndef AMPLANE_AMPLITUDE_SPIN_PROPAGATORS_H
#define AMPLANE_AMPLITUDE_SPIN_PROPAGATORS_H

#include "amplitude/spin/dyads.h"

/* The line has the momentum of `legs`, a mass or NO_PARAMETER, and the node `pole` for 1/D. */
Field propagate_higher_spin(Graph *graph, int spin, unsigned legs, int mass, FieldSum source,
                            int pole);

#endif

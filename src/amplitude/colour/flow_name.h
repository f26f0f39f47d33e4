/* MadGraph writes a flow as factors T(octets..., triplet, antitriplet) and Tr(lowest leg, ...). It
 * sorts the factors, and then the flows, as tuples. strcmp puts these names in the same order. */
#ifndef AMPLANE_AMPLITUDE_COLOUR_FLOW_NAME_H
#define AMPLANE_AMPLITUDE_COLOUR_FLOW_NAME_H

#include "amplitude/colour/flow.h"

typedef struct {
    char text[2 * MAX_LEGS + 1];
} FlowName;

/* For a flow on external legs alone. One with sextets or epsilons has the empty name. */
FlowName flow_name(Flow flow);

#endif

/* Scalar products of flows. */
#ifndef AMPLANE_AMPLITUDE_COLOUR_PRODUCT_H
#define AMPLANE_AMPLITUDE_COLOUR_PRODUCT_H

#include "amplitude/colour/flow.h"

/* The external legs in each representation that takes more than one line, a bit each. */
typedef struct {
    unsigned octets, sextets;
} LegKinds;

LegKinds leg_kinds(const int *colours, int leg_count);

/* The sum over all colours of a × conj(b), for flows on external legs alone. */
double colour_product(const Flow *a, const Flow *b, LegKinds kinds);

#endif

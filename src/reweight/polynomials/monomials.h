/* New weights that are the coefficients of each event's weight, as a polynomial in some inputs. */
#ifndef AMPLANE_REWEIGHT_POLYNOMIALS_MONOMIALS_H
#define AMPLANE_REWEIGHT_POLYNOMIALS_MONOMIALS_H

#include "reweight/hypothesis.h"

/* All products of the inputs up to a degree, in the order of amplane_batch.polynomial. */
typedef struct {
    ARRAY(int32_t) inputs;
    int32_t degree;
    size_t count;
} Monomials;

/* In the inputs that the sample's option `polynomial` names. */
const Monomials *monomials_of(Sample *sample);

/* One for each monomial, whose product of names is its id. */
Hypotheses monomials_as_weights(Sample *sample, const Monomials *monomials);

#endif

/* New weights that are the coefficients of each event's weight, as a polynomial in some inputs. */
#ifndef AMPLANE_REWEIGHT_POLYNOMIAL_H
#define AMPLANE_REWEIGHT_POLYNOMIAL_H

#include "reweight/hypothesis.h"

typedef struct {
    ARRAY(int32_t) inputs;
    int32_t degree;
    Hypotheses terms; /* one for each monomial, whose product of names is its id */
} SamplePolynomial;

/* In the inputs that the sample's option `polynomial` names. */
const SamplePolynomial *sample_polynomial(Sample *sample);

#endif

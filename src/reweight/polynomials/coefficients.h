/* |M|² as a polynomial in some inputs, summed over helicities as the sample's beams weigh them. */
#ifndef AMPLANE_REWEIGHT_POLYNOMIALS_COEFFICIENTS_H
#define AMPLANE_REWEIGHT_POLYNOMIALS_COEFFICIENTS_H

#include "reweight/column.h"

/* How many rows one call takes. */
size_t coefficients_most_rows(const Staging *staging, const Monomials *monomials);

/* Loads the group's rows, and returns [rows][monomials->count], valid until the next call. Other
 * inputs have their values in the theory's model. `column` lends its alpha_s and its origin. */
const double *coefficients_evaluate(Staging *staging, const Theory *theory, const Group *group,
                                    const Column *column, const Monomials *monomials);

/* As column_add, for the columns that hold the coefficients of one polynomial. */
void coefficients_add(Column *columns, Staging *staging, const Theory *theory, const Group *group);

#endif

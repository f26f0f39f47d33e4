/* Polynomials without an open index, and the gates that have their values.
 *
 * Until a structure is finished, the two factors of a MonomialScalar are gates, or NO_GATE, and a
 * summed index is FIRST_SUMMED or more. */
#ifndef AMPLANE_MODEL_FORM_FACTORS_CLOSED_H
#define AMPLANE_MODEL_FORM_FACTORS_CLOSED_H

#include "model/form_factors/scalars.h"

enum { FIRST_SUMMED = 2000000 };

/* Whether it has nothing but scalar products of the momenta of so many legs. */
bool is_closed(MonomialSum polynomial, int leg_count);
int gate_of_closed(Scalars *scalars, MonomialSum polynomial);
Monomial monomial_of_gate(Scalars *scalars, int gate);

/* Null stands for 1. */
const MonomialScalar *multiply_scalars(Scalars *scalars, const MonomialScalar *a,
                                       const MonomialScalar *b);

#endif

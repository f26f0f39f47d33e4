/* How a model's couplings and masses change when some inputs move from a point: as polynomials in
 * the shifts, either whole or to first order. Monomials are numbered by labels, and label 0 is 1.
 */
#ifndef AMPLANE_MODEL_POINT_VARIATION_H
#define AMPLANE_MODEL_POINT_VARIATION_H

#include "model/point/point.h"
#include "support/index.h"

enum { MAX_DEGREE = 16, NO_LABEL = -1 };

/* Varied inputs, counted from 1, in descending order and padded with 0. */
typedef struct {
    int factors[MAX_DEGREE];
} InputProduct;

/* value × g_s^gs_power × the label's monomial */
typedef struct {
    int label, gs_power;
    double complex value;
} VariedTerm;

typedef struct {
    ARRAY(VariedTerm) terms; /* none is zero */
    int culprit; /* a varied input in which it has no such polynomial, and then no terms; or 0 */
} Varied;

typedef struct {
    Arena *arena;
    const Point *point;
    IntArray inputs;
    bool is_first_order;
    Index monomials;
    Varied *couplings, *factors, *parameters;
} Variation;

Variation *variation_create(Arena *arena, Arena *scratch, const Point *point, IntArray inputs,
                            bool is_first_order);

/* Appends what planning depends on: which monomials each coupling, factor and parameter has. */
void variation_add_pattern(const Variation *variation, Arena *arena, IntArray *pattern);

double complex varied_coefficient(Varied varied, int label);

/* The label of alpha_s alone, or 0 if that is not varied. */
int variation_alpha_s(const Variation *variation);

const InputProduct *variation_monomial(const Variation *variation, int label);
int variation_degree(const Variation *variation, int label);

/* NO_LABEL if it is beyond the first order where only that is wanted. Fails beyond MAX_DEGREE. */
int variation_product(Variation *variation, int a, int b);

/* The name of varied input number `factor`, from 1. */
const char *variation_name(const Variation *variation, int factor);

/* A varied input that it depends on, or 0. */
int variation_cause(const Variation *variation, Varied varied);

/* These two take NO_PARAMETER as well. Only a complex mass has a complex slope. */
Varied variation_of_parameter(const Variation *variation, int parameter);
double complex variation_slope(const Variation *variation, int parameter, int label);

#endif

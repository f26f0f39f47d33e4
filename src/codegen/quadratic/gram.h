/* The products Re(x_i* y_j) of two lists of colour amplitudes, summed over helicities. Any number
 * of colour matrices then cost one term for each element, and not one for each helicity too. */
#ifndef AMPLANE_CODEGEN_QUADRATIC_GRAM_H
#define AMPLANE_CODEGEN_QUADRATIC_GRAM_H

#include "codegen/square.h"

/* Four reals of each amplitude, as vectors with an upper and with a lower index: the Minkowski
 * product of the two is the Euclidean one. */
typedef struct {
    Ref upper, lower;
} Slice;

typedef ARRAY(Slice) Slices;

/* All zero is an empty sum. */
typedef struct {
    bool is_symmetric; /* x and y are one list */
    Slices waiting;    /* x's upper vectors with y's lower ones */
    Ref *tiles;        /* the sums so far, two by two */
} Gram;

/* Cuts rows that have not been transformed. */
Slices gram_slices(const Squarer *squarer, Ref rows, IntArray columns, int width);

void gram_add(const Squarer *squarer, Gram *gram, Slices x, Slices y);

/* Σ matrix[i][j] Re(x_i* y_j) in the squarer's unit, twice unless it is symmetric. */
Ref gram_contract(const Squarer *squarer, Gram *gram, const double *matrix);

#endif

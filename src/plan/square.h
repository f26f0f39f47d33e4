/* From tiles of colour amplitudes to their colour-summed squares. */
#ifndef AMPLANE_PLAN_SQUARE_H
#define AMPLANE_PLAN_SQUARE_H

#include "plan/code.h"
#include "plan/plan.h"

/* A sum of squares in the making. */
typedef struct {
    CodeTerms terms;
    CodeTerms norms[1 << MAX_INVOLUTIONS]; /* of the blocks with one row, still without weight */
} Total;

typedef struct {
    Code *code;
    const Plan *plan;
    int width;          /* reals in a tile of amplitudes */
    int stride;         /* between the rows of a block */
    int terms_per_item; /* at most, in ITEM_SQUARE */
    double unit;        /* the colour matrix has been divided by it */
    int first_row[1 << MAX_INVOLUTIONS];
    int matrix_offsets[1 << MAX_INVOLUTIONS][2]; /* + 1: the triangular form and the full one */
} Squarer;

Squarer squarer_create(Code *code, const Plan *plan, int width, int stride, int terms_per_item);

/* The Walsh-Hadamard transform of `count` tiles. Inputs without a buffer are zero. */
void square_transform(const Squarer *squarer, const Ref *in, const Ref *out, int count);

/* A buffer for one order class's amplitudes in block-diagonal form. */
Ref square_rows(const Squarer *squarer);

/* The row that an orbit of one element needs no copy into, if it is computed there. */
Ref square_row_of(const Squarer *squarer, Ref rows, const Orbit *orbit);

void square_fill_rows(const Squarer *squarer, const Ref *amplitudes, Ref rows);

/* Adds the kept products of the classes' rows, for `width` reals of each tile from `column` on.
 * A class whose rows have no buffer is zero. */
void square_add(Squarer *squarer, Total *total, const Ref *rows, int column, int width);

/* The total so far. It stays in `total`, as one term. */
Ref square_settle(const Squarer *squarer, Total *total);

/* The mean weight of one amplitude's square. */
double square_mean_weight(const Squarer *squarer);

int norm_op(int width);

#endif

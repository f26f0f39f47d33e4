/* From rows of colour amplitudes to their colour-summed squares. A row is the tile of one
 * amplitude, and the rows of each block of the colour matrix follow each other. */
#ifndef AMPLANE_CODEGEN_SQUARE_H
#define AMPLANE_CODEGEN_SQUARE_H

#include "amplitude/plan.h"
#include "codegen/code.h"

typedef struct {
    Code *code;
    const Plan *plan;
    int row_size;
    int *rows;   /* by amplitude: where it is put */
    double unit; /* the colour matrix has been divided by it */
    int first_row[1 << MAX_INVOLUTIONS];
    int matrix_offsets[1 << MAX_INVOLUTIONS][2]; /* + 1: the triangular form and the full one */
} Squarer;

Squarer squarer_create(Code *code, const Plan *plan, int row_size);

/* Brings `width` reals from each of `columns` on to the block-diagonal basis. */
void square_transform(const Squarer *squarer, Ref rows, IntArray columns, int width);

/* Adds the kept products of the order classes, whose rows have no buffer if they are zero. */
void square_add(Squarer *squarer, CodeTerms *total, const Ref *rows, IntArray columns, int width);

/* Adds Re <x|y> for a pair of rows, twice if they differ. */
void square_add_product(Squarer *squarer, CodeTerms *total, const Ref pair[2], IntArray columns,
                        int width);

/* The mean weight of one amplitude's square. */
double square_mean_weight(const Squarer *squarer);

#endif

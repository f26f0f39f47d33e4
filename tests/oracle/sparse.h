/* Tensors as lists of their non-zero elements, with Einstein's convention. */
#ifndef AMPLANE_TESTS_ORACLE_SPARSE_H
#define AMPLANE_TESTS_ORACLE_SPARSE_H

#include "support/arena.h"

#include <complex.h>
#include <stdbool.h>

typedef long double Real;
typedef long double complex Complex;

/* All of the oracle's memory. Clear it between questions. */
extern Arena oracle_memory;

/* Vector indices are all upper ones. The last two kinds belong to external legs. */
typedef enum { VECTOR, SPINOR, COLOUR, LEG_STATE, LEG_COLOUR } LabelKind;

typedef struct {
    LabelKind kind;
    int number;
} Label;

enum { MOST_INDICES = 16 };

typedef struct {
    uint8_t at[MOST_INDICES];
    Complex value;
} Element;

typedef struct {
    int rank;
    Label labels[MOST_INDICES];
    ARRAY(Element) elements;
} Sparse;

Sparse sparse_number(Complex value);

/* δ_ij for i and j below `size`. */
Sparse sparse_unit(Label i, Label j, int size);

/* Sets an element that has not been set. */
void sparse_set(Sparse *tensor, Element element);

/* A label that occurs twice, in one factor or in both, is summed: a vector index with the metric.
 */
Sparse sparse_product(Sparse a, Sparse b);

/* a + factor × b. They have the same labels in any order, unless `a` has no elements. */
Sparse sparse_sum(Sparse a, Complex factor, Sparse b);

/* The same tensor with `to` for `from` in its vector, spinor and colour labels. The thousands that
 * tell the two indices of spin 2 apart stay. */
Sparse sparse_renamed(Sparse tensor, int from, int to);

#endif

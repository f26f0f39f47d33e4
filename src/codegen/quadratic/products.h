/* The code for a list of quadratic forms. Each distinct product of two lists of colour amplitudes
 * is summed over helicities once, and the forms are combinations of those sums. A list is that of
 * one class in one state of the open legs, and has the number state × classes + class. */
#ifndef AMPLANE_CODEGEN_QUADRATIC_PRODUCTS_H
#define AMPLANE_CODEGEN_QUADRATIC_PRODUCTS_H

#include "codegen/leaves.h"
#include "codegen/square.h"

typedef struct ProductSums ProductSums;

/* A row of amplitudes has `width` reals in each column, and has the form `form`. */
ProductSums *products_create(Squarer *squarer, const QuadraticForms *forms, Form form, int width);

/* Adds some helicities, and transforms their rows. Lists that vanish have no buffer. */
void products_add(ProductSums *sums, const Ref *rows, IntArray columns);

/* Adds up what has gathered, which frees its rows. */
void products_end_pass(ProductSums *sums);

/* Returns the forms, and adds the plan's ordinary sum to `total`. */
Ref *products_finish(ProductSums *sums, Leaves *leaves, CodeTerms *total);

#endif

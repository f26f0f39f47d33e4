/* External states of spin 3/2 and 2, as sums of a vector times a spinor or another vector.
 *
 * The graph has the factors of product number n as the NODE_EXTERNAL with the indices 2n and
 * 2n + 1. In a state with fewer products, the others vanish as a wrong chirality does. */
#ifndef AMPLANE_AMPLITUDE_SPIN_PRODUCTS_H
#define AMPLANE_AMPLITUDE_SPIN_PRODUCTS_H

#include "amplitude/spin/dyads.h"

/* A vector's states - and + are (e1 ∓ i e2) / √2 here, so the second is -ε(+). */
typedef struct {
    double weight; /* 0 if there is no such product */
    int first, second;
} StateProduct;

StateProduct state_product(int spin, int state, int number);

Field external_products(Graph *graph, int spin, int leg, double weight);

#endif

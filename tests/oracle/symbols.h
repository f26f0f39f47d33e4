/* The tensors that Feynman rules are written in, element by element. Arguments number the indices.
 * Spinors are in the chiral basis, with the left-handed components first. */
#ifndef AMPLANE_TESTS_ORACLE_SYMBOLS_H
#define AMPLANE_TESTS_ORACLE_SYMBOLS_H

#include "sparse.h"

#include "model/model.h"

typedef struct {
    Real at[4];
} FourVector;

Sparse symbol_momentum(FourVector p, int mu);
Sparse symbol_metric(int mu, int nu);
Sparse symbol_gamma(int mu, int row, int column);

/* C, with C⁻¹ = Cᵀ = −C and C γᵀ C⁻¹ = −γ. */
Sparse symbol_conjugation(int row, int column);

/* Any of the model's symbols. momenta[n] leaves the vertex on its leg n + 1. */
Sparse symbol_value(const Symbol *symbol, const FourVector *momenta);

#endif

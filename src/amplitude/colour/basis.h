/* A smallest basis for the colour tensors of one current or amplitude.
 *
 * It is kept in reduced row echelon form: each element has a pivot, a flow that it holds with
 * weight 1 and no other element holds. A tensor's coordinates are thus its weights on the pivots,
 * and what is computed for an element is the colour-ordered quantity of its pivot. Relations among
 * those, such as Kleiss and Kuijf's for gluons, need not be known: they lower the rank. */
#ifndef AMPLANE_AMPLITUDE_COLOUR_BASIS_H
#define AMPLANE_AMPLITUDE_COLOUR_BASIS_H

#include "amplitude/colour/tensor.h"
#include "support/index.h"

typedef struct {
    int index;
    double weight;
} SparseEntry;

typedef ARRAY(SparseEntry) SparseVector;

/* All zero is an empty basis. */
typedef struct {
    Index flows; /* all that were seen */
    ARRAY(SparseVector) tensors;
    IntArray element_of_pivot;    /* by flow, or -1 */
    ARRAY(SparseVector) elements; /* over flows */
    ARRAY(double) residual;       /* by flow; zero between calls */
    IntArray touched;
} ColourBasis;

const Flow *basis_flow(const ColourBasis *basis, int flow);

/* Notes a tensor that the basis is to span, and returns it as a vector over flows. */
SparseVector basis_include(Arena *arena, ColourBasis *basis, ColourTensor tensor);

/* Finds the elements, once all tensors are there. */
void basis_complete(Arena *arena, ColourBasis *basis);

ColourTensor basis_element(Arena *arena, const ColourBasis *basis, int element);

#endif

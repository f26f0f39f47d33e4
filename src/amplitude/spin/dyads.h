/* Fields of spin 3/2 and 2, in terms of the graph's spinors and vectors.
 *
 * Such a field F is a sum of dyads, each a vector times a field of the spin lower by 1. F(v) is
 * that lower field which is left when v takes the further index. A tensor is always symmetric, so
 * either of its indices can be that one. An internal line's vectors are the four axes e, and its
 * sum has the rows F(e). */
#ifndef AMPLANE_AMPLITUDE_SPIN_DYADS_H
#define AMPLANE_AMPLITUDE_SPIN_DYADS_H

#include "amplitude/contract.h"

enum { DYADS = 4 };

/* Those that a field does not need are zero. */
typedef struct Dyad {
    Value vector;
    Field lower;
} Dyad;

/* The nodes for a sum of any spin, times the node `scale`. */
Field field_of_sum(Graph *graph, FieldSum sum, int scale);

Field field_times(Graph *graph, Value scalar, Field field);

/* F(v) */
Field dyads_at(Graph *graph, Field field, Value v);

/* Of a tensor. */
Value dyads_trace(Graph *graph, Field field);

/* Adds scalar × lower to the parts of `sum`, or vector ⊗ lower to its rows. */
void add_multiple(Graph *graph, FieldSum *sum, Value scalar, Field lower);
void add_dyad(Graph *graph, FieldSum *sum, Value vector, Field lower);

#endif

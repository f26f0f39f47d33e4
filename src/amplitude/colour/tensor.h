/* SU(3) tensors, as sums of flows. */
#ifndef AMPLANE_AMPLITUDE_COLOUR_TENSOR_H
#define AMPLANE_AMPLITUDE_COLOUR_TENSOR_H

#include "amplitude/colour/flow.h"

typedef struct {
    Flow flow;
    double weight;
} FlowTerm;

/* Each flow once, and normalised. Two epsilons that a bare line joins are multiplied out, as in
 * MadGraph. Others stay, since they are the junctions of an event. */
typedef ARRAY(FlowTerm) ColourTensor;

/* Puts the flows in lexical order. */
void colour_sort(ColourTensor tensor);

/* δ between the labels x, in representation `colour`, and y. */
FlowTerm colour_delta(int x, int y, int colour);

/* δ between an external leg, outgoing in representation `colour`, and the open index. */
ColourTensor colour_of_leg(Arena *arena, int leg, int colour);

/* For tensors with no label in common. */
ColourTensor colour_times(Arena *arena, ColourTensor a, ColourTensor b);

/* Sums a tensor over its indices x, in representation `colour`, and y. */
ColourTensor colour_contract(Arena *arena, ColourTensor tensor, int x, int y, int colour);

/* Sums the index `label` of `tensor`, in representation `colour`, with `current`'s open index. */
ColourTensor colour_attach(Arena *arena, ColourTensor tensor, int label, int colour,
                           ColourTensor current);

/* T_i·T_j applied to a tensor on external legs alone, all taken as outgoing, for i ≠ j. */
ColourTensor colour_exchange(Arena *arena, ColourTensor tensor, int i, int j);

#endif

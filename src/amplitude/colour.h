/* SU(3) tensors, as sums of products of generator strings and traces. */
#ifndef AMPLANE_AMPLITUDE_COLOUR_H
#define AMPLANE_AMPLITUDE_COLOUR_H

#include "process/process.h"

/* Indices have labels: external legs their numbers, then a current's open index, then a vertex's
 * slots. */
enum {
    COLOURS = 3,
    OPEN_LABEL = MAX_LEGS,
    SLOT_LABELS = OPEN_LABEL + 1,
    LABEL_COUNT = 24,
    NO_LINK = 0xff
};

/* (T^a T^b)_ij has next[i] = a, next[a] = b and next[b] = j; a trace is a cycle. */
typedef struct {
    uint8_t next[LABEL_COUNT];
} Flow;

typedef struct {
    Flow flow;
    double weight;
} FlowTerm;

/* Each flow once. */
typedef ARRAY(FlowTerm) ColourTensor;

int flow_compare(const Flow *a, const Flow *b);

/* Puts the flows in lexical order. */
void colour_sort(ColourTensor tensor);

/* δ between an external leg, outgoing in representation `colour`, and the open index. */
ColourTensor colour_of_leg(Arena *arena, int leg, int colour);

/* One monomial of a vertex's colour structure is *phase times this tensor. `colours` are the
 * representations of the slots. Slot `open` gets the open label. */
ColourTensor colour_of_vertex(Arena *arena, const Monomial *monomial, const char *name,
                              const int *colours, int open, double complex *phase);

/* Sums the index `label` of `tensor`, in representation `colour`, with `current`'s open index. */
ColourTensor colour_attach(Arena *arena, ColourTensor tensor, int label, int colour,
                           ColourTensor current);

/* T_i·T_j applied to a tensor on external legs alone, all taken as outgoing, for i ≠ j. */
ColourTensor colour_exchange(Arena *arena, ColourTensor tensor, int i, int j);

/* The sum over all colours of a × conj(b), for flows on external legs alone. */
double colour_product(const Flow *a, const Flow *b, unsigned octets);

#endif

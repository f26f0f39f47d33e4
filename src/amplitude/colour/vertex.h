/* From a vertex's colour structure to a tensor. */
#ifndef AMPLANE_AMPLITUDE_COLOUR_VERTEX_H
#define AMPLANE_AMPLITUDE_COLOUR_VERTEX_H

#include "amplitude/colour/tensor.h"

/* One monomial of the structure is *phase times this tensor. `colours` are the representations of
 * the slots. Slot `open` gets the open label. */
ColourTensor colour_of_vertex(Arena *arena, const Monomial *monomial, const char *name,
                              const int *colours, int open, double complex *phase);

#endif

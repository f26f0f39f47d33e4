/* Which classes of amplitudes cannot interfere, because their colours are orthogonal.
 *
 * The colour sum would give rounding noise for their product. So each class gets a probe, which is
 * a sum of its colour tensors with arbitrary weights: two classes are orthogonal if their probes
 * are. */
#ifndef AMPLANE_AMPLITUDE_COLOUR_INTERFERENCE_H
#define AMPLANE_AMPLITUDE_COLOUR_INTERFERENCE_H

#include "amplitude/colour/sum.h"

/* All zero finds no classes orthogonal. */
typedef struct {
    int class_count, size;
    /* [class][size]: the probes; the colour matrix times them; and the same with no signs */
    double *vectors, *images, *magnitudes;
    uint64_t tensor_count;
} ColourProbes;

ColourProbes probes_create(Arena *arena, const ColourSum *sum, int class_count);

/* Notes a tensor of a class, as a vector over the basis's flows. */
void probes_add(ColourProbes *probes, const ColourSum *sum, const ColourBasis *basis, int its_class,
                SparseVector tensor);

/* Once all tensors are there. */
void probes_complete(ColourProbes *probes, Arena *scratch, const ColourSum *sum);

bool probes_are_orthogonal(const ColourProbes *probes, int first_class, int second_class);

#endif

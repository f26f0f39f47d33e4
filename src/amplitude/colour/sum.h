/* The colour sum of an amplitude, brought to block-diagonal form.
 *
 * Swapping two legs of one representation, or reversing every colour line, leaves the colour matrix
 * as it is. Up to four such involutions that commute split the basis into orbits of 2^k elements.
 * A Walsh-Hadamard transform of each orbit's amplitudes then leaves up to 16 blocks. */
#ifndef AMPLANE_AMPLITUDE_COLOUR_SUM_H
#define AMPLANE_AMPLITUDE_COLOUR_SUM_H

#include "amplitude/colour/basis.h"

enum { MAX_INVOLUTIONS = 4 };

/* Amplitudes are numbered orbit by orbit: first, first + 1, ... first + size - 1. */
typedef struct {
    int first, size;
    int block[1 << MAX_INVOLUTIONS], row[1 << MAX_INVOLUTIONS]; /* where each transform goes */
} Orbit;

typedef struct {
    int size;
    double *matrix; /* [size][size], symmetric */
} ColourBlock;

typedef struct {
    int count;
    bool has_epsilons;                 /* which make the amplitudes' tensors depend on each other */
    SparseEntry *amplitude_of_element; /* its number, and a sign */
    ARRAY(Orbit) orbits;
    ARRAY(ColourBlock) blocks;

    /* The flows, and each one's amplitude in terms of those above. Those with sextets or epsilons
     * come first, and the others in MadGraph's order. */
    int flow_count;
    Flow *flows;
    SparseVector *flow_amplitudes;
} ColourSum;

/* In place, without normalisation. `size` is a power of 2. */
void hadamard_transform(double *values, int size);

/* `colours` are the legs' representations, as outgoing. */
ColourSum colour_sum_build(Arena *arena, Arena *scratch, const ColourBasis *basis,
                           const int *colours, int leg_count);

typedef struct {
    int i, j;
} LegPair;

typedef ARRAY(LegPair) LegPairs;

enum { MOST_CORRELATED_AMPLITUDES = 256 };

/* For each pair of different legs, the matrix of T_i·T_j between the amplitudes as they are before
 * the transform: [pair][count][count]. */
double *colour_correlators(Arena *arena, const ColourSum *sum, const int *colours, int leg_count,
                           LegPairs pairs);

#endif

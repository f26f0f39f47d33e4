/* What a program is to compute, and the shape that suits the back end that will run it. */
#ifndef AMPLANE_PROGRAM_RECIPE_H
#define AMPLANE_PROGRAM_RECIPE_H

#include <stdbool.h>

/* Results beside the sum. Flow amplitudes need helicities too. */
enum { WANT_HELICITIES = 1, WANT_FLOWS = 2, WANT_AMPLITUDES = 4, WANT_COMBINATIONS = 8 };

typedef struct {
    unsigned wanted;
    bool is_single;
    int slot_bytes; /* of a real number in scratch memory */
    int pass_size;  /* a pass takes helicities until it has this many reals of amplitudes */

    /* A GPU's team: warps whose groups run in lockstep. A CPU has one warp of one group. */
    bool is_parallel;
    int warps, groups_per_warp;

    /* So many legs' states go to neighbouring groups, and to different banks of shared memory. */
    int bank_legs;
} Recipe;

#endif

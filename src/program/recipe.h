/* What a program is to compute, and the shape that suits the back end that will run it. */
#ifndef AMPLANE_PROGRAM_RECIPE_H
#define AMPLANE_PROGRAM_RECIPE_H

#include <stdbool.h>

/* Results beside the sum. Flow amplitudes need helicities too. */
enum { WANT_HELICITIES = 1, WANT_FLOWS = 2, WANT_AMPLITUDES = 4, WANT_COMBINATIONS = 8 };

typedef struct {
    unsigned wanted;
    bool is_single;
    bool is_parallel; /* the items of a level run at once, as on a GPU */
    int pass_size;    /* a pass takes helicities until it has this many reals of amplitudes */
    int term_stride;
} Recipe;

#endif

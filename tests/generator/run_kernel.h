#ifndef AMPLANE_TESTS_RUN_KERNEL_H
#define AMPLANE_TESTS_RUN_KERNEL_H

#include "generator/run/cuts.h"
#include "generator/run/scales.h"

#include <lanes/launch.h>

typedef struct {
    const Cuts *cuts;
    ScaleChoice scales;
    size_t count;
    const double *cone; /* [legs][4][count]: plus, minus, x, y */
    double *results;    /* [4][count]: 1 for a point that passes, and the three squared scales */
} JudgeArguments;

LANES_DECLARE_KERNEL(judge_points);

#endif

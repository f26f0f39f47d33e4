/* Fits the series of the coupling factors that run. */
#ifndef AMPLANE_CODEGEN_RUNNING_H
#define AMPLANE_CODEGEN_RUNNING_H

#include "amplitude/plan.h"
#include "program/running.h"

/* One for each factor. That of a factor which is not smooth has an empty range. */
void running_fit(Arena *scratch, const Point *point, IntArray factors, RunningSeries *series);

#endif

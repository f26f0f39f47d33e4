/* The running of alpha_s in perturbative QCD, sampled densely enough for cubics to follow it to
 * 1e-8. */
#ifndef AMPLANE_PDF_RUNNING_H
#define AMPLANE_PDF_RUNNING_H

#include "support/arena.h"

#include <stdbool.h>

typedef struct {
    double q2, value, slope; /* the slope is by ln Q^2 */
} AlphaSKnot;

/* In ascending order, with two at each threshold. */
typedef ARRAY(AlphaSKnot) AlphaSKnots;

enum { MOST_LOOPS = 5 };

typedef struct {
    int loops;                /* from 1 */
    int fewest, most;         /* of the active flavours */
    double thresholds[6 + 1]; /* where each flavour from fewest + 1 to most sets in; they ascend */
} RunningScheme;

/* Solves the renormalisation group's equation from a value below ALPHA_S_MOST. With `masses`,
 * indexed as the thresholds, heavy quarks decouple; without, the result is continuous. */
AlphaSKnots running_from_value(Arena *arena, const RunningScheme *running, const double *masses,
                               double scale, double value);

/* The expansion in 1 / ln(Q^2 / Lambda^2), to four loops, with a Lambda for each count of flavours.
 */
AlphaSKnots running_from_lambdas(Arena *arena, const RunningScheme *running, const double *lambdas);

#endif

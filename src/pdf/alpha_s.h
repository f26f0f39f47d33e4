/* Every kind of running of alpha_s, as one table of cubics in ln Q^2. Faults call fail(). */
#ifndef AMPLANE_PDF_ALPHA_S_H
#define AMPLANE_PDF_ALPHA_S_H

#include "pdf/axis.h"

/* Towards the Landau pole, alpha_s stops here. */
#define ALPHA_S_MOST 2.0
#define ALPHA_S_LEAST 1e-100

/* Plain data with pointers into the store. Above the last knot, alpha_s is constant. */
typedef struct {
    KnotAxis q2;
    const double *cubics; /* four coefficients for each cell, in its share of the way through */
    double power_below;   /* of Q^2, below the first knot */
    double at_mz;         /* the value at MadEvent's 91.188 GeV */
} AlphaSTable;

/* MadEvent's running: continuous at 1.42 and 4.7 GeV, and without the top quark. */
AlphaSTable alpha_s_of_madevent(Arena *arena, Store *store, double alpha_s_mz, int loops);

/* What MadEvent makes of the parameter card's value where there are no parton densities. */
static inline AlphaSTable alpha_s_of_card(Arena *arena, Store *store, double alpha_s_mz) {
    return alpha_s_of_madevent(arena, store, alpha_s_mz, 2);
}

struct Info;
AlphaSTable alpha_s_of_set(Store *store, const struct Info *info);

/* Of tables in the host's memory. */
bool alpha_s_is_same(const AlphaSTable *a, const AlphaSTable *b);

#endif

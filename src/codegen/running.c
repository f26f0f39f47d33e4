#include "codegen/running.h"

#include <math.h>

enum { NODES = MAX_CHEBYSHEV_TERMS, CHECKS = 12 };

static const double TOLERANCE = 1e-9;

/* By whether the variable is the scale. The narrower ones keep away from a Landau pole. */
static const double ranges[2][3][2] = {{{0.03, 2}, {0.03, 0.6}, {0.03, 0.25}},
                                       {{0.05, 1e5}, {1, 1e5}, {10, 1e5}}};

typedef struct {
    Evolution *evolution;
    bool follows_scale;
    IntArray factors;
    RunningSeries **series;      /* of each */
    double complex (*at)[NODES]; /* likewise, its values at the nodes */
    double cosines[4 * NODES];   /* of multiples of π / (2 NODES) */
} SeriesFitter;

/* `t` lies between -1 and 1. */
static void move_to(const SeriesFitter *fitter, double t) {
    const double x = pow(fitter->series[0]->middle + t / fitter->series[0]->slope, 8);
    evolution_move(fitter->evolution, fitter->follows_scale ? (double)NAN : x,
                   fitter->follows_scale ? x : (double)NAN);
}

/* Terms at the level of rounding are dropped. */
static void transform(const SeriesFitter *fitter, const double complex *at, RunningSeries *series) {
    double largest = 0;
    series->count = 1;
    for (int n = 0; n < NODES; n++) {
        double complex term = 0;
        for (int k = 0; k < NODES; k++)
            term += at[k] * fitter->cosines[n * (2 * k + 1) % (4 * NODES)];
        term *= (n ? 2.0 : 1.0) / NODES;
        term = isfinite(cabs(term)) ? term : 0;
        series->terms[n][0] = creal(term);
        series->terms[n][1] = cimag(term);
        largest = fmax(largest, cabs(term));
        if (cabs(term) > 2e-15 * largest)
            series->count = n + 1;
    }
}

static double complex series_at(const RunningSeries *series, double t) {
    double complex sum = 0;
    for (int n = 0; n < (int)series->count; n++)
        sum += (series->terms[n][0] + I * series->terms[n][1]) * cos(n * acos(t));
    return sum;
}

/* Returns whether all series agree with their factors between the nodes. */
static bool fit_in_range(const SeriesFitter *fitter, const double range[2]) {
    const size_t count = fitter->factors.count;
    const double low = pow(range[0], 0.125), high = pow(range[1], 0.125);
    for (size_t j = 0; j < count; j++) {
        RunningSeries *series = fitter->series[j];
        series->least = range[0], series->most = range[1];
        series->middle = (low + high) / 2, series->slope = 2 / (high - low);
    }
    for (int k = 0; k < NODES; k++) {
        move_to(fitter, fitter->cosines[2 * k + 1]);
        for (size_t j = 0; j < count; j++)
            fitter->at[j][k] = evolution_factor(fitter->evolution, fitter->factors.items[j]);
    }
    for (size_t j = 0; j < count; j++)
        transform(fitter, fitter->at[j], fitter->series[j]);
    bool agree = true;
    for (int check = 0; check < CHECKS; check++) {
        const double t = cos(M_PI * (check + M_SQRT1_2) / CHECKS);
        move_to(fitter, t);
        for (size_t j = 0; j < count; j++) {
            const double complex exact =
                evolution_factor(fitter->evolution, fitter->factors.items[j]);
            if (cabs(series_at(fitter->series[j], t) / (exact != 0 ? exact : 1) - (exact != 0)) <=
                TOLERANCE)
                continue;
            fitter->series[j]->most = 0;
            agree = false;
        }
    }
    return agree;
}

static void fit_all(Arena *scratch, const Point *point, IntArray factors, RunningSeries *series,
                    bool follows_scale) {
    SeriesFitter fitter = {.follows_scale = follows_scale,
                           .series = NEW(scratch, RunningSeries *, factors.count)};
    for (size_t j = 0; j < factors.count; j++) {
        const int factor = factors.items[j];
        if ((point_model(point)->factors.items[factor].runs == RUNS_WITH_SCALE) != follows_scale)
            continue;
        const double complex own = point_factor(point, factor);
        series[j] = (RunningSeries){{creal(own), cimag(own)}, .follows_scale = follows_scale};
        fitter.series[fitter.factors.count] = &series[j];
        APPEND(scratch, fitter.factors, factor);
    }
    if (!fitter.factors.count)
        return;
    fitter.evolution = evolution_create(scratch, point, fitter.factors);
    fitter.at = arena_allocate(scratch, fitter.factors.count, sizeof *fitter.at);
    for (int k = 0; k < 4 * NODES; k++)
        fitter.cosines[k] = cos(M_PI * k / (2 * NODES));
    for (size_t k = 0; k < COUNT_OF(*ranges); k++)
        if (fit_in_range(&fitter, ranges[follows_scale][k]))
            break;
}

void running_fit(Arena *scratch, const Point *point, IntArray factors, RunningSeries *series) {
    if (!factors.count)
        return;
    fit_all(scratch, point, factors, series, false);
    fit_all(scratch, point, factors, series, true);
}

#include "pdf/alpha_s.h"

#include "pdf/info.h"
#include "pdf/running.h"

#include <math.h>
#include <string.h>

static const double madevent_mz = 91.188;

static AlphaSTable table_of(Arena *arena, Store *store, AlphaSKnots knots, double power_below) {
    /* A threshold at either end of the range leaves a cell without width. */
    while (knots.count > 2 && knots.items[0].q2 == knots.items[1].q2)
        knots.items++, knots.count--;
    while (knots.count > 2 && knots.items[knots.count - 2].q2 == knots.items[knots.count - 1].q2)
        knots.count--;
    Reals q2 = {NEW(arena, double, knots.count), knots.count};
    for (size_t k = 0; k < knots.count; k++)
        q2.items[k] = knots.items[k].q2;
    check_knots(q2, "the scales at which alpha_s is perturbative");

    AlphaSTable table = {.q2 = axis_make(arena, store, q2, true, false),
                         .power_below = power_below};
    double(*cubics)[4] = arena_allocate(arena, knots.count - 1, sizeof *cubics);
    double mz2 = madevent_mz * madevent_mz,
           near_mz2 = fmin(fmax(mz2, table.q2.first), table.q2.last);
    for (size_t k = 0; k + 1 < knots.count; k++) {
        AlphaSKnot low = knots.items[k], high = knots.items[k + 1];
        double width = log(high.q2) - log(low.q2), rise = high.value - low.value, *c = cubics[k];
        c[0] = low.value;
        c[1] = width * low.slope;
        c[2] = 3 * rise - width * (2 * low.slope + high.slope);
        c[3] = width * (low.slope + high.slope) - 2 * rise;
        if (low.q2 <= near_mz2 && width > 0) {
            double t = (log(near_mz2) - log(low.q2)) / width;
            table.at_mz = c[0] + t * (c[1] + t * (c[2] + t * c[3]));
        }
    }
    table.at_mz = fmin(table.at_mz * pow(fmin(mz2 / near_mz2, 1), power_below), ALPHA_S_MOST);
    table.cubics = store_copy(store, cubics, (knots.count - 1) * sizeof *cubics);
    return table;
}

static void check_value(double value, const char *what) {
    if (!(value > ALPHA_S_LEAST && value < ALPHA_S_MOST))
        fail(AMPLANE_ERROR_INPUT, "%s is %g, and must lie between 0 and %g", what, value,
             ALPHA_S_MOST);
}

AlphaSTable alpha_s_of_madevent(Arena *arena, Store *store, double alpha_s_mz, int loops) {
    if (alpha_s_mz == 0) /* a card without QCD */
        alpha_s_mz = 2 * ALPHA_S_LEAST;
    check_value(alpha_s_mz, "alpha_s(MZ)");
    RunningScheme running = {
        .loops = loops, .fewest = 3, .most = 5, .thresholds = {[4] = 1.42, 4.7}};
    return table_of(arena, store,
                    running_from_value(arena, &running, NULL, madevent_mz, alpha_s_mz), 0);
}

/* The set's own table. A knot's slope is the mean of its secants, of which an edge has one. */
static AlphaSTable interpolated(Store *store, const Info *info) {
    Arena *arena = info->arena;
    Reals q2 = info_reals(info, "AlphaS_Qs"), values = info_reals(info, "AlphaS_Vals");
    if (q2.count != values.count)
        fail(AMPLANE_ERROR_INPUT, "%s: AlphaS_Qs has %zu entries, but AlphaS_Vals has %zu",
             info->name, q2.count, values.count);
    for (size_t k = 0; k < q2.count; k++) {
        q2.items[k] *= fabs(q2.items[k]);
        if (!(values.items[k] > ALPHA_S_LEAST && values.items[k] < 1e100))
            fail(AMPLANE_ERROR_INPUT, "%s: AlphaS_Vals holds %g", info->name, values.items[k]);
    }
    while (q2.count > 2 && q2.items[0] == q2.items[1]) /* a threshold at either end */
        q2.items++, values.items++, q2.count--;
    while (q2.count > 2 && q2.items[q2.count - 2] == q2.items[q2.count - 1])
        q2.count--;
    check_knots(q2, arena_format(arena, "%s: AlphaS_Qs", info->name));

    AlphaSKnots knots = {0};
    for (size_t k = 0; k < q2.count; k++) {
        double sum = 0, secants = 0;
        for (size_t j = k ? k - 1 : k; j <= k && j + 1 < q2.count; j++)
            if (q2.items[j] < q2.items[j + 1]) {
                sum += (values.items[j + 1] - values.items[j]) /
                       (log(q2.items[j + 1]) - log(q2.items[j]));
                secants++;
            }
        APPEND(arena, knots, (AlphaSKnot){q2.items[k], values.items[k], sum / fmax(secants, 1)});
    }
    return table_of(arena, store, knots,
                    log(values.items[1] / values.items[0]) / log(q2.items[1] / q2.items[0]));
}

static const char *const quarks[] = {NULL, "Down", "Up", "Strange", "Charm", "Bottom", "Top"};

/* Reads a value for each quark, if all six keys that begin with the prefix are there. */
static bool read_quarks(const Info *info, const char *prefix, double values[6 + 1]) {
    for (int q = 1; q <= 6; q++)
        if (!info_find(info, arena_format(info->arena, "%s%s", prefix, quarks[q])))
            return false;
    for (int q = 1; q <= 6; q++)
        values[q] = info_real(info, arena_format(info->arena, "%s%s", prefix, quarks[q]), NAN);
    return true;
}

static const char *either_key(const Info *info, const char *first, const char *second) {
    return info_find(info, first) ? first : second;
}

static RunningScheme running_of(const Info *info, int loops, double masses[6 + 1]) {
    static const double usual_masses[] = {0, 0.005, 0.002, 0.1, 1.29, 4.19, 172.9}; /* LHAPDF's */
    if (!read_quarks(info, "AlphaS_M", masses))
        for (int q = 1; q <= 6; q++)
            masses[q] =
                info_real(info, arena_format(info->arena, "M%s", quarks[q]), usual_masses[q]);

    RunningScheme running = {.loops = loops};
    if (!read_quarks(info, "AlphaS_Threshold", running.thresholds) &&
        !read_quarks(info, "Threshold", running.thresholds))
        for (int q = 1; q <= 6; q++)
            running.thresholds[q] = masses[q];
    for (int q = 5; q >= 1; q--) /* a flavour brings all lighter ones */
        running.thresholds[q] = fmax(fmin(running.thresholds[q], running.thresholds[q + 1]), 0);

    running.most = info_integer(info, either_key(info, "AlphaS_NumFlavors", "NumFlavors"), 5, 3, 6);
    const char *scheme = either_key(info, "AlphaS_FlavorScheme", "FlavorScheme");
    running.fewest = info_choice(info, scheme, "variable, fixed") == 1 ? running.most : 3;
    return running;
}

static AlphaSKnots solved(const Info *info, int loops) {
    bool has_reference = info_find(info, "AlphaS_Reference");
    const char *key = has_reference ? "AlphaS_Reference" : "AlphaS_MZ";
    double scale = has_reference ? info_real(info, "AlphaS_MassReference", NAN)
                                 : info_real(info, "MZ", 91.1876);
    double value = info_real(info, key, NAN), masses[6 + 1];
    check_value(value, arena_format(info->arena, "%s: %s", info->name, key));
    if (!(scale > 0.1 && scale < 1e19))
        fail(AMPLANE_ERROR_INPUT, "%s: %s is given at %g GeV", info->name, key, scale);
    if (loops == 0) {
        const AlphaSKnot constant[] = {{1, value, 0}, {2, value, 0}};
        return (AlphaSKnots){(AlphaSKnot *)COPY(info->arena, constant, 2), 2, 2};
    }
    RunningScheme running = running_of(info, loops, masses);
    return running_from_value(info->arena, &running, masses, scale, value);
}

static AlphaSKnots expanded(const Info *info, int loops) {
    double masses[6 + 1], lambdas[6 + 1] = {0};
    RunningScheme running = running_of(info, loops, masses);
    int fewest = 0, most = 0;
    for (int n = 3; n <= 5; n++) {
        const char *key = arena_format(info->arena, "AlphaS_Lambda%d", n);
        lambdas[n] = info_real(info, key, lambdas[n - 1]);
        if (info_find(info, key) && !(lambdas[n] > 1e-9 && lambdas[n] < 10))
            fail(AMPLANE_ERROR_INPUT, "%s: %s is %g GeV", info->name, key, lambdas[n]);
        if (info_find(info, key) && n >= running.fewest && n <= running.most) {
            fewest = fewest ? fewest : n;
            most = n;
        }
    }
    if (!most)
        fail(AMPLANE_ERROR_INPUT,
             "%s: AlphaS_Type is analytic or absent, but the set does not give AlphaS_Lambda%d",
             info->name, running.most < 5 ? running.most : 5);
    running.fewest = fewest;
    running.most = most;
    return running_from_lambdas(info->arena, &running, lambdas);
}

AlphaSTable alpha_s_of_set(Store *store, const Info *info) {
    enum { ANALYTIC, ODE, IPOL };
    int type = info_choice(info, "AlphaS_Type", "analytic, ode, ipol");
    if (type == IPOL)
        return interpolated(store, info);
    int loops = info_integer(info, "AlphaS_OrderQCD", MOST_LOOPS, 0, MOST_LOOPS);
    AlphaSKnots knots = type == ODE || loops == 0 ? solved(info, loops) : expanded(info, loops);
    return table_of(info->arena, store, knots, 0);
}

bool alpha_s_is_same(const AlphaSTable *a, const AlphaSTable *b) {
    size_t bytes = 4 * (size_t)a->q2.cell_count * sizeof(double);
    return a->q2.cell_count == b->q2.cell_count && memcmp(a->q2.cells, b->q2.cells, bytes) == 0 &&
           memcmp(a->cubics, b->cubics, bytes) == 0;
}

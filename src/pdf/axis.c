#include "pdf/axis.h"

#include <math.h>
#include <string.h>

enum { MOST_BUCKETS = 4096 };

void check_knots(Reals knots, const char *what) {
    if (knots.count < 2)
        fail(AMPLANE_ERROR_INPUT, "%s must be at least two", what);
    for (size_t k = 0; k < knots.count; k++) {
        double knot = knots.items[k];
        if (!(knot > 1e-100 && knot < 1e100))
            fail(AMPLANE_ERROR_INPUT,
                 "%s must lie between 1e-100 and 1e100, but number %zu does not", what, k + 1);
        bool may_repeat = k > 1 && k + 1 < knots.count;
        if (k > 0 && log(knot) <= log(knots.items[k - 1]) &&
            !(may_repeat && knot == knots.items[k - 1]))
            fail(AMPLANE_ERROR_INPUT, "%s must ascend, but number %zu does not", what, k + 1);
    }
}

static double *axis_cells(Arena *arena, Reals knots, bool is_logarithmic, bool is_cubic) {
    size_t count = knots.count - 1;
    double(*cells)[4] = arena_allocate(arena, count, sizeof *cells);
    for (size_t k = 0; k < count; k++) {
        double low = knots.items[k], high = knots.items[k + 1];
        cells[k][0] = is_logarithmic ? log(low) : low;
        cells[k][1] = (is_logarithmic ? log(high) : high) - cells[k][0];
        if (is_cubic && k > 0 && cells[k - 1][1] > 0 && cells[k][1] > 0) {
            cells[k][2] = cells[k][1] / (2 * cells[k - 1][1]);
            cells[k - 1][3] = cells[k - 1][1] / (2 * cells[k][1]);
        }
    }
    return (double *)cells;
}

static uint64_t bits_of(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

KnotAxis axis_make(Arena *arena, Store *store, Reals knots, bool is_logarithmic, bool is_cubic) {
    size_t cell_count = knots.count - 1;
    KnotAxis axis = {.first = knots.items[0],
                     .last = knots.items[cell_count],
                     .first_bits = bits_of(knots.items[0]),
                     .cell_count = (int32_t)cell_count,
                     .is_logarithmic = is_logarithmic};
    uint64_t range = bits_of(axis.last) - axis.first_bits;
    while (range >> axis.bucket_shift >= MOST_BUCKETS)
        axis.bucket_shift++;

    size_t bucket_count = (range >> axis.bucket_shift) + 1, cell = 0;
    int32_t *guide = NEW(arena, int32_t, bucket_count + 1);
    for (size_t bucket = 1; bucket <= bucket_count; bucket++) {
        uint64_t start = axis.first_bits + (bucket << axis.bucket_shift);
        while (cell + 1 < cell_count && bits_of(knots.items[cell + 1]) <= start)
            cell++;
        guide[bucket] = (int32_t)cell;
        while (guide[bucket] - guide[bucket - 1] > (axis.first_step ? 2 * axis.first_step - 1 : 0))
            axis.first_step = axis.first_step ? 2 * axis.first_step : 1;
    }

    size_t start_count = cell_count + 2 * (size_t)axis.first_step;
    double *starts = NEW(arena, double, start_count);
    for (size_t k = 0; k < start_count; k++)
        starts[k] = k < cell_count ? knots.items[k] : INFINITY;

    axis.starts = store_copy(store, starts, start_count * sizeof *starts);
    axis.guide = store_copy(store, guide, bucket_count * sizeof *guide);
    axis.cells = store_copy(store, axis_cells(arena, knots, is_logarithmic, is_cubic),
                            4 * cell_count * sizeof(double));
    return axis;
}

/* The search and the weights of the knots have points along the lanes. The sums over the knots then
 * have members along them, and load whole rows. The last row of a point runs over into what follows
 * it, both in the table and in the results, where the next point overwrites it. */
#include "generator/weights/lookups.h"

#include "pdf/interpolate.h"

#include <lanes/kernel.h>

/* One point's stencil, in all lanes. */
typedef struct {
    const float *corner;
    lanes_real x_weights[4], q_weights[4];
} MemberStencil;

LANES_INLINE MemberStencil stencil_of_lane(const MemberTable *table, const PdfStencil *all,
                                           unsigned lane, int32_t column) {
    size_t knot = (size_t)column * (size_t)table->frame.column_stride +
                  (size_t)lanes_int_get(all->corner, lane);
    MemberStencil own;
    own.corner = table->values + knot * table->count;
    LANES_UNROLL
    for (int k = 0; k < 4; k++) {
        own.x_weights[k] = lanes_broadcast(lanes_get(all->x_weights[k], lane));
        own.q_weights[k] = lanes_broadcast(lanes_get(all->q_weights[k], lane));
    }
    return own;
}

/* For the members from `first` on. */
LANES_INLINE lanes_real interpolate(const MemberTable *table, const MemberStencil *stencil,
                                    size_t first) {
    const float *row = stencil->corner + first;
    lanes_real sum = lanes_zero();
    LANES_UNROLL
    for (int i = 0; i < 4; i++, row += (size_t)table->frame.x_stride * table->count) {
        lanes_real at_x = lanes_load_floats(row, 1, lanes_width()) * stencil->q_weights[0];
        LANES_UNROLL
        for (size_t k = 1; k < 4; k++)
            at_x = lanes_mul_add(lanes_load_floats(row + k * table->count, 1, lanes_width()),
                                 stencil->q_weights[k], at_x);
        sum = lanes_mul_add(at_x, stencil->x_weights[i], sum);
    }
    return sum;
}

LANES_NOINLINE void extrapolate(const MemberTable *table, double x, double q2, int32_t column,
                                double *xf) {
    lanes_real all_x = lanes_broadcast(x), all_q2 = lanes_broadcast(q2);
    MemberStencil stencils[4];
    LANES_NO_UNROLL
    for (int k = 0; k < 4; k++) {
        PdfStencil all = k < 3 ? pdf_inner_stencil(&table->frame, all_x, all_q2, k)
                               : pdf_stencil(&table->frame, all_x, all_q2);
        stencils[k] = stencil_of_lane(table, &all, 0, column);
    }
    PdfOutside outside = pdf_outside(&table->frame, all_x, all_q2);
    for (size_t first = 0; first < table->count; first += lanes_width()) {
        lanes_real values[4];
        LANES_NO_UNROLL
        for (int k = 0; k < 4; k++)
            values[k] = interpolate(table, &stencils[k], first);
        lanes_store(xf + first,
                    lanes_max(pdf_extend(&outside, values[3], values), table->frame.least));
    }
}

LANES_KERNEL(look_up_densities, DensityLookup) {
    const MemberTable table = *args.table;
    LANES_FOR_ROWS (rows, team, args.count) {
        lanes_real x = lanes_load_rows(args.x, rows), q2 = lanes_load_rows(args.q2, rows);
        PdfStencil all = pdf_stencil(&table.frame, x, q2);
        bool has_outside = pdf_needs_extension(&table.frame, x, q2);
        for (unsigned lane = 0; lane < rows.count; lane++) {
            size_t point = rows.first + lane;
            double *xf = args.xf + point * table.count;
            if (has_outside && pdf_needs_extension(&table.frame, lanes_broadcast(args.x[point]),
                                                   lanes_broadcast(args.q2[point]))) {
                extrapolate(args.table, args.x[point], args.q2[point], args.columns[point], xf);
                continue;
            }
            MemberStencil stencil = stencil_of_lane(&table, &all, lane, args.columns[point]);
            for (size_t first = 0; first < table.count; first += lanes_width())
                lanes_store(xf + first,
                            lanes_max(interpolate(&table, &stencil, first), table.frame.least));
        }
    }
}

LANES_KERNEL(look_up_couplings, CouplingLookup) {
    LANES_FOR_ROWS (rows, team, args.count)
        lanes_store_rows(args.alpha_s, rows,
                         alpha_s_at(args.table, lanes_load_rows(args.q2, rows)));
}

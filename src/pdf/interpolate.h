/* Parton densities and alpha_s on lanes, by LHAPDF's rules. For kernels in double precision. A
 * lane's result depends on its own arguments alone, and no argument reads outside the tables. */
#ifndef AMPLANE_PDF_INTERPOLATE_H
#define AMPLANE_PDF_INTERPOLATE_H

#include "pdf/pdf.h"

#include <lanes/each.h>
#include <lanes/math.h>

typedef struct {
    lanes_int index;
    lanes_real share;         /* of the way through the cell */
    lanes_real before, after; /* the ratios of widths in KnotAxis.cells */
} AxisCell;

/* What lies outside the axis, NaN too, counts as one of its ends. */
LANES_INLINE AxisCell axis_cell(const KnotAxis *axis, lanes_real v) {
    v = lanes_min(lanes_max(v, lanes_broadcast(axis->first)), lanes_broadcast(axis->last));
    lanes_bits bucket = (lanes_to_bits(v) - axis->first_bits) >> (uint64_t)axis->bucket_shift;
    lanes_int index = lanes_int_gather(axis->guide, LANES_VALUE_CAST(lanes_int, bucket));
    for (int32_t step = axis->first_step; step > 0; step /= 2)
        index = lanes_int_select(lanes_lt(v, lanes_gather(axis->starts + step, index)), index,
                                 index + step);
    lanes_real cell[4];
    lanes_gather4(axis->cells, 4 * index, cell);
    AxisCell found = {index, ((axis->is_logarithmic ? lanes_log(v) : v) - cell[0]) / cell[1],
                      cell[2], cell[3]};
    return found;
}

/* A cubic Hermite interpolation, whose slopes are means of secants, is linear in the values at the
 * four knots around the cell. These are their weights. */
LANES_INLINE void hermite_weights(AxisCell cell, lanes_real weights[4]) {
    lanes_real t = cell.share, u = 1.0 - t, one = lanes_broadcast(1), zero = lanes_zero();
    lanes_real low_slope = t * u * u, high_slope = -t * t * u;
    lanes_real secant = low_slope * lanes_select(lanes_eq(cell.before, zero), one, 0.5 * one) +
                        high_slope * lanes_select(lanes_eq(cell.after, zero), one, 0.5 * one);
    weights[0] = -low_slope * cell.before;
    weights[3] = high_slope * cell.after;
    weights[1] = u * u * (1.0 + 2.0 * t) - secant - weights[0];
    weights[2] = t * t * (1.0 + 2.0 * u) + secant - weights[3];
}

/* The 4 x 4 knots around a point, which serve all flavours. */
typedef struct {
    lanes_int corner;
    lanes_real x_weights[4], q_weights[4];
} PdfStencil;

LANES_INLINE PdfStencil pdf_stencil(const PdfTable *table, lanes_real x, lanes_real q2) {
    AxisCell in_x = axis_cell(&table->x, x), in_q = axis_cell(&table->q2, q2);
    /* A subgrid of two knots in Q is linear in x too. */
    lanes_mask is_bilinear = lanes_eq(in_q.before + in_q.after, lanes_zero());
    in_x.before = lanes_select(is_bilinear, lanes_zero(), in_x.before);
    in_x.after = lanes_select(is_bilinear, lanes_zero(), in_x.after);
    PdfStencil stencil;
    stencil.corner = in_x.index * table->x_stride + in_q.index;
    hermite_weights(in_x, stencil.x_weights);
    hermite_weights(in_q, stencil.q_weights);
    return stencil;
}

LANES_INLINE lanes_real pdf_interpolate(const PdfTable *table, const PdfStencil *stencil,
                                        unsigned column) {
    const double *values = table->values + (size_t)column * (size_t)table->column_stride;
    lanes_real sum = lanes_zero();
    LANES_UNROLL
    for (int i = 0; i < 4; i++, values += table->x_stride) {
        lanes_real row[4];
        lanes_gather4(values, stencil->corner, row);
        lanes_real at_x = row[0] * stencil->q_weights[0];
        LANES_UNROLL
        for (int k = 1; k < 4; k++)
            at_x = lanes_mul_add(row[k], stencil->q_weights[k], at_x);
        sum = lanes_mul_add(at_x, stencil->x_weights[i], sum);
    }
    return sum;
}

/* Where `wanted`, the line through `edge` at 0 and `inner` at 1, of the logarithms if both are well
 * above 0. Elsewhere `edge`. */
LANES_INLINE lanes_real pdf_continue(lanes_mask wanted, lanes_real t, lanes_real edge,
                                     lanes_real inner) {
    if (!lanes_any(wanted))
        return edge;
    lanes_real one = lanes_broadcast(1);
    lanes_mask is_large = lanes_gt(lanes_min(edge, inner), 1e-3 * one);
    lanes_real ratio = lanes_select(is_large, inner, one) / lanes_select(is_large, edge, one);
    lanes_real line =
        lanes_select(is_large, edge * lanes_exp(t * lanes_log(ratio)), edge + t * (inner - edge));
    return lanes_select(wanted, line, edge);
}

/* The point one step into the grid along x (k = 0), along Q (1), or along both (2). */
LANES_INLINE PdfStencil pdf_inner_stencil(const PdfTable *table, lanes_real x, lanes_real q2,
                                          int k) {
    lanes_real one = lanes_broadcast(1), least_q2 = table->q2.first * one;
    lanes_real inner_q2 =
        lanes_select(lanes_lt(q2, least_q2), 1.01 * least_q2, table->last_but_one_q2 * one);
    return pdf_stencil(table, k == 1 ? x : table->second_x * one, k == 0 ? q2 : inner_q2);
}

/* How far a point lies outside the grid. */
typedef struct {
    lanes_mask is_small, is_high, is_low, is_beyond;
    lanes_real tx, tq, r;
} PdfOutside;

LANES_INLINE PdfOutside pdf_outside(const PdfTable *table, lanes_real x, lanes_real q2) {
    lanes_real one = lanes_broadcast(1), least_x = table->x.first * one;
    lanes_real least_q2 = table->q2.first * one, most_q2 = table->q2.last * one;
    PdfOutside outside;
    outside.is_small = lanes_lt(x, least_x);
    outside.is_beyond = lanes_gt(x, table->x.last * one);
    outside.is_high = lanes_gt(q2, most_q2);
    outside.is_low = lanes_lt(q2, least_q2);
    outside.tx =
        lanes_log(lanes_max(x, DBL_MIN * one) / least_x) / lanes_log(table->second_x / least_x);
    outside.tq =
        lanes_log(lanes_max(q2 / most_q2, one)) / lanes_log(table->last_but_one_q2 / most_q2);
    outside.r = lanes_max(q2 / least_q2, 1e-100 * one);
    return outside;
}

/* LHAPDF's continuation, from the values at the nearest point of the grid and the inner ones. */
LANES_INLINE lanes_real pdf_extend(const PdfOutside *at, lanes_real edge,
                                   const lanes_real inner[3]) {
    lanes_real one = lanes_broadcast(1);
    lanes_real f =
        pdf_continue(at->is_small, at->tx, pdf_continue(at->is_high, at->tq, edge, inner[1]),
                     pdf_continue(at->is_high, at->tq, inner[0], inner[2]));
    if (lanes_any(at->is_low)) {
        /* The anomalous dimension at the edge, which turns into 1 as Q^2 goes to 0. */
        lanes_real rise = pdf_continue(at->is_small, at->tx, inner[1], inner[2]) - f;
        lanes_mask is_tiny = lanes_lt(lanes_abs(f), 1e-5 * one);
        lanes_real gamma = lanes_max(rise / lanes_select(is_tiny, one, f) / 0.01, -2.5 * one);
        lanes_real power = lanes_select(is_tiny, one, gamma) * at->r + 1.0 - at->r;
        f = lanes_select(at->is_low, f * lanes_exp(power * lanes_log(at->r)), f);
    }
    return lanes_select(at->is_beyond, lanes_zero(), f);
}

LANES_INLINE bool pdf_needs_extension(const PdfTable *table, lanes_real x, lanes_real q2) {
    lanes_mask in_x = lanes_mask_or(lanes_lt(x, lanes_broadcast(table->x.first)),
                                    lanes_gt(x, lanes_broadcast(table->x.last)));
    lanes_mask in_q = lanes_mask_or(lanes_lt(q2, lanes_broadcast(table->q2.first)),
                                    lanes_gt(q2, lanes_broadcast(table->q2.last)));
    return !table->is_frozen_outside && lanes_any(lanes_mask_or(in_x, in_q));
}

/* Turns the values at the nearest point of the grid into their continuation. */
LANES_INLINE void pdf_extrapolate(const PdfTable *table, lanes_real x, lanes_real q2,
                                  unsigned columns, lanes_real xf[PDF_MAX_FLAVOURS]) {
    lanes_real inside[PDF_MAX_FLAVOURS][3];
    LANES_NO_UNROLL
    for (int k = 0; k < 3; k++) {
        PdfStencil stencil = pdf_inner_stencil(table, x, q2, k);
        for (unsigned left = columns; left; left &= left - 1)
            inside[lanes_lowest_bit(left)][k] =
                pdf_interpolate(table, &stencil, lanes_lowest_bit(left));
    }
    PdfOutside outside = pdf_outside(table, x, q2);
    for (; columns; columns &= columns - 1) {
        unsigned column = lanes_lowest_bit(columns);
        xf[column] = pdf_extend(&outside, xf[column], inside[column]);
    }
}

/* x f(x, Q^2) for each column whose bit is set. It is 0 above the last knot in x. */
LANES_INLINE void pdf_evaluate(const PdfTable *table, lanes_real x, lanes_real q2, unsigned columns,
                               lanes_real xf[PDF_MAX_FLAVOURS]) {
    PdfStencil stencil = pdf_stencil(table, x, q2);
    for (unsigned left = columns; left; left &= left - 1)
        xf[lanes_lowest_bit(left)] = pdf_interpolate(table, &stencil, lanes_lowest_bit(left));
    if (pdf_needs_extension(table, x, q2))
        pdf_extrapolate(table, x, q2, columns, xf);
    if (table->least >= 0)
        for (unsigned left = columns; left; left &= left - 1)
            xf[lanes_lowest_bit(left)] =
                lanes_max(xf[lanes_lowest_bit(left)], lanes_broadcast(table->least));
}

/* Above 0 and at most ALPHA_S_MOST, whatever q2 is. */
LANES_INLINE lanes_real alpha_s_at(const AlphaSTable *table, lanes_real q2) {
    AxisCell cell = axis_cell(&table->q2, q2);
    lanes_real c[4], t = cell.share, one = lanes_broadcast(1);
    lanes_gather4(table->cubics, 4 * cell.index, c);
    lanes_real value = lanes_mul_add(t, lanes_mul_add(t, lanes_mul_add(t, c[3], c[2]), c[1]), c[0]);
    lanes_mask is_low = lanes_lt(q2, table->q2.first * one);
    if (lanes_any(is_low)) {
        lanes_real r = lanes_max(q2 / table->q2.first, 1e-100 * one);
        value = lanes_select(is_low, value * lanes_exp(table->power_below * lanes_log(r)), value);
    }
    return lanes_min(lanes_max(value, ALPHA_S_LEAST * one), ALPHA_S_MOST * one);
}

#endif

/* The two terms of the colour sum: the transform that makes its matrix block-diagonal, and the
 * quadratic form of a few rows of a block. */
#ifndef AMPLANE_KERNELS_COLOUR_H
#define AMPLANE_KERNELS_COLOUR_H

#include "kernels/machine.h"
#include "kernels/terms.h"

LANES_INLINE void hadamard(Machine m, Step step, int count, bool is_circular) {
    const uint32_t *offsets = m.program->offsets + step.y;
    Real *rows[8];
    LANES_UNROLL
    for (int k = 0; k < count; k++)
        rows[k] = operand(m, step.x + offsets[k]);
    int stride = is_circular ? (int)(m.program->row_bytes / sizeof(Real)) : 2;
    LANES_NO_UNROLL
    for (int at = 0; at < (int)length_of(step) * stride; at += stride) {
        Complex values[8];
        LANES_UNROLL
        for (int k = 0; k < count; k++)
            values[k] = complex_at(rows[k] + at, 0);
        LANES_UNROLL
        for (int round = 0; round < 3; round++) {
            LANES_UNROLL
            for (int k = 0; k < count; k++) {
                int partner = k + (1 << round);
                if (!(k >> round & 1) && partner < count) {
                    Complex other = is_circular ? lanes_cmul_i(values[partner]) : values[partner];
                    values[partner] = lanes_csub(values[k], other);
                    values[k] = lanes_cadd(values[k], other);
                }
            }
        }
        LANES_UNROLL
        for (int k = 0; k < count; k++)
            lanes_cwrite((Complex *)(rows[k] + at), values[k]);
    }
}

/* The sums that multiply each row's reals. */
typedef struct {
    Real of[4][4];
} Products;

/* Adds weights[i] × `row` to the products of the rows i from `first` on. A GPU loads the weights in
 * pairs. */
LANES_INLINE void add_row(Products *products, int first, int rows, int columns, const Real *row,
                          const lanes_scalar *weights) {
    LANES_UNROLL
    for (int i = first; i < rows; i++) {
        lanes_scalar weight = weights[i];
        if (LANES_HAS_GROUPS && rows > 1) {
            lanes_cscalar pair = ((const lanes_cscalar *)weights)[i / 2];
            weight = i % 2 ? pair.im : pair.re;
        }
        LANES_UNROLL
        for (int c = 0; c < columns; c++)
            products->of[i][c] =
                lanes_mul_add(lanes_broadcast(weight), real_at(row, c, 2), products->of[i][c]);
    }
}

LANES_INLINE Real square(Machine m, Step step, int rows, int columns) {
    uint32_t stride = m.program->row_bytes;
    Complex totals[2];
    clear(totals, 2);
    LANES_NO_UNROLL
    for (unsigned turn = step.control >> STEP_TURNS_SHIFT & STEP_TURNS_MASK; turn > 0; turn--) {
        const lanes_scalar *weights = (const lanes_scalar *)m.program->matrices + step.z;
        Products products;
        LANES_UNROLL
        for (int k = 0; k < rows * columns; k++)
            products.of[k / columns][k % columns] = lanes_zero();
        unsigned j = 0;
        /* Steps drive the weights out of a GPU's first cache, so it waits for two rows at once. */
        LANES_NO_UNROLL
        for (; LANES_HAS_GROUPS && rows == 4 && j + 1 < length_of(step); j += 2) {
            LANES_UNROLL
            for (unsigned k = 0; k < 2; k++, weights += rows)
                add_row(&products, 0, rows, columns, operand(m, step.x + (j + k) * stride),
                        weights);
        }
        LANES_NO_UNROLL
        for (; j < length_of(step); j++, weights += rows)
            add_row(&products, 0, rows, columns, operand(m, step.x + j * stride), weights);
        LANES_UNROLL
        for (int k = 0; k < rows; k++, weights += rows) {
            const Real *row = operand(m, step.y + (uint32_t)k * stride);
            add_row(&products, k, rows, columns, row, weights);
            LANES_UNROLL
            for (int c = 0; c < columns; c++) {
                Real *total = c % 2 ? &totals[c / 2].im : &totals[c / 2].re;
                *total = lanes_mul_add(real_at(row, c, 2), products.of[k][c], *total);
            }
        }
        step.x += (uint32_t)(columns * (int)sizeof(Real));
        step.y += (uint32_t)(columns * (int)sizeof(Real));
    }
    Complex total = columns > 2 ? lanes_cadd(totals[0], totals[1]) : totals[0];
    return total.re + total.im;
}

#endif

/* The arithmetic of the terms; see program/operations.h. Each adds to complex sums, of which a real
 * term touches only the real parts. All counts and flags here are constants once inlined. */
#ifndef AMPLANE_KERNELS_TERMS_H
#define AMPLANE_KERNELS_TERMS_H

#include "kernels/page.h"

#include <lanes/schedule.h>

/* Operands of more than one real are aligned as complex numbers, so a GPU loads them in pairs. */
LANES_INLINE Complex complex_at(const Real *x, int k) {
    return lanes_cread((const Complex *)x + k);
}

LANES_INLINE Real real_at(const Real *x, int k, int count) {
    return count == 1 ? *x : k % 2 ? complex_at(x, k / 2).im : complex_at(x, k / 2).re;
}

LANES_INLINE Complex element(const Real *x, int k, int count, bool is_complex) {
    return is_complex ? complex_at(x, k) : lanes_cmake(real_at(x, k, count), lanes_zero());
}

/* Which state of an operand with the legs `side` belongs to a state of the result. */
LANES_INLINE int operand_state(int state, int side) {
    int first = side & 1, second = side >> 1 & 1, bits = state & side;
    return (bits & 1) | (bits >> 1 & 1) << first | (bits >> 2) << (first + second);
}

/* The inverse: that state of the result, with the other legs in their first. */
LANES_INLINE int result_state(int state, int side) {
    int first = side & 1, second = side >> 1 & 1;
    return ((state & 1) | (state >> first & 1) << 1 | (state >> (first + second) & 1) << 2) & side;
}

LANES_INLINE Real multiply_add(Real sum, Real a, Real b, bool subtract) {
    return subtract ? lanes_neg_mul_add(a, b, sum) : lanes_mul_add(a, b, sum);
}

/* sum ± a b, with no work for an imaginary part that is known to be zero. */
LANES_INLINE void accumulate(Complex *sum, Complex a, bool a_is_complex, Complex b,
                             bool b_is_complex, bool subtract) {
    sum->re = multiply_add(sum->re, a.re, b.re, subtract);
    if (b_is_complex)
        sum->im = multiply_add(sum->im, a.re, b.im, subtract);
    if (a_is_complex)
        sum->im = multiply_add(sum->im, a.im, b.re, subtract);
    if (a_is_complex && b_is_complex)
        sum->re = multiply_add(sum->re, a.im, b.im, !subtract);
}

LANES_INLINE void add_values(Complex *sum, int count, const Real *x, bool is_complex) {
    LANES_UNROLL
    for (int k = 0; k < count; k++) {
        Complex value = element(x, k, count, is_complex);
        sum[k].re += value.re;
        if (is_complex)
            sum[k].im += value.im;
    }
}

LANES_INLINE void add_multiples(Complex *sum, int states, int components, int side, const Real *x,
                                bool x_is_complex, const Real *y, bool y_is_complex) {
    int y_side = (states - 1) ^ side, x_count = operand_state(side, side) + 1;
    LANES_UNROLL
    for (int k = 0; k < states * components; k++) {
        int i = operand_state(k / components, side);
        int j = operand_state(k / components, y_side) * components + k % components;
        accumulate(&sum[k], element(x, i, x_count, x_is_complex), x_is_complex,
                   element(y, j, states / x_count * components, y_is_complex), y_is_complex, false);
    }
}

/* Spinor products if `length` is 2, and Minkowski products if it is 4. They go two components at a
 * time, and the operand with fewer states runs faster, so that few loads wait in registers. */
LANES_INLINE void add_contractions(Complex *sum, int states, int length, int side, const Real *x,
                                   bool x_is_complex, const Real *y, bool y_is_complex,
                                   bool subtract) {
    int y_side = (states - 1) ^ side, x_count = operand_state(side, side) + 1;
    int fast = x_count * x_count <= states ? side : y_side;
    int fast_count = operand_state(fast, fast) + 1;
    LANES_UNROLL
    for (int pair = 0; pair < length; pair += 2) {
        LANES_UNROLL
        for (int n = 0; n < 2 * states; n++) {
            if (n == MOST_ACCUMULATORS && fast_count == 1)
                lanes_hold_loads();
            int k = pair + n / fast_count % 2;
            int state = result_state(n % fast_count, fast) |
                        result_state(n / (2 * fast_count), (states - 1) ^ fast);
            int i = operand_state(state, side) * length + k;
            int j = operand_state(state, y_side) * length + (length == 2 ? 1 - k : k);
            accumulate(&sum[state], element(x, i, 4, x_is_complex), x_is_complex,
                       element(y, j, 4, y_is_complex), y_is_complex, (k > 0) != subtract);
        }
    }
}

/* The entries of a0 + a·σ = [plus, lowering; raising, minus], in the order of their use. */
enum { LOWERING, RAISING, UPPER_DIAGONAL, LOWER_DIAGONAL, SLASH_ENTRIES };

/* Adds one entry of a0 ∓ a·σ times a component of the spinor. */
LANES_INLINE void add_slash_entry(Complex *sum, int entry, const Real *x, bool is_complex,
                                  Complex upper, Complex lower, bool makes_left) {
    int row = entry % 2;
    Complex y = entry == LOWERING || entry == LOWER_DIAGONAL ? lower : upper;
    if (entry >= UPPER_DIAGONAL) {
        Complex a0 = element(x, 0, 4, is_complex), a3 = element(x, 3, 4, is_complex);
        Complex a = makes_left == (row == 0) ? lanes_csub(a0, a3) : lanes_cadd(a0, a3);
        accumulate(&sum[row], a, is_complex, y, true, false);
        return;
    }
    Complex a1 = element(x, 1, 4, is_complex), a2 = element(x, 2, 4, is_complex);
    if (is_complex) {
        Complex a = entry == RAISING ? lanes_cmake(a1.re - a2.im, a1.im + a2.re)
                                     : lanes_cmake(a1.re + a2.im, a1.im - a2.re);
        accumulate(&sum[row], a, true, y, true, makes_left);
        return;
    }
    bool subtract = makes_left != (entry == LOWERING);
    accumulate(&sum[row], a1, false, y, true, makes_left);
    sum[row].im = multiply_add(sum[row].im, a2.re, y.re, subtract);
    sum[row].re = multiply_add(sum[row].re, a2.re, y.im, !subtract);
}

LANES_INLINE void add_slash(Complex *sum, const Real *momentum, Complex upper, Complex lower,
                            bool makes_left) {
    LANES_UNROLL
    for (int entry = 0; entry < SLASH_ENTRIES; entry++) {
        add_slash_entry(sum, entry, momentum, false, upper, lower, makes_left);
        if (entry == RAISING)
            lanes_forget_loads();
    }
}

/* States that share x take each of its entries in turn. The sums fill half of 16 registers. */
LANES_INLINE void add_slashes(Complex *sum, int states, int side, const Real *x, bool is_complex,
                              const Real *y, bool makes_left) {
    LANES_UNROLL
    for (int n = 0; n < SLASH_ENTRIES * states; n++) {
        int state = side ? n / SLASH_ENTRIES : n % states;
        int entry = side ? n % SLASH_ENTRIES : n / states;
        int i = operand_state(state, side), j = operand_state(state, (states - 1) ^ side);
        bool needs_room =
            is_complex || entry == LOWERING || (!side && states > 1 && entry == UPPER_DIAGONAL);
        if (needs_room && (side || state == 0))
            lanes_forget_loads();
        add_slash_entry(&sum[2 * (ptrdiff_t)state], entry, x + (ptrdiff_t)i * (is_complex ? 8 : 4),
                        is_complex, complex_at(y, 2 * j), complex_at(y, 2 * j + 1), makes_left);
    }
}

LANES_INLINE Complex fresh_product(const Real *x, int i, const Real *y, int j) {
    lanes_forget_loads();
    return lanes_cmul(complex_at(x, i), complex_at(y, j));
}

LANES_INLINE void add_bilinear(Complex *sum, const Real *left, const Real *right) {
    Complex a = fresh_product(left, 0, right, 1), b = fresh_product(left, 1, right, 0);
    sum[0] = lanes_cadd(sum[0], lanes_csub(a, b));
    sum[3] = lanes_csub(sum[3], lanes_cadd(a, b));
    a = fresh_product(left, 0, right, 0);
    b = fresh_product(left, 1, right, 1);
    sum[1] = lanes_cadd(sum[1], lanes_csub(a, b));
    sum[2] = lanes_cadd(sum[2], lanes_cmul_i(lanes_cadd(a, b)));
}

LANES_INLINE void add_bilinears(Complex *sum, int states, int side, const Real *x, const Real *y) {
    add_bilinear(sum, x, y);
    if (states == 2)
        add_bilinear(sum + 4, side ? x + 4 : x, side ? y : y + 4);
}

LANES_INLINE Real minkowski_step(Real sum, Real a, Real b, int mu) {
    return mu == 0 ? a * b : lanes_neg_mul_add(a, b, sum);
}

/* If there are two states, they are x's. */
LANES_INLINE void add_gauge_vertex(Complex *sum, int states, const Real *x, const Real *y,
                                   const Real *p, const Real *q) {
    Real two = lanes_broadcast(2), y_dot = lanes_zero();
    Real x_dot[2] = {y_dot, y_dot}, xy[2] = {y_dot, y_dot}, difference[4];
    LANES_UNROLL
    for (int mu = 0; mu < 4; mu++) {
        Real p_mu = real_at(p, mu, 4), q_mu = real_at(q, mu, 4), y_mu = real_at(y, mu, 4);
        difference[mu] = q_mu - p_mu;
        y_dot = minkowski_step(y_dot, y_mu, lanes_mul_add(two, p_mu, q_mu), mu);
        LANES_UNROLL
        for (int k = 0; k < states; k++) {
            Real x_mu = real_at(x, 4 * k + mu, 4);
            x_dot[k] = minkowski_step(x_dot[k], x_mu, lanes_mul_add(two, q_mu, p_mu), mu);
            xy[k] = minkowski_step(xy[k], x_mu, y_mu, mu);
        }
    }
    LANES_UNROLL
    for (int k = 0; k < 4 * states; k++) {
        sum[k].re = lanes_mul_add(xy[k / 4], difference[k % 4], sum[k].re);
        sum[k].re = lanes_neg_mul_add(x_dot[k / 4], real_at(y, k % 4, 4), sum[k].re);
        sum[k].re = lanes_mul_add(y_dot, real_at(x, k, 4), sum[k].re);
    }
}

LANES_INLINE Real norm_of(const Real *x, int count) {
    Real squares[2] = {real_at(x, 0, count) * real_at(x, 0, count), lanes_zero()};
    LANES_UNROLL
    for (int k = 1; k < count; k++)
        squares[k % 2] = lanes_mul_add(real_at(x, k, count), real_at(x, k, count), squares[k % 2]);
    return count == 1 ? squares[0] : squares[0] + squares[1];
}

LANES_INLINE Real sum_of(const Real *x, unsigned count) {
    if (count == 1)
        return *x;
    Complex sums[2] = {lanes_czero(), lanes_czero()};
    LANES_NO_UNROLL
    for (unsigned first = 0; first < count / 2; first += 8) {
        LANES_UNROLL
        for (unsigned k = 0; k < 8; k++)
            if (first + k < count / 2)
                sums[k % 2] = lanes_cadd(sums[k % 2], complex_at(x, (int)(first + k)));
    }
    Complex pair = lanes_cadd(sums[0], sums[1]);
    return count % 2 ? pair.re + pair.im + x[count - 1] : pair.re + pair.im;
}

LANES_INLINE void clear(Complex *sum, int count) {
    LANES_UNROLL
    for (int k = 0; k < count; k++)
        sum[k] = lanes_czero();
}

#endif

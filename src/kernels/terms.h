/* The arithmetic of the terms; see program.h. Each adds to complex sums, of which a real term
 * touches only the real parts. All counts and flags here are constants once inlined. */
#ifndef AMPLANE_KERNELS_TERMS_H
#define AMPLANE_KERNELS_TERMS_H

#include "kernels/page.h"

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

LANES_INLINE void add_multiple(Complex *sum, int count, const Real *x, bool x_is_complex,
                               const Real *y, bool y_is_complex) {
    Complex factor = element(x, 0, 1, x_is_complex);
    LANES_UNROLL
    for (int k = 0; k < count; k++)
        accumulate(&sum[k], factor, x_is_complex, element(y, k, count, y_is_complex), y_is_complex,
                   false);
}

/* Which state of a tile on the side with the inner legs `side` belongs to amplitude `state`. */
LANES_INLINE int tile_index(int state, int side) {
    return side == 2 ? state >> 1 : state & side;
}

/* Closes a tile x against a tile y into `count` amplitudes. With a count of 1 this is a plain
 * product, spinor product or Minkowski product. */
LANES_INLINE void add_contraction(Complex *sum, int count, Contraction contraction, int x_side,
                                  const Real *x, const Real *y) {
    int length = contraction == CONTRACT_SCALARS ? 1 : contraction == CONTRACT_SPINORS ? 2 : 4;
    bool y_is_complex = contraction != CONTRACT_VECTORS_RR;
    bool x_is_complex = y_is_complex && contraction != CONTRACT_VECTORS_RC;
    LANES_UNROLL
    for (int k = 0; k < length; k++) {
        int partner = contraction == CONTRACT_SPINORS ? 1 - k : k;
        LANES_UNROLL
        for (int state = 0; state < count; state++) {
            int i = tile_index(state, x_side) * length + k;
            int j = tile_index(state, (count - 1) ^ x_side) * length + partner;
            accumulate(&sum[state], element(x, i, 4, x_is_complex), x_is_complex,
                       element(y, j, 4, y_is_complex), y_is_complex, k > 0);
        }
    }
}

/* a0 ∓ a·σ = [a0 ∓ a3, ∓(a1 - i a2); ∓(a1 + i a2), a0 ± a3], the upper signs making a left-handed
 * spinor. */
LANES_INLINE void add_slash(Complex *sum, const Real *x, bool is_complex, const Real *y,
                            bool makes_left) {
    Complex a0 = element(x, 0, 4, is_complex), a1 = element(x, 1, 4, is_complex);
    Complex a2 = element(x, 2, 4, is_complex), a3 = element(x, 3, 4, is_complex);
    Complex plus = lanes_cadd(a0, a3), minus = lanes_csub(a0, a3);
    Complex raising =
        is_complex ? lanes_cmake(a1.re - a2.im, a1.im + a2.re) : lanes_cmake(a1.re, a2.re);
    Complex lowering = is_complex ? lanes_cmake(a1.re + a2.im, a1.im - a2.re) : lanes_conj(raising);
    Complex upper = complex_at(y, 0), lower = complex_at(y, 1);
    accumulate(&sum[0], lowering, true, lower, true, makes_left);
    accumulate(&sum[1], raising, true, upper, true, makes_left);
    accumulate(&sum[0], makes_left ? minus : plus, is_complex, upper, true, false);
    accumulate(&sum[1], makes_left ? plus : minus, is_complex, lower, true, false);
}

LANES_INLINE void add_slashes(Complex *sum, Twin twin, const Real *x, bool is_complex,
                              const Real *y, bool makes_left) {
    add_slash(sum, x, is_complex, y, makes_left);
    if (twin != TWIN_NEITHER)
        add_slash(sum + 2, twin == TWIN_Y ? x : x + (is_complex ? 8 : 4), is_complex,
                  twin == TWIN_Y ? y + 4 : y, makes_left);
}

LANES_INLINE void add_bilinear(Complex *sum, const Real *left, const Real *right) {
    Complex a = lanes_cmul(complex_at(left, 0), complex_at(right, 1));
    Complex b = lanes_cmul(complex_at(left, 1), complex_at(right, 0));
    sum[0] = lanes_cadd(sum[0], lanes_csub(a, b));
    sum[3] = lanes_csub(sum[3], lanes_cadd(a, b));
    a = lanes_cmul(complex_at(left, 0), complex_at(right, 0));
    b = lanes_cmul(complex_at(left, 1), complex_at(right, 1));
    sum[1] = lanes_cadd(sum[1], lanes_csub(a, b));
    sum[2] = lanes_cadd(sum[2], lanes_cmul_i(lanes_cadd(a, b)));
}

LANES_INLINE void add_norm(Complex *sum, const Real *x, int count) {
    Real squares[2] = {sum->re, lanes_zero()};
    LANES_UNROLL
    for (int k = 0; k < count; k++)
        squares[k % 2] = lanes_mul_add(real_at(x, k, count), real_at(x, k, count), squares[k % 2]);
    sum->re = count == 1 ? squares[0] : squares[0] + squares[1];
}

LANES_INLINE void add_outer(Complex *sum, const Real *x, const Real *y) {
    Complex factors = complex_at(x, 0);
    LANES_UNROLL
    for (int k = 0; k < 4; k++)
        sum[k] = lanes_cscale_add(k < 2 ? factors.re : factors.im, complex_at(y, k % 2), sum[k]);
}

/* Real k of the accumulators' real parts or, for a twin, of all their parts in a row. */
LANES_INLINE Real *packed(Complex *sum, int k, bool is_twin) {
    return !is_twin ? &sum[k].re : k % 2 ? &sum[k / 2].im : &sum[k / 2].re;
}

LANES_INLINE Real minkowski_step(Real sum, Real a, Real b, int mu) {
    return mu == 0 ? a * b : lanes_neg_mul_add(a, b, sum);
}

LANES_INLINE void add_gauge_vertex(Complex *sum, bool is_twin, const Real *x, const Real *y,
                                   const Real *p, const Real *q) {
    int count = is_twin ? 2 : 1;
    Real two = lanes_broadcast(2), y_dot = lanes_zero();
    Real x_dot[2] = {y_dot, y_dot}, xy[2] = {y_dot, y_dot}, difference[4];
    LANES_UNROLL
    for (int mu = 0; mu < 4; mu++) {
        Real p_mu = real_at(p, mu, 4), q_mu = real_at(q, mu, 4), y_mu = real_at(y, mu, 4);
        difference[mu] = q_mu - p_mu;
        y_dot = minkowski_step(y_dot, y_mu, lanes_mul_add(two, p_mu, q_mu), mu);
        LANES_UNROLL
        for (int k = 0; k < count; k++) {
            Real x_mu = real_at(x, 4 * k + mu, 4);
            x_dot[k] = minkowski_step(x_dot[k], x_mu, lanes_mul_add(two, q_mu, p_mu), mu);
            xy[k] = minkowski_step(xy[k], x_mu, y_mu, mu);
        }
    }
    LANES_UNROLL
    for (int k = 0; k < 4 * count; k++) {
        Real *out = packed(sum, k, is_twin);
        *out = lanes_mul_add(xy[k / 4], difference[k % 4], *out);
        *out = lanes_neg_mul_add(x_dot[k / 4], real_at(y, k % 4, 4), *out);
        *out = lanes_mul_add(y_dot, real_at(x, k, 4), *out);
    }
}

LANES_INLINE Real sum_of(const Real *x, unsigned count) {
    Complex sums[2] = {lanes_czero(), lanes_czero()};
    LANES_UNROLL
    for (unsigned k = 0; k < LONGEST_SUM / 2; k++)
        if (k < count / 2)
            sums[k % 2] = lanes_cadd(sums[k % 2], complex_at(x, (int)k));
    Complex pair = lanes_cadd(sums[0], sums[1]);
    return count % 2 ? pair.re + pair.im + x[count - 1] : pair.re + pair.im;
}

LANES_INLINE void scale(Complex *sum, int count, const Real *x, bool is_complex) {
    Complex factor = element(x, 0, 1, is_complex);
    LANES_UNROLL
    for (int k = 0; k < count; k++)
        sum[k] = is_complex ? lanes_cmul(factor, sum[k]) : lanes_cscale(factor.re, sum[k]);
}

LANES_INLINE void clear(Complex *sum, int count) {
    LANES_UNROLL
    for (int k = 0; k < count; k++)
        sum[k] = lanes_czero();
}

LANES_INLINE void keep_only(Complex *sum, Real first) {
    clear(sum, 4);
    sum->re = first;
}

#endif

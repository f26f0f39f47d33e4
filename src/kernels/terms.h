/* The arithmetic of the terms; see program.h. Each adds to complex sums, of which a real term
 * touches only the real parts. All counts and flags here are constants once inlined. */
#ifndef AMPLANE_KERNELS_TERMS_H
#define AMPLANE_KERNELS_TERMS_H

#include "kernels/page.h"

/* Operands of more than one real are aligned as complex numbers, so a GPU loads them in pairs. */
LANES_INLINE Complex complex_at(const Real *x, int k) {
    return ((const Complex *)x)[k];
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

/* A term of an item with `count` components. Cases that it cannot have fold away. */
LANES_INLINE void add_term(Complex *sum, int count, unsigned op, const Real *x, const Real *y) {
    // clang-format off
    switch (op) {
    case OP_ADD_R:         add_values(sum, count, x, false); break;
    case OP_ADD_C:         add_values(sum, count, x, true); break;
    case OP_MUL_RR:        add_multiple(sum, count, x, false, y, false); break;
    case OP_MUL_RC:        add_multiple(sum, count, x, false, y, true); break;
    case OP_MUL_CR:        add_multiple(sum, count, x, true, y, false); break;
    case OP_MUL_CC:        add_multiple(sum, count, x, true, y, true); break;
    case OP_DOT_RR:        if (count == 1) add_contraction(sum, 1, CONTRACT_VECTORS_RR, 0, x, y); break;
    case OP_DOT_RC:        if (count == 1) add_contraction(sum, 1, CONTRACT_VECTORS_RC, 0, x, y); break;
    case OP_DOT_CC:        if (count == 1) add_contraction(sum, 1, CONTRACT_VECTORS_CC, 0, x, y); break;
    case OP_PRODUCT:       if (count == 1) add_contraction(sum, 1, CONTRACT_SPINORS, 0, x, y); break;
    case OP_SLASH_LEFT_R:  if (count == 2) add_slash(sum, x, false, y, true); break;
    case OP_SLASH_LEFT_C:  if (count == 2) add_slash(sum, x, true, y, true); break;
    case OP_SLASH_RIGHT_R: if (count == 2) add_slash(sum, x, false, y, false); break;
    case OP_SLASH_RIGHT_C: if (count == 2) add_slash(sum, x, true, y, false); break;
    case OP_BILINEAR:      if (count == 4) add_bilinear(sum, x, y); break;
    case OP_NORM_1:        if (count == 1) add_norm(sum, x, 1); break;
    case OP_NORM_2:        if (count == 1) add_norm(sum, x, 2); break;
    case OP_NORM_4:        if (count == 1) add_norm(sum, x, 4); break;
    case OP_NORM_8:        if (count == 1) add_norm(sum, x, 8); break;
    default:               __builtin_unreachable();
    }
    // clang-format on
}

/* A term of a tile of `count` amplitudes. */
LANES_INLINE void add_tile_term(Complex *sum, int count, unsigned op, const Real *x,
                                const Real *y) {
#define CONTRACTION(contraction, side)                                                             \
    case 4 * (contraction) + (side):                                                               \
        if ((side) < count)                                                                        \
            add_contraction(sum, count, contraction, side, x, y);                                  \
        break
    switch (op) {
        CONTRACTION(CONTRACT_SCALARS, 1);
        CONTRACTION(CONTRACT_SCALARS, 3);
        CONTRACTION(CONTRACT_SPINORS, 1);
        CONTRACTION(CONTRACT_SPINORS, 3);
        CONTRACTION(CONTRACT_VECTORS_RR, 1);
        CONTRACTION(CONTRACT_VECTORS_RR, 3);
        CONTRACTION(CONTRACT_VECTORS_RC, 0);
        CONTRACTION(CONTRACT_VECTORS_RC, 1);
        CONTRACTION(CONTRACT_VECTORS_RC, 2);
        CONTRACTION(CONTRACT_VECTORS_RC, 3);
        CONTRACTION(CONTRACT_VECTORS_CC, 1);
        CONTRACTION(CONTRACT_VECTORS_CC, 3);
    default: __builtin_unreachable();
    }
#undef CONTRACTION
}

#endif

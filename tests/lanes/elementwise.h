/* Every operation that treats each lane by itself, beside the scalar expression that it must equal.
 * a, b, c and d are reals; i and j integers; p and q truth values; z is a + bi, and w is c + di. */
#ifndef ELEMENTWISE_H
#define ELEMENTWISE_H

#include "precision.h"

#include <lanes/launch.h>

/* OP(name, operands, error allowed, on lanes, on scalars) */
#define REAL_OPS(OP)                                                                               \
    OP(add, ANY, EXACT, a + b, a + b)                                                              \
    OP(sub, ANY, EXACT, a - b, a - b)                                                              \
    OP(mul, ANY, EXACT, (a) * (b), (a) * (b))                                                      \
    OP(div, ANY, EXACT, a / b, a / b)                                                              \
    OP(neg, ANY, EXACT, -a, -a)                                                                    \
    OP(by_scalar, ANY, EXACT, (real)0.1 * a, (real)0.1 * a)                                        \
    OP(zero, ANY, EXACT, lanes_zero(), 0)                                                          \
    OP(broadcast, ANY, EXACT, lanes_broadcast((real)-0.0), -0.0)                                   \
    OP(abs, ANY, EXACT, lanes_abs(a), fabs(a))                                                     \
    OP(copysign, ANY, EXACT, lanes_copysign(a, b), copysign(a, b))                                 \
    OP(floor, ANY, EXACT, lanes_floor(a), floor(a))                                                \
    OP(ceil, ANY, EXACT, lanes_ceil(a), ceil(a))                                                   \
    OP(sqrt, ANY, EXACT, lanes_sqrt(a), sqrt(a))                                                   \
    OP(rsqrt, ANY, TWO_ULPS, lanes_rsqrt(a), 1 / sqrtl(a))                                         \
    OP(min, ANY, EQUAL, lanes_min(a, b), fmin(a, b))                                               \
    OP(max, ANY, EQUAL, lanes_max(a, b), fmax(a, b))                                               \
    OP(floor_pow2, ANY, EXACT, lanes_floor_pow2(a), power_of_two_below(a))                         \
    OP(fma, ANY, EXACT, lanes_fma(a, b, c), fma(a, b, c))                                          \
    OP(fma_fuses, MODEST, EXACT, lanes_fma(a, b, -(a * b)), fma(a, b, -(a * b)))                   \
    OP(mul_add, MODEST, TWO_ROUNDINGS, lanes_mul_add(a, a, lanes_abs(c)), fmal(a, a, fabs(c)))     \
    OP(neg_mul_add, MODEST, TWO_ROUNDINGS, lanes_neg_mul_add(a, a, -lanes_abs(c)),                 \
       -fmal(a, a, fabs(c)))                                                                       \
    OP(select, ANY, EXACT, lanes_select(p, a, b), p ? a : b)                                       \
    OP(scalar_operands, ANY, EXACT,                                                                \
       lanes_select(lanes_lt(a, 0.1), -0.0, lanes_select(lanes_ge(2, b), b, 3)),                   \
       a < (real)0.1 ? -0.0                                                                        \
       : 2 >= b      ? b                                                                           \
                     : 3)                                                                               \
    OP(scalar_bounds, ANY, EQUAL, lanes_min(lanes_max(a, -1), 0.3), fmin(fmax(a, -1), (real)0.3))  \
    OP(bits, ANY, EXACT, lanes_from_bits(lanes_to_bits(a) << 1 >> 1), fabs(a))                     \
    OP(parts, MODEST, EXACT, cube_in_double(a), (real)((double)a * a * a))                         \
    OP(cnorm, MODEST, TWO_ROUNDINGS, lanes_cnorm(z), creall(conj(z) * z))                          \
    OP(cabs, WIDE, COMPOUND, lanes_cabs(z), cabsl(z))                                              \
    OP(carg, WIDE, ONE_ULP, lanes_carg(z), cargl(z))

#define MASK_OPS(OP)                                                                               \
    OP(eq, ANY, EXACT, lanes_eq(a, b), a == b)                                                     \
    OP(ne, ANY, EXACT, lanes_ne(a, b), a != b)                                                     \
    OP(lt, ANY, EXACT, lanes_lt(a, b), a < b)                                                      \
    OP(le, ANY, EXACT, lanes_le(a, b), a <= b)                                                     \
    OP(gt, ANY, EXACT, lanes_gt(a, b), a > b)                                                      \
    OP(ge, ANY, EXACT, lanes_ge(a, b), a >= b)                                                     \
    OP(is_nan, ANY, EXACT, lanes_is_nan(a), isnan(a) != 0)                                         \
    OP(is_finite, ANY, EXACT, lanes_is_finite(a), isfinite(a) != 0)                                \
    OP(mask_and, MODEST, EXACT, lanes_mask_and(p, q), (p) && (q))                                  \
    OP(mask_or, MODEST, EXACT, lanes_mask_or(p, q), p || q)                                        \
    OP(mask_xor, MODEST, EXACT, lanes_mask_xor(p, q), p != q)                                      \
    OP(mask_not, MODEST, EXACT, lanes_mask_not(p), !p)                                             \
    OP(int_eq, MODEST, EXACT, lanes_int_eq(i, j), i == j)                                          \
    OP(int_ne, MODEST, EXACT, lanes_int_ne(i, j), i != j)                                          \
    OP(int_lt, MODEST, EXACT, lanes_int_lt(i, j), i < j)                                           \
    OP(int_le, MODEST, EXACT, lanes_int_le(i, j), i <= j)                                          \
    OP(int_gt, MODEST, EXACT, lanes_int_gt(i, j), i > j)                                           \
    OP(int_ge, MODEST, EXACT, lanes_int_ge(i, j), i >= j)                                          \
    OP(ceq, ANY, EXACT, lanes_ceq(z, lanes_cmake(b, a)), a == b)

#define INT_OPS(OP)                                                                                \
    OP(int_arithmetic, MODEST, EXACT, (i + j) * (i - 3) / (j | 1) % 7,                             \
       (i + j) * (i - 3) / (j | 1) % 7)                                                            \
    OP(int_bits, MODEST, EXACT, ((i & 15) << 3) ^ (~j >> 1), ((i & 15) << 3) ^ (~j >> 1))          \
    OP(int_broadcast, MODEST, EXACT, lanes_int_broadcast(-5), -5)                                  \
    OP(int_select, MODEST, EXACT, lanes_int_select(lanes_lt(a, b), i, j), a < b ? i : j)           \
    OP(int_min, MODEST, EXACT, lanes_int_min(i, j), i < j ? i : j)                                 \
    OP(int_max, MODEST, EXACT, lanes_int_max(i, j), i > j ? i : j)                                 \
    OP(int_abs, MODEST, EXACT, lanes_int_abs(i), abs(i))                                           \
    OP(to_int, MODEST, EXACT, lanes_to_int(a), (int32_t)a)

#define COMPLEX_OPS(OP)                                                                            \
    OP(czero, MODEST, EXACT, lanes_czero(), 0)                                                     \
    OP(cbroadcast, MODEST, EXACT, lanes_cbroadcast(constant), 2 - 3 * I)                           \
    OP(cselect, MODEST, EXACT, lanes_cselect(p, z, w), p ? z : w)                                  \
    OP(cneg, MODEST, EXACT, lanes_cneg(z), -z)                                                     \
    OP(conj, MODEST, EXACT, lanes_conj(z), conjl(z))                                               \
    OP(cmul_i, MODEST, EXACT, lanes_cmul_i(z), (z)*I)                                              \
    OP(cadd, MODEST, TWO_ROUNDINGS, lanes_cadd(z, w), z + w)                                       \
    OP(csub, MODEST, TWO_ROUNDINGS, lanes_csub(z, w), z - w)                                       \
    OP(cscale, MODEST, TWO_ROUNDINGS, lanes_cscale(c, z), (c) * (z))                               \
    OP(cmul, MODEST, COMPOUND, lanes_cmul(z, w), (z) * (w))                                        \
    OP(cscale_add, MODEST, SUM, lanes_cscale_add(d, z, w), (d) * (z) + w)                          \
    OP(cmul_add, MODEST, SUM, lanes_cmul_add(z, w, z), (z) * (w) + z)                              \
    OP(cneg_mul_add, MODEST, SUM, lanes_cneg_mul_add(z, w, z), z - (z) * (w))                      \
    OP(cdiv, WIDE, COMPOUND, lanes_cdiv(z, w), z / w)                                              \
    OP(csqrt, WIDE, COMPOUND, lanes_csqrt(z), csqrtl(z))                                           \
    OP(cdiv_extreme, EXTREME, COMPOUND, lanes_cdiv(z, w), z / w)                                   \
    OP(csqrt_extreme, EXTREME, COMPOUND, lanes_csqrt(z), csqrtl(z))                                \
    OP(clog_extreme, EXTREME, COMPOUND, lanes_clog(z), clogl(z))                                   \
    OP(csqrt_on_cut, MODEST, COMPOUND, lanes_csqrt(lanes_cmake(lanes_floor(a), (real)0 * b)),      \
       csqrtl(make_complex(floor(a), 0 * b)))                                                      \
    OP(cpolar, MODEST, COMPOUND, lanes_cpolar(a, b), (a)*cexpl(b *I))                              \
    OP(cexp, MODEST, COMPOUND, lanes_cexp(z), cexpl(z))                                            \
    OP(clog, MODEST, SUM, lanes_clog(z), clogl(z))                                                 \
    OP(cpow, MODEST, POWER, lanes_cpow(z, w), cpowl(z, w))

#define ALL_OPS(OP) REAL_OPS(OP) MASK_OPS(OP) INT_OPS(OP) COMPLEX_OPS(OP)

#define AS_ENUMERATOR(name, ...) OP_##name,
typedef enum { ALL_OPS(AS_ENUMERATOR) OP_COUNT } operation;

typedef struct {
    operation op;
    size_t count;
    const real *a, *b, *c, *d;
    const int32_t *i, *j;
    real *re, *im;
} elementwise_args;

LANES_DECLARE_KERNEL(elementwise);

#endif

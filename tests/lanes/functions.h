/* The real functions of <lanes/math.h>, beside C's in long double, and normal numbers. */
#ifndef FUNCTIONS_H
#define FUNCTIONS_H

#include "precision.h"

#include <lanes/launch.h>

/* F(name, ulp allowed, on lanes, on scalars) */
#define FUNCTIONS(F)                                                                               \
    F(cbrt, 1, lanes_cbrt(x), cbrtl(x))                                                            \
    F(exp, 1, lanes_exp(x), expl(x))                                                               \
    F(log, 1, lanes_log(x), logl(x))                                                               \
    F(log10, 1, lanes_log10(x), log10l(x))                                                         \
    F(pow, 1, lanes_pow(x, y), powl(x, y))                                                         \
    F(sin, 1, lanes_sin(x), sinl(x))                                                               \
    F(cos, 1, lanes_cos(x), cosl(x))                                                               \
    F(joint_sin, 1, joint(x).im, sinl(x))                                                          \
    F(joint_cos, 1, joint(x).re, cosl(x))                                                          \
    F(atan, 1, lanes_atan(x), atanl(x))                                                            \
    F(atan2, 1, lanes_atan2(x, y), atan2l(x, y))                                                   \
    F(expm1, 2, lanes_expm1(x), expm1l(x))                                                         \
    F(log1p, 2, lanes_log1p(x), log1pl(x))                                                         \
    F(tan, 2, lanes_tan(x), tanl(x))                                                               \
    F(asin, 2, lanes_asin(x), asinl(x))                                                            \
    F(acos, 2, lanes_acos(x), acosl(x))                                                            \
    F(sinh, 2, lanes_sinh(x), sinhl(x))                                                            \
    F(cosh, 2, lanes_cosh(x), coshl(x))                                                            \
    F(tanh, 2, lanes_tanh(x), tanhl(x))                                                            \
    F(asinh, 2, lanes_asinh(x), asinhl(x))                                                         \
    F(atanh, 2, lanes_atanh(x), atanhl(x))                                                         \
    F(erf, 2, lanes_erf(x), erfl(x))                                                               \
    F(hypot, 2, lanes_hypot(x, y), hypotl(x, y))

#define AS_ENUMERATOR(name, ...) FUNCTION_##name,
typedef enum { FUNCTIONS(AS_ENUMERATOR) FUNCTION_COUNT } function;

/* x is multiplied by `factor` in the kernel, to tempt the compiler to fuse that with the function.
 */
typedef struct {
    function which;
    size_t count;
    const real *x, *factor, *y;
    real *result;
} evaluate_args;

/* Each row draws two normals from one stream, and two uniforms from a copy of it. Then both draw
 * one more uniform. */
typedef struct {
    size_t count;
    real *normal[3], *uniform[3];
} draw_normals_args;

LANES_DECLARE_KERNEL(evaluate);
LANES_DECLARE_KERNEL(draw_normals);

#endif

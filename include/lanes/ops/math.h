/* Elementary functions, named like C's.
 *
 * The real ones hold their bounds over the whole range, subnormal numbers included, and treat
 * zeros, infinities and NaN as C's do. They may raise other floating-point exceptions than C's
 * would.
 *
 * A lane's result depends on its own arguments alone. It is the same, bit for bit, on all targets
 * that fuse lanes_mul_add, and the same on all that do not. */

/* Within 1 ulp, and so exact where the result is a real. */
LANES_INLINE LANES_V LANES_(cbrt)(LANES_V x);
LANES_INLINE LANES_V LANES_(exp)(LANES_V x);
LANES_INLINE LANES_V LANES_(log)(LANES_V x);
LANES_INLINE LANES_V LANES_(log10)(LANES_V x);
LANES_INLINE LANES_V LANES_(pow)(LANES_V x, LANES_V y);
LANES_INLINE LANES_V LANES_(sin)(LANES_V x);
LANES_INLINE LANES_V LANES_(cos)(LANES_V x);
LANES_INLINE LANES_V LANES_(atan)(LANES_V x);
LANES_INLINE LANES_V LANES_(atan2)(LANES_V y, LANES_V x);

/* lanes_sin and lanes_cos, for little more than the cost of one. Angles above 2^25, or 2^15 in
 * single precision, are reduced lane by lane, here and in lanes_tan. */
LANES_INLINE void LANES_(sincos)(LANES_V x, LANES_V *sine, LANES_V *cosine);

/* Within 2 ulp. */
LANES_INLINE LANES_V LANES_(expm1)(LANES_V x);
LANES_INLINE LANES_V LANES_(log1p)(LANES_V x);
LANES_INLINE LANES_V LANES_(tan)(LANES_V x);
LANES_INLINE LANES_V LANES_(asin)(LANES_V x);
LANES_INLINE LANES_V LANES_(acos)(LANES_V x);
LANES_INLINE LANES_V LANES_(sinh)(LANES_V x);
LANES_INLINE LANES_V LANES_(cosh)(LANES_V x);
LANES_INLINE LANES_V LANES_(tanh)(LANES_V x);
LANES_INLINE LANES_V LANES_(asinh)(LANES_V x);
LANES_INLINE LANES_V LANES_(atanh)(LANES_V x);
LANES_INLINE LANES_V LANES_(erf)(LANES_V x);
LANES_INLINE LANES_V LANES_(hypot)(LANES_V x, LANES_V y);

#include "../arch/math.h"

#include "../math/arithmetic.h"

#include "../math/exp.h"
#include "../math/log.h"

#include "../math/inverse_trig.h"
#include "../math/power.h"
#include "../math/trig.h"

/* The complex ones are for finite arguments, and their error is relative to the modulus. */

LANES_INLINE LANES_C LANES_(cpolar)(LANES_V modulus, LANES_V angle) {
    LANES_C unit;
    LANES_(sincos)(angle, &unit.im, &unit.re);
    return LANES_(cscale)(modulus, unit);
}

LANES_INLINE LANES_V LANES_(carg)(LANES_C z) {
    return LANES_(atan2)(z.im, z.re);
}

LANES_INLINE LANES_C LANES_(cexp)(LANES_C z) {
    return LANES_(cpolar)(LANES_(exp)(z.re), z.im);
}

/* The principal value. Near z = 1 the error is absolute. */
LANES_INLINE LANES_C LANES_(clog)(LANES_C z) {
    /* At the ends of the range, z is scaled so that its modulus is finite and normal. */
    const LANES_S smallest = LANES_PICK_(DBL_MIN, FLT_MIN), log_2 = (LANES_S)0.69314718055994531;
    const LANES_S up = (LANES_S)(1ull << 56);
    LANES_V magnitude = LANES_(cmagnitude_)(z), one = LANES_(broadcast)(1), zero = LANES_(zero)();
    LANES_M low = LANES_(eq)(magnitude, smallest * one);
    LANES_M high = LANES_(eq)(magnitude, one / smallest);
    LANES_V scale = LANES_(select)(low, up * one, LANES_(select)(high, one / up, one));
    LANES_V powers = LANES_(select)(low, one, LANES_(select)(high, -one, zero));
    LANES_V modulus = LANES_(cabs)(LANES_(cscale)(scale, z));
    return LANES_(cmake)(LANES_(log)(modulus) - powers * (56 * log_2), LANES_(carg)(z));
}

/* exp(w log z), for z other than 0. */
LANES_INLINE LANES_C LANES_(cpow)(LANES_C z, LANES_C w) {
    return LANES_(cexp)(LANES_(cmul)(w, LANES_(clog)(z)));
}

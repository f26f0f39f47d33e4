/* Elementary functions. The real ones treat zeros, infinities and NaN as C's do, but may raise
 * floating-point exceptions that C's would not. */

/* LANES_UNARY_(f, x) and LANES_BINARY_(f, x, y) are C's function f of each lane. */
#include LANES_ARCH_MATH_

LANES_INLINE LANES_V LANES_(cbrt)(LANES_V x) {
    return LANES_UNARY_(cbrt, x);
}

LANES_INLINE LANES_V LANES_(exp)(LANES_V x) {
    return LANES_UNARY_(exp, x);
}

LANES_INLINE LANES_V LANES_(log)(LANES_V x) {
    return LANES_UNARY_(log, x);
}

LANES_INLINE LANES_V LANES_(pow)(LANES_V x, LANES_V y) {
    return LANES_BINARY_(pow, x, y);
}

LANES_INLINE LANES_V LANES_(sin)(LANES_V x) {
    return LANES_UNARY_(sin, x);
}

LANES_INLINE LANES_V LANES_(cos)(LANES_V x) {
    return LANES_UNARY_(cos, x);
}

LANES_INLINE LANES_V LANES_(atan2)(LANES_V y, LANES_V x) {
    return LANES_BINARY_(atan2, y, x);
}

/* The complex ones are for finite arguments, and their error is relative to the modulus. */

LANES_INLINE LANES_C LANES_(cpolar)(LANES_V modulus, LANES_V angle) {
    return LANES_(cmake)(modulus * LANES_(cos)(angle), modulus * LANES_(sin)(angle));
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

#undef LANES_UNARY_
#undef LANES_BINARY_

/* Complex lanes. Unlike C's _Complex, they make no attempt to recover an infinity from a product
 * that comes out as NaN. <lanes/math.h> adds the elementary functions. */

LANES_INLINE LANES_C LANES_(cmake)(LANES_V re, LANES_V im) {
    LANES_C z = {re, im};
    return z;
}

LANES_INLINE LANES_C LANES_(czero)(void) {
    return LANES_(cmake)(LANES_(zero)(), LANES_(zero)());
}

LANES_INLINE LANES_C LANES_(cbroadcast)(LANES_Z z) {
    return LANES_(cmake)(LANES_(broadcast)(z.re), LANES_(broadcast)(z.im));
}

/* Lane i is p[i]; `count` is as for lanes_load_n. For an array that is aligned only as its real
 * parts, use lanes_load_doubles or lanes_load_floats with a stride of 2. */
LANES_INLINE LANES_C LANES_(cload_n)(const LANES_Z *p, size_t count);
LANES_INLINE void LANES_(cstore_n)(LANES_Z *p, size_t count, LANES_C z);

LANES_INLINE LANES_C LANES_(cselect)(LANES_M m, LANES_C a, LANES_C b) {
    return LANES_(cmake)(LANES_(select)(m, a.re, b.re), LANES_(select)(m, a.im, b.im));
}

LANES_INLINE LANES_M LANES_(ceq)(LANES_C a, LANES_C b) {
    return LANES_(mask_and)(LANES_(eq)(a.re, b.re), LANES_(eq)(a.im, b.im));
}

LANES_INLINE LANES_C LANES_(cneg)(LANES_C z) {
    return LANES_(cmake)(-z.re, -z.im);
}

LANES_INLINE LANES_C LANES_(conj)(LANES_C z) {
    return LANES_(cmake)(z.re, -z.im);
}

/* i * z. */
LANES_INLINE LANES_C LANES_(cmul_i)(LANES_C z) {
    return LANES_(cmake)(-z.im, z.re);
}

LANES_INLINE LANES_C LANES_(cadd)(LANES_C a, LANES_C b) {
    return LANES_(cmake)(a.re + b.re, a.im + b.im);
}

LANES_INLINE LANES_C LANES_(csub)(LANES_C a, LANES_C b) {
    return LANES_(cmake)(a.re - b.re, a.im - b.im);
}

/* x * z, for a real x. */
LANES_INLINE LANES_C LANES_(cscale)(LANES_V x, LANES_C z) {
    return LANES_(cmake)(x * z.re, x * z.im);
}

/* x * z + c, for a real x. */
LANES_INLINE LANES_C LANES_(cscale_add)(LANES_V x, LANES_C z, LANES_C c) {
    return LANES_(cmake)(LANES_(mul_add)(x, z.re, c.re), LANES_(mul_add)(x, z.im, c.im));
}

LANES_INLINE LANES_C LANES_(cmul)(LANES_C a, LANES_C b) {
    return LANES_(cmake)(LANES_(neg_mul_add)(a.im, b.im, a.re * b.re),
                         LANES_(mul_add)(a.im, b.re, a.re * b.im));
}

/* a * b + c. */
LANES_INLINE LANES_C LANES_(cmul_add)(LANES_C a, LANES_C b, LANES_C c) {
    return LANES_(cscale_add)(a.im, LANES_(cmul_i)(b), LANES_(cscale_add)(a.re, b, c));
}

/* c - a * b. */
LANES_INLINE LANES_C LANES_(cneg_mul_add)(LANES_C a, LANES_C b, LANES_C c) {
    return LANES_(cmul_add)(LANES_(cneg)(a), b, c);
}

/* |z|^2. */
LANES_INLINE LANES_V LANES_(cnorm)(LANES_C z) {
    return LANES_(mul_add)(z.re, z.re, z.im * z.im);
}

/* A power of two near |z| that is finite, as is its inverse. Dividing z by it is exact, and keeps
 * |z|^2 from overflowing or vanishing. */
LANES_INLINE LANES_V LANES_(cmagnitude_)(LANES_C z) {
    LANES_V smallest = LANES_(broadcast)(LANES_PICK_(DBL_MIN, FLT_MIN));
    LANES_V power = LANES_(max)(LANES_(floor_pow2)(z.re), LANES_(floor_pow2)(z.im));
    return LANES_(min)(LANES_(max)(power, smallest), (LANES_S)1 / smallest);
}

/* |z|, also where |z|^2 is out of range. */
LANES_INLINE LANES_V LANES_(cabs)(LANES_C z) {
    LANES_V scale = LANES_(cmagnitude_)(z);
    return scale * LANES_(sqrt)(LANES_(cnorm)(LANES_(cscale)((LANES_S)1 / scale, z)));
}

/* a / b, also where |b|^2 is out of range. Both are scaled to |b| < 1, or else by the least normal
 * number, so a cannot overflow unless the quotient does. */
LANES_INLINE LANES_C LANES_(cdiv)(LANES_C a, LANES_C b) {
    LANES_V most = LANES_(broadcast)((LANES_S)0.25 / LANES_PICK_(DBL_MIN, FLT_MIN));
    LANES_V shrink = (LANES_S)0.25 / LANES_(min)(LANES_(cmagnitude_)(b), most);
    b = LANES_(cscale)(shrink, b);
    LANES_C inverse = LANES_(cscale)((LANES_S)1 / LANES_(cnorm)(b), LANES_(conj)(b));
    return LANES_(cmul)(LANES_(cscale)(shrink, a), inverse);
}

/* The root with a non-negative real part. On the cut, the sign of z.im picks the side. */
LANES_INLINE LANES_C LANES_(csqrt)(LANES_C z) {
    const LANES_S half = (LANES_S)0.5;
    /* Times a square, so that the modulus is neither infinite nor subnormal. */
    LANES_M is_big = LANES_(gt)(LANES_(cmagnitude_)(z), LANES_(broadcast)(1));
    LANES_V root = LANES_(select)(is_big, LANES_(broadcast)(half), LANES_(broadcast)(1 << 28));
    LANES_C w = LANES_(cscale)(root * root, z);
    LANES_V large = LANES_(sqrt)(half * LANES_(cabs)(w) + half * LANES_(abs)(w.re)) / root;
    LANES_M at_origin = LANES_(eq)(large, LANES_(zero)());
    LANES_V divisor = large + LANES_(select)(at_origin, LANES_(broadcast)(1), large);
    LANES_V small = LANES_(abs)(z.im) / divisor;
    LANES_M left = LANES_(lt)(z.re, LANES_(zero)());
    return LANES_(cmake)(LANES_(select)(left, small, large),
                         LANES_(copysign)(LANES_(select)(left, large, small), z.im));
}

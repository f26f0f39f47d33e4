/* Real lanes: operations on each lane by itself. */

/* x in every lane. It keeps the sign of a zero. */
LANES_INLINE LANES_V LANES_(broadcast)(LANES_S x);

/* As C's operators: false if either side is NaN. */
LANES_INLINE LANES_M LANES_(eq)(LANES_V a, LANES_V b);
LANES_INLINE LANES_M LANES_(lt)(LANES_V a, LANES_V b);
LANES_INLINE LANES_M LANES_(le)(LANES_V a, LANES_V b);

/* Neither infinite nor NaN. It raises no floating-point exception, whatever x is. */
LANES_INLINE LANES_M LANES_(is_finite)(LANES_V x);

/* m ? a : b. Both sides have been computed, so guard a divisor before dividing, not after. */
LANES_INLINE LANES_V LANES_(select)(LANES_M m, LANES_V a, LANES_V b);

LANES_INLINE LANES_V LANES_(abs)(LANES_V x);
LANES_INLINE LANES_V LANES_(copysign)(LANES_V magnitude, LANES_V sign);
LANES_INLINE LANES_V LANES_(floor)(LANES_V x);
LANES_INLINE LANES_V LANES_(sqrt)(LANES_V x);

/* 1 / sqrt(x), within 2 ulp. A GPU computes it in one go. */
LANES_INLINE LANES_V LANES_(rsqrt)(LANES_V x) {
#ifdef LANES_ARCH_CUDA
    return LANES_LIBM_(rsqrt)(x);
#else
    return (LANES_S)1 / LANES_(sqrt)(x);
#endif
}

/* As fmin and fmax: a quiet NaN on either side is ignored. Of two zeros, either may result. */
LANES_INLINE LANES_V LANES_(min)(LANES_V a, LANES_V b);
LANES_INLINE LANES_V LANES_(max)(LANES_V a, LANES_V b);

/* The power of two at or below |x|, by keeping only the exponent's bits: 0 for zero and for
 * subnormals, infinity for infinity and for NaN. */
LANES_INLINE LANES_V LANES_(floor_pow2)(LANES_V x);

/* a * b + c, rounded once on every target. It is slow where the hardware cannot. */
LANES_INLINE LANES_V LANES_(fma)(LANES_V a, LANES_V b, LANES_V c);

/* a * b + c, fused where the hardware can. */
LANES_INLINE LANES_V LANES_(mul_add)(LANES_V a, LANES_V b, LANES_V c);

#if defined(LANES_ARCH_AVX2) || defined(LANES_ARCH_AVX512)
/* gcc folds a negation into the instruction only if nothing else uses it. */
LANES_INLINE LANES_V LANES_(fnma_)(LANES_V a, LANES_V b, LANES_V c);
#endif

/* c - a * b, likewise. */
LANES_INLINE LANES_V LANES_(neg_mul_add)(LANES_V a, LANES_V b, LANES_V c) {
#if defined(LANES_ARCH_AVX2) || defined(LANES_ARCH_AVX512)
    return LANES_(fnma_)(a, b, c);
#else
    return LANES_(mul_add)(-a, b, c);
#endif
}

/* Precision conversion. Part k of a value, for k below the family's PARTS, is the
 * lanes_f64_width() lanes from k * lanes_f64_width() on. Setting one leaves the others alone. */
LANES_INLINE lanes_f64 LANES_(get_part)(const LANES_V *x, unsigned k);
LANES_INLINE void LANES_(set_part)(LANES_V *x, unsigned k, lanes_f64 part);

LANES_INLINE LANES_V LANES_(zero)(void) {
    return LANES_(broadcast)(0);
}

LANES_INLINE LANES_M LANES_(ne)(LANES_V a, LANES_V b) {
    return LANES_(mask_not)(LANES_(eq)(a, b));
}

LANES_INLINE LANES_M LANES_(gt)(LANES_V a, LANES_V b) {
    return LANES_(lt)(b, a);
}

LANES_INLINE LANES_M LANES_(ge)(LANES_V a, LANES_V b) {
    return LANES_(le)(b, a);
}

LANES_INLINE LANES_M LANES_(is_nan)(LANES_V x) {
    return LANES_(ne)(x, x);
}

LANES_INLINE LANES_V LANES_(ceil)(LANES_V x) {
    return -LANES_(floor)(-x);
}

/* What SSE2, AVX2 and AVX-512 spell alike. LANES_X86_(op) is the intrinsic for this width and
 * precision. */

LANES_INLINE LANES_V LANES_(sqrt)(LANES_V x) {
    return LANES_X86_(sqrt)(x);
}

/* The instructions give their second operand if either is NaN. */
LANES_INLINE LANES_V LANES_(min)(LANES_V a, LANES_V b) {
    return LANES_(select)(LANES_(eq)(b, b), LANES_X86_(min)(a, b), a);
}

LANES_INLINE LANES_V LANES_(max)(LANES_V a, LANES_V b) {
    return LANES_(select)(LANES_(eq)(b, b), LANES_X86_(max)(a, b), a);
}

LANES_INLINE LANES_V LANES_(zip_low_)(LANES_V a, LANES_V b) {
    return LANES_X86_(unpacklo)(a, b);
}

LANES_INLINE LANES_V LANES_(zip_high_)(LANES_V a, LANES_V b) {
    return LANES_X86_(unpackhi)(a, b);
}

LANES_INLINE void LANES_(store_streaming)(LANES_S *p, LANES_V x) {
    LANES_X86_(stream)(p, x);
}

/* What SSE2 has no instruction for. */
#if LANES_VECTOR_BYTES > 16
LANES_INLINE LANES_V LANES_(fma)(LANES_V a, LANES_V b, LANES_V c) {
    return LANES_X86_(fmadd)(a, b, c);
}

LANES_INLINE LANES_V LANES_(mul_add)(LANES_V a, LANES_V b, LANES_V c) {
    return LANES_(fma)(a, b, c);
}

LANES_INLINE LANES_V LANES_(floor)(LANES_V x) {
    return LANES_X86_(floor)(x);
}
#endif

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
#if defined __clang__ && !defined LANES_SANITIZED_
    /* clang 14 may drop the intrinsic's hint from one store of a line, which is ten times slower
     * than streaming all or none. */
    typedef LANES_V aliasing __attribute__((may_alias));
#ifdef __AVX__
    __asm__("vmovntps {%1, %0|%0, %1}" : "=m"(*(aliasing *)p) : "v"(x));
#else
    __asm__("movntps {%1, %0|%0, %1}" : "=m"(*(aliasing *)p) : "x"(x));
#endif
#else
    LANES_X86_(stream)(p, x);
#endif
}

/* What SSE2 has no instruction for. */
#if LANES_VECTOR_BYTES > 16
LANES_INLINE LANES_V LANES_(fma)(LANES_V a, LANES_V b, LANES_V c) {
    return LANES_X86_(fmadd)(a, b, c);
}

LANES_INLINE LANES_V LANES_(mul_add)(LANES_V a, LANES_V b, LANES_V c) {
    return LANES_(fma)(a, b, c);
}

LANES_INLINE LANES_V LANES_(fnma_)(LANES_V a, LANES_V b, LANES_V c) {
    return LANES_X86_(fnmadd)(a, b, c);
}

LANES_INLINE LANES_V LANES_(floor)(LANES_V x) {
    return LANES_X86_(floor)(x);
}
#endif

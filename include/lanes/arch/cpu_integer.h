/* One integer type on all CPU targets: what cpu.h is for reals. */

LANES_INLINE unsigned LANES_K_(compress)(LANES_M m, LANES_T *p, LANES_J x) {
#if defined(LANES_NATIVE_COMPRESS_) && LANES_T_BITS == 32
    return LANES_(compress_words_)(m, (int32_t *)p, (LANES_I)x);
#else
    unsigned count = 0;
    for (uint32_t left = LANES_(mask_bits)(m); left; left &= left - 1)
        p[count++] = LANES_K_(get)(x, (unsigned)__builtin_ctz(left));
    return count;
#endif
}

LANES_INLINE LANES_T LANES_K_(atomic_add)(LANES_T *p, LANES_T x) {
    return __atomic_fetch_add(p, x, __ATOMIC_RELAXED);
}

LANES_INLINE void LANES_K_(atomic_scatter_add)(LANES_M m, LANES_T *p, LANES_I index, LANES_J x) {
    for (uint32_t left = LANES_(mask_bits)(m); left; left &= left - 1) {
        unsigned i = (unsigned)__builtin_ctz(left);
        LANES_K_(atomic_add)(p + LANES_(int_get)(index, i), LANES_K_(get)(x, i));
    }
}

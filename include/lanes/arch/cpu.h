/* What all CPU targets share: operations that visit a mask's lanes one by one, and atomics. */

LANES_INLINE unsigned LANES_(count_true)(LANES_M m) {
    return (unsigned)__builtin_popcount(LANES_(mask_bits)(m));
}

#ifndef LANES_NATIVE_COMPRESS_
LANES_INLINE unsigned LANES_(compress)(LANES_M m, LANES_S *p, LANES_V x) {
    unsigned count = 0;
    for (uint32_t left = LANES_(mask_bits)(m); left; left &= left - 1)
        p[count++] = LANES_(get)(x, (unsigned)__builtin_ctz(left));
    return count;
}
#endif

LANES_INLINE LANES_S LANES_(atomic_add)(LANES_S *p, LANES_S x) {
    LANES_S old, sum;
    __atomic_load(p, &old, __ATOMIC_RELAXED);
    do
        sum = old + x;
    while (!__atomic_compare_exchange(p, &old, &sum, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
    return old;
}

LANES_INLINE void LANES_(atomic_scatter_add)(LANES_M m, LANES_S *p, LANES_I index, LANES_V x) {
    for (uint32_t left = LANES_(mask_bits)(m); left; left &= left - 1) {
        unsigned i = (unsigned)__builtin_ctz(left);
        LANES_(atomic_add)(p + LANES_(int_get)(index, i), LANES_(get)(x, i));
    }
}

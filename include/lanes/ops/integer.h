/* What all four integer types have. An operation without a comment is as for reals. */

LANES_INLINE LANES_J LANES_K_(broadcast)(LANES_T x);
LANES_INLINE LANES_M LANES_K_(eq)(LANES_J a, LANES_J b);
LANES_INLINE LANES_M LANES_K_(lt)(LANES_J a, LANES_J b);
LANES_INLINE LANES_J LANES_K_(select)(LANES_M m, LANES_J a, LANES_J b);
LANES_INLINE LANES_J LANES_K_(min)(LANES_J a, LANES_J b);
LANES_INLINE LANES_J LANES_K_(max)(LANES_J a, LANES_J b);

LANES_INLINE LANES_M LANES_K_(ne)(LANES_J a, LANES_J b) {
    return LANES_(mask_not)(LANES_K_(eq)(a, b));
}

LANES_INLINE LANES_M LANES_K_(gt)(LANES_J a, LANES_J b) {
    return LANES_K_(lt)(b, a);
}

LANES_INLINE LANES_M LANES_K_(le)(LANES_J a, LANES_J b) {
    return LANES_(mask_not)(LANES_K_(lt)(b, a));
}

LANES_INLINE LANES_M LANES_K_(ge)(LANES_J a, LANES_J b) {
    return LANES_(mask_not)(LANES_K_(lt)(a, b));
}

#if LANES_T_SIGNED
LANES_INLINE LANES_J LANES_K_(abs)(LANES_J x) {
    return LANES_K_(max)(x, -x);
}
#else
/* x rotated to the left or to the right by n bits, modulo its width. */
LANES_INLINE LANES_J LANES_K_(rotl)(LANES_J x, LANES_J n) {
    return x << (n & (LANES_T_BITS - 1)) | x >> (-n & (LANES_T_BITS - 1));
}

LANES_INLINE LANES_J LANES_K_(rotr)(LANES_J x, LANES_J n) {
    return LANES_K_(rotl)(x, -n);
}
#endif

LANES_INLINE LANES_T LANES_K_(get)(LANES_J x, unsigned i);
LANES_INLINE LANES_J LANES_K_(shuffle)(LANES_J x, LANES_I from);

LANES_INLINE LANES_J LANES_K_(set)(LANES_J x, unsigned i, LANES_T value) {
    LANES_M here = LANES_(int_eq)(LANES_(index)(), LANES_(int_broadcast)((int32_t)i));
    return LANES_K_(select)(here, LANES_K_(broadcast)(value), x);
}

LANES_INLINE LANES_T LANES_K_(reduce_sum)(LANES_J x) {
    LANES_REDUCE_(x, LANES_ADD_, LANES_K_(shuffle));
    return LANES_K_(get)(x, 0);
}

LANES_INLINE LANES_T LANES_K_(reduce_min)(LANES_J x) {
    LANES_REDUCE_(x, LANES_K_(min), LANES_K_(shuffle));
    return LANES_K_(get)(x, 0);
}

LANES_INLINE LANES_T LANES_K_(reduce_max)(LANES_J x) {
    LANES_REDUCE_(x, LANES_K_(max), LANES_K_(shuffle));
    return LANES_K_(get)(x, 0);
}

LANES_INLINE LANES_J LANES_PLURAL_(load)(const LANES_STORED_ *p, ptrdiff_t stride, size_t count);
LANES_INLINE void LANES_PLURAL_(store)(LANES_STORED_ *p, ptrdiff_t stride, size_t count, LANES_J x);

LANES_INLINE LANES_J LANES_K_(load_rows)(const LANES_T *column, lanes_rows rows) {
    return LANES_PLURAL_(load)(column + rows.first, 1, rows.count);
}

LANES_INLINE void LANES_K_(store_rows)(LANES_T *column, lanes_rows rows, LANES_J x) {
    LANES_PLURAL_(store)(column + rows.first, 1, rows.count, x);
}

LANES_INLINE LANES_J LANES_K_(gather_if)(LANES_M m, const LANES_T *p, LANES_I index);
LANES_INLINE void LANES_K_(scatter_if)(LANES_M m, LANES_T *p, LANES_I index, LANES_J x);
LANES_INLINE unsigned LANES_K_(compress)(LANES_M m, LANES_T *p, LANES_J x);

LANES_INLINE LANES_J LANES_K_(gather)(const LANES_T *p, LANES_I index) {
    return LANES_K_(gather_if)(LANES_(first_n)(LANES_MAX_WIDTH), p, index);
}

LANES_INLINE void LANES_K_(scatter)(LANES_T *p, LANES_I index, LANES_J x) {
    LANES_K_(scatter_if)(LANES_(first_n)(LANES_MAX_WIDTH), p, index, x);
}

/* Unlike those of reals, these sums do not depend on the order. They wrap. */
LANES_INLINE LANES_T LANES_K_(atomic_add)(LANES_T *p, LANES_T x);
LANES_INLINE void LANES_K_(atomic_scatter_add)(LANES_M m, LANES_T *p, LANES_I index, LANES_J x);

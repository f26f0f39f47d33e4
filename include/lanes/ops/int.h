/* Integer lanes. They are int32_t in every family, so one index column serves both precisions. */

LANES_INLINE LANES_I LANES_(int_broadcast)(int32_t x);

/* 0, 1, ..., N - 1. */
LANES_INLINE LANES_I LANES_(index)(void);

LANES_INLINE LANES_M LANES_(int_eq)(LANES_I a, LANES_I b);
LANES_INLINE LANES_M LANES_(int_lt)(LANES_I a, LANES_I b);

/* m ? a : b. */
LANES_INLINE LANES_I LANES_(int_select)(LANES_M m, LANES_I a, LANES_I b);

/* Rounds towards zero. Every lane's result must fit. */
LANES_INLINE LANES_I LANES_(to_int)(LANES_V x);
LANES_INLINE LANES_V LANES_(from_int)(LANES_I x);

LANES_INLINE LANES_M LANES_(int_ne)(LANES_I a, LANES_I b) {
    return LANES_(mask_not)(LANES_(int_eq)(a, b));
}

LANES_INLINE LANES_M LANES_(int_gt)(LANES_I a, LANES_I b) {
    return LANES_(int_lt)(b, a);
}

LANES_INLINE LANES_M LANES_(int_le)(LANES_I a, LANES_I b) {
    return LANES_(mask_not)(LANES_(int_lt)(b, a));
}

LANES_INLINE LANES_M LANES_(int_ge)(LANES_I a, LANES_I b) {
    return LANES_(mask_not)(LANES_(int_lt)(a, b));
}

LANES_INLINE LANES_I LANES_(int_min)(LANES_I a, LANES_I b) {
    return LANES_(int_select)(LANES_(int_lt)(a, b), a, b);
}

LANES_INLINE LANES_I LANES_(int_max)(LANES_I a, LANES_I b) {
    return LANES_(int_select)(LANES_(int_lt)(a, b), b, a);
}

LANES_INLINE LANES_I LANES_(int_abs)(LANES_I x) {
    return LANES_(int_max)(x, -x);
}

/* Operations across the lanes of a group. A scalar result is the same in all of them. */

/* Lane i of x, and x with lane i replaced; i is below N. */
LANES_INLINE LANES_S LANES_(get)(LANES_V x, unsigned i);
LANES_INLINE int32_t LANES_(int_get)(LANES_I x, unsigned i);

LANES_INLINE LANES_V LANES_(set)(LANES_V x, unsigned i, LANES_S value) {
    LANES_M here = LANES_(int_eq)(LANES_(index)(), LANES_(int_broadcast)((int32_t)i));
    return LANES_(select)(here, LANES_(broadcast)(value), x);
}

LANES_INLINE LANES_I LANES_(int_set)(LANES_I x, unsigned i, int32_t value) {
    LANES_M here = LANES_(int_eq)(LANES_(index)(), LANES_(int_broadcast)((int32_t)i));
    return LANES_(int_select)(here, LANES_(int_broadcast)(value), x);
}

/* Lane i takes lane from[i] of x, modulo N: lanes_index() + 1 rotates, and ~lanes_index()
 * reverses. */
LANES_INLINE LANES_V LANES_(shuffle)(LANES_V x, LANES_I from);
LANES_INLINE LANES_I LANES_(int_shuffle)(LANES_I x, LANES_I from);

/* Reductions combine lanes N/2 apart, then N/4 apart and so on, so that a sum is rounded alike on
 * all targets with the same N. */
#define LANES_REDUCE_(x, combine, shuffle)                                                         \
    for (int32_t step = (int32_t)LANES_(width)() / 2; step > 0; step /= 2)                         \
    x = combine(x, shuffle(x, LANES_(index)() ^ step))
#define LANES_ADD_(a, b) ((a) + (b))

LANES_INLINE LANES_S LANES_(reduce_sum)(LANES_V x) {
    LANES_REDUCE_(x, LANES_ADD_, LANES_(shuffle));
    return LANES_(get)(x, 0);
}

LANES_INLINE LANES_S LANES_(reduce_min)(LANES_V x) {
    LANES_REDUCE_(x, LANES_(min), LANES_(shuffle));
    return LANES_(get)(x, 0);
}

LANES_INLINE LANES_S LANES_(reduce_max)(LANES_V x) {
    LANES_REDUCE_(x, LANES_(max), LANES_(shuffle));
    return LANES_(get)(x, 0);
}

LANES_INLINE int32_t LANES_(int_reduce_sum)(LANES_I x) {
    LANES_REDUCE_(x, LANES_ADD_, LANES_(int_shuffle));
    return LANES_(int_get)(x, 0);
}

LANES_INLINE int32_t LANES_(int_reduce_min)(LANES_I x) {
    LANES_REDUCE_(x, LANES_(int_min), LANES_(int_shuffle));
    return LANES_(int_get)(x, 0);
}

LANES_INLINE int32_t LANES_(int_reduce_max)(LANES_I x) {
    LANES_REDUCE_(x, LANES_(int_max), LANES_(int_shuffle));
    return LANES_(int_get)(x, 0);
}

#undef LANES_REDUCE_
#undef LANES_ADD_

/* Fills the first N elements of `to`. On CUDA every thread fills them all, so a local variable
 * works there too. lanes_load(to->lane) is the way back. */
LANES_INLINE void LANES_(to_storage)(LANES_JOIN_(LANES_V, _storage) * to, LANES_V x) {
    for (unsigned i = 0; i < LANES_(width)(); i++)
        to->lane[i] = LANES_(get)(x, i);
}

/* Operations across the lanes of a group. A scalar result is the same in all of them. */

/* Lane i of x, and x with lane i replaced; i is below N. */
LANES_INLINE LANES_S LANES_(get)(LANES_V x, unsigned i);

LANES_INLINE LANES_V LANES_(set)(LANES_V x, unsigned i, LANES_S value) {
    LANES_M here = LANES_(int_eq)(LANES_(index)(), LANES_(int_broadcast)((int32_t)i));
    return LANES_(select)(here, LANES_(broadcast)(value), x);
}

/* Lane i takes lane from[i] of x, modulo N: lanes_index() + 1 rotates, and ~lanes_index()
 * reverses. */
LANES_INLINE LANES_V LANES_(shuffle)(LANES_V x, LANES_I from);

/* These combine the lanes in the order of LANES_REDUCE_. */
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

/* Fills the first N elements of `to`. On CUDA every thread fills them all, so a local variable
 * works there too. lanes_load(to->lane) is the way back. */
LANES_INLINE void LANES_(to_storage)(LANES_JOIN_(LANES_V, _storage) * to, LANES_V x) {
    for (unsigned i = 0; i < LANES_(width)(); i++)
        to->lane[i] = LANES_(get)(x, i);
}

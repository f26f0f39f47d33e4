/* Moving lanes from and to arrays. A pointer needs only the alignment of its element.
 *
 * A `count` limits an operation to the first lanes, and may be more than N. No other element is
 * touched. A load fills the spare lanes with its last element, so that they raise no exception that
 * the real ones do not and are valid as indices; with a count of 0 it gives zeros.
 *
 * On CUDA, call lanes_sync() between a store and another lane's access to the same element. */

/* Lane i is p[i]. */
LANES_INLINE LANES_V LANES_(load)(const LANES_S *p);
LANES_INLINE LANES_V LANES_(load_n)(const LANES_S *p, size_t count);
LANES_INLINE void LANES_(store)(LANES_S *p, LANES_V x);
LANES_INLINE void LANES_(store_n)(LANES_S *p, size_t count, LANES_V x);

/* lanes_store, but past the caches where the target can: for results too large to stay in them. p
 * must be aligned to N elements. Call lanes_streaming_fence() before another thread may read them.
 */
LANES_INLINE void LANES_(store_streaming)(LANES_S *p, LANES_V x);

/* Lane i is p[i * stride], converted from or to the array's precision. */
LANES_INLINE LANES_V LANES_(load_doubles)(const double *p, ptrdiff_t stride, size_t count);
LANES_INLINE LANES_V LANES_(load_floats)(const float *p, ptrdiff_t stride, size_t count);
LANES_INLINE void LANES_(store_doubles)(double *p, ptrdiff_t stride, size_t count, LANES_V x);
LANES_INLINE void LANES_(store_floats)(float *p, ptrdiff_t stride, size_t count, LANES_V x);

/* The same for narrow integers. A store keeps the low bits. */
LANES_INLINE LANES_I LANES_(load_int8s)(const int8_t *p, ptrdiff_t stride, size_t count);
LANES_INLINE LANES_I LANES_(load_uint8s)(const uint8_t *p, ptrdiff_t stride, size_t count);
LANES_INLINE LANES_I LANES_(load_int16s)(const int16_t *p, ptrdiff_t stride, size_t count);
LANES_INLINE LANES_I LANES_(load_uint16s)(const uint16_t *p, ptrdiff_t stride, size_t count);
LANES_INLINE void LANES_(store_int8s)(int8_t *p, ptrdiff_t stride, size_t count, LANES_I x);
LANES_INLINE void LANES_(store_uint8s)(uint8_t *p, ptrdiff_t stride, size_t count, LANES_I x);
LANES_INLINE void LANES_(store_int16s)(int16_t *p, ptrdiff_t stride, size_t count, LANES_I x);
LANES_INLINE void LANES_(store_uint16s)(uint16_t *p, ptrdiff_t stride, size_t count, LANES_I x);

/* And for truth values. */
LANES_INLINE LANES_M LANES_(load_bools)(const bool *p, ptrdiff_t stride, size_t count) {
    LANES_I bytes = LANES_(load_uint8s)((const uint8_t *)p, stride, count);
    return LANES_(int_gt)(bytes, LANES_(int_broadcast)(0));
}

LANES_INLINE void LANES_(store_bools)(bool *p, ptrdiff_t stride, size_t count, LANES_M m) {
    LANES_I bytes = LANES_(int_select)(m, LANES_(int_broadcast)(1), LANES_(int_broadcast)(0));
    LANES_(store_uint8s)((uint8_t *)p, stride, count, bytes);
}

/* Lane i of x[k] is p[i * stride + k]: four consecutive members of N records. A CPU transposes
 * them in registers, which is faster than four strided accesses. */
LANES_INLINE void LANES_(load4_doubles)(const double *p, ptrdiff_t stride, size_t count,
                                        LANES_V x[4]);
LANES_INLINE void LANES_(load4_floats)(const float *p, ptrdiff_t stride, size_t count,
                                       LANES_V x[4]);
LANES_INLINE void LANES_(store4_doubles)(double *p, ptrdiff_t stride, size_t count,
                                         const LANES_V x[4]);
LANES_INLINE void LANES_(store4_floats)(float *p, ptrdiff_t stride, size_t count,
                                        const LANES_V x[4]);

/* Lane i is p[index[i]] where m is true. Elsewhere the index may be anything, and a gather gives
 * 0. If two lanes scatter to one element, either may win. */
LANES_INLINE LANES_V LANES_(gather_if)(LANES_M m, const LANES_S *p, LANES_I index);
LANES_INLINE void LANES_(scatter_if)(LANES_M m, LANES_S *p, LANES_I index, LANES_V x);

LANES_INLINE LANES_V LANES_(gather)(const LANES_S *p, LANES_I index) {
    return LANES_(gather_if)(LANES_(first_n)(LANES_MAX_WIDTH), p, index);
}

LANES_INLINE void LANES_(scatter)(LANES_S *p, LANES_I index, LANES_V x) {
    LANES_(scatter_if)(LANES_(first_n)(LANES_MAX_WIDTH), p, index, x);
}

/* Lane i of x[k] is p[index[i] + k]. A CPU transposes in registers, which is several times faster
 * than four gathers. */
LANES_INLINE void LANES_(gather4)(const LANES_S *p, LANES_I index, LANES_V x[4]);

/* Stores the lanes where m is true side by side, in order, and returns their number. */
LANES_INLINE unsigned LANES_(compress)(LANES_M m, LANES_S *p, LANES_V x);

/* Adds x to *p once for the whole group, and returns the old value. Atomic among all threads of
 * the host, or of the device, but it orders no other access. */
LANES_INLINE LANES_S LANES_(atomic_add)(LANES_S *p, LANES_S x);

/* Adds each lane where m is true to p[index], atomically: indices may repeat. */
LANES_INLINE void LANES_(atomic_scatter_add)(LANES_M m, LANES_S *p, LANES_I index, LANES_V x);

/* The current rows of a column, in LANES_FOR_ROWS. */
LANES_INLINE LANES_V LANES_(load_rows)(const LANES_S *column, lanes_rows rows) {
    return LANES_(load_n)(column + rows.first, rows.count);
}

LANES_INLINE void LANES_(store_rows)(LANES_S *column, lanes_rows rows, LANES_V x) {
    LANES_(store_n)(column + rows.first, rows.count, x);
}

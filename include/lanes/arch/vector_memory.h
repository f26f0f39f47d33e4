/* Loads and stores on vector targets. Whole vectors are the fast case, and tails go lane by lane.
 */

#define LANES_IS_WHOLE_(count) __builtin_expect((count) >= LANES_W, 1)

/* The record that lane i loads, of `count` > 0. */
LANES_INLINE ptrdiff_t LANES_(source_)(int i, size_t count) {
    return (size_t)i < count ? i : (ptrdiff_t)count - 1;
}

LANES_INLINE LANES_V LANES_(load)(const LANES_S *p) {
    LANES_V x;
    memcpy(&x, p, sizeof x);
    return x;
}

LANES_INLINE void LANES_(store)(LANES_S *p, LANES_V x) {
    memcpy(p, &x, sizeof x);
}

LANES_INLINE LANES_V LANES_(load_n)(const LANES_S *p, size_t count) {
    return LANES_PICK_(LANES_(load_doubles), LANES_(load_floats))(p, 1, count);
}

LANES_INLINE void LANES_(store_n)(LANES_S *p, size_t count, LANES_V x) {
    LANES_PICK_(LANES_(store_doubles), LANES_(store_floats))(p, 1, count, x);
}

#define LANES_STRIDED_ "../arch/vector_strided.h"
#include "../ops/each_element.h"

LANES_INLINE LANES_C LANES_(cload_n)(const LANES_Z *p, size_t count) {
    LANES_C z = LANES_(czero)();
    if (LANES_IS_WHOLE_(count)) {
        LANES_V low = LANES_(load)((const LANES_S *)p);
        LANES_V high = LANES_(load)((const LANES_S *)p + LANES_W);
        LANES_UNROLL
        for (int i = 0; i < LANES_W / 2; i++) {
            z.re[i] = low[2 * i], z.re[LANES_W / 2 + i] = high[2 * i];
            z.im[i] = low[2 * i + 1], z.im[LANES_W / 2 + i] = high[2 * i + 1];
        }
    } else if (count) {
        z.re = LANES_PICK_(LANES_(load_doubles), LANES_(load_floats))(&p->re, 2, count);
        z.im = LANES_PICK_(LANES_(load_doubles), LANES_(load_floats))(&p->im, 2, count);
    }
    return z;
}

LANES_INLINE void LANES_(cstore_n)(LANES_Z *p, size_t count, LANES_C z) {
    if (LANES_IS_WHOLE_(count)) {
        LANES_V low = z.re, high = z.re;
        LANES_UNROLL
        for (int i = 0; i < LANES_W / 2; i++) {
            low[2 * i] = z.re[i], high[2 * i] = z.re[LANES_W / 2 + i];
            low[2 * i + 1] = z.im[i], high[2 * i + 1] = z.im[LANES_W / 2 + i];
        }
        LANES_(store)((LANES_S *)p, low);
        LANES_(store)((LANES_S *)p + LANES_W, high);
    } else if (count) {
        LANES_PICK_(LANES_(store_doubles), LANES_(store_floats))(&p->re, 2, count, z.re);
        LANES_PICK_(LANES_(store_doubles), LANES_(store_floats))(&p->im, 2, count, z.im);
    }
}

#ifndef LANES_NATIVE_GATHER_
LANES_INLINE LANES_V LANES_(gather_if)(LANES_M m, const LANES_S *p, LANES_I index) {
    LANES_V x = {0};
    LANES_UNROLL
    for (int i = 0; i < LANES_W; i++)
        x[i] = m.bits_[i] ? p[index[i]] : 0;
    return x;
}
#endif

LANES_INLINE void LANES_(scatter_if)(LANES_M m, LANES_S *p, LANES_I index, LANES_V x) {
    LANES_UNROLL
    for (int i = 0; i < LANES_W; i++)
        if (m.bits_[i])
            p[index[i]] = x[i];
}

/* The strided load and store between an array of LANES_E and a thread's lane of type LANES_X. */

LANES_INLINE LANES_X LANES_OF_(load)(const LANES_E *p, ptrdiff_t stride, size_t count) {
    return count ? (LANES_X)p[LANES_(source_)(count) * stride] : 0;
}

LANES_INLINE void LANES_OF_(store)(LANES_E *p, ptrdiff_t stride, size_t count, LANES_X x) {
    if (LANES_(lane_)() < count)
        p[LANES_(index)() * stride] = (LANES_E)x;
}

#undef LANES_E
#undef LANES_OF_
#undef LANES_X

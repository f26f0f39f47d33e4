/* Wide products on vector targets. The target supplies the family of doubles, whose 64-bit lanes
 * fill one register. That of floats takes its even and its odd lanes in turn. */
#if LANES_BITS == 32

LANES_INLINE LANES_U64 LANES_(u64_mul_32)(LANES_U64 a, LANES_U64 b) {
    union {
        LANES_U64 whole;
        lanes_f64_u64 part[2];
    } x = {a}, y = {b};
    x.part[0] = lanes_f64_u64_mul_32(x.part[0], y.part[0]);
    x.part[1] = lanes_f64_u64_mul_32(x.part[1], y.part[1]);
    return x.whole;
}

LANES_INLINE lanes_f64_u64 LANES_(u32_spread_)(LANES_U32 x, int part) {
    return (lanes_f64_u64)x >> 32 * part;
}

LANES_INLINE LANES_U32 LANES_(u32_collect_)(const lanes_f64_u64 parts[2]) {
    return (LANES_U32)((parts[0] & UINT32_MAX) | parts[1] << 32);
}

#endif

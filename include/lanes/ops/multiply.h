/* Products of unsigned lanes that are wider than their factors. */

/* The product of the low 32 bits of a and of b: the one wide multiply that every target has. */
LANES_INLINE LANES_U64 LANES_(u64_mul_32)(LANES_U64 a, LANES_U64 b);

/* The lanes of x in the low halves of the family's PARTS registers of 64-bit lanes, in whichever
 * order is fastest, and back. The high halves are 0 in the family of doubles, and otherwise
 * anything; the way back ignores them. */
#define LANES_SPREAD_ LANES_PICK_(1, LANES_F32_PARTS)
LANES_INLINE lanes_f64_u64 LANES_(u32_spread_)(LANES_U32 x, int part);
LANES_INLINE LANES_U32 LANES_(u32_collect_)(const lanes_f64_u64 parts[LANES_SPREAD_]);

/* LANES_VALUE_CAST, for which gcc 12 takes four instructions where one will do. */
LANES_INLINE LANES_U64 LANES_(u32_widen_)(LANES_U32 x) {
    return LANES_PICK_(LANES_(u32_spread_)(x, 0), LANES_VALUE_CAST(LANES_U64, x));
}

/* a * b, in 64 bits. */
LANES_INLINE LANES_U64 LANES_(u32_mul_wide)(LANES_U32 a, LANES_U32 b) {
    return LANES_(u64_mul_32)(LANES_(u32_widen_)(a), LANES_(u32_widen_)(b));
}

/* The high half of a * b. */
LANES_INLINE LANES_U32 LANES_(u32_mul_high)(LANES_U32 a, LANES_U32 b) {
    lanes_f64_u64 parts[LANES_SPREAD_];
    LANES_UNROLL
    for (int k = 0; k < LANES_SPREAD_; k++)
        parts[k] = lanes_f64_u64_mul_32(LANES_(u32_spread_)(a, k), LANES_(u32_spread_)(b, k)) >> 32;
    return LANES_(u32_collect_)(parts);
}

LANES_INLINE LANES_U64 LANES_(u64_mul_high)(LANES_U64 a, LANES_U64 b) {
#if !LANES_VECTOR_BYTES && defined(__SIZEOF_INT128__)
    return (uint64_t)((__uint128_t)a * b >> 64);
#else
    LANES_U64 low = LANES_(u64_mul_32)(a >> 32, b) + (LANES_(u64_mul_32)(a, b) >> 32);
    LANES_U64 middle = LANES_(u64_mul_32)(a, b >> 32) + (low & UINT32_MAX);
    return LANES_(u64_mul_32)(a >> 32, b >> 32) + (low >> 32) + (middle >> 32);
#endif
}

/* NEON on AArch64. */
#define LANES_NEON_(op) LANES_PICK_(op##_f64, op##_f32)

#include "vector.h"

LANES_INLINE uint32_t LANES_(mask_bits)(LANES_M m) {
#if LANES_BITS == 64
    const uint64x2_t weights = {1, 2};
    return (uint32_t)vaddvq_u64((uint64x2_t)m.bits_ & weights);
#else
    const uint32x4_t weights = {1, 2, 4, 8};
    return vaddvq_u32((uint32x4_t)m.bits_ & weights);
#endif
}

LANES_INLINE LANES_V LANES_(sqrt)(LANES_V x) {
    return LANES_NEON_(vsqrtq)(x);
}

LANES_INLINE LANES_V LANES_(floor)(LANES_V x) {
    return LANES_NEON_(vrndmq)(x);
}

LANES_INLINE LANES_V LANES_(min)(LANES_V a, LANES_V b) {
    return LANES_NEON_(vminnmq)(a, b);
}

LANES_INLINE LANES_V LANES_(max)(LANES_V a, LANES_V b) {
    return LANES_NEON_(vmaxnmq)(a, b);
}

LANES_INLINE LANES_V LANES_(fma)(LANES_V a, LANES_V b, LANES_V c) {
    return LANES_NEON_(vfmaq)(c, a, b);
}

LANES_INLINE LANES_V LANES_(mul_add)(LANES_V a, LANES_V b, LANES_V c) {
    return LANES_(fma)(a, b, c);
}

LANES_INLINE LANES_V LANES_(zip_low_)(LANES_V a, LANES_V b) {
    return LANES_NEON_(vzip1q)(a, b);
}

LANES_INLINE LANES_V LANES_(zip_high_)(LANES_V a, LANES_V b) {
    return LANES_NEON_(vzip2q)(a, b);
}

LANES_INLINE LANES_V LANES_(join_)(const LANES_(block_) blocks[1]) {
    return blocks[0];
}

LANES_INLINE void LANES_(split_)(LANES_V x, LANES_(block_) blocks[1]) {
    blocks[0] = x;
}

LANES_INLINE void LANES_(store_streaming)(LANES_S *p, LANES_V x) {
    LANES_(store)(p, x);
}

#if LANES_BITS == 64
LANES_INLINE LANES_U64 LANES_(u64_mul_32)(LANES_U64 a, LANES_U64 b) {
    return (LANES_U64)vmull_u32(vmovn_u64((uint64x2_t)a), vmovn_u64((uint64x2_t)b));
}

LANES_INLINE lanes_f64_bits_ LANES_(sign_extend_)(LANES_I x) {
    return (lanes_f64_bits_)vmovl_s32((int32x2_t)x);
}

LANES_INLINE LANES_U64 LANES_(u32_spread_)(LANES_U32 x, int part) {
    (void)part;
    return (LANES_U64)vmovl_u32((uint32x2_t)x);
}

LANES_INLINE LANES_U32 LANES_(u32_collect_)(const LANES_U64 parts[1]) {
    return (LANES_U32)vmovn_u64((uint64x2_t)parts[0]);
}
#endif

#undef LANES_NEON_

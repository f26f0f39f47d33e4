/* SSE2: what every x86-64 has. It can neither fuse nor round to an integer. */
#define LANES_X86_(op) LANES_PICK_(_mm_##op##_pd, _mm_##op##_ps)

#include "vector.h"
#include "x86.h"

LANES_INLINE uint32_t LANES_(mask_bits)(LANES_M m) {
    return (uint32_t)LANES_X86_(movemask)((LANES_V)m.bits_);
}

LANES_INLINE LANES_V LANES_(mul_add)(LANES_V a, LANES_V b, LANES_V c) {
    return a * b + c;
}

LANES_INLINE LANES_V LANES_(fma)(LANES_V a, LANES_V b, LANES_V c) {
    for (unsigned i = 0; i < LANES_(width)(); i++)
        c[i] = LANES_LIBM_(fma)(a[i], b[i], c[i]);
    return c;
}

/* From 1 / epsilon up every number is an integer, so adding that rounds a smaller one. */
LANES_INLINE LANES_V LANES_(floor)(LANES_V x) {
    const LANES_V integral = LANES_(broadcast)(1 / LANES_PICK_(DBL_EPSILON, FLT_EPSILON));
    LANES_V nearest = LANES_(copysign)(LANES_(abs)(x) + integral - integral, x);
    LANES_V excess = LANES_(select)(LANES_(gt)(nearest, x), LANES_(broadcast)(1), LANES_(zero)());
    return LANES_(select)(LANES_(lt)(LANES_(abs)(x), integral), nearest - excess, x);
}

LANES_INLINE LANES_V LANES_(join_)(const LANES_(block_) blocks[1]) {
    return blocks[0];
}

LANES_INLINE void LANES_(split_)(LANES_V x, LANES_(block_) blocks[1]) {
    blocks[0] = x;
}

#if LANES_BITS == 64
LANES_INLINE LANES_U64 LANES_(u64_mul_32)(LANES_U64 a, LANES_U64 b) {
    return (LANES_U64)_mm_mul_epu32((__m128i)a, (__m128i)b);
}

LANES_INLINE lanes_f64_bits_ LANES_(sign_extend_)(LANES_I x) {
    return __builtin_convertvector(x, lanes_f64_bits_);
}

LANES_INLINE LANES_U64 LANES_(u32_spread_)(LANES_U32 x, int part) {
    (void)part;
    return __builtin_convertvector(x, LANES_U64);
}

LANES_INLINE LANES_U32 LANES_(u32_collect_)(const LANES_U64 parts[1]) {
    return __builtin_convertvector(parts[0], LANES_U32);
}
#endif

#undef LANES_X86_

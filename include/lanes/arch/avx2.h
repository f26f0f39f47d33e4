/* AVX2 with FMA. */
#define LANES_X86_(op) LANES_PICK_(_mm256_##op##_pd, _mm256_##op##_ps)
#define LANES_NATIVE_GATHER_

#include "vector.h"
#include "x86.h"

LANES_INLINE uint32_t LANES_(mask_bits)(LANES_M m) {
    return (uint32_t)LANES_X86_(movemask)((LANES_V)m.bits_);
}

#if LANES_BITS == 64
LANES_INLINE LANES_V LANES_(gather_if)(LANES_M m, const LANES_S *p, LANES_I index) {
    return _mm256_mask_i32gather_pd(LANES_(zero)(), p, (__m128i)index, (LANES_V)m.bits_, 8);
}

LANES_INLINE LANES_I LANES_(gather_words_)(LANES_M m, const int32_t *p, LANES_I index) {
    __m128i narrow = (__m128i)LANES_(int_from_mask_)(m);
    return (LANES_I)_mm_mask_i32gather_epi32(_mm_setzero_si128(), p, (__m128i)index, narrow, 4);
}

LANES_INLINE LANES_V LANES_(join_)(const LANES_(block_) blocks[2]) {
    return _mm256_insertf128_pd(_mm256_castpd128_pd256(blocks[0]), blocks[1], 1);
}
#else
LANES_INLINE LANES_V LANES_(gather_if)(LANES_M m, const LANES_S *p, LANES_I index) {
    return _mm256_mask_i32gather_ps(LANES_(zero)(), p, (__m256i)index, (LANES_V)m.bits_, 4);
}

LANES_INLINE LANES_I LANES_(gather_words_)(LANES_M m, const int32_t *p, LANES_I index) {
    __m256i zero = _mm256_setzero_si256();
    return (LANES_I)_mm256_mask_i32gather_epi32(zero, p, (__m256i)index, (__m256i)m.bits_, 4);
}

LANES_INLINE LANES_V LANES_(join_)(const LANES_(block_) blocks[2]) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(blocks[0]), blocks[1], 1);
}
#endif

LANES_INLINE void LANES_(split_)(LANES_V x, LANES_(block_) blocks[2]) {
    blocks[0] = LANES_X86_(extractf128)(x, 0);
    blocks[1] = LANES_X86_(extractf128)(x, 1);
}

#if LANES_BITS == 64
LANES_INLINE LANES_U64 LANES_(u64_mul_32)(LANES_U64 a, LANES_U64 b) {
    return (LANES_U64)_mm256_mul_epu32((__m256i)a, (__m256i)b);
}

LANES_INLINE lanes_f64_bits_ LANES_(sign_extend_)(LANES_I x) {
    return (lanes_f64_bits_)_mm256_cvtepi32_epi64((__m128i)x);
}

LANES_INLINE LANES_U64 LANES_(u32_spread_)(LANES_U32 x, int part) {
    (void)part;
    return (LANES_U64)_mm256_cvtepu32_epi64((__m128i)x);
}

LANES_INLINE LANES_U32 LANES_(u32_collect_)(const LANES_U64 parts[1]) {
    __m128 low = _mm256_castps256_ps128((__m256)parts[0]);
    return (LANES_U32)_mm_shuffle_ps(low, _mm256_extractf128_ps((__m256)parts[0], 1), 0x88);
}
#endif

#undef LANES_X86_

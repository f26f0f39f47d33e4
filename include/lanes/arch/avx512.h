/* AVX-512 F, DQ, BW and VL. */
#define LANES_X86_(op) LANES_PICK_(_mm512_##op##_pd, _mm512_##op##_ps)
#define LANES_NATIVE_GATHER_
#define LANES_NATIVE_COMPRESS_

#include "vector.h"
#include "x86.h"

#define LANES_K LANES_PICK_(__mmask8, __mmask16)
#define LANES_INTS LANES_PICK_(__m256i, __m512i)
#define LANES_EPI32_(op) LANES_PICK_(_mm256_##op##_epi32, _mm512_##op##_epi32)

LANES_INLINE uint32_t LANES_(mask_bits)(LANES_M m) {
    return LANES_PICK_(_mm512_movepi64_mask, _mm512_movepi32_mask)((__m512i)m.bits_);
}

LANES_INLINE LANES_V LANES_(gather_if)(LANES_M m, const LANES_S *p, LANES_I index) {
    LANES_K k = (LANES_K)LANES_(mask_bits)(m);
    return LANES_X86_(mask_i32gather)(LANES_(zero)(), k, (LANES_INTS)index, p, sizeof *p);
}

LANES_INLINE LANES_I LANES_(gather_words_)(LANES_M m, const int32_t *p, LANES_I index) {
    LANES_K k = (LANES_K)LANES_(mask_bits)(m);
    LANES_INTS zero = {0};
    return (LANES_I)LANES_PICK_(_mm256_mmask_i32gather_epi32,
                                _mm512_mask_i32gather_epi32)(zero, k, (LANES_INTS)index, p, 4);
}

/* Compressing in a register and storing with a mask: the form that compresses to memory is
 * microcoded on Zen 4. */
LANES_INLINE unsigned LANES_(compress)(LANES_M m, LANES_S *p, LANES_V x) {
    unsigned count = LANES_(count_true)(m);
    LANES_V packed = LANES_X86_(maskz_compress)((LANES_K)LANES_(mask_bits)(m), x);
    LANES_X86_(mask_storeu)(p, (LANES_K)((1u << count) - 1), packed);
    return count;
}

LANES_INLINE unsigned LANES_(compress_words_)(LANES_M m, int32_t *p, LANES_I x) {
    unsigned count = LANES_(count_true)(m);
    LANES_INTS packed = LANES_EPI32_(maskz_compress)((LANES_K)LANES_(mask_bits)(m), (LANES_INTS)x);
    LANES_EPI32_(mask_storeu)(p, (LANES_K)((1u << count) - 1), packed);
    return count;
}

LANES_INLINE LANES_V LANES_(join_)(const LANES_(block_) blocks[4]) {
    __m512 x = _mm512_castps128_ps512((__m128)blocks[0]);
    x = _mm512_insertf32x4(x, (__m128)blocks[1], 1);
    x = _mm512_insertf32x4(x, (__m128)blocks[2], 2);
    return (LANES_V)_mm512_insertf32x4(x, (__m128)blocks[3], 3);
}

LANES_INLINE void LANES_(split_)(LANES_V x, LANES_(block_) blocks[4]) {
    blocks[0] = (LANES_(block_))_mm512_castps512_ps128((__m512)x);
    blocks[1] = (LANES_(block_))_mm512_extractf32x4_ps((__m512)x, 1);
    blocks[2] = (LANES_(block_))_mm512_extractf32x4_ps((__m512)x, 2);
    blocks[3] = (LANES_(block_))_mm512_extractf32x4_ps((__m512)x, 3);
}

#if LANES_BITS == 64
LANES_INLINE LANES_U64 LANES_(u64_mul_32)(LANES_U64 a, LANES_U64 b) {
    return (LANES_U64)_mm512_mul_epu32((__m512i)a, (__m512i)b);
}

LANES_INLINE lanes_f64_bits_ LANES_(sign_extend_)(LANES_I x) {
    return (lanes_f64_bits_)_mm512_cvtepi32_epi64((__m256i)x);
}

LANES_INLINE LANES_U64 LANES_(u32_spread_)(LANES_U32 x, int part) {
    (void)part;
    return (LANES_U64)_mm512_cvtepu32_epi64((__m256i)x);
}

LANES_INLINE LANES_U32 LANES_(u32_collect_)(const LANES_U64 parts[1]) {
    return (LANES_U32)_mm512_cvtepi64_epi32((__m512i)parts[0]);
}
#endif

#undef LANES_X86_
#undef LANES_K
#undef LANES_INTS
#undef LANES_EPI32_

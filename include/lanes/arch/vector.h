/* What all vector targets share, written with the vector extensions of gcc and clang. A target
 * defines LANES_NATIVE_* for the operations that it does better itself. */

#define LANES_W (LANES_VECTOR_BYTES * 8 / LANES_BITS)
#define LANES_B LANES_JOIN_(LANES_V, _bits_) /* a real's bits, or a mask's */

LANES_INLINE unsigned LANES_(width)(void) {
    return LANES_W;
}

LANES_INLINE LANES_M LANES_(to_mask_)(LANES_B bits) {
    LANES_M m = {bits};
    return m;
}

LANES_INLINE LANES_M LANES_(mask_and)(LANES_M a, LANES_M b) {
    return LANES_(to_mask_)(a.bits_ & b.bits_);
}

LANES_INLINE LANES_M LANES_(mask_or)(LANES_M a, LANES_M b) {
    return LANES_(to_mask_)(a.bits_ | b.bits_);
}

LANES_INLINE LANES_M LANES_(mask_xor)(LANES_M a, LANES_M b) {
    return LANES_(to_mask_)(a.bits_ ^ b.bits_);
}

LANES_INLINE LANES_M LANES_(mask_not)(LANES_M a) {
    return LANES_(to_mask_)(~a.bits_);
}

LANES_INLINE LANES_M LANES_(first_n)(size_t count) {
    int32_t end = count < LANES_W ? (int32_t)count : LANES_W;
    return LANES_(int_lt)(LANES_(index)(), LANES_(int_broadcast)(end));
}

LANES_INLINE LANES_I LANES_(index)(void) {
    static const int32_t ramp[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    LANES_I index;
    memcpy(&index, ramp, sizeof index);
    return index;
}

/* Subtracting zero folds away; adding it could not, as it would turn -0 into +0. */
LANES_INLINE LANES_V LANES_(broadcast)(LANES_S x) {
    const LANES_V zero = {0};
    return x - zero;
}

LANES_INLINE LANES_M LANES_(eq)(LANES_V a, LANES_V b) {
    return LANES_(to_mask_)((LANES_B)(a == b));
}

LANES_INLINE LANES_M LANES_(lt)(LANES_V a, LANES_V b) {
    return LANES_(to_mask_)((LANES_B)(a < b));
}

LANES_INLINE LANES_M LANES_(le)(LANES_V a, LANES_V b) {
    return LANES_(to_mask_)((LANES_B)(a <= b));
}

LANES_INLINE LANES_V LANES_(select)(LANES_M m, LANES_V a, LANES_V b) {
    return (LANES_V)(((LANES_B)a & m.bits_) | ((LANES_B)b & ~m.bits_));
}

LANES_INLINE LANES_V LANES_(abs)(LANES_V x) {
    return (LANES_V)((LANES_B)x & LANES_PICK_(INT64_MAX, INT32_MAX));
}

LANES_INLINE LANES_V LANES_(copysign)(LANES_V magnitude, LANES_V sign) {
    LANES_B sign_bit = (LANES_B)sign & LANES_PICK_(INT64_MIN, INT32_MIN);
    return (LANES_V)((LANES_B)LANES_(abs)(magnitude) | sign_bit);
}

LANES_INLINE LANES_V LANES_(floor_pow2)(LANES_V x) {
    return (LANES_V)((LANES_B)x & (LANES_B)LANES_(broadcast)((LANES_S)INFINITY));
}

LANES_INLINE LANES_M LANES_(is_finite)(LANES_V x) {
    return LANES_(ne)(LANES_(floor_pow2)(x), LANES_(broadcast)((LANES_S)INFINITY));
}

typedef LANES_S LANES_(part_) __attribute__((vector_size(sizeof(lanes_f64) * LANES_BITS / 64)));

LANES_INLINE lanes_f64 LANES_(get_part)(const LANES_V *x, unsigned k) {
    LANES_(part_) part;
    memcpy(&part, (const char *)x + k * sizeof part, sizeof part);
    return __builtin_convertvector(part, lanes_f64);
}

LANES_INLINE void LANES_(set_part)(LANES_V *x, unsigned k, lanes_f64 part) {
    LANES_(part_) converted = __builtin_convertvector(part, LANES_(part_));
    memcpy((char *)x + k * sizeof converted, &converted, sizeof converted);
}

LANES_INLINE LANES_S LANES_(get)(LANES_V x, unsigned i) {
    return x[i];
}

/* clang has no __builtin_shuffle, but turns this loop into the same instructions. */
LANES_INLINE LANES_V LANES_(shuffle)(LANES_V x, LANES_I from) {
#ifdef __clang__
    LANES_V shuffled = x;
    LANES_UNROLL
    for (int i = 0; i < LANES_W; i++)
        shuffled[i] = x[from[i] & (LANES_W - 1)];
    return shuffled;
#else
    return __builtin_shuffle(x, __builtin_convertvector(from, LANES_B));
#endif
}

#include "cpu.h"
#include "vector_memory.h"
#include "vector_multiply.h"
#include "vector_records.h"

/* From the target, since gcc 12 widens a vector half by half. */
#if LANES_BITS == 64
LANES_INLINE LANES_B LANES_(sign_extend_)(LANES_I x);
#endif

/* From a target that has them natively: int_gather_if and int_compress. */
#ifdef LANES_NATIVE_GATHER_
LANES_INLINE LANES_I LANES_(gather_words_)(LANES_M m, const int32_t *p, LANES_I index);
#endif
#ifdef LANES_NATIVE_COMPRESS_
LANES_INLINE unsigned LANES_(compress_words_)(LANES_M m, int32_t *p, LANES_I x);
#endif

#define LANES_INTEGER_TEMPLATE_ "../arch/vector_integer.h"
#include "../ops/each_integer.h"

#undef LANES_W
#undef LANES_B

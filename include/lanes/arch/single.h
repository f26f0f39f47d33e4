/* What the scalar target and CUDA share: a thread holds one lane, and lane_() says which. */

LANES_INLINE unsigned LANES_(lane_)(void);

LANES_INLINE LANES_M LANES_(to_mask_)(bool truth) {
    LANES_M m = {truth};
    return m;
}

LANES_INLINE LANES_M LANES_(mask_and)(LANES_M a, LANES_M b) {
    return LANES_(to_mask_)(a.bits_ && b.bits_);
}

LANES_INLINE LANES_M LANES_(mask_or)(LANES_M a, LANES_M b) {
    return LANES_(to_mask_)(a.bits_ || b.bits_);
}

LANES_INLINE LANES_M LANES_(mask_xor)(LANES_M a, LANES_M b) {
    return LANES_(to_mask_)(a.bits_ != b.bits_);
}

LANES_INLINE LANES_M LANES_(mask_not)(LANES_M a) {
    return LANES_(to_mask_)(!a.bits_);
}

LANES_INLINE LANES_M LANES_(first_n)(size_t count) {
    return LANES_(to_mask_)(LANES_(lane_)() < count);
}

LANES_INLINE LANES_I LANES_(index)(void) {
    return (int32_t)LANES_(lane_)();
}

LANES_INLINE LANES_V LANES_(broadcast)(LANES_S x) {
    return x;
}

LANES_INLINE LANES_M LANES_(eq)(LANES_V a, LANES_V b) {
    return LANES_(to_mask_)(a == b);
}

LANES_INLINE LANES_M LANES_(lt)(LANES_V a, LANES_V b) {
    return LANES_(to_mask_)(a < b);
}

LANES_INLINE LANES_M LANES_(le)(LANES_V a, LANES_V b) {
    return LANES_(to_mask_)(a <= b);
}

LANES_INLINE LANES_V LANES_(select)(LANES_M m, LANES_V a, LANES_V b) {
    return m.bits_ ? a : b;
}

LANES_INLINE LANES_V LANES_(abs)(LANES_V x) {
    return LANES_LIBM_(fabs)(x);
}

LANES_INLINE LANES_V LANES_(copysign)(LANES_V magnitude, LANES_V sign) {
    return LANES_LIBM_(copysign)(magnitude, sign);
}

LANES_INLINE LANES_V LANES_(floor)(LANES_V x) {
    return LANES_LIBM_(floor)(x);
}

LANES_INLINE LANES_V LANES_(sqrt)(LANES_V x) {
    return LANES_LIBM_(sqrt)(x);
}

LANES_INLINE LANES_V LANES_(fma)(LANES_V a, LANES_V b, LANES_V c) {
    return LANES_LIBM_(fma)(a, b, c);
}

LANES_INLINE LANES_V LANES_(floor_pow2)(LANES_V x) {
    LANES_PICK_(uint64_t, uint32_t) bits;
    memcpy(&bits, &x, sizeof x);
    bits &= LANES_PICK_(0x7ff0000000000000, 0x7f800000);
    memcpy(&x, &bits, sizeof x);
    return x;
}

LANES_INLINE LANES_M LANES_(is_finite)(LANES_V x) {
    return LANES_(ne)(LANES_(floor_pow2)(x), (LANES_S)INFINITY);
}

LANES_INLINE lanes_f64 LANES_(get_part)(const LANES_V *x, unsigned k) {
    return (lanes_f64)x[k];
}

LANES_INLINE void LANES_(set_part)(LANES_V *x, unsigned k, lanes_f64 part) {
    x[k] = (LANES_V)part;
}

/* The element that this lane loads, of `count` > 0. */
LANES_INLINE ptrdiff_t LANES_(source_)(size_t count) {
    unsigned last = count < LANES_MAX_WIDTH ? (unsigned)count - 1 : LANES_MAX_WIDTH - 1;
    return LANES_(lane_)() < last ? LANES_(lane_)() : last;
}

LANES_INLINE LANES_V LANES_(load)(const LANES_S *p) {
    return p[LANES_(lane_)()];
}

LANES_INLINE LANES_V LANES_(load_n)(const LANES_S *p, size_t count) {
    return count ? p[LANES_(source_)(count)] : 0;
}

LANES_INLINE void LANES_(store)(LANES_S *p, LANES_V x) {
    p[LANES_(lane_)()] = x;
}

LANES_INLINE void LANES_(store_n)(LANES_S *p, size_t count, LANES_V x) {
    if (LANES_(lane_)() < count)
        p[LANES_(lane_)()] = x;
}

#define LANES_STRIDED_ "../arch/single_strided.h"
#include "../ops/each_element.h"

LANES_INLINE void LANES_(load4_doubles)(const double *p, ptrdiff_t stride, size_t count,
                                        LANES_V x[4]) {
    LANES_UNROLL
    for (int k = 0; k < 4; k++)
        x[k] = count ? LANES_(load_doubles)(p + k, stride, count) : 0;
}

LANES_INLINE void LANES_(load4_floats)(const float *p, ptrdiff_t stride, size_t count,
                                       LANES_V x[4]) {
    LANES_UNROLL
    for (int k = 0; k < 4; k++)
        x[k] = count ? LANES_(load_floats)(p + k, stride, count) : 0;
}

LANES_INLINE void LANES_(store4_doubles)(double *p, ptrdiff_t stride, size_t count,
                                         const LANES_V x[4]) {
    if (!count)
        return;
    LANES_UNROLL
    for (int k = 0; k < 4; k++)
        LANES_(store_doubles)(p + k, stride, count, x[k]);
}

LANES_INLINE void LANES_(store4_floats)(float *p, ptrdiff_t stride, size_t count,
                                        const LANES_V x[4]) {
    if (!count)
        return;
    LANES_UNROLL
    for (int k = 0; k < 4; k++)
        LANES_(store_floats)(p + k, stride, count, x[k]);
}

LANES_INLINE LANES_C LANES_(cload_n)(const LANES_Z *p, size_t count) {
    if (!count)
        return LANES_(czero)();
    LANES_Z z = p[LANES_(source_)(count)];
    return LANES_(cmake)(z.re, z.im);
}

LANES_INLINE void LANES_(cstore_n)(LANES_Z *p, size_t count, LANES_C z) {
    LANES_Z element = {z.re, z.im};
    if (LANES_(lane_)() < count)
        p[LANES_(lane_)()] = element;
}

LANES_INLINE LANES_V LANES_(gather_if)(LANES_M m, const LANES_S *p, LANES_I index) {
    return m.bits_ ? p[index] : 0;
}

LANES_INLINE void LANES_(gather4)(const LANES_S *p, LANES_I index, LANES_V x[4]) {
    LANES_UNROLL
    for (int k = 0; k < 4; k++)
        x[k] = (p + index)[k];
}

LANES_INLINE void LANES_(scatter_if)(LANES_M m, LANES_S *p, LANES_I index, LANES_V x) {
    if (m.bits_)
        p[index] = x;
}

LANES_INLINE LANES_U64 LANES_(u64_mul_32)(LANES_U64 a, LANES_U64 b) {
#ifdef LANES_ARCH_CUDA
    /* After a 64-bit product with a constant, ptxas 13.0 spends an instruction on adding zero. */
    asm("mul.wide.u32 %0, %1, %2;" : "=l"(a) : "r"((uint32_t)a), "r"((uint32_t)b));
    return a;
#else
    return (a & UINT32_MAX) * (b & UINT32_MAX);
#endif
}

LANES_INLINE lanes_f64_u64 LANES_(u32_spread_)(LANES_U32 x, int part) {
    (void)part;
    return x;
}

LANES_INLINE LANES_U32 LANES_(u32_collect_)(const lanes_f64_u64 parts[1]) {
    return (uint32_t)parts[0];
}

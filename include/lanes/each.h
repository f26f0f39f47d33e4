/* Scalar code for each lane, for the rare and irregular parts of a kernel.
 *
 *     LANES_FOR_LANES (lane, rows.count)
 *         if (LANES_LANE(double, &x, lane) < 0)
 *             failed[rows.first + lane] = true;
 *
 * A CPU runs the statement once for each of the first `count` lanes, and on CUDA each of those
 * lanes runs it for itself. So it may branch as it likes, but must use no operation on lanes. */
#ifndef LANES_EACH_H
#define LANES_EACH_H

#include "simd.h"

/* LANES_LANE(T, pointer, lane) is that lane of the lane value at `pointer`, as an lvalue of its
 * element type T. With T = double, LANES_PARTS consecutive lanes_f64 count as one value. */
#ifdef LANES_ARCH_CUDA
#define LANES_FOR_LANES(lane, count)                                                               \
    for (unsigned lane = lanes_cuda_lane_(); lane < (count); lane = ~0u)
#define LANES_LANE(T, pointer, lane) (*((void)(lane), (T *)(pointer)))
#else
#define LANES_FOR_LANES(lane, count) for (unsigned lane = 0; lane < (count); lane++)
#define LANES_LANE(T, pointer, lane) (((T *)(pointer))[lane])
#endif

/* lanes_int_atomic_add for one lane, inside LANES_FOR_LANES. */
LANES_INLINE int32_t lanes_own_atomic_add(int32_t *p, int32_t x) {
#ifdef LANES_ARCH_CUDA
    return atomicAdd(p, x);
#else
    return __atomic_fetch_add(p, x, __ATOMIC_RELAXED);
#endif
}

/* *p and *p = z, and a copy of 16 bytes that are aligned to 16. On CUDA each is sure to be one
 * instruction, where the compiler might have moved the members one by one. */
LANES_INLINE lanes_complex lanes_cread(const lanes_complex *p) {
#if defined(LANES_ARCH_CUDA) && LANES_PRECISION == 64
    double2 z = *(const double2 *)p;
    __asm__("" : "+d"(z.x), "+d"(z.y)); /* or a half that is used alone is loaded alone */
    return lanes_cmake(z.x, z.y);
#elif defined(LANES_ARCH_CUDA)
    float2 z = *(const float2 *)p;
    __asm__("" : "+f"(z.x), "+f"(z.y));
    return lanes_cmake(z.x, z.y);
#else
    return lanes_cmake(p->re, p->im);
#endif
}

LANES_INLINE void lanes_cwrite(lanes_complex *p, lanes_complex z) {
#if defined(LANES_ARCH_CUDA) && LANES_PRECISION == 64
    *(double2 *)p = make_double2(z.re, z.im);
#elif defined(LANES_ARCH_CUDA)
    *(float2 *)p = make_float2(z.re, z.im);
#else
    p->re = z.re;
    p->im = z.im;
#endif
}

LANES_INLINE void lanes_read_16(void *to, const void *from) {
#ifdef LANES_ARCH_CUDA
    uint4 bytes = *(const uint4 *)from;
    from = &bytes;
#endif
    memcpy(to, from, 16);
}

/* Starts to bring global memory into the cache. The address need not be valid. */
LANES_INLINE void lanes_prefetch(const void *address) {
#ifdef LANES_ARCH_CUDA
    asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#else
    __builtin_prefetch(address);
#endif
}

/* Whether a team can have more than one group on this target. */
#ifdef LANES_ARCH_CUDA
#define LANES_HAS_GROUPS 1
#else
#define LANES_HAS_GROUPS 0
#endif

/* The position of the lowest set bit, as of lanes_mask_bits(). There must be one. */
LANES_INLINE unsigned lanes_lowest_bit(uint32_t bits) {
#ifdef LANES_ARCH_CUDA
    return (unsigned)__ffs((int)bits) - 1;
#else
    return (unsigned)__builtin_ctz(bits);
#endif
}

#endif

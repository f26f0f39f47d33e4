/* Accesses whose instructions matter on CUDA. <lanes/each.h> includes this. */
#ifndef LANES_ARCH_ACCESS_H
#define LANES_ARCH_ACCESS_H

#include "../simd.h"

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

#endif

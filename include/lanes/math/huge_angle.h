/* The remainder of a huge angle by pi/2, for one lane (Payne and Hanek). */
#ifndef LANES_MATH_HUGE_ANGLE_H
#define LANES_MATH_HUGE_ANGLE_H

#include "../base.h"

#include <math.h>
#include <string.h>

/* x = quadrant * pi/2 + hi + lo, modulo 2 pi. */
typedef struct {
    double hi, lo;
    int quadrant;
} lanes_huge_angle_;

/* For a finite x of 2^14 or more. It is an integer m times a power of two, so the leading bits of
 * 2/pi add only whole turns. The next 192 are enough, although the remainder of a double can be as
 * small as 2^-61. */
LANES_INLINE lanes_huge_angle_ lanes_reduce_huge_angle_(double x) {
    static const uint32_t two_over_pi[] = {
        /* from 64 bits before the point */
        0,          0,          0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599,
        0x3c439041, 0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c,
        0xfe1deb1c, 0xb129a73e, 0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639,
        0x835339f4, 0x9c845f8b, 0xbdf9283b, 0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f,
        0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d, 0x7527bac7, 0xebe5f17b, 0x3d0739f7,
        0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046};
    const double half_pi = 1.5707963267948966, half_pi_lo = 6.123233995736766e-17;
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    const uint64_t m_low = bits & UINT32_MAX, m_high = (bits >> 32 & 0xfffff) | 0x100000;
    const unsigned skipped = (unsigned)(bits >> 52) - 1075 - 2 + 64;

    /* x * 2/pi modulo 4, with two bits before the point, from the last word to the first. */
    uint32_t words[6];
    uint64_t carry = 0;
    LANES_UNROLL
    for (int i = 5; i >= 0; i--) {
        const uint32_t *from = two_over_pi + skipped / 32 + i;
        uint64_t factor = ((uint64_t)from[0] << 32 | from[1]) << skipped % 32 >> 32;
        uint64_t low = factor * m_low + (carry & UINT32_MAX);
        words[i] = (uint32_t)low;
        carry = factor * m_high + (carry >> 32) + (low >> 32);
    }

    const uint32_t quarter = 1u << 30, first = words[0] + quarter / 2;
    double unit = 1.0 / quarter, hi = (first % quarter) * unit - 0.5, lo = 0;
    LANES_UNROLL
    for (int i = 1; i < 6; i++) {
        unit /= 4294967296.0;
        double term = words[i] * unit, sum = hi + term;
        lo += (hi - sum) + term;
        hi = sum;
    }
    double r = fma(hi, half_pi, lo * half_pi);
    lanes_huge_angle_ angle = {r, fma(lo, half_pi, fma(hi, half_pi_lo, fma(hi, half_pi, -r))),
                               (int)(first / quarter)};
    return angle;
}

#endif

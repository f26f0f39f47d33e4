/* Exact sums of doubles, on the host and on a device.
 *
 * A lanes_sum is a fixed-point number wide enough for any 2^64 doubles, and is added to by integer
 * atomics. Nothing is rounded until it is read, so the result does not depend on the order of the
 * terms, nor on the threads, the target or the launch. All bytes zero is a sum of nothing. */
#ifndef LANES_SUM_H
#define LANES_SUM_H

#include "base.h"

#include <math.h>
#include <string.h>

#define LANES_SUM_WORDS_ 34

/* Positive and negative terms are kept apart, or a sum near zero would carry through every word.
 * The unit is 2^-1074, the least double. */
typedef struct {
    uint64_t magnitude_[2][LANES_SUM_WORDS_];
    uint64_t infinite_[2]; /* NaN counts as both */
} lanes_sum;

LANES_HOST_DEVICE uint64_t lanes_sum_fetch_add_(uint64_t *word, uint64_t x) {
#ifdef __CUDA_ARCH__
    return atomicAdd((unsigned long long *)word, x);
#else
    return __atomic_fetch_add(word, x, __ATOMIC_RELAXED);
#endif
}

/* Adds low + 2^64 high at word k, for high < 2^64 - 1. Whoever makes a word wrap takes the carry.
 */
LANES_HOST_DEVICE void lanes_sum_add_words_(uint64_t *words, unsigned k, uint64_t low,
                                            uint64_t high) {
    for (; (low | high) && k < LANES_SUM_WORDS_; k++) {
        low = high + (low && lanes_sum_fetch_add_(words + k, low) > ~low);
        high = 0;
    }
}

/* Adds x, atomically. In a kernel this is scalar code: see <lanes/histogram.h> for lanes. */
LANES_HOST_DEVICE void lanes_sum_add(lanes_sum *sum, double x) {
    const uint64_t implicit = (uint64_t)1 << 52;
    uint64_t bits;
    memcpy(&bits, &x, sizeof x);
    unsigned sign = (unsigned)(bits >> 63), exponent = (unsigned)(bits >> 52) & 0x7ff;
    uint64_t digits = bits & (implicit - 1);
    if (exponent == 0x7ff) {
        lanes_sum_fetch_add_(&sum->infinite_[sign], 1);
        lanes_sum_fetch_add_(&sum->infinite_[!sign], digits != 0);
        return;
    }
    if (exponent > 0)
        digits += implicit, exponent--;
    unsigned shift = exponent % 64;
    lanes_sum_add_words_(sum->magnitude_[sign], exponent / 64, digits << shift,
                         digits >> 1 >> (63 - shift));
}

/* Adds another sum, exactly. Nothing may be adding to that one. */
LANES_HOST_DEVICE void lanes_sum_merge(lanes_sum *sum, const lanes_sum *other) {
    for (int sign = 0; sign < 2; sign++) {
        for (unsigned k = LANES_SUM_WORDS_; k-- > 0;)
            lanes_sum_add_words_(sum->magnitude_[sign], k, other->magnitude_[sign][k], 0);
        lanes_sum_fetch_add_(&sum->infinite_[sign], other->infinite_[sign]);
    }
}

/* a - b, rounded to the nearest double, for a >= b. */
LANES_HOST_DEVICE double lanes_sum_difference_(const uint64_t *a, const uint64_t *b) {
    uint64_t high = 0, low = 0, below = 0, previous = 0, earlier = 0, borrow = 0;
    int exponent = 0;
    for (int k = 0; k < LANES_SUM_WORDS_; k++) {
        uint64_t word = a[k] - b[k] - borrow;
        borrow = a[k] < b[k] || (a[k] == b[k] && borrow);
        if (word) /* the highest so far */
            high = word, low = previous, below = earlier, exponent = 64 * k - 1074;
        earlier |= previous;
        previous = word;
    }
    for (; high && !(high >> 63); exponent--)
        high = high << 1 | low >> 63, low <<= 1;
    /* The last bit stands for all that follow it. A subnormal result has too few bits to round. */
    return ldexp((double)(high | (low || below)), exponent);
}

/* The sum, correctly rounded, once nothing is adding to it. It is infinite if it is out of range or
 * a term was, and NaN if a term was NaN or both infinities were added. */
LANES_HOST_DEVICE double lanes_sum_value(const lanes_sum *sum) {
    if (sum->infinite_[0] || sum->infinite_[1])
        return !sum->infinite_[1] ? INFINITY : !sum->infinite_[0] ? -INFINITY : NAN;
    const uint64_t *plus = sum->magnitude_[0], *minus = sum->magnitude_[1];
    int k = LANES_SUM_WORDS_ - 1;
    while (k > 0 && plus[k] == minus[k])
        k--;
    return plus[k] >= minus[k] ? lanes_sum_difference_(plus, minus)
                               : -lanes_sum_difference_(minus, plus);
}

#endif

/* Sums whose order does not matter: integers modulo 2^64, in steps of 2^-24. A term is cut at 10^8,
 * and a sum may reach 5 10^11. */
#ifndef AMPLANE_GENERATOR_WEIGHTS_FIXED_POINT_H
#define AMPLANE_GENERATOR_WEIGHTS_FIXED_POINT_H

#include <stdint.h>
#include <string.h>

/* Adding 1.5 2^28 rounds to a step, and leaves the number of steps in the last bits. */
static inline uint64_t to_fixed_point(double value) {
    value = value < 1e8 ? value : 1e8;
    value = (value > -1e8 ? value : -1e8) + 0x1.8p28;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits - 0x41B8000000000000;
}

static inline double from_fixed_point(uint64_t sum) {
    return (double)(int64_t)sum * 0x1p-24;
}

#endif

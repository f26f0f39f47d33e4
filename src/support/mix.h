/* Random bits for a few choices on the host. Kernels take theirs from Philox. */
#ifndef AMPLANE_SUPPORT_MIX_H
#define AMPLANE_SUPPORT_MIX_H

#include <stdint.h>

/* SplitMix64's finaliser (Steele, Lea and Flood, OOPSLA 2014). */
static inline uint64_t scramble(uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9u;
    x = (x ^ x >> 27) * 0x94D049BB133111EBu;
    return x ^ x >> 31;
}

static inline uint64_t mix(uint64_t key, uint64_t counter) {
    return scramble(scramble(key) + (counter + 1) * 0x9E3779B97F4A7C15u);
}

#endif

/* Integer lanes and reals. Indices are int32_t in every family, so one index column serves both
 * precisions. integer.h has the rest. */

/* 0, 1, ..., N - 1. */
LANES_INLINE LANES_I LANES_(index)(void);

/* Rounds towards zero. Every lane's result must fit. */
LANES_INLINE LANES_I LANES_(to_int)(LANES_V x) {
    return LANES_VALUE_CAST(LANES_I, x);
}

LANES_INLINE LANES_V LANES_(from_int)(LANES_I x) {
    return LANES_VALUE_CAST(LANES_V, x);
}

/* A real's IEEE 754 encoding, and back. */
LANES_INLINE LANES_(bits) LANES_(to_bits)(LANES_V x) {
    return LANES_BIT_CAST(LANES_(bits), x);
}

LANES_INLINE LANES_V LANES_(from_bits)(LANES_(bits) bits) {
    return LANES_BIT_CAST(LANES_V, bits);
}

/* Reductions combine lanes N/2 apart, then N/4 apart and so on, so that a sum is rounded alike on
 * all targets with the same N. */
#define LANES_REDUCE_(x, combine, shuffle)                                                         \
    for (int32_t step = (int32_t)LANES_(width)() / 2; step > 0; step /= 2)                         \
    x = combine(x, shuffle(x, LANES_(index)() ^ step))
#define LANES_ADD_(a, b) ((a) + (b))

#define LANES_INTEGER_TEMPLATE_ "integer.h"
#include "each_integer.h"

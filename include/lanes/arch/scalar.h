/* One lane in plain C: the target for any CPU, and the reference for the others. */
#include "cpu.h"
#include "single.h"

LANES_INLINE unsigned LANES_(width)(void) {
    return 1;
}

LANES_INLINE unsigned LANES_(lane_)(void) {
    return 0;
}

LANES_INLINE uint32_t LANES_(mask_bits)(LANES_M m) {
    return m.bits_;
}

/* Not fmin and fmax, which are calls on x86. */
LANES_INLINE LANES_V LANES_(min)(LANES_V a, LANES_V b) {
    return b != b || a < b ? a : b;
}

LANES_INLINE LANES_V LANES_(max)(LANES_V a, LANES_V b) {
    return b != b || a > b ? a : b;
}

LANES_INLINE LANES_V LANES_(mul_add)(LANES_V a, LANES_V b, LANES_V c) {
#if defined(__FMA__) || defined(__ARM_FEATURE_FMA) || defined(FP_FAST_FMA)
    return LANES_(fma)(a, b, c);
#else
    return a * b + c;
#endif
}

LANES_INLINE LANES_S LANES_(get)(LANES_V x, unsigned i) {
    (void)i;
    return x;
}

LANES_INLINE LANES_V LANES_(shuffle)(LANES_V x, LANES_I from) {
    (void)from;
    return x;
}

LANES_INLINE void LANES_(store_streaming)(LANES_S *p, LANES_V x) {
    LANES_(store)(p, x);
}

#define LANES_INTEGER_TEMPLATE_ "../arch/scalar_integer.h"
#include "../ops/each_integer.h"

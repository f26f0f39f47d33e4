/* CUDA: a lane is a thread, and a group is N consecutive threads of a warp. */
#include "single.h"

LANES_INLINE unsigned LANES_(width)(void) {
    return lanes_cuda_width_();
}

LANES_INLINE unsigned LANES_(lane_)(void) {
    return lanes_cuda_lane_();
}

/* With members known only at run time, the hardware first compares them across the warp. So whole
 * warps have a path of their own, here and in the shuffles. */
LANES_INLINE uint32_t LANES_(mask_bits)(LANES_M m) {
    if (lanes_cuda_width_() == 32)
        return __ballot_sync(UINT32_MAX, m.bits_);
    unsigned members = lanes_cuda_members_();
    return (__ballot_sync(members, m.bits_) & members) >> lanes_cuda_leader_();
}

LANES_INLINE unsigned LANES_(count_true)(LANES_M m) {
    return __popc(LANES_(mask_bits)(m));
}

LANES_INLINE LANES_V LANES_(min)(LANES_V a, LANES_V b) {
    return LANES_LIBM_(fmin)(a, b);
}

LANES_INLINE LANES_V LANES_(max)(LANES_V a, LANES_V b) {
    return LANES_LIBM_(fmax)(a, b);
}

LANES_INLINE LANES_V LANES_(mul_add)(LANES_V a, LANES_V b, LANES_V c) {
    return LANES_(fma)(a, b, c);
}

LANES_INLINE LANES_V LANES_(shuffle)(LANES_V x, LANES_I from) {
    if (lanes_cuda_width_() == 32)
        return __shfl_sync(UINT32_MAX, x, from);
    return __shfl_sync(lanes_cuda_members_(), x, from, lanes_cuda_width_());
}

LANES_INLINE LANES_S LANES_(get)(LANES_V x, unsigned i) {
    return LANES_(shuffle)(x, i);
}

/* How many lanes before this one are true. */
LANES_INLINE LANES_I LANES_(rank_)(LANES_M m) {
    return __popc(LANES_(mask_bits)(m) & ((1u << lanes_cuda_lane_()) - 1));
}

LANES_INLINE unsigned LANES_(compress)(LANES_M m, LANES_S *p, LANES_V x) {
    LANES_(scatter_if)(m, p, LANES_(rank_)(m), x);
    return LANES_(count_true)(m);
}

LANES_INLINE LANES_S LANES_(atomic_add)(LANES_S *p, LANES_S x) {
    return LANES_(get)(lanes_cuda_lane_() == 0 ? atomicAdd(p, x) : 0, 0);
}

LANES_INLINE void LANES_(atomic_scatter_add)(LANES_M m, LANES_S *p, LANES_I index, LANES_V x) {
    if (m.bits_)
        atomicAdd(p + index, x);
}

LANES_INLINE void LANES_(store_streaming)(LANES_S *p, LANES_V x) {
    __stcs(p + lanes_cuda_lane_(), x);
}

#define LANES_INTEGER_TEMPLATE_ "../arch/cuda_integer.h"
#include "../ops/each_integer.h"

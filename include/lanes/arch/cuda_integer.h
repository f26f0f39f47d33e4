/* One integer type on CUDA. */
#include "single_integer.h"

LANES_INLINE LANES_J LANES_K_(shuffle)(LANES_J x, LANES_I from) {
    if (lanes_cuda_width_() == 32)
        return __shfl_sync(UINT32_MAX, x, from);
    return __shfl_sync(lanes_cuda_members_(), x, from, lanes_cuda_width_());
}

LANES_INLINE LANES_T LANES_K_(get)(LANES_J x, unsigned i) {
    return LANES_K_(shuffle)(x, i);
}

LANES_INLINE unsigned LANES_K_(compress)(LANES_M m, LANES_T *p, LANES_J x) {
    LANES_K_(scatter_if)(m, p, LANES_(rank_)(m), x);
    return LANES_(count_true)(m);
}

LANES_INLINE LANES_T LANES_K_(own_atomic_add_)(LANES_T *p, LANES_T x) {
#if LANES_T_BITS == 32
    return atomicAdd(p, x);
#else
    return atomicAdd((unsigned long long *)p, x);
#endif
}

LANES_INLINE LANES_T LANES_K_(atomic_add)(LANES_T *p, LANES_T x) {
    return LANES_K_(get)(lanes_cuda_lane_() == 0 ? LANES_K_(own_atomic_add_)(p, x) : 0, 0);
}

LANES_INLINE void LANES_K_(atomic_scatter_add)(LANES_M m, LANES_T *p, LANES_I index, LANES_J x) {
    if (m.bits_)
        LANES_K_(own_atomic_add_)(p + index, x);
}

/* A thread's place in its group of lanes.
 *
 * lanes_launch makes blocks of N x G threads, so that one compiled kernel serves every N. Defining
 * LANES_CUDA_WIDTH fixes N instead; lane operations then also work in a __global__ function of your
 * own, in blocks of any shape whose size is a multiple of N. */
#ifndef LANES_ARCH_CUDA_GROUP_H
#define LANES_ARCH_CUDA_GROUP_H

#include "../base.h"

#ifdef LANES_CUDA_WIDTH
static_assert(LANES_CUDA_WIDTH >= 1 && LANES_CUDA_WIDTH <= 32 &&
                  (LANES_CUDA_WIDTH & (LANES_CUDA_WIDTH - 1)) == 0,
              "LANES_CUDA_WIDTH must be 1, 2, 4, 8, 16 or 32");
#define LANES_FIXED_WIDTH_ LANES_CUDA_WIDTH
#else
#define LANES_FIXED_WIDTH_ 0
#endif

/* Warps are made of consecutive values of this. */
LANES_INLINE unsigned lanes_cuda_thread_(void) {
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

LANES_INLINE unsigned lanes_cuda_width_(void) {
    return LANES_FIXED_WIDTH_ ? LANES_FIXED_WIDTH_ : blockDim.x;
}

LANES_INLINE unsigned lanes_cuda_lane_(void) {
    return LANES_FIXED_WIDTH_ ? lanes_cuda_thread_() & (lanes_cuda_width_() - 1) : threadIdx.x;
}

/* Where in the warp the group starts. */
LANES_INLINE unsigned lanes_cuda_leader_(void) {
    return lanes_cuda_thread_() & 31 & ~(lanes_cuda_width_() - 1);
}

/* The group's threads, and no others: groups of one warp may diverge. */
LANES_INLINE unsigned lanes_cuda_members_(void) {
    return UINT32_MAX >> (32 - lanes_cuda_width_()) << lanes_cuda_leader_();
}

#endif

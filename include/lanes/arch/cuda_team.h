/* Teams on CUDA: a block of N x G threads.
 *
 * Each lane's scratch is one contiguous array, so that scratch[offset + k] is an immediate offset.
 * The launch makes the pitch between lanes an odd multiple of `scratch_spread`, which spreads their
 * accesses over the banks of shared memory. */
#ifndef LANES_ARCH_CUDA_TEAM_H
#define LANES_ARCH_CUDA_TEAM_H

/* ptxas warns of bounds that ask for more threads than a multiprocessor has, and ignores them. */
#if __CUDA_ARCH__ == 750
#define LANES_RESIDENT_THREADS_ 1024
#elif (__CUDA_ARCH__ > 800 && __CUDA_ARCH__ < 900) || __CUDA_ARCH__ == 1010 || __CUDA_ARCH__ >= 1100
#define LANES_RESIDENT_THREADS_ 1536
#else
#define LANES_RESIDENT_THREADS_ 2048
#endif
#define LANES_BOUNDS_(threads, teams)                                                              \
    __launch_bounds__(threads, (threads) * (teams) <= LANES_RESIDENT_THREADS_                      \
                                   ? (teams)                                                       \
                                   : LANES_RESIDENT_THREADS_ / (threads))

/* A reference to a __grid_constant__ stays in constant memory, even if an array in it is indexed by
 * a variable; a copy would go to the stack. */
#define LANES_BODY_(variant, args_type)                                                            \
    LANES_INLINE void LANES_JOIN_(variant, _body)(const lanes_team team, const args_type &args)

#define LANES_ENTRY_(variant, args_type, max_threads, bounds)                                      \
    LANES_BODY_(variant, args_type);                                                               \
    static __global__ void bounds LANES_JOIN_(variant, _entry)(                                    \
        const __grid_constant__ args_type args, void *scratch, unsigned pitch) {                   \
        const lanes_team team = {blockIdx.x, gridDim.x, threadIdx.y, blockDim.y, scratch, pitch};  \
        LANES_JOIN_(variant, _body)(team, args);                                                   \
    }                                                                                              \
    const lanes_variant variant = {NULL,                                                           \
                                   (const void *)LANES_JOIN_(variant, _entry),                     \
                                   sizeof(args_type),                                              \
                                   sizeof(lanes_scalar),                                           \
                                   LANES_FIXED_WIDTH_,                                             \
                                   max_threads};                                                   \
    LANES_BODY_(variant, args_type)

LANES_INLINE void lanes_barrier(lanes_team team) {
    (void)team;
    __syncthreads();
}

LANES_INLINE bool lanes_barrier_any(lanes_team team, lanes_f64_mask mask) {
    (void)team;
    return __syncthreads_or(mask.bits_);
}

LANES_INLINE void lanes_sync(void) {
    __syncwarp(lanes_cuda_members_());
}

LANES_INLINE void lanes_streaming_fence(void) {}

LANES_INLINE lanes_real *lanes_shared_scratch(lanes_team team) {
    extern __shared__ __align__(16) char lanes_shared_[];
    unsigned address =
        (unsigned)__cvta_generic_to_shared(lanes_shared_) + lanes_cuda_lane_() * team.pitch_;
    /* A shuffle with itself, or ptxas 13.0 would read the thread's index again at every use. */
    address = __shfl_sync(__activemask(), address, lanes_cuda_thread_() & 31);
    return (lanes_real *)__cvta_shared_to_generic(address);
}

LANES_INLINE lanes_real *lanes_global_scratch(lanes_team team) {
    size_t lane = (size_t)team.index * lanes_width() + lanes_cuda_lane_();
    return (lanes_real *)((char *)team.scratch_ + lane * team.pitch_);
}

LANES_INLINE lanes_real *lanes_scratch(lanes_team team) {
    return team.scratch_ ? lanes_global_scratch(team) : lanes_shared_scratch(team);
}

/* Neighbouring groups take neighbouring rows, so that their accesses coalesce. */
typedef struct {
    size_t first, end, step;
} lanes_walk_;

LANES_INLINE lanes_walk_ lanes_walk_start_(lanes_team team, size_t count) {
    size_t threads = team.groups * lanes_width();
    lanes_walk_ walk = {team.index * threads + team.group * lanes_width(), count,
                        team.count * threads};
    return walk;
}

LANES_INLINE bool lanes_walk_next_(lanes_walk_ *walk, lanes_rows *rows) {
    if (walk->first >= walk->end)
        return false;
    /* In this form nvcc sees that the count is from 1 to 32, and drops the loads' tests of it. */
    size_t last_row = walk->end - walk->first - 1,
           last_lane = (lanes_width() - 1) % LANES_MAX_WIDTH;
    rows->first = walk->first;
    rows->count = (last_row < last_lane ? last_row : last_lane) % LANES_MAX_WIDTH + 1;
    walk->first += walk->step;
    return true;
}

#define LANES_FOR_ROWS(rows, team, total)                                                          \
    for (lanes_walk_ rows##_walk_ = lanes_walk_start_(team, total), *rows##_once_ = &rows##_walk_; \
         rows##_once_; rows##_once_ = NULL)                                                        \
        for (lanes_rows rows; lanes_walk_next_(&rows##_walk_, &rows);)

#endif

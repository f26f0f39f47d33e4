/* Teams on a CPU: one group, on the thread that runs it. */
#ifndef LANES_ARCH_CPU_TEAM_H
#define LANES_ARCH_CPU_TEAM_H

#define LANES_BODY_(variant, args_type)                                                            \
    LANES_INLINE void LANES_JOIN_(variant, _body)(const lanes_team team __attribute__((unused)),   \
                                                  const args_type args __attribute__((unused)))

#ifdef LANES_ARCH_CHECK
#define LANES_ENTRY_(variant, args_type, max_threads, bounds) LANES_BODY_(variant, args_type)
#else
#define LANES_ENTRY_(variant, args_type, max_threads, bounds)                                      \
    LANES_BODY_(variant, args_type);                                                               \
    static void LANES_JOIN_(variant, _run)(const void *args, unsigned index, unsigned count,       \
                                           void *scratch) {                                        \
        const lanes_team team = {index, count, 0, 1, scratch, 0};                                  \
        LANES_JOIN_(variant, _body)(team, *(const args_type *)args);                               \
    }                                                                                              \
    const lanes_variant variant = {LANES_JOIN_(variant, _run),                                     \
                                   NULL,                                                           \
                                   sizeof(args_type),                                              \
                                   sizeof(lanes_scalar),                                           \
                                   sizeof(lanes_real) / (LANES_PRECISION / 8),                     \
                                   max_threads};                                                   \
    LANES_BODY_(variant, args_type)
#endif

LANES_INLINE void lanes_barrier(lanes_team team) {
    (void)team;
}

LANES_INLINE bool lanes_barrier_any(lanes_team team, lanes_f64_mask mask) {
    (void)team;
    return lanes_f64_any(mask);
}

LANES_INLINE void lanes_sync(void) {}

LANES_INLINE void lanes_streaming_fence(void) {
#if defined(LANES_ARCH_SSE2) || defined(LANES_ARCH_AVX2) || defined(LANES_ARCH_AVX512)
    _mm_sfence();
#endif
}

LANES_INLINE lanes_real *lanes_scratch(lanes_team team) {
    return (lanes_real *)team.scratch_;
}

LANES_INLINE lanes_real *lanes_shared_scratch(lanes_team team) {
    return lanes_scratch(team);
}

LANES_INLINE lanes_real *lanes_global_scratch(lanes_team team) {
    return lanes_scratch(team);
}

/* A team takes one run of consecutive rows, so that threads do not share cache lines. */
typedef struct {
    size_t first, end;
} lanes_walk_;

LANES_INLINE lanes_walk_ lanes_walk_start_(lanes_team team, size_t count) {
    lanes_walk_ walk = {0, count};
    if (team.count > 1) {
        size_t unit = (size_t)LANES_MAX_WIDTH * team.count;
        size_t share = (count / unit + (count % unit != 0)) * LANES_MAX_WIDTH;
        walk.first = team.index * share < count ? team.index * share : count;
        walk.end = count - walk.first > share ? walk.first + share : count;
    }
    return walk;
}

LANES_INLINE bool lanes_walk_has_(lanes_walk_ walk, bool tail, lanes_rows *rows) {
    size_t left = walk.end - walk.first;
    rows->first = walk.first;
    rows->count = tail ? left : lanes_width();
    return tail ? left != 0 && left < lanes_width() : left >= lanes_width();
}

/* The middle loop is unrolled into two copies of the statement: one for whole vectors, in which
 * `count` is a constant and every test of it vanishes, and one for the tail. */
#define LANES_FOR_ROWS(rows, team, total)                                                          \
    for (lanes_walk_ rows##_walk_ = lanes_walk_start_(team, total), *rows##_once_ = &rows##_walk_; \
         rows##_once_; rows##_once_ = NULL)                                                        \
    LANES_UNROLL for (int rows##_tail_ = 0; rows##_tail_ < 2;                                      \
                      rows##_tail_++) for (lanes_rows rows;                                        \
                                           lanes_walk_has_(rows##_walk_, rows##_tail_, &rows);     \
                                           rows##_walk_.first += rows.count)

#endif

/* Teams on a CPU: one group, on the thread that runs it. */
#ifndef LANES_ARCH_CPU_TEAM_H
#define LANES_ARCH_CPU_TEAM_H

#define LANES_BODY_(variant, args_type)                                                            \
    LANES_INLINE void LANES_JOIN_(variant, _body)(const lanes_team team __attribute__((unused)),   \
                                                  const args_type args __attribute__((unused)))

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

LANES_INLINE void lanes_barrier(lanes_team team) {
    (void)team;
}

LANES_INLINE void lanes_sync(void) {}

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
        size_t share = (count / LANES_MAX_WIDTH / team.count + 1) * LANES_MAX_WIDTH;
        walk.first = team.index * share < count ? team.index * share : count;
        walk.end = count - walk.first > share ? walk.first + share : count;
    }
    return walk;
}

LANES_INLINE bool lanes_walk_next_(lanes_walk_ *walk, lanes_rows *rows) {
    size_t left = walk->end - walk->first;
    rows->first = walk->first;
    rows->count = __builtin_expect(left >= lanes_width(), 1) ? lanes_width() : left;
    walk->first += rows->count;
    return left != 0;
}

#define LANES_FOR_ROWS(rows, team, count)                                                          \
    for (lanes_walk_ rows##_walk_ = lanes_walk_start_(team, count), *rows##_once_ = &rows##_walk_; \
         rows##_once_; rows##_once_ = NULL)                                                        \
        for (lanes_rows rows; lanes_walk_next_(&rows##_walk_, &rows);)

#endif

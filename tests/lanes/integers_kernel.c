#include "integers.h"

#include <lanes/kernel.h>

#define INTEGER_CASE(name, K, T, lanes, scalars)                                                   \
    case INTEGER_##K##_##name: {                                                                   \
        __attribute__((unused)) lanes_##K a = LANES_VALUE_CAST(lanes_##K, first);                  \
        __attribute__((unused)) lanes_##K b = LANES_VALUE_CAST(lanes_##K, second);                 \
        result = LANES_VALUE_CAST(lanes_u64, lanes);                                               \
        break;                                                                                     \
    }

LANES_NOINLINE void apply_to_integers(const integer_args *args, lanes_rows rows) {
    lanes_u64 first = lanes_u64_load_rows(args->a, rows), result = first;
    lanes_u64 second = lanes_u64_load_rows(args->b, rows);
    switch (args->op) {
        INTEGER_OPS(INTEGER_CASE)
    default: break;
    }
    lanes_u64_store_rows(args->result, rows, result);
}

LANES_KERNEL(integers, integer_args) {
    LANES_FOR_ROWS (rows, team, args.count)
        apply_to_integers(&args, rows);
}

#define load_of_int lanes_load_ints
#define load_of_u32 lanes_load_uint32s
#define load_of_i64 lanes_load_int64s
#define load_of_u64 lanes_load_uint64s
#define store_of_int lanes_store_ints
#define store_of_u32 lanes_store_uint32s
#define store_of_i64 lanes_store_int64s
#define store_of_u64 lanes_store_uint64s

/* The last lane writes a scalar, so that a result known only to the first would show. */
#define PUT(K, member, value)                                                                      \
    lanes_##K##_scatter_if(last, &g->of_##K.member, lanes_int_broadcast(0),                        \
                           lanes_##K##_broadcast(value))

#define WORK_ON(K, T, ...)                                                                         \
    {                                                                                              \
        lanes_##K x = lanes_##K##_load_rows(g->of_##K.x, all);                                     \
        lanes_##K##_store_rows(g->of_##K.set, all, lanes_##K##_set(x, lanes_width() / 2, 99));     \
        lanes_##K##_store_rows(g->of_##K.shuffle, all, lanes_##K##_shuffle(x, to - 64));           \
        lanes_##K##_store_rows(g->of_##K.gather, all, lanes_##K##_gather(g->of_##K.x, to));        \
        lanes_##K##_store_rows(g->of_##K.gather_if, all,                                           \
                               lanes_##K##_gather_if(m, g->of_##K.x, wild));                       \
        lanes_##K##_scatter(g->of_##K.scatter, to, x);                                             \
        lanes_##K##_scatter_if(m, g->of_##K.scatter_if, wild, x);                                  \
        store_of_##K(g->of_##K.strided, 2, all.count,                                              \
                     load_of_##K(g->of_##K.x + all.count - 1, -1, all.count));                     \
        PUT(K, compressed, (T)lanes_##K##_compress(m, g->of_##K.compress, x));                     \
        PUT(K, get, lanes_##K##_get(x, lanes_width() / 2));                                        \
        PUT(K, sum, lanes_##K##_reduce_sum(x / 32));                                               \
        PUT(K, min, lanes_##K##_reduce_min(x));                                                    \
        PUT(K, max, lanes_##K##_reduce_max(x));                                                    \
        lanes_##K##_atomic_add(&g->of_##K.total, g->of_##K.x[0]);                                  \
        PUT(K, old_total, lanes_##K##_atomic_add(&g->of_##K.total, 1));                            \
        lanes_##K##_atomic_scatter_add(m, g->of_##K.bins, wild % 2, x);                            \
    }

LANES_KERNEL(integer_groups, integer_group_args) {
    integer_group *g = args.group + team.group;
    const lanes_rows all = {0, lanes_width()};
    lanes_mask m = lanes_load_bools(g->truth, 1, all.count);
    lanes_mask last = lanes_mask_not(lanes_first_n(lanes_width() - 1));
    lanes_int to = lanes_int_load_rows(g->permutation, all);
    lanes_int wild = lanes_int_select(m, to, -INT32_MAX);
    INTEGER_TYPES(WORK_ON, )
}

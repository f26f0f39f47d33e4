#include "group.h"

#include <lanes/each.h>
#include <lanes/kernel.h>

LANES_INLINE lanes_int load_ints(const int32_t *p) {
    return lanes_load_ints(p, 1, LANES);
}

LANES_INLINE void store_ints(int32_t *p, lanes_int x) {
    lanes_store_ints(p, 1, LANES, x);
}

/* The last lane writes it, so that a result known only to the first would show. */
LANES_INLINE lanes_mask last_lane(void) {
    return lanes_mask_not(lanes_first_n(lanes_width() - 1));
}

LANES_INLINE void put(real *p, real x) {
    lanes_scatter_if(last_lane(), p, lanes_int_broadcast(0), lanes_broadcast(x));
}

LANES_INLINE void put_int(int32_t *p, int32_t x) {
    lanes_int_scatter_if(last_lane(), p, lanes_int_broadcast(0), lanes_int_broadcast(x));
}

LANES_INLINE void vote(group_result *out, lanes_mask m) {
    put_int(&out->width, (int32_t)lanes_width());
    put_int(&out->bits, (int32_t)lanes_mask_bits(m));
    put_int(&out->count_true, (int32_t)lanes_count_true(m));
    put_int(&out->any, lanes_any(m));
    put_int(&out->all, lanes_all(m));
    store_ints(out->index, lanes_index());
}

LANES_INLINE void exchange_reals(group_result *out, const group_input *in, lanes_real x) {
    put(&out->get, lanes_get(x, (unsigned)in->chosen));
    lanes_store(out->set, lanes_set(x, (unsigned)in->chosen, 99));
    lanes_store(out->shuffle, lanes_shuffle(x, load_ints(in->anywhere)));
    put(&out->sum, lanes_reduce_sum(x));
    put(&out->min, lanes_reduce_min(x));
    put(&out->max, lanes_reduce_max(x));

    lanes_storage storage;
    lanes_to_storage(&storage, x);
    lanes_store(out->storage_last, lanes_broadcast(storage.lane[lanes_width() - 1]));
    lanes_store(out->storage_back, lanes_load(storage.lane));
}

LANES_INLINE void exchange_ints(group_result *out, const group_input *in, lanes_int x) {
    put_int(&out->int_get, lanes_int_get(x, (unsigned)in->chosen));
    store_ints(out->int_set, lanes_int_set(x, (unsigned)in->chosen, 99));
    store_ints(out->int_shuffle, lanes_int_shuffle(x, load_ints(in->anywhere)));
    put_int(&out->int_sum, lanes_int_reduce_sum(x));
    put_int(&out->int_min, lanes_int_reduce_min(x));
    put_int(&out->int_max, lanes_int_reduce_max(x));
}

LANES_INLINE void index_memory(group_result *out, const group_input *in, lanes_mask m, lanes_real x,
                               lanes_int ints) {
    lanes_int to = load_ints(in->permutation);
    lanes_int wild = lanes_int_select(m, to, lanes_int_broadcast(INT32_MIN));
    lanes_store(out->gather, lanes_gather(in->x + 1, to));
    lanes_store(out->gather_if, lanes_gather_if(m, in->x + 1, wild));
    lanes_real quad[4];
    lanes_gather4(in->x + 2, to / 2 - 1, quad);
    for (int k = 0; k < 4; k++)
        lanes_store(out->gather4[k], quad[k]);
    lanes_scatter(out->scatter, to, x);
    lanes_scatter_if(m, out->scatter_if, wild, x);
    put_int(&out->compressed, (int32_t)lanes_compress(m, out->compress, x));
    store_ints(out->int_gather, lanes_int_gather(in->ints + LANES - 1, to - (LANES - 1)));
    store_ints(out->int_gather_if, lanes_int_gather_if(m, in->ints, wild));
    lanes_int_scatter(out->int_scatter, to, ints);
    lanes_int_scatter_if(m, out->int_scatter_if, wild, ints);
    put_int(&out->int_compressed, (int32_t)lanes_int_compress(m, out->int_compress, ints));

    lanes_store(out->unaligned + 1, x);
    lanes_sync();
    lanes_store(out->after_sync, lanes_gather(out->unaligned + 1, to));
    lanes_store_streaming(out->streamed, x);
    lanes_streaming_fence();
}

LANES_INLINE void visit_lanes(group_result *out, const group_input *in, lanes_mask m,
                              lanes_real x) {
    LANES_FOR_LANES (lane, (unsigned)in->chosen) {
        if (!in->truth[lane])
            break;
        LANES_LANE(real, &x, lane) *= 2;
        lanes_own_atomic_add(&out->each_count, 1);
    }
    lanes_store(out->each, x);
    put_int(&out->lowest, lanes_any(m) ? (int32_t)lanes_lowest_bit(lanes_mask_bits(m)) : -1);
}

LANES_KERNEL(across_lanes, group_args) {
    const group_input *in = args.inputs + team.index * team.groups + team.group;
    group_result *out = args.results + (in - args.inputs);
    if (in->idle)
        return;
    lanes_real x = lanes_load(in->x + 1);
    lanes_int ints = load_ints(in->ints);
    lanes_mask m = lanes_int_ne(load_ints(in->truth), lanes_int_broadcast(0));
    vote(out, m);
    exchange_reals(out, in, x);
    exchange_ints(out, in, ints);
    index_memory(out, in, m, x, ints);
    visit_lanes(out, in, m, x);
}

LANES_INLINE void move_quads(const partial_args *args) {
    lanes_real doubles[4], floats[4];
    lanes_load4_doubles(args->from.double_quads, args->quad_stride, args->count, doubles);
    lanes_load4_floats(args->from.float_quads, args->quad_stride, args->count, floats);
    lanes_store4_doubles(args->to.double_quads, args->quad_stride, args->count, doubles);
    lanes_store4_floats(args->to.float_quads, args->quad_stride, args->count, floats);
    for (int k = 0; k < 4; k++) {
        lanes_store(args->loaded->double_quads[k], doubles[k]);
        lanes_store(args->loaded->float_quads[k], floats[k]);
    }
}

LANES_KERNEL(partial_access, partial_args) {
    lanes_real reals = lanes_load_n(args.from.reals, args.count);
    lanes_complex pairs = lanes_cload_n(args.from.pairs, args.count);
    lanes_real doubles = lanes_load_doubles(args.from.doubles, args.stride, args.count);
    lanes_real floats = lanes_load_floats(args.from.floats, args.stride, args.count);
    lanes_int ints = lanes_load_ints(args.from.ints, args.stride, args.count);

    lanes_store_n(args.to.reals, args.count, reals);
    lanes_cstore_n(args.to.pairs, args.count, pairs);
    lanes_store_doubles(args.to.doubles, args.stride, args.count, doubles);
    lanes_store_floats(args.to.floats, args.stride, args.count, floats);
    lanes_store_ints(args.to.ints, args.stride, args.count, ints);

    lanes_store(args.loaded->reals, reals);
    lanes_store(args.loaded->re, pairs.re);
    lanes_store(args.loaded->im, pairs.im);
    lanes_store(args.loaded->doubles, doubles);
    lanes_store(args.loaded->floats, floats);
    store_ints(args.loaded->ints, ints);
    store_ints(args.loaded->first_n,
               lanes_int_select(lanes_first_n(args.count), lanes_int_broadcast(1),
                                lanes_int_broadcast(0)));
    move_quads(&args);
}

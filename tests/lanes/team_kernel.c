#include "team.h"

#include <lanes/each.h>
#include <lanes/fetch.h>
#include <lanes/matmul.h>
#include <lanes/schedule.h>

LANES_KERNEL(visit_rows, rows_args) {
    LANES_FOR_ROWS (rows, team, args.count) {
        lanes_int_store_rows(args.visits, rows, lanes_int_load_rows(args.visits, rows) + 1);
        if (args.stop_early)
            break;
        lanes_mask valid = lanes_first_n(rows.count);
        lanes_real x = lanes_select(valid, lanes_load_rows(args.x, rows), lanes_zero());
        lanes_int row = lanes_index() + (int32_t)rows.first;
        lanes_atomic_add(&args.totals->sum, lanes_reduce_sum(x));
        lanes_atomic_scatter_add(valid, args.totals->bins, row % (int32_t)BINS, x);

        lanes_mask odd = lanes_int_eq(lanes_to_int(x) & 1, lanes_int_broadcast(1));
        if (!lanes_any(odd))
            continue;
        int32_t first = lanes_int_atomic_add(&args.totals->kept, (int32_t)lanes_count_true(odd));
        lanes_int_compress(odd, args.odd_rows + first, row);
    }
}

LANES_INLINE void reverse(lanes_team team, const scratch_args *args, lanes_real *scratch) {
    unsigned first = team.index * args->slots;
    for (unsigned slot = team.group; slot < args->slots; slot += team.groups)
        scratch[slot] = lanes_from_int(lanes_index() + (int32_t)((first + slot) * lanes_width()));
    lanes_barrier(team);
    for (unsigned slot = team.group; slot < args->slots; slot += team.groups)
        lanes_store(args->reversed + (first + slot) * lanes_width(),
                    scratch[args->slots - 1 - slot]);
}

LANES_BOUNDED_KERNEL(reverse_scratch, scratch_args, SCRATCH_THREADS, 1) {
    if (args.kind == SHARED_SCRATCH)
        reverse(team, &args, lanes_shared_scratch(team));
    else if (args.kind == GLOBAL_SCRATCH)
        reverse(team, &args, lanes_global_scratch(team));
    else
        reverse(team, &args, lanes_scratch(team));
}

LANES_KERNEL(fetch_records, fetch_args) {
    lanes_f64 *slots = (lanes_f64 *)lanes_scratch(team);
    const lanes_records records = {args.data, args.record_stride, args.member_stride, args.members,
                                   args.count};
    lanes_fetch(team, slots, records);
    lanes_fetch_barrier(team);
    double *out = args.fetched + team.index * args.members * lanes_width();
    for (unsigned i = team.group; i < args.members * LANES_PARTS; i += team.groups) {
        lanes_hold_loads();
        lanes_f64_store(out + i * lanes_f64_width(), slots[lanes_late_mask(i | 256, 255)]);
    }
}

LANES_KERNEL(move_whole, move_args) {
    lanes_complex *slots = (lanes_complex *)lanes_scratch(team);
    const lanes_real lane = lanes_from_int(lanes_index());
    lanes_prefetch(args.words);
    lanes_prefetch(NULL);
    lanes_cwrite(slots + 1, lanes_cmake(lane, lane + (real)100));
    lanes_barrier(team);
    const lanes_complex z = lanes_cread(slots + 1);
    lanes_store(args.parts, z.re);
    lanes_store(args.parts + lanes_width(), z.im);

    uint32_t digits[4];
    lanes_read_16(digits, args.words + 4);
    LANES_FOR_LANES (first, 1)
        *args.sum = digits[0] + 10 * digits[1] + 100 * digits[2] + 1000 * digits[3];
}

LANES_KERNEL(multiply, product_args) {
    unsigned stride = args.n + 1, b_size = args.k * stride, c_size = args.m * stride;
    lanes_real *b = lanes_scratch(team), *c = b + b_size;
    const real *b_in = args.b + team.index * b_size * lanes_width();
    real *c_out = args.c + team.index * c_size * lanes_width();
    for (unsigned i = team.group; i < b_size; i += team.groups)
        b[i] = lanes_load(b_in + i * lanes_width());
    for (unsigned i = team.group; i < c_size; i += team.groups)
        c[i] = lanes_load(c_out + i * lanes_width());
    lanes_barrier(team);

    const lanes_product product = {args.m, args.n, args.k, args.a, args.k + 1,
                                   b,      stride, c,      stride};
    lanes_matmul(team, product);

    lanes_barrier(team);
    for (unsigned i = team.group; i < c_size; i += team.groups)
        lanes_store(c_out + i * lanes_width(), c[i]);
}

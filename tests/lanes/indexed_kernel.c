#include "indexed.h"

#include <lanes/gather.h>
#include <lanes/kernel.h>

LANES_CONSTANT int32_t squares[] = {0, 1, 4, 9};

LANES_KERNEL(search_tables, search_args) {
    LANES_CONSTANT int32_t sixteens[] = {0, 16};
    LANES_FOR_ROWS (rows, team, args.count) {
        lanes_real x = lanes_load_rows(args.x, rows);
        lanes_int found = lanes_search(args.table, args.entries, x);
        lanes_int whole = lanes_to_int(lanes_select(lanes_is_finite(x), lanes_floor(x), 0));
        lanes_store_rows(args.found, rows, found);
        lanes_store_rows(args.int_found, rows,
                         lanes_int_search(args.int_table, args.entries, whole));
        lanes_store_rows(args.square, rows,
                         lanes_int_gather(squares, LANES_INDICES(found % 4, 4)) +
                             lanes_int_gather(sixteens, found % 2) + squares[2]);
    }
}

LANES_KERNEL(gather_spans, gather_args) {
    LANES_FOR_ROWS (rows, team, args.count) {
        lanes_int index = lanes_load_rows(args.index, rows);
        lanes_mask even = lanes_mask_and(lanes_first_n(rows.count), lanes_int_eq(index & 1, 0));
        lanes_int wild = lanes_int_select(even, index, -1);
        lanes_real x = LANES_GATHER(args.from, index);
        lanes_store_rows(args.gathered, rows, x);
        lanes_store_rows(args.gathered_if, rows, LANES_GATHER_IF(even, args.from, wild));
        LANES_SCATTER(args.scattered, index, -x);
        LANES_SCATTER_IF(even, args.scattered_if, wild, x);
        LANES_ATOMIC_SCATTER_ADD(even, args.counts, wild % 4, lanes_u64_broadcast(1ull << 40));
    }
}

LANES_KERNEL(fill_histogram, histogram_args) {
    LANES_FOR_ROWS (rows, team, args.count)
        LANES_HISTOGRAM_ADD(lanes_first_n(rows.count), args.bins, lanes_load_rows(args.bin, rows),
                            lanes_load_rows(args.weight, rows));
}

LANES_KERNEL(add_terms, sum_args) {
    LANES_FOR_LANES (lane, 1) {
        for (size_t i = 0; i < args.count; i++)
            lanes_sum_add(&args.sums[0], args.terms[i]);
        lanes_sum_merge(&args.sums[1], &args.sums[0]);
        lanes_sum_merge(&args.sums[1], &args.sums[0]);
        args.values[0] = lanes_sum_value(&args.sums[0]);
        args.values[1] = lanes_sum_value(&args.sums[1]);
    }
}

#include "containers.h"

#include <lanes/gather.h>
#include <lanes/jagged.h>
#include <lanes/kernel.h>

/* Whole rows are scalar code, so on CUDA this is launched with N = 1. */
LANES_KERNEL(use_tables, table_args) {
    LANES_FOR_ROWS (rows, team, args.in.rows) {
        for (size_t i = rows.first; i < rows.first + rows.count; i++) {
            size_t mirrored = args.reversed.rows - 1 - i;
            hits_copy_row(args.reversed, mirrored, args.original, i);
            LANES_FIELD(args.reversed, mirrored, x[1]) = 0;
            LANES_FIELD(args.reversed, mirrored, x[1]) += 2 * LANES_FIELD(args.in, i, x[0]);
        }
        lanes_real z = lanes_load_floats(args.in.x[2] + rows.first, 1, rows.count);
        lanes_store_rows(args.out.energy, LANES_ROWS(args.out, rows),
                         (lanes_scalar)*args.in.run * z);
    }
}

#define RECORD(fact) *holds++ = (fact);

LANES_KERNEL(use_spans, span_args) {
    const ints s = args.s;
    bool *holds = args.holds;
    int calls = 0;
    SPAN_FACTS(RECORD)
}

/* Of one row, whose items are rows of the table. */
LANES_INLINE int32_t count_items(hits t, int32_t first, int32_t end) {
    const int32_t offsets[] = {first, end};
    const lanes_rows row = {0, 1};
    lanes_int count = lanes_int_broadcast(0);
    LANES_FOR_ITEMS (items, offsets, row)
        count += lanes_load_items(t.layer, LANES_ITEMS(t, items)) + 1;
    return lanes_int_get(count, 0);
}

#define COMMIT(expression, report)                                                                 \
    if (which-- == 0)                                                                              \
        s.data[0] = (int32_t)(expression);

LANES_KERNEL(violate, violation_args) {
    const ints s = args.s;
    const hits t = args.t;
    const lanes_rows rows = {4, 2};
    const lanes_mask m = lanes_mask_not(lanes_first_n(lanes_width() - 1));
    const lanes_int last = lanes_int_select(m, 4, 0);
    int which = args.which;
    VIOLATIONS(COMMIT)
}

#include "containers.h"

#include <lanes/kernel.h>

/* Whole rows are scalar code, so on CUDA this is launched with N = 1. */
LANES_KERNEL(use_tables, table_args) {
    LANES_FOR_ROWS (rows, team, args.in.rows) {
        for (size_t i = rows.first; i < rows.first + rows.count; i++)
            hits_copy_row(args.reversed, args.reversed.rows - 1 - i, args.original, i);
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

#define COMMIT(expression, report)                                                                 \
    if (which-- == 0)                                                                              \
        s.data[0] = (int32_t)(expression);

LANES_KERNEL(violate, violation_args) {
    const ints s = args.s;
    const hits t = args.t;
    const lanes_rows rows = {4, 2};
    int which = args.which;
    VIOLATIONS(COMMIT)
}

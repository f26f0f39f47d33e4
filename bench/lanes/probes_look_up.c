/* Compiled with checks and without. On CUDA a group is one thread. */
#include "probes.h"

#include <lanes/kernel.h>

LANES_KERNEL(look_up_pointers, look_up_args) {
    LANES_FOR_ROWS (rows, team, LANES_SIZE(args.out))
        for (size_t k = 0; k < rows.count; k++)
            args.out.data[rows.first + k] = args.table.data[args.index.data[rows.first + k]];
}

LANES_KERNEL(look_up_spans, look_up_args) {
    LANES_FOR_ROWS (rows, team, LANES_SIZE(args.out))
        for (size_t k = 0; k < rows.count; k++)
            LANES_AT(args.out, rows.first + k) =
                LANES_AT(args.table, LANES_AT(args.index, rows.first + k));
}

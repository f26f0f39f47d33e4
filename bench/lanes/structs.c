/* The examples on arrays of structs. On CUDA a group is one thread. */
#include "scalar_track.h"

#include <lanes/kernel.h>

LANES_KERNEL(axpy_structs, axpy_structs_args) {
    LANES_FOR_ROWS (rows, team, args.count)
        for (size_t i = 0; i < rows.count; i++) {
            point *p = &args.points[rows.first + i];
            p->y = args.a * p->x + p->y;
        }
}

LANES_KERNEL(propagate_structs, propagate_structs_args) {
    int32_t escaped = 0;
    LANES_FOR_ROWS (rows, team, args.common.table.rows)
        for (size_t i = 0; i < rows.count; i++)
            escaped += propagate_one(&args.common, &args.structs[rows.first + i]);
    lanes_int_atomic_add(args.common.table.escaped, escaped);
}

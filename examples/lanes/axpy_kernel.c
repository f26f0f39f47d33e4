/* y = a * x + y, for every vector unit and for CUDA. */
#include "axpy.h"

#include <lanes/kernel.h>

LANES_KERNEL(axpy, axpy_args) {
    LANES_FOR_ROWS (rows, team, args.count) {
        lanes_real x = lanes_load_rows(args.x, rows);
        lanes_real y = lanes_load_rows(args.y, rows);
        lanes_store_rows(args.y, rows, args.a * x + y);
    }
}

#include "workloads.h"

#include <lanes/jagged.h>
#include <lanes/kernel.h>
#include <lanes/math.h>
#include <lanes/random.h>

typedef lanes_real number;
typedef lanes_rows place;
#define SPLAT lanes_broadcast
#define LOAD lanes_load_rows
#define STORE lanes_store_rows
#define EXP lanes_exp
#define LOG lanes_log
#define SQRT lanes_sqrt
#define SIN lanes_sin
#define SINCOS lanes_sincos
#include "workload_formulas.h"

LANES_KERNEL(kalman_on_lanes, workload_args) {
    LANES_FOR_ROWS (rows, team, args.rows)
        fit_track(&args, rows);
}

LANES_KERNEL(philox_on_lanes, workload_args) {
    LANES_FOR_ROWS (rows, team, args.rows) {
        lanes_random random = lanes_random_from(args.seed, rows.first, 0);
        lanes_store_rows(args.result[0], rows, lanes_uniform(&random));
        lanes_store_rows(args.result[1], rows, lanes_uniform(&random));
    }
}

LANES_KERNEL(integrand_on_lanes, workload_args) {
    LANES_FOR_ROWS (rows, team, args.rows) {
        lanes_random random = lanes_random_from(args.seed, rows.first, 0);
        lanes_real u[4];
        LANES_UNROLL
        for (int k = 0; k < 4; k++)
            u[k] = lanes_uniform(&random);
        lanes_store_rows(args.result[0], rows, weight_of_point(u));
    }
}

LANES_KERNEL(jagged_on_lanes, workload_args) {
    LANES_FOR_ROWS (rows, team, args.rows) {
        lanes_real sum = lanes_zero();
        LANES_FOR_ITEMS (jets, args.offsets, rows) {
            lanes_real px = lanes_load_items(args.px, jets), py = lanes_load_items(args.py, jets);
            /* A GPU takes its slow way for the root of 0. */
            lanes_real pt = lanes_sqrt(lanes_select(jets.active, px * px + py * py, 1));
            sum += lanes_select(lanes_gt(pt, JET_CUT), pt, 0);
        }
        lanes_store_rows(args.result[0], rows, sum);
    }
}

/* As Highway does it. It may read a vector past the last jet, and adds in another order. */
LANES_KERNEL(jagged_along_rows, workload_args) {
    LANES_FOR_ROWS (rows, team, args.rows)
        for (size_t row = rows.first; row < rows.first + rows.count; row++) {
            lanes_real sum = lanes_zero();
            for (size_t i = args.offsets[row], end = args.offsets[row + 1]; i < end;
                 i += lanes_width()) {
                lanes_real px = lanes_load(args.px + i), py = lanes_load(args.py + i);
                lanes_real pt = lanes_sqrt(px * px + py * py);
                sum += lanes_select(lanes_mask_and(lanes_first_n(end - i), lanes_gt(pt, JET_CUT)),
                                    pt, 0);
            }
            args.result[0][row] = lanes_reduce_sum(sum);
        }
}

#define SUM_OF(name, call)                                                                         \
    case FUNCTION_##name:                                                                          \
        LANES_NO_UNROLL                                                                            \
        for (int k = 0; k < CALLS; k++, x += ARGUMENT_STEP)                                        \
            sum += call;                                                                           \
        break;
#define UNARY(name, highway) SUM_OF(name, lanes_##name(x))
#define BINARY(name, highway) SUM_OF(name, lanes_##name(x, 1.5 - x))

LANES_KERNEL(functions_on_lanes, workload_args) {
    LANES_FOR_ROWS (rows, team, args.rows) {
        lanes_real x = lanes_load_rows(args.argument, rows), sum = lanes_zero();
        switch (args.function) {
            UNARY_FUNCTIONS(UNARY)
            BINARY_FUNCTIONS(BINARY)
        default: break;
        }
        lanes_store_rows(args.result[0], rows, sum);
    }
}

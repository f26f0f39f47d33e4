#include "functions.h"

#include <lanes/kernel.h>
#include <lanes/math.h>
#include <lanes/random.h>

LANES_INLINE lanes_complex joint(lanes_real x) {
    lanes_complex unit;
    lanes_sincos(x, &unit.im, &unit.re);
    return unit;
}

#define DEFINE(name, ulp, lanes, scalars)                                                          \
    LANES_NOINLINE lanes_real apply_##name(lanes_real x, lanes_real factor, lanes_real y) {        \
        (void)y;                                                                                   \
        x *= factor;                                                                               \
        return lanes;                                                                              \
    }
FUNCTIONS(DEFINE)

#define CASE(name, ...)                                                                            \
    case FUNCTION_##name: return apply_##name(x, factor, y);
LANES_INLINE lanes_real apply(function which, lanes_real x, lanes_real factor, lanes_real y) {
    switch (which) {
        FUNCTIONS(CASE)
    default: return x;
    }
}

LANES_KERNEL(evaluate, evaluate_args) {
    LANES_FOR_ROWS (rows, team, args.count) {
        lanes_real x = lanes_load_rows(args.x, rows), y = lanes_load_rows(args.y, rows);
        lanes_store_rows(args.result, rows,
                         apply(args.which, x, lanes_load_rows(args.factor, rows), y));
    }
}

LANES_KERNEL(draw_normals, draw_normals_args) {
    LANES_FOR_ROWS (rows, team, args.count) {
        lanes_random random = lanes_random_from(2024, rows.first, 0), copy = random;
        for (int k = 0; k < 3; k++) {
            lanes_store_rows(args.normal[k], rows,
                             k < 2 ? lanes_normal(&random) : lanes_uniform(&random));
            lanes_store_rows(args.uniform[k], rows, lanes_uniform(&copy));
        }
    }
}

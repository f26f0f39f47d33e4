#include "elementwise.h"

#include <lanes/kernel.h>
#include <lanes/math.h>

LANES_INLINE lanes_real cube_in_double(lanes_real x) {
    for (unsigned k = 0; k < LANES_PARTS; k++) {
        lanes_f64 part = lanes_get_part(&x, k);
        lanes_set_part(&x, k, part * part * part);
    }
    return x;
}

LANES_INLINE lanes_complex from_real(lanes_real x) {
    return lanes_cmake(x, lanes_zero());
}

#define CASE(name, result)                                                                         \
    case OP_##name:                                                                                \
        return result;
#define REAL_CASE(name, operands, error, lanes, scalars) CASE(name, from_real(lanes))
#define MASK_CASE(name, operands, error, lanes, scalars)                                           \
    CASE(name, from_real(lanes_select(lanes, lanes_broadcast(1), lanes_zero())))
#define INT_CASE(name, operands, error, lanes, scalars) CASE(name, from_real(lanes_from_int(lanes)))
#define COMPLEX_CASE(name, operands, error, lanes, scalars) CASE(name, lanes)

LANES_NOINLINE lanes_complex apply(const elementwise_args *args, lanes_rows rows) {
    lanes_real a = lanes_load_rows(args->a, rows), b = lanes_load_rows(args->b, rows);
    lanes_real c = lanes_load_rows(args->c, rows), d = lanes_load_rows(args->d, rows);
    lanes_int i = lanes_int_load_rows(args->i, rows), j = lanes_int_load_rows(args->j, rows);
    lanes_mask p = lanes_int_lt(i, lanes_int_broadcast(0));
    lanes_mask q = lanes_int_lt(j, lanes_int_broadcast(0));
    lanes_complex z = lanes_cmake(a, b), w = lanes_cmake(c, d);
    const lanes_cscalar constant = {2, -3};
    switch (args->op) {
        REAL_OPS(REAL_CASE)
        MASK_OPS(MASK_CASE)
        INT_OPS(INT_CASE)
        COMPLEX_OPS(COMPLEX_CASE)
    default: return lanes_czero();
    }
}

LANES_KERNEL(elementwise, elementwise_args) {
    LANES_FOR_ROWS (rows, team, args.count) {
        lanes_complex result = apply(&args, rows);
        lanes_store_rows(args.re, rows, result.re);
        lanes_store_rows(args.im, rows, result.im);
    }
}

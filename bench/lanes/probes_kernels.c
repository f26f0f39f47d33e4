#include "probes.h"

#include <lanes/matmul.h>

LANES_KERNEL(squares_aligned, squares_args) {
    LANES_FOR_ROWS (rows, team, args.count) {
        lanes_complex sum = lanes_czero();
        for (int k = 0; k < args.terms; k++) {
            lanes_complex z = lanes_cload_n(args.in + rows.first + k * TERM_STRIDE, rows.count);
            sum = lanes_cmul_add(z, z, sum);
        }
        lanes_cstore_n(args.out + rows.first, rows.count, sum);
    }
}

/* What a compiler must do for numbers that are aligned only as their parts. */
LANES_KERNEL(squares_unaligned, squares_args) {
    const double *in = (const double *)args.in;
    double *out = (double *)args.out;
    LANES_FOR_ROWS (rows, team, args.count) {
        lanes_complex sum = lanes_czero();
        for (int k = 0; k < args.terms; k++) {
            const double *p = in + 2 * (rows.first + k * TERM_STRIDE);
            lanes_complex z = lanes_cmake(lanes_load_doubles(p, 2, rows.count),
                                          lanes_load_doubles(p + 1, 2, rows.count));
            sum = lanes_cmul_add(z, z, sum);
        }
        lanes_store_doubles(out + 2 * rows.first, 2, rows.count, sum.re);
        lanes_store_doubles(out + 2 * rows.first + 1, 2, rows.count, sum.im);
    }
}

LANES_INLINE void repeat(lanes_team team, matmul_args args, bool by_groups) {
    lanes_real *b = lanes_shared_scratch(team), *c = b + ORDER * COLUMNS;
    for (unsigned i = team.group; i < ORDER * COLUMNS; i += team.groups)
        b[i] = lanes_broadcast(1);
    lanes_barrier(team);
    for (int i = 0; i < args.repeats; i++) {
        const lanes_product product = {ORDER,         COLUMNS, ORDER,         args.matrix, ORDER,
                                       i % 2 ? c : b, COLUMNS, i % 2 ? b : c, COLUMNS};
        if (by_groups)
            lanes_matmul_by_groups_(team, product);
        else
            lanes_matmul(team, product);
        lanes_barrier(team);
    }
    if (team.index == 0 && team.group == 0)
        lanes_store(args.sink, b[0]);
}

LANES_KERNEL(repeat_matmul, matmul_args) {
    repeat(team, args, false);
}

LANES_KERNEL(repeat_matmul_by_groups, matmul_args) {
    repeat(team, args, true);
}

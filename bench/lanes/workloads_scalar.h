/* One row of each workload, for plain C and for plain CUDA. The including file defines SINCOS and
 * MUL_HIGH. */
#ifndef WORKLOADS_SCALAR_H
#define WORKLOADS_SCALAR_H

#include "workloads.h"

#include <math.h>
#include <string.h>

typedef double number;
typedef size_t place;
#define SPLAT(x) (x)
#define LOAD(column, row) (column)[row]
#define STORE(column, row, x) ((column)[row] = (x))
#define EXP exp
#define LOG log
#define SQRT sqrt
#define SIN sin
#include "workload_formulas.h"

LANES_INLINE double to_uniform(uint32_t low, uint32_t high) {
    uint64_t bits = ((uint64_t)high << 32 | low) >> 12 | 0x3ff0000000000000;
    double from_one;
    memcpy(&from_one, &bits, sizeof bits);
    return from_one - ALMOST_ONE;
}

LANES_INLINE void draw_two(uint64_t seed, uint64_t row, uint32_t block, double u[2]) {
    uint32_t a = block, b = 0, c = (uint32_t)row, d = (uint32_t)(row >> 32);
    LANES_UNROLL
    for (uint32_t round = 0; round < 10; round++) {
        uint32_t p = a * PHILOX_M0, p_high = MUL_HIGH(a, PHILOX_M0);
        uint32_t q = c * PHILOX_M1, q_high = MUL_HIGH(c, PHILOX_M1);
        a = q_high ^ b ^ ((uint32_t)seed + round * PHILOX_W0);
        c = p_high ^ d ^ ((uint32_t)(seed >> 32) + round * PHILOX_W1);
        b = q, d = p;
    }
    u[0] = to_uniform(a, b), u[1] = to_uniform(c, d);
}

LANES_INLINE void kalman_row(const workload_args *args, size_t row) {
    fit_track(args, row);
}

LANES_INLINE void philox_row(const workload_args *args, size_t row) {
    double u[2];
    draw_two(args->seed, row, 0, u);
    args->result[0][row] = u[0], args->result[1][row] = u[1];
}

LANES_INLINE void integrand_row(const workload_args *args, size_t row) {
    double u[4];
    draw_two(args->seed, row, 0, u);
    draw_two(args->seed, row, 1, u + 2);
    args->result[0][row] = weight_of_point(u);
}

LANES_INLINE void jagged_row(const workload_args *args, size_t row) {
    double sum = 0;
    for (uint32_t i = args->offsets[row], end = args->offsets[row + 1]; i < end; i++) {
        double pt = sqrt(args->px[i] * args->px[i] + args->py[i] * args->py[i]);
        sum += pt * (pt > JET_CUT); /* without a branch, which could not be predicted */
    }
    args->result[0][row] = sum;
}

#endif

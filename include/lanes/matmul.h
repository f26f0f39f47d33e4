/* A small matrix product, computed by a whole team. */
#ifndef LANES_MATMUL_H
#define LANES_MATMUL_H

#include "kernel.h"

/* C = A B in every lane. A is m x k scalars, the same for all lanes. B (k x n) and C (m x n) are
 * lane values in the team's scratch, and do not overlap. Each is stored by rows, `*_stride`
 * elements apart. Complex B and C are real ones with twice the columns. */
typedef struct {
    unsigned m, n, k;
    const lanes_scalar *a;
    unsigned a_stride;
    const lanes_real *b;
    unsigned b_stride;
    lanes_real *c;
    unsigned c_stride;
} lanes_product;

/* Every group of the team calls this with the same product. A barrier must come between writing B
 * and the call, and another between the call and reading C.
 *
 * In double precision on compute capability 8.0 and later, a team of 32 threads or more uses the
 * tensor cores. Single precision never does, as they would keep only 11 bits of each factor. */
LANES_INLINE void lanes_matmul(lanes_team team, lanes_product product);

/* A block of C that stays in registers. Eight sums hide the latency of two FMA units. */
enum { LANES_TILE_ROWS_ = 4, LANES_TILE_COLUMNS_ = 2 };

/* Tiles at an edge repeat the last row or column, and discard the result. */
LANES_INLINE unsigned lanes_clamp_(unsigned i, unsigned size) {
    return i < size ? i : size - 1;
}

LANES_INLINE void lanes_multiply_tile_(lanes_product p, unsigned row, unsigned column) {
    const lanes_scalar *a[LANES_TILE_ROWS_];
    const lanes_real *b[LANES_TILE_COLUMNS_];
    lanes_real sum[LANES_TILE_ROWS_][LANES_TILE_COLUMNS_];
    LANES_UNROLL
    for (unsigned i = 0; i < LANES_TILE_ROWS_; i++) {
        a[i] = p.a + (size_t)lanes_clamp_(row + i, p.m) * p.a_stride;
        LANES_UNROLL
        for (unsigned j = 0; j < LANES_TILE_COLUMNS_; j++) {
            b[j] = p.b + lanes_clamp_(column + j, p.n);
            sum[i][j] = lanes_zero();
        }
    }
    for (size_t l = 0; l < p.k; l++) {
        LANES_UNROLL
        for (unsigned i = 0; i < LANES_TILE_ROWS_; i++) {
            LANES_UNROLL
            for (unsigned j = 0; j < LANES_TILE_COLUMNS_; j++)
                sum[i][j] =
                    lanes_mul_add(lanes_broadcast(a[i][l]), b[j][l * p.b_stride], sum[i][j]);
        }
    }
    LANES_UNROLL
    for (unsigned i = 0; i < LANES_TILE_ROWS_; i++) {
        LANES_UNROLL
        for (unsigned j = 0; j < LANES_TILE_COLUMNS_; j++)
            if (row + i < p.m && column + j < p.n)
                p.c[(size_t)(row + i) * p.c_stride + column + j] = sum[i][j];
    }
}

LANES_INLINE void lanes_matmul_by_groups_(lanes_team team, lanes_product p) {
    unsigned across = (p.n + LANES_TILE_COLUMNS_ - 1) / LANES_TILE_COLUMNS_;
    unsigned down = (p.m + LANES_TILE_ROWS_ - 1) / LANES_TILE_ROWS_;
    for (unsigned tile = team.group; tile < across * down; tile += team.groups)
        lanes_multiply_tile_(p, tile / across * LANES_TILE_ROWS_,
                             tile % across * LANES_TILE_COLUMNS_);
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800 && LANES_PRECISION == 64
#include "arch/cuda_matmul.h"
#else
LANES_INLINE void lanes_matmul(lanes_team team, lanes_product product) {
    lanes_matmul_by_groups_(team, product);
}
#endif

#endif

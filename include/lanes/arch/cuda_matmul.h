/* lanes_matmul on the FP64 tensor cores.
 *
 * The N lanes of B's n columns are the n * N columns of one real matrix, and each whole warp takes
 * tiles of 16 x 16 of the product. By the PTX ISA's fragment layouts, thread t of a warp holds
 *
 *     of A (16 x 4)  rows t / 4 and t / 4 + 8, column t % 4
 *     of B (4 x 8)   row t % 4, column t / 4
 *     of C (16 x 8)  rows t / 4 and t / 4 + 8, columns 2 (t % 4) and 2 (t % 4) + 1 */
#ifndef LANES_ARCH_CUDA_MATMUL_H
#define LANES_ARCH_CUDA_MATMUL_H

LANES_INLINE void lanes_mma_(double c[2][2], const double a[2], double b) {
#if __CUDA_ARCH__ >= 900
    asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
                 "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                 : "+d"(c[0][0]), "+d"(c[0][1]), "+d"(c[1][0]), "+d"(c[1][1])
                 : "d"(a[0]), "d"(a[1]), "d"(b));
#else
    LANES_UNROLL
    for (int i = 0; i < 2; i++)
        asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 "
                     "{%0, %1}, {%2}, {%3}, {%0, %1};"
                     : "+d"(c[i][0]), "+d"(c[i][1])
                     : "d"(a[i]), "d"(b));
#endif
}

/* From the start of a row in this lane's scratch to one of its n * N columns, in elements. */
LANES_INLINE ptrdiff_t lanes_column_offset_(lanes_team team, unsigned column) {
    int lanes_away = (int)(column & (lanes_width() - 1)) - (int)lanes_cuda_lane_();
    return lanes_away * (ptrdiff_t)(team.pitch_ / sizeof(double)) +
           (column >> (__ffs(lanes_width()) - 1));
}

LANES_INLINE void lanes_mma_tile_(lanes_team team, lanes_product p, unsigned row, unsigned column) {
    unsigned quad = lanes_cuda_thread_() % 32 / 4, member = lanes_cuda_thread_() % 4;
    unsigned columns = p.n * lanes_width();
    const double *a[2], *b[2];
    LANES_UNROLL
    for (unsigned i = 0; i < 2; i++) {
        a[i] = p.a + (size_t)lanes_clamp_(row + quad + 8 * i, p.m) * p.a_stride;
        b[i] = p.b + lanes_column_offset_(team, lanes_clamp_(column + quad + 8 * i, columns));
    }

    double sum[2][2][2] = {}; /* [half of the columns][half of the rows][column of the pair] */
#pragma unroll 2
    for (unsigned first = 0; first < p.k; first += 4) {
        unsigned l = first + member;
        const double factors[2] = {l < p.k ? a[0][l] : 0, l < p.k ? a[1][l] : 0};
        LANES_UNROLL
        for (unsigned half = 0; half < 2; half++)
            lanes_mma_(sum[half], factors, l < p.k ? b[half][l * p.b_stride] : 0);
    }

    LANES_UNROLL
    for (unsigned e = 0; e < 8; e++) {
        unsigned half = e / 4, lower = e / 2 % 2, second = e % 2;
        unsigned i = row + quad + 8 * lower, j = column + 8 * half + 2 * member + second;
        if (i < p.m && j < columns)
            p.c[i * p.c_stride + lanes_column_offset_(team, j)] = sum[half][lower][second];
    }
}

LANES_INLINE void lanes_matmul(lanes_team team, lanes_product product) {
    unsigned warp = lanes_cuda_thread_() / 32, warps = team.groups * lanes_width() / 32;
    if (warps == 0) {
        lanes_matmul_by_groups_(team, product);
    } else if (warp < warps) {
        unsigned across = (product.n * lanes_width() + 15) / 16, down = (product.m + 15) / 16;
        __syncwarp(); /* mma.sync needs the warp's groups converged */
        for (unsigned tile = warp; tile < across * down; tile += warps)
            lanes_mma_tile_(team, product, tile / across * 16, tile % across * 16);
    }
}

#endif

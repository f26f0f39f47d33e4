/* Four consecutive members of N records, transposed in registers.
 *
 * Shuffles are cheap within a block of 16 bytes and dear across blocks, whereas a load can put a
 * block anywhere. So blocks are placed as they are loaded, and only the small squares inside them,
 * 2 x 2 doubles or 4 x 4 floats, are transposed. */

#define LANES_SIDE (128 / LANES_BITS)       /* reals in a block */
#define LANES_BLOCKS (LANES_W / LANES_SIDE) /* blocks in a vector */

typedef LANES_S LANES_(block_) __attribute__((vector_size(16)));

/* From the target: a vector from its blocks, one block of a vector, and the low or the high halves
 * of each block of two vectors, interleaved. */
LANES_INLINE LANES_V LANES_(join_)(const LANES_(block_) blocks[LANES_BLOCKS]);
LANES_INLINE void LANES_(split_)(LANES_V x, LANES_(block_) blocks[LANES_BLOCKS]);
LANES_INLINE LANES_V LANES_(zip_low_)(LANES_V a, LANES_V b);
LANES_INLINE LANES_V LANES_(zip_high_)(LANES_V a, LANES_V b);

/* Transposes the squares that the blocks of each LANES_SIDE consecutive vectors form. */
LANES_INLINE void LANES_(transpose_squares_)(const LANES_V in[4], LANES_V out[4]) {
#if LANES_BITS == 64
    LANES_V a = in[0], b = in[1], c = in[2], d = in[3];
#else
    LANES_V a = LANES_(zip_low_)(in[0], in[2]), b = LANES_(zip_low_)(in[1], in[3]);
    LANES_V c = LANES_(zip_high_)(in[0], in[2]), d = LANES_(zip_high_)(in[1], in[3]);
#endif
    out[0] = LANES_(zip_low_)(a, b);
    out[1] = LANES_(zip_high_)(a, b);
    out[2] = LANES_(zip_low_)(c, d);
    out[3] = LANES_(zip_high_)(c, d);
}

/* Where block b of vector k lies in memory before the squares are transposed. */
LANES_INLINE ptrdiff_t LANES_(block_offset_)(int k, int b, ptrdiff_t stride) {
    return (b * LANES_SIDE + k % LANES_SIDE) * stride + k / LANES_SIDE * LANES_SIDE;
}

LANES_INLINE void LANES_(gather4)(const LANES_S *p, LANES_I index, LANES_V x[4]) {
    LANES_V squares[4];
    LANES_UNROLL
    for (int k = 0; k < 4; k++) {
        LANES_(block_) blocks[LANES_BLOCKS];
        LANES_UNROLL
        for (int b = 0; b < LANES_BLOCKS; b++) {
            const LANES_S *record = p + index[b * LANES_SIDE + k % LANES_SIDE];
            memcpy(&blocks[b], record + k / LANES_SIDE * LANES_SIDE, sizeof blocks[b]);
        }
        squares[k] = LANES_(join_)(blocks);
    }
    LANES_(transpose_squares_)(squares, x);
}

#define LANES_E double
#define LANES_OF_(name) LANES_(name##_doubles)
#include "vector_quads.h"

#define LANES_E float
#define LANES_OF_(name) LANES_(name##_floats)
#include "vector_quads.h"

#undef LANES_SIDE
#undef LANES_BLOCKS

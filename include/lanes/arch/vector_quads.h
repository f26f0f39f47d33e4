/* lanes_load4 and lanes_store4 for an array of LANES_E, by the method of vector_records.h. */

typedef LANES_E LANES_OF_(block_) __attribute__((vector_size(LANES_SIDE * sizeof(LANES_E))));

LANES_INLINE void LANES_OF_(load4)(const LANES_E *p, ptrdiff_t stride, size_t count, LANES_V x[4]) {
    if (!LANES_IS_WHOLE_(count)) {
        LANES_UNROLL
        for (int k = 0; k < 4; k++)
            x[k] = LANES_OF_(load_tail_)(count ? p + k : p, stride, count).lanes;
        return;
    }
    LANES_V squares[4];
    LANES_UNROLL
    for (int k = 0; k < 4; k++) {
        LANES_(block_) blocks[LANES_BLOCKS];
        LANES_UNROLL
        for (int b = 0; b < LANES_BLOCKS; b++) {
            LANES_OF_(block_) elements;
            memcpy(&elements, p + LANES_(block_offset_)(k, b, stride), sizeof elements);
            blocks[b] = __builtin_convertvector(elements, LANES_(block_));
        }
        squares[k] = LANES_(join_)(blocks);
    }
    LANES_(transpose_squares_)(squares, x);
}

LANES_INLINE void LANES_OF_(store4)(LANES_E *p, ptrdiff_t stride, size_t count,
                                    const LANES_V x[4]) {
    if (!LANES_IS_WHOLE_(count)) {
        LANES_UNROLL
        for (int k = 0; k < 4; k++)
            LANES_OF_(store_tail_)(count ? p + k : p, stride, count, x[k]);
        return;
    }
    LANES_V squares[4];
    LANES_(transpose_squares_)(x, squares);
    LANES_UNROLL
    for (int k = 0; k < 4; k++) {
        LANES_(block_) blocks[LANES_BLOCKS];
        LANES_(split_)(squares[k], blocks);
        LANES_UNROLL
        for (int b = 0; b < LANES_BLOCKS; b++) {
            LANES_OF_(block_) elements = __builtin_convertvector(blocks[b], LANES_OF_(block_));
            memcpy(p + LANES_(block_offset_)(k, b, stride), &elements, sizeof elements);
        }
    }
}

#undef LANES_E
#undef LANES_OF_

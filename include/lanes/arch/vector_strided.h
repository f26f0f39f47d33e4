/* The strided load and store between an array of LANES_E and lanes of type LANES_X. */

typedef LANES_E LANES_OF_(vector_) __attribute__((vector_size(LANES_W * sizeof(LANES_E))));

/* gcc 12 converts between bytes and 32 bits lane by lane, but not by way of 16. */
#ifdef LANES_E_IS_BYTE_
typedef int16_t LANES_OF_(halfway_) __attribute__((vector_size(LANES_W * 2)));
#define LANES_CONVERT_(x, type)                                                                    \
    __builtin_convertvector(__builtin_convertvector(x, LANES_OF_(halfway_)), type)
#else
#define LANES_CONVERT_ __builtin_convertvector
#endif

typedef struct {
    LANES_X lanes;
} LANES_OF_(loaded_);

/* Out of line, so that a kernel with many loads does not grow by a loop for each. It returns a
 * struct, because gcc warns of returning a bare vector of two registers. */
LANES_NOINLINE LANES_OF_(loaded_)
    LANES_OF_(load_tail_)(const LANES_E *p, ptrdiff_t stride, size_t count) {
    LANES_OF_(vector_) elements = {0};
    for (int i = 0; count && i < LANES_W; i++)
        elements[i] = p[LANES_(source_)(i, count) * stride];
    LANES_OF_(loaded_) loaded = {__builtin_convertvector(elements, LANES_X)};
    return loaded;
}

/* It converts only the lanes that it stores: a spare one must not overflow. */
LANES_NOINLINE void LANES_OF_(store_from_)(LANES_E *p, ptrdiff_t stride, size_t count,
                                           const LANES_X *x) {
    for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++)
        p[i * stride] = (LANES_E)(*x)[i];
}

/* Through memory, because gcc 12 omits vzeroupper after a tail call that passes a vector. */
LANES_INLINE void LANES_OF_(store_tail_)(LANES_E *p, ptrdiff_t stride, size_t count, LANES_X x) {
    LANES_OF_(store_from_)(p, stride, count, &x);
}

LANES_INLINE LANES_X LANES_OF_(load)(const LANES_E *p, ptrdiff_t stride, size_t count) {
    if (!LANES_IS_WHOLE_(count))
        return LANES_OF_(load_tail_)(p, stride, count).lanes;
    LANES_OF_(vector_) elements = {0};
    if (stride == 1) {
        memcpy(&elements, p, sizeof elements);
    } else {
        LANES_UNROLL
        for (int i = 0; i < LANES_W; i++)
            elements[i] = p[i * stride];
    }
    return LANES_CONVERT_(elements, LANES_X);
}

LANES_INLINE void LANES_OF_(store)(LANES_E *p, ptrdiff_t stride, size_t count, LANES_X x) {
    if (!LANES_IS_WHOLE_(count)) {
        LANES_OF_(store_tail_)(p, stride, count, x);
        return;
    }
    LANES_OF_(vector_) elements = LANES_CONVERT_(x, LANES_OF_(vector_));
    if (stride == 1) {
        memcpy(p, &elements, sizeof elements);
    } else {
        LANES_UNROLL
        for (int i = 0; i < LANES_W; i++)
            p[i * stride] = elements[i];
    }
}

#undef LANES_CONVERT_
#undef LANES_E
#undef LANES_OF_
#undef LANES_X

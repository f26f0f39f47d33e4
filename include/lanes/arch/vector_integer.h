/* One integer type on vector targets. */

LANES_INLINE LANES_J LANES_K_(broadcast)(LANES_T x) {
    const LANES_J zero = {0};
    return x + zero;
}

/* Between a mask and lanes that are all ones or all zeros. */
LANES_INLINE LANES_M LANES_K_(to_mask_)(LANES_J bits) {
#if LANES_T_BITS < LANES_BITS
    return LANES_(to_mask_)(LANES_(sign_extend_)((LANES_I)bits));
#else
    return LANES_(to_mask_)(__builtin_convertvector(bits, LANES_B));
#endif
}

LANES_INLINE LANES_J LANES_K_(from_mask_)(LANES_M m) {
#if LANES_T_BITS < LANES_BITS
    const LANES_U64 bits = (LANES_U64)m.bits_;
    return (LANES_J)LANES_(u32_collect_)(&bits);
#else
    return __builtin_convertvector(m.bits_, LANES_J);
#endif
}

LANES_INLINE LANES_M LANES_K_(eq)(LANES_J a, LANES_J b) {
    return LANES_K_(to_mask_)((LANES_J)(a == b));
}

LANES_INLINE LANES_M LANES_K_(lt)(LANES_J a, LANES_J b) {
    return LANES_K_(to_mask_)((LANES_J)(a < b));
}

LANES_INLINE LANES_J LANES_K_(blend_)(LANES_J bits, LANES_J a, LANES_J b) {
    return (a & bits) | (b & ~bits);
}

LANES_INLINE LANES_J LANES_K_(select)(LANES_M m, LANES_J a, LANES_J b) {
    return LANES_K_(blend_)(LANES_K_(from_mask_)(m), a, b);
}

LANES_INLINE LANES_J LANES_K_(min)(LANES_J a, LANES_J b) {
    return LANES_K_(blend_)((LANES_J)(a < b), a, b);
}

LANES_INLINE LANES_J LANES_K_(max)(LANES_J a, LANES_J b) {
    return LANES_K_(blend_)((LANES_J)(a < b), b, a);
}

LANES_INLINE LANES_T LANES_K_(get)(LANES_J x, unsigned i) {
    return x[i];
}

LANES_INLINE LANES_J LANES_K_(shuffle)(LANES_J x, LANES_I from) {
#ifdef __clang__
    LANES_J shuffled = x;
    LANES_UNROLL
    for (int i = 0; i < LANES_W; i++)
        shuffled[i] = x[from[i] & (LANES_W - 1)];
    return shuffled;
#else
    return __builtin_shuffle(x, __builtin_convertvector(from, LANES_J));
#endif
}

#define LANES_E LANES_STORED_
#define LANES_OF_(name) LANES_PLURAL_(name)
#define LANES_X LANES_J
#include "vector_strided.h"

LANES_INLINE LANES_J LANES_K_(gather_if)(LANES_M m, const LANES_T *p, LANES_I index) {
#if defined(LANES_NATIVE_GATHER_) && LANES_T_BITS == 32
    return (LANES_J)LANES_(gather_words_)(m, (const int32_t *)p, index);
#else
    LANES_J x = {0};
    LANES_UNROLL
    for (int i = 0; i < LANES_W; i++)
        x[i] = m.bits_[i] ? p[index[i]] : 0;
    return x;
#endif
}

LANES_INLINE void LANES_K_(scatter_if)(LANES_M m, LANES_T *p, LANES_I index, LANES_J x) {
    LANES_UNROLL
    for (int i = 0; i < LANES_W; i++)
        if (m.bits_[i])
            p[index[i]] = x[i];
}

#include "cpu_integer.h"

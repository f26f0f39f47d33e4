/* One integer type where a thread holds one lane. */

LANES_INLINE LANES_J LANES_K_(broadcast)(LANES_T x) {
    return x;
}

LANES_INLINE LANES_M LANES_K_(eq)(LANES_J a, LANES_J b) {
    return LANES_(to_mask_)(a == b);
}

LANES_INLINE LANES_M LANES_K_(lt)(LANES_J a, LANES_J b) {
    return LANES_(to_mask_)(a < b);
}

LANES_INLINE LANES_J LANES_K_(select)(LANES_M m, LANES_J a, LANES_J b) {
    return m.bits_ ? a : b;
}

LANES_INLINE LANES_J LANES_K_(min)(LANES_J a, LANES_J b) {
    return a < b ? a : b;
}

LANES_INLINE LANES_J LANES_K_(max)(LANES_J a, LANES_J b) {
    return a < b ? b : a;
}

#define LANES_E LANES_STORED_
#define LANES_OF_(name) LANES_PLURAL_(name)
#define LANES_X LANES_J
#include "single_strided.h"

LANES_INLINE LANES_J LANES_K_(gather_if)(LANES_M m, const LANES_T *p, LANES_I index) {
    return m.bits_ ? p[index] : 0;
}

LANES_INLINE void LANES_K_(scatter_if)(LANES_M m, LANES_T *p, LANES_I index, LANES_J x) {
    if (m.bits_)
        p[index] = x;
}

#ifndef AMPLANE_SUPPORT_INTEGERS_H
#define AMPLANE_SUPPORT_INTEGERS_H

static inline int smaller(int a, int b) {
    return a < b ? a : b;
}

static inline int larger(int a, int b) {
    return a > b ? a : b;
}

#endif

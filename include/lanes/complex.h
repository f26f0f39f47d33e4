/* Complex scalars for arrays in memory, aligned to their size so that a GPU moves one in a single
 * instruction. Arithmetic is on complex lanes: see ops/complex.h.
 *
 * C's _Complex, std::complex and Fortran's COMPLEX are also a real part followed by an imaginary
 * one, but are aligned only as the real part. Never cast an array of those to these types: copy it
 * with the functions below, which take CUDA's complex types as well. */
#ifndef LANES_COMPLEX_H
#define LANES_COMPLEX_H

#include "base.h"

#include <string.h>

/* Only `re` carries the alignment: on both members it would double the size. */
typedef struct {
    alignas(16) double re;
    double im;
} lanes_cdouble;

typedef struct {
    alignas(8) float re;
    float im;
} lanes_cfloat;

static_assert(sizeof(lanes_cdouble) == 16 && alignof(lanes_cdouble) == 16, "one 16-byte load");
static_assert(sizeof(lanes_cfloat) == 8 && alignof(lanes_cfloat) == 8, "one 8-byte load");

/* Copy `count` numbers from or to `pairs`, which may have any alignment. */
LANES_HOST_DEVICE void lanes_cdouble_import(lanes_cdouble *to, const void *pairs, size_t count) {
    if (count)
        memcpy(to, pairs, count * sizeof *to);
}

LANES_HOST_DEVICE void lanes_cdouble_export(void *pairs, const lanes_cdouble *from, size_t count) {
    if (count)
        memcpy(pairs, from, count * sizeof *from);
}

LANES_HOST_DEVICE void lanes_cfloat_import(lanes_cfloat *to, const void *pairs, size_t count) {
    if (count)
        memcpy(to, pairs, count * sizeof *to);
}

LANES_HOST_DEVICE void lanes_cfloat_export(void *pairs, const lanes_cfloat *from, size_t count) {
    if (count)
        memcpy(pairs, from, count * sizeof *from);
}

#endif

/* The examples' kernels, written without lanes. */
#ifndef RIVALS_H
#define RIVALS_H

#include "axpy.h"
#include "tracks.h"

typedef struct {
    const char *name;
    void (*axpy)(lanes_target target, const void *axpy_args);
    void (*propagate)(lanes_target target, const void *propagate_args);
} rival;

LANES_EXTERN const rival highway_avx2, highway_avx512, plain_cuda;

/* Arrays of structs, in scalar C. lanes only picks the compiler's flags and hands out the rows. */
typedef struct {
    double x, y;
} point;

typedef struct {
    size_t count;
    double a;
    point *points;
} axpy_structs_args;

typedef struct {
    tracks_row *structs;
    propagate_args common;
} propagate_structs_args;

LANES_DECLARE_KERNEL(axpy_structs);
LANES_DECLARE_KERNEL(propagate_structs);

#endif

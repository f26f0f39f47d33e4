/* What the kernel and its caller share. */
#ifndef AXPY_H
#define AXPY_H

#include <lanes/launch.h>

typedef struct {
    size_t count;
    double a;
    const double *x;
    double *y;
} axpy_args;

LANES_DECLARE_KERNEL(axpy);

#endif

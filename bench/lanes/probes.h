/* Small kernels that each measure one feature of lanes. */
#ifndef PROBES_H
#define PROBES_H

#include <lanes/complex.h>
#include <lanes/launch.h>
#include <lanes/span.h>

/* out[i] is the sum over k below `terms` of in[i + k * TERM_STRIDE] squared. */
enum { TERM_STRIDE = 32 };
typedef struct {
    size_t count;
    int terms;
    const lanes_cdouble *in;
    lanes_cdouble *out;
} squares_args;

typedef LANES_SPAN_OF(double) doubles;
typedef LANES_SPAN_OF(const uint32_t) indices;

/* out[i] = table[index[i]], one row at a time. */
typedef struct {
    doubles out, table;
    indices index;
} look_up_args;

/* Each team multiplies a square matrix by a block of its scratch, `repeats` times. */
enum { ORDER = 48, COLUMNS = 8 };
typedef struct {
    const double *matrix;
    double *sink;
    int repeats;
} matmul_args;

LANES_DECLARE_KERNEL(squares_aligned);
LANES_DECLARE_KERNEL(squares_unaligned);
LANES_DECLARE_KERNEL(look_up_pointers);
LANES_DECLARE_KERNEL(look_up_spans);
LANES_DECLARE_KERNEL(look_up_spans_checked);
LANES_DECLARE_KERNEL(repeat_matmul);
LANES_DECLARE_KERNEL(repeat_matmul_by_groups);

#endif

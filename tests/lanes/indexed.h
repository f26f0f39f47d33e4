/* Searches, gathers through spans, and histograms. */
#ifndef INDEXED_H
#define INDEXED_H

#include "precision.h"

#include <lanes/launch.h>
#include <lanes/span.h>
#include <lanes/sum.h>

typedef LANES_SPAN_OF(real) real_span;
typedef LANES_SPAN_OF(const real) const_real_span;
typedef LANES_SPAN_OF(uint64_t) count_span;
typedef LANES_SPAN_OF(lanes_sum) sum_span;

/* Finds x, and its integer part, in the tables. `square` is from constant tables. */
typedef struct {
    size_t count, entries;
    const real *x, *table;
    const int32_t *int_table;
    int32_t *found, *int_found, *square;
} search_args;

/* `index` is a permutation of the rows, and only the even indices are used under a mask. */
typedef struct {
    size_t count;
    const int32_t *index;
    const_real_span from;
    real *gathered, *gathered_if;
    real_span scattered, scattered_if;
    count_span counts;
} gather_args;

typedef struct {
    size_t count;
    const int32_t *bin;
    const real *weight;
    sum_span bins;
} histogram_args;

/* Adds the terms to an empty sum, merges that twice into another, and reads both. */
typedef struct {
    size_t count;
    const double *terms;
    lanes_sum *sums;
    double *values;
} sum_args;

LANES_DECLARE_KERNEL(search_tables);
LANES_DECLARE_KERNEL(gather_spans);
LANES_DECLARE_KERNEL(fill_histogram);
LANES_DECLARE_KERNEL(add_terms);

#endif

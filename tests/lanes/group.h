/* Operations on a group as a whole: across its lanes, and between its lanes and memory. Each group
 * of the launch has a record of inputs, and fills a record of results. */
#ifndef GROUP_H
#define GROUP_H

#include "precision.h"

#include <lanes/launch.h>

enum { LANES = LANES_MAX_WIDTH };

typedef struct {
    real x[LANES + 1];
    int32_t ints[LANES], truth[LANES];
    int32_t anywhere[LANES];    /* any integers */
    int32_t permutation[LANES]; /* of 0 to N - 1 */
    int32_t chosen;             /* a lane */
    bool idle;                  /* the group does nothing, and so diverges from its neighbours */
} group_input;

typedef struct {
    int32_t width, bits, count_true, any, all;
    int32_t index[LANES];
    real get, set[LANES], shuffle[LANES], sum, min, max, storage_last[LANES], storage_back[LANES];
    int32_t int_get, int_set[LANES], int_shuffle[LANES], int_sum, int_min, int_max;
    real gather[LANES], gather_if[LANES], scatter[LANES], scatter_if[LANES], compress[LANES];
    real gather4[4][LANES];
    int32_t int_gather[LANES], int_gather_if[LANES], int_scatter[LANES], int_scatter_if[LANES];
    int32_t int_compress[LANES], compressed, int_compressed;
    real each[LANES];
    int32_t each_count, lowest;
    real unaligned[LANES + 1], after_sync[LANES];
    alignas(64) real streamed[LANES];
} group_result;

typedef struct {
    const group_input *inputs;
    group_result *results;
} group_args;

/* Arrays that hold `count` records, `stride` apart, and no more. */
typedef struct {
    real *reals;
    real_pair *pairs;
    double *doubles, *double_quads;
    float *floats, *float_quads;
    int32_t *ints;
} record_arrays;

/* All N lanes of each load. */
typedef struct {
    real reals[LANES], re[LANES], im[LANES], doubles[LANES], floats[LANES];
    real double_quads[4][LANES], float_quads[4][LANES];
    int32_t ints[LANES], first_n[LANES];
} loaded_lanes;

typedef struct {
    size_t count;
    ptrdiff_t stride, quad_stride;
    record_arrays from, to;
    loaded_lanes *loaded;
} partial_args;

LANES_DECLARE_KERNEL(across_lanes);
LANES_DECLARE_KERNEL(partial_access);

#endif

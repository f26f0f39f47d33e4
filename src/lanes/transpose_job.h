/* What transpose.c hands to its kernels. They are compiled for each precision of the result. */
#ifndef LANES_TRANSPOSE_JOB_H
#define LANES_TRANSPOSE_JOB_H

#include <lanes/launch.h>

/* Any format. Member m of record r is at
 * r / page * page_stride + r % page * record_stride + m * member_stride. */
typedef struct {
    size_t page; /* UNPAGED if there is only one */
    size_t page_stride, record_stride, member_stride;
} addressing;

#define UNPAGED ((size_t)PTRDIFF_MAX)

LANES_HOST_DEVICE size_t record_offset(addressing layout, size_t record) {
    if (record < layout.page)
        return record * layout.record_stride;
    return record / layout.page * layout.page_stride + record % layout.page * layout.record_stride;
}

/* How many records from this one on lie in its page. */
LANES_HOST_DEVICE size_t left_in_page(addressing layout, size_t record) {
    return layout.page - (record < layout.page ? record : record % layout.page);
}

LANES_HOST_DEVICE size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

typedef struct {
    void *to;
    const void *from;
    addressing to_layout, from_layout;
    bool from_doubles;
    size_t records, members;
    size_t spare; /* records after the last, in the result's last page */
} transpose_job;

/* n / d is n * ceil(2^31 / d) >> 31, as long as n * d <= 2^31. */
typedef struct {
    unsigned value, inverse;
} fast_divisor;

/* The order in which a GPU visits a tile so as to follow memory: `run` records of one member, then
 * the same of the next member, and after the last member the next `run` records. */
typedef struct {
    fast_divisor run;
    fast_divisor page; /* at most the tile's records */
    bool split_pages;  /* whether a run may cross into another page */
    size_t run_stride;
} tile_order;

/* A GPU's team copies tiles of this many bytes through shared memory. */
enum { TILE_BYTES = 16384, TILE_THREADS = 256 };

typedef struct {
    transpose_job job;
    unsigned tile_records;
    fast_divisor tile_members;
    size_t tiles, tiles_across; /* in all, and to cover the members */
    tile_order to_order, from_order;
} tiled_job;

LANES_DECLARE_KERNEL(lanes_transpose_vectors_f64); /* transpose_job */
LANES_DECLARE_KERNEL(lanes_transpose_vectors_f32);
LANES_DECLARE_KERNEL(lanes_transpose_tiles_f64); /* tiled_job */
LANES_DECLARE_KERNEL(lanes_transpose_tiles_f32);

#endif

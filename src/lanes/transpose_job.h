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

/* The order in which a GPU visits a slice of a tile so as to follow memory: `run` records of one
 * member, then the same of the next member, and after the last member the next `run` records. */
typedef struct {
    fast_divisor run;
    fast_divisor page;
    bool split_pages;    /* whether a slice may begin or end within a page; if not: */
    size_t record_span;  /* the elements that whole runs take up, for each of their records */
    size_t slice_stride; /* and for a slice */
} tile_order;

/* A GPU's team has at most this many groups, and each copies this much. */
enum { MOST_GROUPS = 1024, BYTES_PER_GROUP = 64 };

typedef struct {
    transpose_job job;
    unsigned slice_records;
    fast_divisor tile_members;
    unsigned tiles_across; /* to cover the members */
    tile_order to_order, from_order;
} tiled_job;

LANES_DECLARE_KERNEL(lanes_transpose_vectors_f64); /* transpose_job */
LANES_DECLARE_KERNEL(lanes_transpose_vectors_f32);
LANES_DECLARE_KERNEL(lanes_transpose_tiles_f64); /* tiled_job */
LANES_DECLARE_KERNEL(lanes_transpose_tiles_f32);

#endif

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

LANES_HOST_DEVICE size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

LANES_HOST_DEVICE size_t divide_up(size_t n, size_t d) {
    return n / d + (n % d != 0);
}

/* A number of records that are whole pages: a multiple of `unit` if there is one up to `most`, and
 * otherwise near it. If even a page is above `most`, it is `unit`. */
LANES_HOST_DEVICE size_t in_whole_pages(size_t unit, addressing layout, size_t most) {
    if (layout.page > most)
        return unit;
    for (size_t records = unit; records <= most; records += unit)
        if (records % layout.page == 0)
            return records;
    return larger(unit / layout.page, 1) * layout.page;
}

typedef struct {
    void *to;
    const void *from;
    addressing to_layout, from_layout;
    bool from_doubles;
    size_t records, members;
    size_t spare; /* records after the last, in the result's last page */
} transpose_job;

/* A CPU moves a large array in bursts of cache lines, by way of two stages in its scratch. */
enum {
    LINE_BYTES = 64,
    BURST_BYTES = 4 * LINE_BYTES,
    STAGE_BYTES = 32 << 10,
    STAGING_BYTES = 2 * (STAGE_BYTES + 2 * LINE_BYTES) /* a stage has two spare lines */
};

/* n / d is n * ceil(2^31 / d) >> 31, as long as n * d <= 2^31. */
typedef struct {
    unsigned value, inverse;
} fast_divisor;

/* The order in which a GPU visits a tile so as to follow memory. A pass takes `run` records of one
 * member, then the same of the next, and after `members` of them the next `run` records. The next
 * pass lies beyond it either in records or in members. */
typedef struct {
    fast_divisor run, members;
    unsigned records;                  /* in a pass */
    unsigned record_step, member_step; /* to the next pass; one is 0 */
    size_t record_span; /* the elements that whole runs take up, for each of their records */
    size_t pass_stride; /* and from a pass to the next */
    bool split_pages;   /* whether a page may end within a run; those two then leave it aside */
    fast_divisor page;
} tile_order;

LANES_HOST_DEVICE unsigned pass_size(tile_order order) {
    return order.records * order.members.value;
}

/* A GPU's team has at most this many groups, and each copies up to this much. */
enum { MOST_GROUPS = 1024, BYTES_PER_GROUP = 64 };

typedef struct {
    transpose_job job;
    unsigned tile_records, tile_members;
    unsigned tiles_across; /* to cover the members */
    tile_order to_order, from_order;
} tiled_job;

LANES_DECLARE_KERNEL(lanes_transpose_vectors_f64); /* transpose_job */
LANES_DECLARE_KERNEL(lanes_transpose_vectors_f32);
LANES_DECLARE_KERNEL(lanes_transpose_tiles_f64); /* tiled_job */
LANES_DECLARE_KERNEL(lanes_transpose_tiles_f32);

#endif

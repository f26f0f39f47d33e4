/* Prefetching the source of a transpose on a CPU.
 *
 * The hardware prefetcher stops at every 4 kB boundary, and takes time to start again. Reading many
 * such segments in turn, a burst of lines from each, keeps far more lines in flight. So the source
 * is seen as a table whose columns are cut into aligned segments, and WAYS are fetched at a time.
 */
#ifndef LANES_TRANSPOSE_PREFETCH_H
#define LANES_TRANSPOSE_PREFETCH_H

#include "transpose_job.h"

#include <lanes/kernel.h>

enum {
    LINE = LINE_BYTES / sizeof(lanes_scalar), /* elements of the result */
    BURST = BURST_BYTES / sizeof(lanes_scalar),
    WAYS = 16,
    SEGMENT_BYTES = 4096,  /* less if a segment of each column would not fit a band */
    BAND_BYTES = 512 << 10 /* what may wait in L2 to be copied */
};

typedef struct {
    uintptr_t data; /* an integer, because prefetches stray beyond the array */
    addressing layout;
    size_t columns, scalar_size, segment_bytes;
    size_t record_rows; /* the rows that a record takes; 0 if nothing is prefetched */
    size_t page_rows;   /* and a page, if pages lie end to end in one column */
    size_t scan_rows;   /* how many are scanned at a time */
    size_t lead_rows;   /* how far it may run ahead */
    ptrdiff_t pace;     /* the bytes of source in a burst of the result */

    size_t row, column;   /* where the scan is */
    size_t ready, wanted; /* the rows that are fetched, and those that may be */
    ptrdiff_t owed;       /* bytes */
    uintptr_t segments[WAYS];
    size_t way, done; /* the next segment, and the bytes of it that are fetched */
} prefetcher;

/* Scans the columns for segments that begin in the next few rows. Each is thus fetched just before
 * it is needed, and takes up the cache for as short a time as it can. */
LANES_NOINLINE void take_segments(prefetcher *p) {
    const size_t size = p->scalar_size, stride = p->layout.member_stride * size;
    p->ready = p->row;
    p->done = 0;
    for (size_t way = 0; way < WAYS;) {
        size_t left = left_in_page(p->layout, p->row), rows = smaller(p->scan_rows, left);
        /* At the start of a page, every column enters a new segment. */
        size_t reach = left == p->layout.page ? p->segment_bytes : rows * size;
        size_t column = p->column, last_row = record_offset(p->layout, p->row) + rows - 1;
        uintptr_t last = p->data + last_row * size + column * stride;
        for (; column < p->columns && way < WAYS; column++, last += stride) {
            p->segments[way] = last & -p->segment_bytes;
            way += last - p->segments[way] < reach;
        }
        p->column = column < p->columns ? column : 0;
        p->row += column < p->columns ? 0 : rows;
    }
}

static void start_prefetcher(prefetcher *p, const transpose_job *job) {
    const addressing in = job->from_layout;
    const size_t size = job->from_doubles ? sizeof(double) : sizeof(float);
    *p = (prefetcher){.data = (uintptr_t)job->from,
                      .layout = in,
                      .columns = job->members,
                      .scalar_size = size,
                      .segment_bytes = SEGMENT_BYTES,
                      .record_rows = 1};
    /* Structs, and pages that fit a band, are fetched in the order of memory: as one column. */
    if (in.record_stride != 1 || in.page <= BAND_BYTES / size / job->members) {
        p->layout = (addressing){UNPAGED, 0, 1, 0};
        p->columns = 1;
        p->record_rows = larger(in.record_stride, job->members);
        p->page_rows = in.page_stride;
    }
    /* Mostly gaps, which would cost more to fetch than prefetching gains. */
    if (p->record_rows / 4 > job->members)
        p->record_rows = 0;
    while (p->segment_bytes > BURST_BYTES && p->columns > BAND_BYTES / p->segment_bytes)
        p->segment_bytes /= 2;
    const size_t segment_rows = p->segment_bytes / size;
    p->scan_rows = segment_rows / smaller(p->columns, 8);
    p->lead_rows = 2 * WAYS * segment_rows / p->columns + p->scan_rows;
    p->pace = (ptrdiff_t)(BURST * size * p->record_rows * p->columns / job->members);
    take_segments(p);
}

LANES_INLINE void prefetch_line(uintptr_t address) {
    __builtin_prefetch((const void *)address, 0, 2 /* into L2 */);
}

LANES_INLINE void prefetch_burst(prefetcher *p) {
    const uintptr_t first = p->segments[p->way] + p->done;
    LANES_UNROLL
    for (size_t k = 0; k < BURST_BYTES; k += LINE_BYTES)
        prefetch_line(first + k);
    if (++p->way < WAYS)
        return;
    p->way = 0;
    p->done += BURST_BYTES;
    if (p->done == p->segment_bytes)
        take_segments(p);
}

/* Fetches as much as one burst of the result takes, unless it is far enough ahead. */
LANES_INLINE void keep_pace(prefetcher *p) {
    if (p->ready < p->wanted)
        for (p->owed += p->pace; p->owed > 0; p->owed -= BURST_BYTES)
            prefetch_burst(p);
}

/* Catches up to the end of these records, and lets it run ahead to as many after them. */
static void expect_records(prefetcher *p, size_t first, size_t count) {
    size_t needed = (first + count) * p->record_rows + p->page_rows;
    while (p->ready < needed)
        prefetch_burst(p);
    p->wanted = needed + count * p->record_rows + p->lead_rows;
}

#endif

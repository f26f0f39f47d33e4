/* Prefetching the source of a transpose on a CPU.
 *
 * The hardware prefetcher stops at every 4 kB boundary, and takes time to start again. Reading many
 * such segments in turn, a burst of lines from each, keeps far more lines in flight. So the source
 * is seen as a table whose columns are cut into aligned segments, and WAYS are fetched at a time.
 */
#ifndef LANES_TRANSPOSE_PREFETCH_H
#define LANES_TRANSPOSE_PREFETCH_H

#include "step.h"

#include <string.h>

enum {
    BURST = BURST_BYTES / sizeof(lanes_scalar),  /* elements of the result */
    MOST_BURSTS = 2 * STAGE_BYTES / BURST_BYTES, /* of the source, during a tile */
    WAYS = 4,              /* more gain little on Emerald Rapids, and lose on Zen 1 */
    SEGMENT_BYTES = 4096,  /* at most */
    BAND_BYTES = 256 << 10 /* what may wait in L2 to be copied */
};

/* The addresses of bursts. */
typedef struct {
    const uintptr_t *next, *end;
} burst_list;

typedef struct {
    uintptr_t data; /* an integer, because prefetches stray beyond the array */
    addressing layout;
    size_t columns, scalar_size, segment_bytes;
    size_t record_rows; /* the rows that a record takes; 0 if nothing is prefetched */
    size_t page_rows;   /* and a page, if pages lie end to end in one column */
    size_t scan_rows;   /* how many are scanned at a time */
    size_t lead_rows;   /* how far it may run ahead */
    size_t pace;        /* the bytes of source in a burst of the result */

    size_t row, column;   /* where the scan is */
    size_t ready, wanted; /* the rows that are fetched, and those that may be */
    size_t first, end;    /* of the bursts that are listed, and not yet taken */
    uintptr_t bursts[MOST_BURSTS + WAYS * SEGMENT_BYTES / BURST_BYTES];
} prefetcher;

/* Scans the columns for segments that begin in the next few rows, and lists their bursts. Each is
 * thus fetched just before it is needed, and takes up the cache for as short a time as it can. */
LANES_NOINLINE void list_segments(prefetcher *p) {
    const size_t size = p->scalar_size, stride = p->layout.member_stride * size;
    uintptr_t segments[WAYS];
    p->ready = p->row;
    for (size_t way = 0; way < WAYS;) {
        size_t left = left_in_page(p->layout, p->row), rows = smaller(p->scan_rows, left);
        /* At the start of a page, every column enters a new segment. */
        size_t reach = left == p->layout.page ? p->segment_bytes : rows * size;
        size_t column = p->column, last_row = record_offset(p->layout, p->row) + rows - 1;
        uintptr_t last = p->data + last_row * size + column * stride;
        for (; column < p->columns && way < WAYS; column++, last += stride) {
            segments[way] = last & -p->segment_bytes;
            way += last - segments[way] < reach;
        }
        p->column = column < p->columns ? column : 0;
        p->row += column < p->columns ? 0 : rows;
    }
    uintptr_t *burst = p->bursts + p->end;
    for (size_t done = 0, bytes = p->segment_bytes; done < bytes; done += BURST_BYTES) {
        LANES_UNROLL
        for (size_t way = 0; way < WAYS; way++)
            *burst++ = segments[way] + done;
    }
    p->end = (size_t)(burst - p->bursts);
}

/* So that a segment of each column fits a band. Short segments are so slow that it may overflow. */
static size_t segment_size(size_t columns) {
    size_t bytes = SEGMENT_BYTES;
    while (bytes > BURST_BYTES &&
           columns > (bytes > SEGMENT_BYTES / 4 ? 1 : 2) * (size_t)BAND_BYTES / bytes)
        bytes /= 2;
    return bytes;
}

static void start_prefetcher(prefetcher *p, const transpose_job *job) {
    const addressing in = job->from_layout;
    const size_t size = scalar_size(source_of(job));
    *p = (prefetcher){.data = (uintptr_t)job->from,
                      .layout = in,
                      .columns = job->members,
                      .scalar_size = size,
                      .record_rows = 1};
    /* Structs, and pages that fit a band or have very short columns, are fetched in the order of
     * memory: as one column. */
    if (in.record_stride != 1 || in.page <= larger(BAND_BYTES / job->members, BURST_BYTES) / size) {
        p->layout = (addressing){UNPAGED, 0, 1, 0};
        p->columns = 1;
        p->record_rows = larger(in.record_stride, job->members);
        p->page_rows = in.page_stride;
    }
    /* Mostly gaps, which would cost more to fetch than prefetching gains. */
    if (p->record_rows / 4 > job->members)
        p->record_rows = 0;
    p->segment_bytes = segment_size(p->columns);
    const size_t segment_rows = p->segment_bytes / size;
    p->scan_rows = segment_rows / smaller(p->columns, 4);
    p->lead_rows = 2 * WAYS * segment_rows / p->columns + p->scan_rows;
    p->pace = divide_up(BURST * size * p->record_rows * p->columns, job->members);
}

LANES_INLINE void prefetch_line(uintptr_t address) {
    __builtin_prefetch((const void *)address, 0, 2 /* into L2 */);
}

/* Fetches a burst, if any is left. */
LANES_INLINE void prefetch_next(burst_list *list) {
    if (__builtin_expect(list->next == list->end, 0))
        return;
    const uintptr_t first = *list->next++;
    LANES_UNROLL
    for (size_t k = 0; k < BURST_BYTES; k += LINE_BYTES)
        prefetch_line(first + k);
}

LANES_INLINE void prefetch_all(burst_list list) {
    while (list.next != list.end)
        prefetch_next(&list);
}

/* The list is valid until the next call. */
static burst_list take_bursts(prefetcher *p, size_t count) {
    if (p->end - p->first < count) {
        p->end -= p->first;
        memmove(p->bursts, p->bursts + p->first, p->end * sizeof *p->bursts);
        p->first = 0;
        while (p->end < count)
            list_segments(p);
    }
    p->first += count;
    return (burst_list){p->bursts + p->first - count, p->bursts + p->first};
}

/* What to fetch while these elements are copied: as much as they take, unless it is far ahead. */
LANES_INLINE burst_list keep_pace(prefetcher *p, size_t elements) {
    size_t bursts = divide_up(elements * p->pace, (size_t)BURST * BURST_BYTES);
    return take_bursts(p, p->ready < p->wanted ? smaller(bursts, MOST_BURSTS) : 0);
}

/* Catches up to the end of these records, and lets it run ahead to as many after them. */
static void expect_records(prefetcher *p, size_t first, size_t count) {
    size_t needed = (first + count) * p->record_rows + p->page_rows;
    while (p->ready < needed)
        prefetch_all(take_bursts(p, WAYS));
    p->wanted = needed + count * p->record_rows + p->lead_rows;
}

#endif

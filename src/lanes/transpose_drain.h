/* Streaming a tile from a buffer, where its runs lie end to end, to the result of a transpose. */
#ifndef LANES_TRANSPOSE_DRAIN_H
#define LANES_TRANSPOSE_DRAIN_H

#include "transpose_prefetch.h"

typedef struct {
    lanes_scalar *to;
    const lanes_scalar *from;
    size_t runs;           /* this one included */
    size_t length, stride; /* a run is at least a line long */
    size_t left;           /* of this run */
} drain;

LANES_INLINE size_t place_in_line(const lanes_scalar *p) {
    return (uintptr_t)p / sizeof *p % LINE;
}

/* Streaming part of a line is slow, so the ends of a run take ordinary stores. Those hold up all
 * later stores until their line has been read, unless it was prefetched. */
static void prefetch_ends(const drain *d) {
    for (size_t run = 0; run < d->runs; run++) {
        const lanes_scalar *first = d->to + run * d->stride, *end = first + d->length;
        if (place_in_line(first))
            prefetch_line((uintptr_t)first);
        if (place_in_line(end))
            prefetch_line((uintptr_t)end);
    }
}

LANES_INLINE void drain_end(drain *d, size_t count) {
    for (size_t k = 0; k < count; k++)
        d->to[k] = d->from[k];
    d->to += count, d->from += count, d->left -= count;
}

LANES_INLINE void drain_lines(drain *d, size_t count) {
    lanes_scalar *to = d->to;
    const lanes_scalar *from = d->from;
    d->to += count, d->from += count, d->left -= count;
    LANES_UNROLL
    for (size_t k = 0; k < count; k += lanes_width())
        lanes_store_streaming(to + k, lanes_load(from + k));
}

LANES_INLINE void start_run(drain *d) {
    d->left = d->length;
    drain_end(d, (LINE - place_in_line(d->to)) % LINE);
}

LANES_NOINLINE void finish_run(drain *d) {
    while (d->left >= LINE)
        drain_lines(d, LINE);
    drain_end(d, d->left);
    if (--d->runs > 0) {
        d->to += d->stride - d->length;
        start_run(d);
    }
}

LANES_INLINE void drain_burst(drain *d) {
    if (d->left >= BURST)
        drain_lines(d, BURST);
    if (d->left < BURST && d->runs > 0)
        finish_run(d);
}

static void drain_all(drain *d) {
    while (d->runs > 0)
        drain_burst(d);
}

#endif

/* Streaming a tile from a buffer, where its runs lie end to end, to the result of a transpose. */
#ifndef LANES_TRANSPOSE_DRAIN_H
#define LANES_TRANSPOSE_DRAIN_H

#include "transpose_prefetch.h"

/* The whole bursts that are left of a run. A loop can keep this much in registers. */
typedef struct {
    lanes_scalar *to;
    const lanes_scalar *from, *end;
} burst_run;

typedef struct {
    burst_run run;
    size_t rest;           /* of this run, after its bursts */
    size_t runs;           /* this one included */
    size_t length, stride; /* a run is at least a line long */
} drain;

LANES_INLINE size_t place_in_line(const lanes_scalar *p) {
    return (uintptr_t)p / sizeof *p % LINE;
}

/* Streaming part of a line is slow, so the ends of a run take ordinary stores. Those hold up all
 * later stores until their line has been read, unless it was prefetched. */
static void prefetch_ends(const drain *d) {
    for (size_t run = 0; run < d->runs; run++) {
        const lanes_scalar *first = d->run.to + run * d->stride, *end = first + d->length;
        if (place_in_line(first))
            prefetch_line((uintptr_t)first);
        if (place_in_line(end))
            prefetch_line((uintptr_t)end);
    }
}

LANES_INLINE void drain_end(burst_run *run, size_t count) {
    for (size_t k = 0; k < count; k++)
        run->to[k] = run->from[k];
    run->to += count, run->from += count;
}

LANES_INLINE void drain_lines(burst_run *run, size_t count) {
    LANES_UNROLL
    for (size_t k = 0; k < count; k += lanes_width())
        lanes_store_streaming(run->to + k, lanes_load(run->from + k));
    run->to += count, run->from += count;
}

LANES_INLINE void start_run(drain *d, burst_run *run) {
    const size_t head = (LINE - place_in_line(run->to)) % LINE;
    drain_end(run, head);
    d->rest = (d->length - head) % BURST;
    run->end = run->from + (d->length - head - d->rest);
}

LANES_NOINLINE void finish_run(drain *d) {
    burst_run run = d->run;
    for (size_t k = d->rest / LINE; k > 0; k--)
        drain_lines(&run, LINE);
    drain_end(&run, d->rest % LINE);
    run.end = run.from;
    if (--d->runs > 0) {
        run.to += d->stride - d->length;
        start_run(d, &run);
    }
    d->run = run;
}

/* `run` is a copy of d->run, and stands in for it. */
LANES_INLINE void drain_burst(drain *d, burst_run *run) {
    if (run->from != run->end)
        drain_lines(run, BURST);
    if (__builtin_expect(run->from == run->end, 0) && d->runs > 0) {
        d->run = *run;
        finish_run(d);
        *run = d->run;
    }
}

static void drain_all(drain *d) {
    for (burst_run run = d->run; d->runs > 0;)
        drain_burst(d, &run);
}

#endif

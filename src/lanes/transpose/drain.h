/* Streaming a tile from a stage, where its runs follow each other, to the result of a transpose.
 *
 * Streaming part of a line is slow, so the ends of a run take ordinary stores. A run that has a
 * margin, a line of the elements after it, does without: it is moved up to begin on a line. */
#ifndef LANES_TRANSPOSE_DRAIN_H
#define LANES_TRANSPOSE_DRAIN_H

#include "prefetch.h"

/* The whole bursts that are left of a run. A loop can keep this much in registers. */
typedef struct {
    lanes_scalar *to;
    const lanes_scalar *from, *end;
} burst_run;

typedef struct {
    lanes_scalar *to; /* where this run begins */
    const lanes_scalar *from;
    size_t runs;           /* this one included */
    size_t length, stride; /* a run is at least a line long */
    size_t margin;         /* LINE or 0 */
    burst_run run;
    size_t rest; /* of this run, after its bursts */
} drain;

LANES_INLINE size_t place_in_line(const lanes_scalar *p) {
    return (uintptr_t)p / sizeof *p % LINE;
}

/* An ordinary store holds up all later stores until its line has been read. */
static void prefetch_ends(const drain *d) {
    for (size_t run = 0; run < d->runs; run++) {
        const lanes_scalar *first = d->to + run * d->stride, *end = first + d->length;
        if (place_in_line(first))
            prefetch_line((uintptr_t)first);
        if (place_in_line(end))
            prefetch_line((uintptr_t)end);
    }
}

LANES_INLINE void drain_end(lanes_scalar *to, const lanes_scalar *from, size_t count) {
    for (size_t k = 0; k < count; k++)
        to[k] = from[k];
}

LANES_INLINE void drain_lines(burst_run *run, size_t count) {
    LANES_UNROLL
    for (size_t k = 0; k < count; k += lanes_width())
        lanes_store_streaming(run->to + k, lanes_load(run->from + k));
    run->to += count, run->from += count;
}

LANES_INLINE void start_run(drain *d) {
    const size_t head = (LINE - place_in_line(d->to)) % LINE;
    size_t body = d->length;
    if (d->margin == 0) {
        drain_end(d->to, d->from, head);
        body -= head;
    }
    d->rest = body % BURST;
    d->run = (burst_run){d->to + head, d->from + head, d->from + head + (body - d->rest)};
}

LANES_NOINLINE void finish_run(drain *d) {
    for (size_t k = d->rest / LINE; k > 0; k--)
        drain_lines(&d->run, LINE);
    drain_end(d->run.to, d->run.from, d->rest % LINE);
    d->run.end = d->run.from;
    if (--d->runs > 0) {
        d->to += d->stride, d->from += d->length + d->margin;
        start_run(d);
    }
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

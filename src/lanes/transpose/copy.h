/* Copying one tile of a transpose on a CPU, while keeping memory busy.
 *
 * A core has only so many lines in flight, so the bandwidth that it leaves unused while it shuffles
 * is lost for good. Hence for every few lines that it shuffles, it prefetches a few of the source
 * and streams out a few of the tile before. */
#ifndef LANES_TRANSPOSE_COPY_H
#define LANES_TRANSPOSE_COPY_H

#include "drain.h"
#include "route.h"

typedef struct {
    burst_list in;
    drain out;
} traffic;

LANES_INLINE void take_step(method how, const step *s, lanes_scalar *to, addressing out,
                            source from, addressing in, size_t members) {
    to = (lanes_scalar *)((char *)to + s->to);
    from.data += s->from;
    /* Or gcc adds each stride to the tile's address beforehand, and runs out of registers. */
    __asm__("" : "+r"(to), "+r"(from.data));
    copy_step(how, to, out, from, in, members, s->overlap);
}

/* A turn is the steps that make a burst of the result. From doubles to floats, it takes two
 * bursts of the source. */
LANES_INLINE void follow_by(method how, const route *r, lanes_scalar *to, source from,
                            traffic *flow) {
    const addressing in = r->from, out = r->kind.to;
    const size_t members = r->kind.size.members;
    const extent at_once = step_extent(how, 4);
    const size_t turn = BURST / (at_once.records * at_once.members);
    const bool narrows = scalar_size(from) > sizeof(lanes_scalar);
    const step *s = r->steps, *const end = s + r->count;
    if (flow) {
        burst_list ahead = flow->in;
        burst_run behind = flow->out.run;
        const size_t nominal = r->count * at_once.records * at_once.members;
        const size_t actual = r->records * members;
        size_t credit = nominal - 1;
        for (const step *const last = end - r->count % turn; s < last; s += turn) {
            /* Steps that overlap or are short need less of the source: some turns fetch nothing. */
            credit += actual;
            const bool fetches = __builtin_expect(credit >= nominal, 1);
            if (fetches)
                credit -= nominal;
#pragma GCC unroll 4
            for (size_t k = 0; k < turn; k++) {
                take_step(how, s + k, to, out, from, in, members);
                if (fetches && k == 0)
                    prefetch_next(&ahead);
                if (fetches && narrows && k == turn / 2)
                    prefetch_next(&ahead);
            }
            if (!streams(how))
                drain_burst(&flow->out, &behind);
        }
        flow->in = ahead, flow->out.run = behind;
    }
    for (; s < end; s++)
        take_step(how, s, to, out, from, in, members);
}

/* Each method gets a loop of its own. */
LANES_INLINE void follow_from(const route *r, lanes_scalar *to, source from, traffic *flow) {
#define FOLLOW_BY(how)                                                                             \
    case how: follow_by(how, r, to, from, flow); break
    switch (r->kind.how) {
        FOLLOW_BY(COLUMN_TO_COLUMN);
        FOLLOW_BY(COLUMNS_TO_COLUMNS);
        FOLLOW_BY(ROWS_TO_COLUMNS);
        FOLLOW_BY(SHORT_ROWS_TO_COLUMNS);
        FOLLOW_BY(COLUMNS_TO_ROWS);
        FOLLOW_BY(COLUMNS_TO_SHORT_ROWS);
        FOLLOW_BY(ROWS_TO_ROWS);
        FOLLOW_BY(STRIDED);
        FOLLOW_BY(STREAM_COLUMN_TO_LINE);
        FOLLOW_BY(STREAM_ROWS_TO_LINES);
        FOLLOW_BY(STREAM_SHORT_ROWS_TO_PAGE);
        FOLLOW_BY(STREAM_COLUMNS_TO_PAIRS);
        FOLLOW_BY(STREAM_COLUMNS_TO_TRIPLES);
    }
#undef FOLLOW_BY
}

LANES_NOINLINE void follow(const route *r, lanes_scalar *to, source from, traffic *flow) {
    if (from.doubles)
        follow_from(r, to, (source){from.data, true}, flow);
    else
        follow_from(r, to, (source){from.data, false}, flow);
}

typedef struct {
    extent size;
    cursor to, from;
    bool is_last; /* whether it has the array's last record */
} tile;

/* Where a tile goes, into the result or onto a stage, and how. */
typedef struct {
    lanes_scalar *data;
    const addressing *layout;
    method how;
} destination;

/* `r` is kept from tile to tile, and `flow` may be NULL. */
LANES_INLINE void copy_tile(const transpose_job *job, destination to, tile area, route *r,
                            traffic *flow) {
    const addressing *in = &job->from_layout, *out = to.layout;
    const size_t held_back = is_for_short_rows(to.how) && area.is_last;
    for (size_t left = area.size.records;;) {
        const tile_kind kind = {.size = {left - held_back, area.size.members},
                                .to_left = smaller(area.to.left, left),
                                .from_left = smaller(area.from.left, left),
                                .how = to.how,
                                .to = *out};
        const source from = source_at(source_of(job), area.from.offset);
        if (!are_alike(&r->kind, &kind)) {
            r->kind = kind, r->from = *in, r->from_size = scalar_size(from);
            plan_route(r);
        }
        size_t done = r->records;
        if (done > 0) {
            follow(r, to.data + area.to.offset, from, flow);
        } else {
            done = smaller(smaller(kind.to_left, kind.from_left), lanes_width());
            copy_strided(to.data + area.to.offset, *out, from, *in,
                         (extent){done, area.size.members});
        }
        left -= done;
        if (left == 0)
            return;
        advance(&area.to, out, done);
        advance(&area.from, in, done);
    }
}

#endif

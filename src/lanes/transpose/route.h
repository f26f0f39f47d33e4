/* Listing the steps that copy a tile of a transpose on a CPU.
 *
 * Pages, members and vectors make a nest of short loops, which would cost as much as the copy
 * itself. But nearly all tiles are alike, so the nest runs once and leaves a list: a route. */
#ifndef LANES_TRANSPOSE_ROUTE_H
#define LANES_TRANSPOSE_ROUTE_H

#include "step.h"

/* A record in an array, followed from page to page. */
typedef struct {
    size_t offset, left; /* its first element, and the records from it to the end of its page */
} cursor;

LANES_INLINE void advance(cursor *at, const addressing *layout, size_t records) {
    if (records < at->left) {
        at->offset += records * layout->record_stride;
        at->left -= records;
        return;
    }
    const size_t beyond = records - at->left;
    at->offset += layout->page_stride - (layout->page - at->left) + record_offset(*layout, beyond);
    at->left = left_in_page(*layout, beyond);
}

/* All that a route depends on, but for the source's format. */
typedef struct {
    extent size;
    size_t to_left, from_left; /* the records up to the end of the first page, or of the tile */
    method how;
    addressing to; /* the result's, or a stage's */
} tile_kind;

LANES_INLINE bool are_alike(const tile_kind *a, const tile_kind *b) {
    return a->size.records == b->size.records && a->size.members == b->size.members &&
           a->to_left == b->to_left && a->from_left == b->from_left && a->how == b->how &&
           a->to.page == b->to.page && a->to.page_stride == b->to.page_stride &&
           a->to.record_stride == b->to.record_stride && a->to.member_stride == b->to.member_stride;
}

typedef struct {
    size_t to, from; /* in bytes from the tile's first element */
    size_t overlap;  /* the members that it shares with an earlier step */
} step;

enum { MOST_STEPS = 640 }; /* a stage in fours of 16-byte vectors, and to spare */

typedef struct {
    tile_kind kind;
    addressing from;
    size_t from_size; /* of a scalar */
    size_t records;   /* fewer than the tile's, if the route is full or has met a sliver */
    size_t count;
    step steps[MOST_STEPS];
} route;

LANES_INLINE step moved(const route *r, step s, size_t to_elements, size_t from_elements) {
    return (step){s.to + to_elements * sizeof(lanes_scalar), s.from + from_elements * r->from_size,
                  s.overlap};
}

/* Lists a stretch: records that cross the end of a page in neither array. If steps do not divide
 * the records or the members, the last is pulled back to overlap the one before. */
LANES_INLINE step *list_stretch(const route *r, step *next, step first, extent size,
                                extent at_once) {
    const addressing out = r->kind.to, in = r->from;
    const size_t last = size.records - at_once.records;
    for (size_t member = 0; member < size.members; member += at_once.members) {
        const size_t m = smaller(member, size.members - at_once.members);
        first.overlap = member - m;
        const step top = moved(r, first, m * out.member_stride, m * in.member_stride);
        for (size_t k = 0; k < last; k += at_once.records)
            *next++ = moved(r, top, k * out.record_stride, k * in.record_stride);
        *next++ = moved(r, top, last * out.record_stride, last * in.record_stride);
    }
    return next;
}

/* How many records from here on lie in evenly spaced stretches of this length. */
LANES_INLINE size_t evenly_spaced(cursor at, const addressing *layout, size_t records) {
    return layout->page == records ? SIZE_MAX : at.left;
}

LANES_INLINE size_t stretch_stride(const addressing *layout, size_t records) {
    return layout->page == records ? layout->page_stride : records * layout->record_stride;
}

/* Lists stretches in the order of their records, up to the first sliver: one that is shorter than a
 * step. */
LANES_NOINLINE void plan_route(route *r) {
    const extent size = r->kind.size, at_once = step_extent(r->kind.how, size.members);
    const unsigned steps_across = (unsigned)divide_up(size.members, at_once.members);
    cursor to = {0, r->kind.to_left}, from = {0, r->kind.from_left};
    step *next = r->steps;
    for (r->records = 0; r->records < size.records;) {
        const unsigned room = (unsigned)(r->steps + MOST_STEPS - next);
        const size_t left = size.records - r->records;
        const size_t length = smaller(smaller(left, room / steps_across * at_once.records),
                                      smaller(to.left, from.left));
        if (length < at_once.records)
            break;
        const step *model = next;
        next = list_stretch(r, next, moved(r, (step){0}, to.offset, from.offset),
                            (extent){length, size.members}, at_once);

        /* Narrow pages make many stretches, which only repeat the first. */
        const size_t even = smaller(left, smaller(evenly_spaced(to, &r->kind.to, length),
                                                  evenly_spaced(from, &r->from, length)));
        const size_t period = (size_t)(next - model);
        const size_t stretches = even < 2 * length ? 1 : smaller(even / length, room / period);
        const size_t to_stride = stretch_stride(&r->kind.to, length);
        const size_t from_stride = stretch_stride(&r->from, length);
        for (size_t k = 1; k < stretches; k++)
            for (size_t i = 0; i < period; i++)
                *next++ = moved(r, model[i], k * to_stride, k * from_stride);

        r->records += stretches * length;
        advance(&to, &r->kind.to, stretches * length);
        advance(&from, &r->from, stretches * length);
    }
    r->count = (size_t)(next - r->steps);
}

#endif

/* Copying one tile of a transpose on a CPU, N records at a time, with pauses for the traffic. */
#ifndef LANES_TRANSPOSE_COPY_H
#define LANES_TRANSPOSE_COPY_H

#include "transpose_traffic.h"

typedef struct {
    size_t record, member; /* the first */
    size_t records, members;
} tile;

enum { RUN = 16 * LINE }; /* enough records for a column to be written well */

/* Whether a tile takes a part of each column, rather than whole pages. */
LANES_INLINE bool has_long_columns(addressing layout) {
    return layout.record_stride == 1 && layout.page > RUN;
}

/* A place in an array. Both precisions of the source go through these. */
typedef struct {
    const void *data;
    bool doubles;
    size_t offset;
} source;

LANES_INLINE lanes_real load(source from, size_t offset, size_t stride, size_t count) {
    offset += from.offset;
    return from.doubles
               ? lanes_load_doubles((const double *)from.data + offset, (ptrdiff_t)stride, count)
               : lanes_load_floats((const float *)from.data + offset, (ptrdiff_t)stride, count);
}

LANES_INLINE void load4(source from, size_t offset, size_t stride, lanes_real x[4]) {
    offset += from.offset;
    if (from.doubles)
        lanes_load4_doubles((const double *)from.data + offset, (ptrdiff_t)stride, lanes_width(),
                            x);
    else
        lanes_load4_floats((const float *)from.data + offset, (ptrdiff_t)stride, lanes_width(), x);
}

#if LANES_PRECISION == 64
#define store lanes_store_doubles
#define store4 lanes_store4_doubles
#else
#define store lanes_store_floats
#define store4 lanes_store4_floats
#endif

/* How a vector of N records is copied. Rows have their members side by side, and columns their
 * records. Short rows have two or three members, and nothing between them. */
typedef enum {
    COLUMNS_TO_COLUMNS,
    ROWS_TO_COLUMNS,
    COLUMNS_TO_ROWS,
    SHORT_ROWS_TO_COLUMNS,
    COLUMNS_TO_SHORT_ROWS,
    ROWS_TO_ROWS,
    STRIDED
} method;

static method choose_method(addressing to, addressing from, size_t members) {
    bool to_columns = to.record_stride == 1, from_columns = from.record_stride == 1;
    if (to_columns && from_columns)
        return COLUMNS_TO_COLUMNS;
    if (!to_columns && !from_columns)
        return members >= lanes_width() ? ROWS_TO_ROWS : STRIDED;
    if (members >= 4)
        return to_columns ? ROWS_TO_COLUMNS : COLUMNS_TO_ROWS;
    if ((to_columns ? from : to).record_stride == members)
        return to_columns ? SHORT_ROWS_TO_COLUMNS : COLUMNS_TO_SHORT_ROWS;
    return STRIDED;
}

/* The last step overlaps the one before, if `size` is not a multiple of it. */
LANES_INLINE size_t pull_back(size_t i, size_t step, size_t size) {
    return smaller(i, size - step);
}

LANES_INLINE void copy_strided(lanes_scalar *to, addressing out, source from, addressing in,
                               size_t count, size_t members) {
    for (size_t m = 0; m < members; m++)
        store(to + m * out.member_stride, (ptrdiff_t)out.record_stride, count,
              load(from, m * in.member_stride, in.record_stride, count));
}

/* Copies members_at_once() members of N records.
 *
 * Short rows are treated as four members, of which the last belong to the next record: there must
 * be one. If it is in another page, it gets wrong values, and must be written later. */
LANES_INLINE void copy_vector(method how, lanes_scalar *to, addressing out, source from,
                              addressing in, size_t members) {
    const size_t width = lanes_width();
    lanes_real x[4];
    switch (how) {
    case COLUMNS_TO_COLUMNS: lanes_store(to, load(from, 0, 1, width)); break;
    case ROWS_TO_COLUMNS:
    case SHORT_ROWS_TO_COLUMNS:
        load4(from, 0, in.record_stride, x);
        LANES_UNROLL
        for (size_t k = 0; k < 4; k++)
            if (how == ROWS_TO_COLUMNS || k < 2 || (k == 2 && members == 3))
                lanes_store(to + k * out.member_stride, x[k]);
        break;
    case COLUMNS_TO_ROWS:
        LANES_UNROLL
        for (size_t k = 0; k < 4; k++)
            x[k] = load(from, k * in.member_stride, 1, width);
        store4(to, (ptrdiff_t)out.record_stride, width, x);
        break;
    case COLUMNS_TO_SHORT_ROWS:
        x[0] = load(from, 0, 1, width);
        x[1] = load(from, in.member_stride, 1, width);
        x[2] = load(from, members == 3 ? 2 * in.member_stride : 1, 1, width);
        x[3] = load(from, members == 3 ? 1 : in.member_stride + 1, 1, width);
        store4(to, (ptrdiff_t)members, width, x);
        break;
    case ROWS_TO_ROWS:
        for (size_t r = 0; r < width; r++)
            lanes_store(to + r * out.record_stride, load(from, r * in.record_stride, 1, width));
        break;
    case STRIDED: copy_strided(to, out, from, in, width, 1); break;
    }
}

LANES_INLINE bool is_for_short_rows(method how) {
    return how == SHORT_ROWS_TO_COLUMNS || how == COLUMNS_TO_SHORT_ROWS;
}

LANES_INLINE size_t members_at_once(method how, size_t members) {
    if (how == ROWS_TO_COLUMNS || how == COLUMNS_TO_ROWS)
        return 4;
    return is_for_short_rows(how) ? members : how == ROWS_TO_ROWS ? lanes_width() : 1;
}

/* A record in an array, followed from page to page. */
typedef struct {
    size_t offset, left;
} cursor;

LANES_INLINE cursor cursor_at(addressing layout, size_t record, size_t member) {
    cursor at = {record_offset(layout, record) + member * layout.member_stride,
                 left_in_page(layout, record)};
    return at;
}

/* Equal stretches of records, none of which crosses the end of a page in either array. */
typedef struct {
    size_t count, records;
} stretches;

/* How many records from here on lie in evenly spaced stretches of this length. */
LANES_INLINE size_t evenly_spaced(cursor at, addressing layout, size_t records) {
    return layout.page == records ? UNPAGED : at.left;
}

LANES_INLINE size_t stretch_stride(addressing layout, size_t records) {
    return layout.page == records ? layout.page_stride : records * layout.record_stride;
}

LANES_INLINE void advance(cursor *at, addressing layout, stretches by) {
    at->offset += by.count * stretch_stride(layout, by.records);
    if (layout.page == by.records)
        return;
    at->left -= by.count * by.records;
    if (at->left == 0) {
        at->offset += layout.page_stride - layout.page;
        at->left = layout.page;
    }
}

/* A row of steps, each of which copies members_at_once() members of N records. */
typedef struct {
    size_t count, to_stride, from_stride;
    size_t yield; /* the new elements in one, on average: steps may overlap */
} steps;

LANES_INLINE void take_steps(method how, lanes_scalar *to, addressing out, source from,
                             addressing in, size_t members, steps row, traffic *flow) {
    const size_t turn = divide_up(TURN, members_at_once(how, 4) * lanes_width());
    for (size_t offset = 0; row.count > 0;) {
        size_t count = smaller(row.count, flow->steps_left);
        row.count -= count, flow->steps_left -= count;
        for (; count > 0; count--, offset += row.to_stride, from.offset += row.from_stride)
            copy_vector(how, to + offset, out, from, in, members);
        if (flow->steps_left == 0) {
            flow->steps_left = turn;
            keep_moving(flow, turn * row.yield);
        }
    }
}

/* Whether the inner loop runs across the members, and not down the stretches. The longer is better,
 * but columns that lie far apart are turned into rows faster one after another. */
LANES_INLINE bool goes_across(method how, addressing in, stretches part, size_t members) {
    if (is_for_short_rows(how) ||
        (how == COLUMNS_TO_ROWS && has_long_columns(in) && part.count > 1))
        return false;
    return members / members_at_once(how, members) > part.count;
}

/* A stretch has at least N records. Its last vector goes first, for the sake of short rows. */
LANES_INLINE void copy_stretches(method how, lanes_scalar *to, addressing out, source from,
                                 addressing in, stretches part, size_t members, traffic *flow) {
    const size_t width = lanes_width(), at_once = members_at_once(how, members);
    const size_t to_stride = stretch_stride(out, part.records);
    const size_t from_stride = stretch_stride(in, part.records), first = from.offset;
    const bool across = goes_across(how, in, part, members);
    const size_t steps_in_stretch = divide_up(members, at_once) * divide_up(part.records, width);
    steps row = {.count = part.count,
                 .to_stride = across ? at_once * out.member_stride : to_stride,
                 .from_stride = across ? at_once * in.member_stride : from_stride,
                 .yield = members * part.records / steps_in_stretch};
    for (size_t s = 0; s < (across ? part.count : 1); s++)
        for (size_t next = 0; next < members; next += (across ? row.count : 1) * at_once) {
            const size_t m = pull_back(next, at_once, members);
            if (across)
                row.count = (members - m) / at_once;
            for (size_t end = part.records; end > 0; end -= smaller(end, width)) {
                size_t r = larger(end, width) - width;
                from.offset = first + s * from_stride + m * in.member_stride + r * in.record_stride;
                take_steps(how, to + s * to_stride + m * out.member_stride + r * out.record_stride,
                           out, from, in, members, row, flow);
            }
        }
}

/* Where a tile goes: into the result, or onto the stage. */
typedef struct {
    lanes_scalar *data;
    addressing layout;
    cursor at;
} destination;

/* With strides of 1 as constants, so that the compiler has fewer values to keep in registers. */
LANES_INLINE addressing as_known(addressing layout, bool rows, bool columns) {
    layout.member_stride = rows ? 1 : layout.member_stride;
    layout.record_stride = columns ? 1 : layout.record_stride;
    return layout;
}

/* As many stretches as can be copied alike, of at most `left` records in all. */
LANES_INLINE stretches next_stretches(cursor from, addressing in, cursor to, addressing out,
                                      size_t left) {
    const size_t width = lanes_width(), records = smaller(left, smaller(from.left, to.left));
    if (records < width)
        return (stretches){1, records};
    size_t even = smaller(evenly_spaced(from, in, records), evenly_spaced(to, out, records));
    size_t count = smaller(even, left) / records;
    /* A few long stretches go faster one by one, as vectors, unless that leaves much of a tail. */
    if (count < records / width && (records % width == 0 || records > 16 * width))
        return (stretches){records / width, width};
    return (stretches){count, records};
}

LANES_INLINE void copy_by(method how, const transpose_job *job, source from, destination to,
                          tile area, traffic *flow) {
    const bool to_columns = how == ROWS_TO_COLUMNS || how == SHORT_ROWS_TO_COLUMNS;
    const bool to_rows = how == COLUMNS_TO_ROWS || how == COLUMNS_TO_SHORT_ROWS;
    const addressing in = as_known(job->from_layout, to_columns, to_rows);
    const addressing out = as_known(to.layout, to_rows, to_columns);
    /* A short row needs a record after it, which the array's last does not have. */
    const size_t held_back = is_for_short_rows(how) && area.record + area.records == job->records;
    cursor at = cursor_at(in, area.record, area.member);
    for (size_t left = area.records; left > 0;) {
        stretches part = next_stretches(at, in, to.at, out, larger(left - held_back, 1));
        lanes_scalar *first = to.data + to.at.offset;
        from.offset = at.offset;
        if (part.records >= lanes_width() && left > held_back)
            copy_stretches(how, first, out, from, in, part, area.members, flow);
        else
            copy_strided(first, out, from, in, part.records, area.members);
        advance(&at, in, part);
        advance(&to.at, out, part);
        left -= part.count * part.records;
    }
}

/* Each method gets a loop of its own. */
LANES_INLINE void copy_from(const transpose_job *job, source from, destination to, tile area,
                            traffic *flow) {
    switch (choose_method(to.layout, job->from_layout, area.members)) {
    case COLUMNS_TO_COLUMNS: copy_by(COLUMNS_TO_COLUMNS, job, from, to, area, flow); break;
    case ROWS_TO_COLUMNS: copy_by(ROWS_TO_COLUMNS, job, from, to, area, flow); break;
    case COLUMNS_TO_ROWS: copy_by(COLUMNS_TO_ROWS, job, from, to, area, flow); break;
    case SHORT_ROWS_TO_COLUMNS: copy_by(SHORT_ROWS_TO_COLUMNS, job, from, to, area, flow); break;
    case COLUMNS_TO_SHORT_ROWS: copy_by(COLUMNS_TO_SHORT_ROWS, job, from, to, area, flow); break;
    case ROWS_TO_ROWS: copy_by(ROWS_TO_ROWS, job, from, to, area, flow); break;
    case STRIDED: copy_by(STRIDED, job, from, to, area, flow); break;
    }
}

LANES_NOINLINE void copy_tile(const transpose_job *job, const destination *to, const tile *area,
                              traffic *flow) {
    if (job->from_doubles)
        copy_from(job, (source){job->from, true, 0}, *to, *area, flow);
    else
        copy_from(job, (source){job->from, false, 0}, *to, *area, flow);
}

#endif

/* One step of a transpose on a CPU: a few vectors, shuffled in registers. */
#ifndef LANES_TRANSPOSE_STEP_H
#define LANES_TRANSPOSE_STEP_H

#include "job.h"

#include <lanes/kernel.h>

enum { LINE = LINE_BYTES / sizeof(lanes_scalar) }; /* elements of the result */

/* Rows have their members side by side, and columns their records. Short rows have two or three
 * members and nothing between them. They are moved as four members, of which the last belong to the
 * next record: there must be one. */
typedef enum {
    COLUMN_TO_COLUMN,
    COLUMNS_TO_COLUMNS,
    ROWS_TO_COLUMNS,
    SHORT_ROWS_TO_COLUMNS,
    COLUMNS_TO_ROWS,
    COLUMNS_TO_SHORT_ROWS,
    ROWS_TO_ROWS,
    STRIDED,
    /* These write past the caches. That is fast only if each line is finished before the next is
     * begun, so they write either whole lines or consecutive vectors. */
    STREAM_COLUMN_TO_LINE,
    STREAM_ROWS_TO_LINES,
    STREAM_SHORT_ROWS_TO_PAGE,
    STREAM_COLUMNS_TO_PAIRS,
    STREAM_COLUMNS_TO_TRIPLES
} method;

LANES_INLINE bool streams(method how) {
    return how >= STREAM_COLUMN_TO_LINE;
}

LANES_INLINE bool is_for_short_rows(method how) {
    return how == SHORT_ROWS_TO_COLUMNS || how == COLUMNS_TO_SHORT_ROWS;
}

/* A method that does not stream. */
LANES_INLINE method choose_method(const addressing *to, const addressing *from, size_t members) {
    bool to_columns = to->record_stride == 1, from_columns = from->record_stride == 1;
    if (to_columns && from_columns)
        return members >= 4 ? COLUMNS_TO_COLUMNS : COLUMN_TO_COLUMN;
    if (!to_columns && !from_columns)
        return members >= lanes_width() ? ROWS_TO_ROWS : STRIDED;
    if (members >= 4)
        return to_columns ? ROWS_TO_COLUMNS : COLUMNS_TO_ROWS;
    if ((to_columns ? from : to)->record_stride == members)
        return to_columns ? SHORT_ROWS_TO_COLUMNS : COLUMNS_TO_SHORT_ROWS;
    return STRIDED;
}

typedef struct {
    size_t records, members;
} extent;

/* What one step copies of a tile with so many members. */
LANES_INLINE extent step_extent(method how, size_t members) {
    const size_t width = lanes_width();
    switch (how) {
    case COLUMN_TO_COLUMN:
    case STRIDED: return (extent){width, 1};
    case ROWS_TO_ROWS: return (extent){4, width};
    case STREAM_COLUMN_TO_LINE: return (extent){LINE, 1};
    case STREAM_ROWS_TO_LINES: return (extent){LINE, smaller(members, 4)};
    default: return (extent){width, smaller(members, 4)};
    }
}

/* A place in the source, of either precision. */
typedef struct {
    const char *data;
    bool doubles;
} source;

LANES_INLINE source source_of(const transpose_job *job) {
    return (source){(const char *)job->from, job->from_doubles};
}

LANES_INLINE size_t scalar_size(source from) {
    return from.doubles ? sizeof(double) : sizeof(float);
}

LANES_INLINE source source_at(source from, size_t offset) {
    return (source){from.data + offset * scalar_size(from), from.doubles};
}

LANES_INLINE lanes_real load(source from, size_t stride, size_t count) {
    return from.doubles ? lanes_load_doubles((const double *)from.data, (ptrdiff_t)stride, count)
                        : lanes_load_floats((const float *)from.data, (ptrdiff_t)stride, count);
}

LANES_INLINE lanes_real load_vector(source from, size_t offset) {
    return load(source_at(from, offset), 1, lanes_width());
}

LANES_INLINE void load4(source from, size_t stride, lanes_real x[4]) {
    if (from.doubles)
        lanes_load4_doubles((const double *)from.data, (ptrdiff_t)stride, lanes_width(), x);
    else
        lanes_load4_floats((const float *)from.data, (ptrdiff_t)stride, lanes_width(), x);
}

#if LANES_PRECISION == 64
#define store lanes_store_doubles
#define store4 lanes_store4_doubles
#else
#define store lanes_store_floats
#define store4 lanes_store4_floats
#endif

/* Up to N records within a page, of any layouts. */
LANES_INLINE void copy_strided(lanes_scalar *to, addressing out, source from, addressing in,
                               extent size) {
    for (size_t m = 0; m < size.members; m++)
        store(to + m * out.member_stride, (ptrdiff_t)out.record_stride, size.records,
              load(source_at(from, m * in.member_stride), in.record_stride, size.records));
}

/* Turns a line or a vector of rows into columns, and streams those from `first`, at most 3,
 * to before `end`, at least 2. */
LANES_INLINE void stream_rows(lanes_scalar *to, addressing out, source from, addressing in,
                              bool whole_line, size_t first, size_t end) {
    const size_t width = lanes_width();
    lanes_real x[LINE][4];
    LANES_UNROLL
    for (size_t r = 0; r < LINE; r += width)
        if (r == 0 || whole_line)
            load4(source_at(from, r * in.record_stride), in.record_stride, x[r / width]);
    LANES_UNROLL
    for (size_t k = 0; k < 4; k++) {
        if ((k < 3 && k < first) || (k >= 2 && k >= end))
            continue;
        LANES_UNROLL
        for (size_t r = 0; r < LINE; r += width)
            if (r == 0 || whole_line)
                lanes_store_streaming(to + k * out.member_stride + r, x[r / width][k]);
    }
}

LANES_INLINE void stream_pairs(lanes_scalar *to, source from, addressing in) {
    const lanes_real first = load_vector(from, 0), second = load_vector(from, in.member_stride);
    LANES_UNROLL
    for (size_t k = 0; k < 2 * (size_t)lanes_width(); k += lanes_width()) {
        const lanes_int place = lanes_index() + (int32_t)k, record = place / 2;
        lanes_store_streaming(to + k, lanes_select(lanes_int_eq(place, 2 * record),
                                                   lanes_shuffle(first, record),
                                                   lanes_shuffle(second, record)));
    }
}

/* Member m of record r goes to lane (3 r + m) % N of some vector. That is another lane for each r,
 * so one shuffle puts a column in its lanes: 3 * 11 = 1 modulo N. */
LANES_INLINE void stream_triples(lanes_scalar *to, source from, addressing in) {
    const int32_t width = (int32_t)lanes_width();
    lanes_real x[3];
    LANES_UNROLL
    for (int32_t m = 0; m < 3; m++)
        x[m] = lanes_shuffle(load_vector(from, m * in.member_stride), (lanes_index() - m) * 11);
    LANES_UNROLL
    for (int32_t v = 0; v < 3; v++) {
        const lanes_int member = (lanes_index() + v * width) % 3;
        lanes_real y = lanes_select(lanes_int_eq(member, lanes_int_broadcast(0)), x[0], x[2]);
        y = lanes_select(lanes_int_eq(member, lanes_int_broadcast(1)), x[1], y);
        lanes_store_streaming(to + v * lanes_width(), y);
    }
}

/* `members` is the tile's, and the first `overlap` of this step's have been copied already. A short
 * row at the end of a source's page leaves wrong values in the next, which must be written later.
 */
LANES_INLINE void copy_step(method how, lanes_scalar *to, addressing out, source from,
                            addressing in, size_t members, size_t overlap) {
    const size_t width = lanes_width();
    lanes_real x[4];
    switch (how) {
    case COLUMN_TO_COLUMN: lanes_store(to, load_vector(from, 0)); break;
    case COLUMNS_TO_COLUMNS:
        LANES_UNROLL
        for (size_t k = 0; k < 4; k++)
            lanes_store(to + k * out.member_stride, load_vector(from, k * in.member_stride));
        break;
    case ROWS_TO_COLUMNS:
    case SHORT_ROWS_TO_COLUMNS:
        load4(from, in.record_stride, x);
        LANES_UNROLL
        for (size_t k = 0; k < 4; k++)
            if (how == ROWS_TO_COLUMNS || k < 2 || (k == 2 && members == 3))
                lanes_store(to + k * out.member_stride, x[k]);
        break;
    case COLUMNS_TO_ROWS:
        LANES_UNROLL
        for (size_t k = 0; k < 4; k++)
            x[k] = load_vector(from, k * in.member_stride);
        store4(to, (ptrdiff_t)out.record_stride, width, x);
        break;
    case COLUMNS_TO_SHORT_ROWS:
        x[0] = load_vector(from, 0);
        x[1] = load_vector(from, in.member_stride);
        x[2] = load_vector(from, members == 3 ? 2 * in.member_stride : 1);
        x[3] = load_vector(from, members == 3 ? 1 : in.member_stride + 1);
        store4(to, (ptrdiff_t)members, width, x);
        break;
    case ROWS_TO_ROWS:
        LANES_UNROLL
        for (size_t r = 0; r < 4; r++)
            lanes_store(to + r * out.record_stride, load_vector(from, r * in.record_stride));
        break;
    case STRIDED: copy_strided(to, out, from, in, (extent){width, 1}); break;
    case STREAM_COLUMN_TO_LINE:
        LANES_UNROLL
        for (size_t k = 0; k < LINE; k += width)
            lanes_store_streaming(to + k, load_vector(from, k));
        break;
    case STREAM_ROWS_TO_LINES: stream_rows(to, out, from, in, true, overlap, members); break;
    case STREAM_SHORT_ROWS_TO_PAGE: stream_rows(to, out, from, in, false, 0, members); break;
    case STREAM_COLUMNS_TO_PAIRS: stream_pairs(to, from, in); break;
    case STREAM_COLUMNS_TO_TRIPLES: stream_triples(to, from, in); break;
    }
}

#endif

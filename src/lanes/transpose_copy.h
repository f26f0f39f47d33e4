/* Copying one tile of a transpose on a CPU, N records at a time. */
#ifndef LANES_TRANSPOSE_COPY_H
#define LANES_TRANSPOSE_COPY_H

#include "transpose_job.h"

#include <lanes/kernel.h>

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

LANES_INLINE lanes_real next_record(lanes_real x) {
    return lanes_shuffle(x, lanes_index() + 1);
}

/* Copies members_at_once() members of N records.
 *
 * Short rows are treated as four members, of which the last belong to the next record: there must
 * be one, and it must be written later. */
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
        x[2] = members == 3 ? load(from, 2 * in.member_stride, 1, width) : next_record(x[0]);
        x[3] = next_record(members == 3 ? x[0] : x[1]);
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

/* From one vector of records to the next: in the same page, or in pages of one vector. */
LANES_INLINE size_t vector_step(addressing layout) {
    return layout.page == lanes_width() ? layout.page_stride : lanes_width() * layout.record_stride;
}

LANES_INLINE void copy_vectors(method how, lanes_scalar *to, addressing out, source from,
                               addressing in, size_t vectors, size_t members) {
    const size_t first = from.offset, at_once = members_at_once(how, members);
    const size_t to_step = vector_step(out), from_step = vector_step(in);
    for (size_t next = 0; next < members; next += at_once) {
        size_t m = pull_back(next, at_once, members), offset = m * out.member_stride;
        from.offset = first + m * in.member_stride;
        for (size_t v = 0; v < vectors; v++, offset += to_step, from.offset += from_step)
            copy_vector(how, to + offset, out, from, in, members);
    }
}

/* A record in an array, followed from page to page without dividing. */
typedef struct {
    size_t offset, left;
} cursor;

LANES_INLINE cursor cursor_at(addressing layout, size_t record, size_t member) {
    cursor at = {record_offset(layout, record) + member * layout.member_stride,
                 left_in_page(layout, record)};
    return at;
}

/* How many records from here on are whole vectors, vector_step() apart. */
LANES_INLINE size_t evenly_spaced(cursor at, addressing layout) {
    return layout.page == lanes_width() && at.left == layout.page ? UNPAGED : at.left;
}

LANES_INLINE void advance(cursor *at, addressing layout, size_t records) {
    if (records > at->left) {
        at->offset += records / lanes_width() * layout.page_stride;
        return;
    }
    at->offset += records * layout.record_stride;
    at->left -= records;
    if (at->left == 0) {
        at->offset += layout.page_stride - layout.page;
        at->left = layout.page;
    }
}

typedef struct {
    size_t record, member; /* the first */
    size_t records, members;
} tile;

/* Where a tile goes: into the result, or into the buffer. */
typedef struct {
    lanes_scalar *data;
    addressing layout;
    cursor at;
} destination;

LANES_INLINE void copy_by(method how, source from, addressing in, destination to, tile area) {
    cursor at = cursor_at(in, area.record, area.member);
    for (size_t left = area.records, count; left > 0; left -= count) {
        size_t even = smaller(evenly_spaced(at, in), evenly_spaced(to.at, to.layout));
        size_t vectors = smaller(even, left - is_for_short_rows(how)) / lanes_width();
        lanes_scalar *first = to.data + to.at.offset;
        from.offset = at.offset;
        if (vectors > 0) {
            count = vectors * lanes_width();
            copy_vectors(how, first, to.layout, from, in, vectors, area.members);
        } else {
            count = smaller(left, smaller(at.left, to.at.left));
            copy_strided(first, to.layout, from, in, count, area.members);
        }
        advance(&at, in, count);
        advance(&to.at, to.layout, count);
    }
}

/* Each method gets a loop of its own. */
LANES_INLINE void copy_from(source from, addressing in, destination to, tile area) {
    switch (choose_method(to.layout, in, area.members)) {
    case COLUMNS_TO_COLUMNS: copy_by(COLUMNS_TO_COLUMNS, from, in, to, area); break;
    case ROWS_TO_COLUMNS: copy_by(ROWS_TO_COLUMNS, from, in, to, area); break;
    case COLUMNS_TO_ROWS: copy_by(COLUMNS_TO_ROWS, from, in, to, area); break;
    case SHORT_ROWS_TO_COLUMNS: copy_by(SHORT_ROWS_TO_COLUMNS, from, in, to, area); break;
    case COLUMNS_TO_SHORT_ROWS: copy_by(COLUMNS_TO_SHORT_ROWS, from, in, to, area); break;
    case ROWS_TO_ROWS: copy_by(ROWS_TO_ROWS, from, in, to, area); break;
    case STRIDED: copy_by(STRIDED, from, in, to, area); break;
    }
}

LANES_NOINLINE void copy_tile(const transpose_job *job, const destination *to, const tile *area) {
    if (job->from_doubles)
        copy_from((source){job->from, true, 0}, job->from_layout, *to, *area);
    else
        copy_from((source){job->from, false, 0}, job->from_layout, *to, *area);
}

#endif

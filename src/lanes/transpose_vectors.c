/* The transpose for CPUs: tile by tile, four members of N records at a time.
 *
 * A result too large for the caches is put together in a small buffer and streamed out from there
 * in whole cache lines. As in memcpy, that saves reading each line before overwriting it. */
#include "transpose_spare.h"

enum {
    STREAMING_BYTES = 4 << 20, /* the smallest result that is streamed */
    LINE_BYTES = 64,
    LINE = LINE_BYTES / sizeof(lanes_scalar),
    STAGE = 16384 / sizeof(lanes_scalar), /* the most elements in a tile: half an L1 cache */
    TILE = 2048 / sizeof(lanes_scalar),   /* enough of them, if they are contiguous */
    RUN = 4 * LINE,                       /* enough records, if they are not */
    TILE_MEMBERS = 32
};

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

/* How a vector of records is copied, by which side has its records side by side. */
typedef enum { COLUMNS_TO_COLUMNS, ROWS_TO_COLUMNS, COLUMNS_TO_ROWS, ROWS_TO_ROWS, STRIDED } method;

static method choose_method(addressing to, addressing from, size_t members) {
    if (to.record_stride == 1 && from.record_stride == 1)
        return COLUMNS_TO_COLUMNS;
    if (to.member_stride == 1 && from.member_stride == 1 && members >= lanes_width())
        return ROWS_TO_ROWS;
    if (to.record_stride == 1 && members >= 4)
        return ROWS_TO_COLUMNS;
    return from.record_stride == 1 && members >= 4 ? COLUMNS_TO_ROWS : STRIDED;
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

/* Copies N records, which lie in one page on each side. */
LANES_INLINE void copy_vector(method how, lanes_scalar *to, addressing out, source from,
                              addressing in, size_t members) {
    const size_t width = lanes_width();
    lanes_real x[4];
    switch (how) {
    case COLUMNS_TO_COLUMNS:
        for (size_t m = 0; m < members; m++)
            lanes_store(to + m * out.member_stride, load(from, m * in.member_stride, 1, width));
        break;
    case ROWS_TO_COLUMNS:
        for (size_t next = 0; next < members; next += 4) {
            size_t m = pull_back(next, 4, members);
            load4(from, m, in.record_stride, x);
            LANES_UNROLL
            for (size_t k = 0; k < 4; k++)
                lanes_store(to + (m + k) * out.member_stride, x[k]);
        }
        break;
    case COLUMNS_TO_ROWS:
        for (size_t next = 0; next < members; next += 4) {
            size_t m = pull_back(next, 4, members);
            LANES_UNROLL
            for (size_t k = 0; k < 4; k++)
                x[k] = load(from, (m + k) * in.member_stride, 1, width);
            store4(to + m, (ptrdiff_t)out.record_stride, width, x);
        }
        break;
    case ROWS_TO_ROWS:
        for (size_t r = 0; r < width; r++)
            for (size_t next = 0; next < members; next += width) {
                size_t m = pull_back(next, width, members);
                lanes_store(to + r * out.record_stride + m,
                            load(from, r * in.record_stride + m, 1, width));
            }
        break;
    case STRIDED: copy_strided(to, out, from, in, width, members); break;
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

LANES_INLINE void advance(cursor *at, addressing layout, size_t records) {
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

LANES_INLINE void copy_tile_by(method how, bool doubles, const transpose_job *job, tile area,
                               destination to) {
    const addressing in = job->from_layout;
    const void *data = job->from;
    cursor at = cursor_at(in, area.record, area.member);
    for (size_t left = area.records, count; left > 0; left -= count) {
        source from = {data, doubles, at.offset};
        count = smaller(smaller(left, lanes_width()), smaller(at.left, to.at.left));
        if (count == lanes_width())
            copy_vector(how, to.data + to.at.offset, to.layout, from, in, area.members);
        else
            copy_strided(to.data + to.at.offset, to.layout, from, in, count, area.members);
        advance(&at, in, count);
        advance(&to.at, to.layout, count);
    }
}

LANES_NOINLINE void copy_tile(const transpose_job *job, tile area, destination to) {
    method how = choose_method(to.layout, job->from_layout, area.members);
    if (job->from_doubles)
        copy_tile_by(how, true, job, area, to);
    else
        copy_tile_by(how, false, job, area, to);
}

/* Partial lines at the ends take ordinary stores: streaming part of a line is slow. */
static void stream_out(lanes_scalar *to, const lanes_scalar *from, size_t count) {
    size_t i = 0, head = smaller(-(uintptr_t)to % LINE_BYTES / sizeof *to, count);
    for (; i < head; i++)
        to[i] = from[i];
    for (; count - i >= LINE; i += LINE) {
        LANES_UNROLL
        for (size_t k = 0; k < LINE; k += sizeof(lanes_real) / sizeof *to)
            lanes_store_streaming(to + i + k, lanes_load(from + i + k));
    }
    for (; i < count; i++)
        to[i] = from[i];
}

/* For a result in which `unit` whole records, or any multiple, are contiguous. */
static void copy_contiguous(const transpose_job *job, size_t unit, lanes_scalar *stage) {
    size_t units = TILE / (unit * job->members);
    size_t step = (units ? units : 1) * unit;
    for (size_t record = 0; record < job->records; record += step) {
        tile area = {record, 0, smaller(step, job->records - record), job->members};
        lanes_scalar *to = (lanes_scalar *)job->to + record * job->members;
        bool whole = area.records == step;
        copy_tile(
            job, area,
            (destination){whole ? stage : to, job->to_layout, cursor_at(job->to_layout, 0, 0)});
        if (whole)
            stream_out(to, stage, step * job->members);
    }
}

/* For any result. Without a `stage`, it is written directly. */
static void copy_tiles(const transpose_job *job, lanes_scalar *stage) {
    const addressing out = job->to_layout;
    const size_t tiles_across = (job->members - 1) / TILE_MEMBERS + 1;
    const size_t members = (job->members - 1) / tiles_across + 1;
    const size_t most = stage ? TILE : STAGE,
                 step = (most / members / RUN + (most < members * RUN)) * RUN;
    const addressing staged = {.page = UNPAGED, .record_stride = 1, .member_stride = step};
    for (tile area = {0}; area.record < job->records; area.record += area.records) {
        area.records = smaller(step, job->records - area.record);
        if (stage)
            area.records = smaller(area.records, left_in_page(out, area.record));
        for (area.member = 0; area.member < job->members; area.member += area.members) {
            area.members = smaller(members, job->members - area.member);
            destination to = {job->to, out, cursor_at(out, area.record, area.member)};
            copy_tile(job, area, stage ? (destination){stage, staged, {0, UNPAGED}} : to);
            for (size_t m = 0; stage && m < area.members; m++)
                stream_out(to.data + to.at.offset + m * out.member_stride, stage + m * step,
                           area.records);
        }
    }
}

/* The fewest records that are whole pages and whole lines, and contiguous; 0 if they do not fit. */
static size_t contiguous_unit(addressing layout, size_t members) {
    bool dense_rows = layout.member_stride == 1 && layout.record_stride == members;
    size_t unit = dense_rows ? 1 : layout.page;
    if (unit > STAGE)
        return 0;
    while (unit % LINE)
        unit *= 2;
    return members <= STAGE / unit ? unit : 0;
}

LANES_KERNEL(lanes_transpose_vectors, transpose_job) {
    alignas(LINE_BYTES) lanes_scalar stage[STAGE];
    bool large = args.records * args.members >= STREAMING_BYTES / sizeof(lanes_scalar);
    size_t unit = contiguous_unit(args.to_layout, args.members);
    bool long_runs = args.to_layout.record_stride == 1 && args.to_layout.page >= RUN;
    if (large && unit)
        copy_contiguous(&args, unit, stage);
    else
        copy_tiles(&args, large && long_runs ? stage : NULL);
    lanes_streaming_fence();
    fill_spare_records(team, &args);
}

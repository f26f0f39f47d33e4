/* The transpose for CPUs.
 *
 * A result too large for the caches is put together tile by tile in a small buffer, the stage, and
 * streamed out from there in whole cache lines. As in memcpy, that saves reading each line before
 * overwriting it. For each line that goes out, one of the next tile is prefetched, so that reads
 * and writes are in flight together. */
#include "transpose_copy.h"
#include "transpose_spare.h"

enum {
    STREAMING_BYTES = 4 << 20, /* the smallest result that is streamed */
    LINE_BYTES = 64,
    LINE = LINE_BYTES / sizeof(lanes_scalar),
    STAGE = 32768 / sizeof(lanes_scalar), /* the most elements in a tile */
    TILE = 4096 / sizeof(lanes_scalar),   /* enough of them to repay a tile's overhead */
    RUN = 4 * LINE, /* enough records for a column to be read or written well */
    TILE_MEMBERS = 32
};

typedef enum {
    DIRECT,     /* no stage */
    AS_A_WHOLE, /* a tile is contiguous in the result, and has the same layout on the stage */
    BY_MEMBER   /* each member of a tile is contiguous */
} staging;

typedef struct {
    staging staging;
    size_t records, members; /* of a whole tile */
} tiling;

static bool has_long_columns(addressing layout) {
    return layout.record_stride == 1 && layout.page >= RUN;
}

/* The fewest records that are contiguous, whole pages and whole lines; 0 if there are none. */
static size_t contiguous_unit(addressing layout, size_t members) {
    bool dense_rows = layout.member_stride == 1 && layout.record_stride == members;
    size_t unit = dense_rows ? 1 : layout.page;
    if (unit > STAGE)
        return 0;
    while (unit % LINE)
        unit *= 2;
    return members <= STAGE / unit ? unit : 0;
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static tiling choose_tiling(const transpose_job *job) {
    bool large = job->records * job->members >= STREAMING_BYTES / sizeof(lanes_scalar);
    size_t unit = contiguous_unit(job->to_layout, job->members);
    if (large && unit) {
        size_t records = TILE / job->members;
        if (has_long_columns(job->from_layout))
            records = larger(records, smaller(RUN, STAGE / job->members));
        return (tiling){AS_A_WHOLE, larger(records / unit, 1) * unit, job->members};
    }
    size_t across = (job->members - 1) / TILE_MEMBERS + 1,
           members = (job->members - 1) / across + 1;
    return (tiling){large && has_long_columns(job->to_layout) ? BY_MEMBER : DIRECT,
                    larger(TILE / members / RUN, 1) * RUN, members};
}

/* The tile after this one; it has no records if there is none. */
LANES_INLINE tile next_tile(const transpose_job *job, tiling plan, tile area) {
    area.member += area.members;
    if (area.member == job->members) {
        area.member = 0;
        area.record += area.records;
        area.records = smaller(plan.records, job->records - area.record);
        if (plan.staging == BY_MEMBER)
            area.records = smaller(area.records, left_in_page(job->to_layout, area.record));
    }
    area.members = smaller(plan.members, job->members - area.member);
    return area;
}

/* The lines of a tile's source, as runs of equal length. Being only a hint, it may miss some or
 * stray beyond the array; hence addresses as integers. */
typedef struct {
    uintptr_t next, run_end;
    size_t runs, run_bytes, stride;
} prefetcher;

LANES_INLINE prefetcher prefetcher_of(const transpose_job *job, tile area) {
    const addressing in = job->from_layout;
    size_t runs = area.members, length = area.records, stride = in.member_stride;
    if (in.record_stride != 1) {
        runs = area.records, length = area.members, stride = in.record_stride;
    } else if (in.page <= area.records) {
        runs = area.records / in.page, length = area.members * in.page, stride = in.page_stride;
    }
    if (length == stride)
        length *= runs, runs = 1;
    size_t size = job->from_doubles ? sizeof(double) : sizeof(float);
    uintptr_t first = (uintptr_t)job->from + cursor_at(in, area.record, area.member).offset * size;
    return (prefetcher){first & -(uintptr_t)LINE_BYTES, first + length * size, runs, length * size,
                        stride * size};
}

/* After the last run it stays on one line, so that the common case needs a single test. */
LANES_INLINE void prefetch_line(prefetcher *p) {
    __builtin_prefetch((const void *)p->next, 0, 2 /* into L2 */);
    p->next += LINE_BYTES;
    if (__builtin_expect(p->next >= p->run_end, 0)) {
        p->runs -= p->runs > 0;
        p->run_end += p->runs > 0 ? p->stride : 0;
        p->next = (p->run_end - (p->runs > 0 ? p->run_bytes : 1)) & -(uintptr_t)LINE_BYTES;
    }
}

/* Partial lines at the ends take ordinary stores: streaming part of a line is slow. */
LANES_INLINE void stream_out(lanes_scalar *to, const lanes_scalar *from, size_t count,
                             prefetcher *coming, bool narrowing) {
    size_t i = 0, head = smaller(-(uintptr_t)to % LINE_BYTES / sizeof *to, count);
    for (; i < head; i++)
        to[i] = from[i];
    for (; count - i >= LINE; i += LINE) {
        prefetch_line(coming);
        if (narrowing)
            prefetch_line(coming);
        LANES_UNROLL
        for (size_t k = 0; k < LINE; k += lanes_width())
            lanes_store_streaming(to + i + k, lanes_load(from + i + k));
    }
    for (; i < count; i++)
        to[i] = from[i];
}

LANES_INLINE void stage_tile(const transpose_job *job, tiling plan, destination to, tile area,
                             tile next, lanes_scalar *stage) {
    const bool whole = plan.staging == AS_A_WHOLE;
    const addressing columns = {.page = UNPAGED, .record_stride = 1, .member_stride = plan.records};
    const addressing layout = whole ? to.layout : columns;
    copy_tile(job, &(destination){stage, layout, {0, layout.page}}, &area);

    prefetcher coming = prefetcher_of(job, next);
    size_t runs = whole ? 1 : area.members, length = area.records * (whole ? area.members : 1);
    for (size_t run = 0; run < runs; run++)
        stream_out(to.data + to.at.offset + run * to.layout.member_stride,
                   stage + run * plan.records, length, &coming,
                   job->from_doubles && sizeof(lanes_scalar) == sizeof(float));
    while (coming.runs > 0)
        prefetch_line(&coming);
}

LANES_KERNEL(lanes_transpose_vectors, transpose_job) {
    alignas(LINE_BYTES) lanes_scalar stage[STAGE];
    const tiling plan = choose_tiling(&args);
    tile area = next_tile(&args, plan, (tile){.members = args.members});
    while (area.records > 0) {
        tile next = next_tile(&args, plan, area);
        destination to = {args.to, args.to_layout,
                          cursor_at(args.to_layout, area.record, area.member)};
        /* The last tile may end within a page, and is then not contiguous. */
        if (plan.staging == DIRECT || area.record + area.records == args.records)
            copy_tile(&args, &to, &area);
        else
            stage_tile(&args, plan, to, area, next, stage);
        area = next;
    }
    lanes_streaming_fence();
    fill_spare_records(team, &args);
}

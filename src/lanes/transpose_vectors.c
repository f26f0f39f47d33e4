/* The transpose for CPUs.
 *
 * A result too large for the caches is put together tile by tile in a small buffer, a stage, and
 * streamed out from there in whole cache lines. As in memcpy, that saves reading each line before
 * overwriting it. The scratch holds two stages, so that one fills while the other drains. Without
 * scratch, tiles go straight to the result. */
#include "transpose_copy.h"
#include "transpose_spare.h"

enum {
    STAGE = STAGE_BYTES / sizeof(lanes_scalar), /* the most elements in a tile */
    TILE = STAGE / 4 /* enough to repay a tile's overhead, with both stages still in L1 */
};

/* The fewest records that make good runs in the result, and whole vectors in the source. A long
 * column is read faster two lines at a time, as long as the stages stay in L1. */
static size_t record_unit(const transpose_job *job) {
    const addressing out = job->to_layout;
    size_t unit = LINE, most = larger(2 * TILE / job->members, BURST);
    if (has_long_columns(out)) {
        unit = RUN;
        while (unit > BURST && job->members > BAND_BYTES / sizeof(double) / unit)
            unit /= 2;
        most = unit * (STAGE / 4 / RUN);
    } else if (has_long_columns(job->from_layout) && job->members <= TILE / LINE) {
        unit = 2 * LINE;
    }
    if (job->from_layout.page % unit != 0)
        unit = in_whole_pages(unit, job->from_layout, most);
    return out.page <= RUN ? in_whole_pages(unit, out, larger(most, out.page)) : unit;
}

/* The size of all tiles but those at an edge. It has all the members, or a multiple of four. Rows
 * and pages are split only if a stage cannot hold them. */
static tile whole_tile(const transpose_job *job) {
    size_t unit = record_unit(job);
    size_t most = has_long_columns(job->to_layout) ? TILE : STAGE;
    size_t most_quads = larger(most / unit / 4, 1);
    size_t quads = divide_up(job->members, 4);
    size_t members = smaller(4 * divide_up(quads, divide_up(quads, most_quads)), job->members);
    return (tile){.records = larger(TILE / members / unit, 1) * unit, .members = members};
}

/* Returns how a tile lies on a stage, and describes the runs that it makes in the result. */
static addressing plan_runs(addressing out, tile area, drain *d) {
    addressing staged;
    if (has_long_columns(out)) {
        staged = (addressing){UNPAGED, 0, 1, area.records};
        d->runs = area.members, d->length = area.records, d->stride = out.member_stride;
    } else if (out.page == UNPAGED) {
        staged = (addressing){UNPAGED, 0, area.members, 1};
        d->runs = area.records, d->length = area.members, d->stride = out.record_stride;
    } else {
        staged = (addressing){out.page, out.page * area.members, 1, out.page};
        d->runs = area.records / out.page, d->length = staged.page_stride;
        d->stride = out.page_stride;
    }
    if (d->length == d->stride)
        d->length *= d->runs, d->runs = 1;
    return staged;
}

/* Returns false, having done nothing, if the runs are too short to stream. */
static bool stage_tile(const transpose_job *job, destination to, tile area, lanes_scalar *stage,
                       traffic *flow) {
    drain next = {.to = to.data + to.at.offset, .from = stage};
    const addressing layout = plan_runs(to.layout, area, &next);
    if (next.length < 2 * LINE)
        return false;
    prefetch_ends(&next);
    copy_tile(job, &(destination){stage, layout, {0, layout.page}}, &area, flow);
    drain_all(&flow->out);
    flow->out = next;
    start_run(&flow->out);
    return true;
}

LANES_KERNEL(lanes_transpose_vectors, transpose_job) {
    lanes_scalar *const stages = (lanes_scalar *)lanes_scratch(team);
    const tile whole = whole_tile(&args);
    /* Short rows spill over the end of their tile. */
    const size_t stage_size = (whole.records * whole.members / LINE + 2) * LINE;
    traffic flow;
    start_traffic(&flow, &args, stages != NULL);

    size_t stage = 0;
    for (tile area = {0}; area.record < args.records; area.record += area.records) {
        area.records = smaller(whole.records, args.records - area.record);
        if (has_long_columns(args.to_layout))
            area.records = smaller(area.records, left_in_page(args.to_layout, area.record));
        /* The last tiles may end within a page, and then do not make runs. */
        const bool staged = stages && area.record + area.records < args.records;
        if (staged)
            expect_records(&flow.in, area.record, whole.records);
        for (area.member = 0; area.member < args.members; area.member += area.members) {
            area.members = smaller(whole.members, args.members - area.member);
            destination to = {args.to, args.to_layout,
                              cursor_at(args.to_layout, area.record, area.member)};
            if (staged && stage_tile(&args, to, area, stages + stage, &flow))
                stage = stage_size - stage;
            else
                copy_tile(&args, &to, &area, &flow);
        }
    }
    drain_all(&flow.out);
    lanes_streaming_fence();
    fill_spare_records(team, &args);
}

/* The transpose for CPUs.
 *
 * A result too large for the caches is streamed past them. As in memcpy, that saves reading each
 * line before overwriting it. Where the layouts allow, it goes straight from registers. Otherwise
 * it is put together tile by tile in a small buffer, a stage, and streamed out from there. The
 * scratch holds two stages, so that one fills while the other drains. Without scratch, nothing is
 * streamed.
 */
#include "copy.h"
#include "spare.h"
#include "tiling.h"

typedef struct {
    const transpose_job *job;
    tiling plan;
    route routes[2];                  /* for tiles with the usual members, and with the rest */
    lanes_scalar *filling, *draining; /* the stages */
    prefetcher ahead;
    traffic flow;
} transposer;

/* Returns how a tile lies on a stage, and describes the runs that it makes in the result. */
static addressing plan_runs(addressing out, extent area, drain *d) {
    addressing staged;
    if (has_long_columns(out)) {
        staged = (addressing){UNPAGED, 0, 1, area.records + d->margin};
        d->runs = area.members, d->length = area.records, d->stride = out.member_stride;
    } else if (out.page == UNPAGED) {
        staged = (addressing){UNPAGED, 0, area.members, 1};
        d->runs = area.records, d->length = area.members, d->stride = out.record_stride;
    } else {
        staged = (addressing){out.page, out.page * area.members, 1, out.page};
        d->runs = area.records / out.page, d->length = staged.page_stride;
        d->stride = out.page_stride;
    }
    if (d->length == d->stride && d->margin == 0)
        d->length *= d->runs, d->runs = 1;
    return staged;
}

LANES_INLINE void copy_plainly(const transpose_job *job, lanes_scalar *to, const addressing *layout,
                               tile area, route *r, traffic *flow) {
    const method how = choose_method(layout, &job->from_layout, area.size.members);
    copy_tile(job, (destination){to, layout, how}, area, r, flow);
}

static void stage_tile(transposer *t, tile area, route *r) {
    const transpose_job *job = t->job;
    lanes_scalar *const stage = t->filling;
    drain next = {
        .to = (lanes_scalar *)job->to + area.to.offset, .from = stage, .margin = t->plan.margin};
    const addressing layout = plan_runs(job->to_layout, area.size, &next);
    if (next.length < 2 * LINE) { /* too short to stream */
        copy_plainly(job, job->to, &job->to_layout, area, r, &t->flow);
        return;
    }
    if (next.margin == 0)
        prefetch_ends(&next);
    area.to = (cursor){0, layout.page};
    area.size.records += next.margin;
    copy_plainly(job, stage, &layout, area, r, &t->flow);
    drain_all(&t->flow.out);
    start_run(&next);
    t->flow.out = next;
    t->filling = t->draining, t->draining = stage;
}

/* Copies all members of some records, tile by tile. */
static void copy_band(transposer *t, tile band, bool streamed) {
    const transpose_job *job = t->job;
    const size_t usual = t->plan.whole.members;
    const bool direct = streamed && t->plan.direct;
    for (size_t next = 0; next < job->members; next += usual) {
        /* The last tile is pulled back to have the four members that a direct step may take. */
        const size_t member = direct && next > 0 ? smaller(next, job->members - 4) : next;
        tile area = band;
        area.size.members = smaller(usual, job->members - member);
        area.to.offset += member * job->to_layout.member_stride;
        area.from.offset += member * job->from_layout.member_stride;
        route *r = &t->routes[area.size.members < usual];
        if (!streamed) {
            copy_plainly(job, job->to, &job->to_layout, area, r, NULL);
            continue;
        }
        t->flow.in = keep_pace(&t->ahead, area.size.records * area.size.members);
        if (direct)
            copy_tile(job, (destination){job->to, &job->to_layout, t->plan.how}, area, r, &t->flow);
        else
            stage_tile(t, area, r);
        prefetch_all(t->flow.in);
    }
}

/* Field by field, since the lists are long. */
static void start_transposer(transposer *t, const transpose_job *job, lanes_scalar *stages) {
    t->job = job;
    t->plan = plan_tiles(job, stages != NULL);
    t->routes[0].kind = t->routes[1].kind = (tile_kind){0};
    t->flow = (traffic){0};
    if (!stages)
        return;
    /* A line for rounding, and one for short rows, which spill over the end of their tile. */
    const size_t elements = (t->plan.whole.records + t->plan.margin) * t->plan.whole.members;
    t->filling = stages, t->draining = stages + (elements / LINE + 2) * LINE;
    start_prefetcher(&t->ahead, job);
}

LANES_KERNEL(lanes_transpose_vectors, transpose_job) {
    lanes_scalar *const stages = (lanes_scalar *)lanes_scratch(team);
    transposer t;
    start_transposer(&t, &args, stages);

    tile band = {.to = {0, args.to_layout.page}, .from = {0, args.from_layout.page}};
    /* Runs with a margin begin at their first whole line, and leave out the records before it. */
    band.size.records = t.plan.margin;
    if (band.size.records > 0)
        copy_band(&t, band, false);
    for (size_t record = 0; record < args.records; record += band.size.records) {
        const bool is_head = record < t.plan.head;
        size_t records =
            smaller(is_head ? t.plan.head : t.plan.whole.records, args.records - record);
        if (has_long_columns(args.to_layout))
            records = smaller(records, band.to.left);
        band.size.records = records;
        band.is_last = record + records == args.records;
        /* The last band may end within a step or a page, and has no record after a short row. */
        const bool streamed = stages && !is_head && record + records + t.plan.margin < args.records;
        if (streamed)
            expect_records(&t.ahead, record, t.plan.whole.records);
        copy_band(&t, band, streamed);
        advance(&band.to, &args.to_layout, records);
        advance(&band.from, &args.from_layout, records);
    }
    drain_all(&t.flow.out);
    lanes_streaming_fence();
    fill_spare_records(team, &args);
}

/* The transpose for GPUs. A team reads a tile in the order of the source into its scratch, and
 * writes it out in the order of the result, so that both sides coalesce. Groups have one lane.
 *
 * A tile takes PASSES passes, and the team has a group for each element of a pass. So a group works
 * out its place once, and then steps from pass to pass by a constant. */
#include "spare.h"

enum { PASSES = BYTES_PER_GROUP / sizeof(lanes_scalar) };

typedef struct {
    size_t record, member;     /* the first */
    unsigned records, members; /* fewer than the plan's at an edge */
} tile_area;

LANES_INLINE unsigned quotient(unsigned n, fast_divisor d) {
    return (unsigned)((uint64_t)(2 * n) * d.inverse >> 32);
}

/* Where a group's elements are, from the first pass on. */
typedef struct {
    unsigned record;          /* in the tile */
    unsigned passes;          /* in which it has one, if the tile has all its records */
    unsigned slot, slot_step; /* in the scratch */
    size_t offset;            /* in the array, leaving aside the ends of split pages */
    unsigned left;            /* the tile's records before the first such end */
} tile_cursor;

LANES_INLINE tile_cursor locate(const tiled_job *plan, tile_area area, addressing layout,
                                tile_order order, unsigned element) {
    /* An odd pitch keeps the records of one member in different banks. */
    const unsigned pitch = plan->tile_members | 1;
    unsigned run = quotient(element, order.run), in_run = element - run * order.run.value;
    unsigned round = quotient(run, order.members), member = run - round * order.members.value;
    tile_cursor at;
    at.record = round * order.run.value + in_run;
    at.passes = order.member_step ? quotient(area.members - member - 1, order.members) + 1
                                  : (unsigned)PASSES;
    if (at.record >= order.records || member >= area.members)
        at.passes = 0;
    at.slot = at.record * pitch + member;
    at.slot_step = order.record_step * pitch + order.member_step;
    at.offset = (area.record + round * order.run.value) * order.record_span +
                (area.member + member) * layout.member_stride + in_run;
    at.left = area.records;
    if (order.split_pages) {
        at.offset += record_offset(layout, area.record) - area.record;
        at.left = (unsigned)smaller(left_in_page(layout, area.record), area.records);
    }
    return at;
}

LANES_INLINE size_t offset_of(tile_cursor at, addressing layout, tile_order order, unsigned pass) {
    unsigned record = at.record + pass * order.record_step;
    unsigned pages = record < at.left ? 0 : 1 + quotient(record - at.left, order.page);
    return at.offset + pass * order.pass_stride + pages * (layout.page_stride - layout.page);
}

/* Whether the tile has all its records, and its passes are evenly spaced. */
LANES_INLINE bool is_regular(const tiled_job *plan, tile_cursor at) {
    return at.left == plan->tile_records;
}

LANES_INLINE bool has_pass(tile_area area, tile_cursor at, tile_order order, unsigned pass) {
    return pass < at.passes && at.record + pass * order.record_step < area.records;
}

LANES_INLINE lanes_scalar fetch(const transpose_job *job, bool doubles, size_t offset) {
    return doubles ? (lanes_scalar)((const double *)job->from)[offset]
                   : (lanes_scalar)((const float *)job->from)[offset];
}

LANES_INLINE void read_elements(lanes_real *scratch, const tiled_job *plan, tile_area area,
                                unsigned element, bool doubles) {
    const addressing layout = plan->job.from_layout;
    const tile_order order = plan->from_order;
    const tile_cursor at = locate(plan, area, layout, order, element);
    if (at.passes > 0 && is_regular(plan, at)) {
        /* A spare pass repeats the last, since a branch would keep the loads from overlapping. */
        LANES_UNROLL
        for (unsigned pass = 0; pass < PASSES; pass++) {
            unsigned k = pass < at.passes ? pass : at.passes - 1;
            scratch[at.slot + k * at.slot_step] =
                fetch(&plan->job, doubles, at.offset + k * order.pass_stride);
        }
        return;
    }
    for (unsigned k = 0; has_pass(area, at, order, k); k++)
        scratch[at.slot + k * at.slot_step] =
            fetch(&plan->job, doubles, offset_of(at, layout, order, k));
}

LANES_INLINE void write_elements(const lanes_real *scratch, const tiled_job *plan, tile_area area,
                                 unsigned element) {
    const addressing layout = plan->job.to_layout;
    const tile_order order = plan->to_order;
    const tile_cursor at = locate(plan, area, layout, order, element);
    lanes_scalar *to = (lanes_scalar *)plan->job.to;
    if (is_regular(plan, at)) {
        LANES_UNROLL
        for (unsigned k = 0; k < PASSES; k++)
            if (k < at.passes)
                to[at.offset + k * order.pass_stride] = scratch[at.slot + k * at.slot_step];
        return;
    }
    for (unsigned k = 0; has_pass(area, at, order, k); k++)
        to[offset_of(at, layout, order, k)] = scratch[at.slot + k * at.slot_step];
}

LANES_INLINE tile_area find_tile(const tiled_job *plan, unsigned index) {
    unsigned down = plan->tiles_across == 1 ? index : index / plan->tiles_across;
    tile_area area;
    area.record = (size_t)down * plan->tile_records;
    area.member = (size_t)(index - down * plan->tiles_across) * plan->tile_members;
    area.records = (unsigned)smaller(plan->job.records - area.record, plan->tile_records);
    area.members = (unsigned)smaller(plan->job.members - area.member, plan->tile_members);
    return area;
}

/* On a GPU a group takes one element of a pass. The scalar target's only group takes them all. */
LANES_INLINE unsigned turns(tile_order order) {
    return LANES_THIS_TARGET == LANES_CUDA ? 1 : pass_size(order);
}

LANES_BOUNDED_KERNEL(lanes_transpose_tiles, tiled_job, MOST_GROUPS, 2) {
    const tile_area area = find_tile(&args, team.index);
    lanes_real *scratch = lanes_shared_scratch(team);
    for (unsigned turn = 0; turn < turns(args.from_order); turn++)
        if (args.job.from_doubles)
            read_elements(scratch, &args, area, team.group + turn, true);
        else
            read_elements(scratch, &args, area, team.group + turn, false);
    lanes_barrier(team);
    for (unsigned turn = 0; turn < turns(args.to_order); turn++)
        write_elements(scratch, &args, area, team.group + turn);
    if (args.job.spare)
        fill_spare_records(team, &args.job);
}

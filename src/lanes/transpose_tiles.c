/* The transpose for GPUs. A team reads a tile in the order of the source into its scratch, and
 * writes it out in the order of the result, so that both sides coalesce. Groups have one lane.
 *
 * A tile is PASSES slices of records, and the team has a group for each element of a slice. So a
 * group works out its place once, and then steps from slice to slice by a constant. */
#include "transpose_spare.h"

enum { PASSES = BYTES_PER_GROUP / sizeof(lanes_scalar) };

typedef struct {
    size_t record, member;     /* the first */
    unsigned records, members; /* fewer than the plan's at an edge */
} tile;

/* Where a group's element of the first slice is. */
typedef struct {
    unsigned record, member; /* in the tile */
    unsigned slot;           /* in the scratch */
    size_t offset;           /* in the array, if the tile is regular */
} place;

LANES_INLINE unsigned quotient(unsigned n, fast_divisor d) {
    return (unsigned)((uint64_t)(2 * n) * d.inverse >> 32);
}

/* An odd pitch keeps the records of one member in different banks. */
LANES_INLINE unsigned pitch(const tiled_job *plan) {
    return plan->tile_members.value | 1;
}

LANES_INLINE place locate(const tiled_job *plan, tile area, addressing layout, tile_order order,
                          unsigned element) {
    unsigned run = quotient(element, order.run), in_run = element - run * order.run.value;
    unsigned round = quotient(run, plan->tile_members);
    place at;
    at.member = run - round * plan->tile_members.value;
    at.record = round * order.run.value + in_run;
    at.slot = at.record * pitch(plan) + at.member;
    at.offset = (area.record + round * order.run.value) * order.record_span +
                (area.member + at.member) * layout.member_stride + in_run;
    return at;
}

/* Whether it has all its slices, and they are evenly spaced. */
LANES_INLINE bool is_regular(const tiled_job *plan, tile area, tile_order order) {
    return !order.split_pages && area.records == PASSES * plan->slice_records;
}

/* One member of the records of any tile. */
typedef struct {
    size_t offset;
    unsigned left; /* in the first page */
} column;

LANES_INLINE column column_of(addressing layout, tile area, unsigned member) {
    column c = {record_offset(layout, area.record) + (area.member + member) * layout.member_stride,
                (unsigned)smaller(left_in_page(layout, area.record), area.records)};
    return c;
}

LANES_INLINE size_t offset_in(column c, addressing layout, tile_order order, unsigned record) {
    unsigned pages = record < c.left ? 0 : 1 + quotient(record - c.left, order.page);
    return c.offset + record * layout.record_stride + pages * (layout.page_stride - layout.page);
}

LANES_INLINE lanes_scalar fetch(const transpose_job *job, bool doubles, size_t offset) {
    return doubles ? (lanes_scalar)((const double *)job->from)[offset]
                   : (lanes_scalar)((const float *)job->from)[offset];
}

LANES_INLINE void read_elements(lanes_real *scratch, const tiled_job *plan, tile area,
                                unsigned element, bool doubles) {
    const addressing layout = plan->job.from_layout;
    const tile_order order = plan->from_order;
    const unsigned slice = plan->slice_records;
    const place at = locate(plan, area, layout, order, element);
    if (at.member >= area.members)
        return;
    if (is_regular(plan, area, order)) {
        LANES_UNROLL
        for (unsigned k = 0; k < PASSES; k++)
            scratch[at.slot + k * slice * pitch(plan)] =
                fetch(&plan->job, doubles, at.offset + k * order.slice_stride);
        return;
    }
    const column c = column_of(layout, area, at.member);
    for (unsigned record = at.record; record < area.records; record += slice)
        scratch[record * pitch(plan) + at.member] =
            fetch(&plan->job, doubles, offset_in(c, layout, order, record));
}

LANES_INLINE void write_elements(const lanes_real *scratch, const tiled_job *plan, tile area,
                                 unsigned element) {
    const addressing layout = plan->job.to_layout;
    const tile_order order = plan->to_order;
    const unsigned slice = plan->slice_records;
    const place at = locate(plan, area, layout, order, element);
    lanes_scalar *to = (lanes_scalar *)plan->job.to;
    if (at.member >= area.members)
        return;
    if (is_regular(plan, area, order)) {
        LANES_UNROLL
        for (unsigned k = 0; k < PASSES; k++)
            to[at.offset + k * order.slice_stride] = scratch[at.slot + k * slice * pitch(plan)];
        return;
    }
    const column c = column_of(layout, area, at.member);
    for (unsigned record = at.record; record < area.records; record += slice)
        to[offset_in(c, layout, order, record)] = scratch[record * pitch(plan) + at.member];
}

LANES_INLINE tile find_tile(const tiled_job *plan, unsigned index) {
    unsigned down = plan->tiles_across == 1 ? index : index / plan->tiles_across;
    unsigned records = PASSES * plan->slice_records, members = plan->tile_members.value;
    tile area;
    area.record = (size_t)down * records;
    area.member = (size_t)(index - down * plan->tiles_across) * members;
    area.records = (unsigned)smaller(plan->job.records - area.record, records);
    area.members = (unsigned)smaller(plan->job.members - area.member, members);
    return area;
}

/* On a GPU a group takes one element of the slice. The scalar target's only group takes them all.
 */
LANES_INLINE unsigned turns(const tiled_job *plan) {
    return LANES_THIS_TARGET == LANES_CUDA ? 1 : plan->slice_records * plan->tile_members.value;
}

LANES_BOUNDED_KERNEL(lanes_transpose_tiles, tiled_job, MOST_GROUPS, 2) {
    const tile area = find_tile(&args, team.index);
    lanes_real *scratch = lanes_shared_scratch(team);
    for (unsigned turn = 0; turn < turns(&args); turn++)
        if (args.job.from_doubles)
            read_elements(scratch, &args, area, team.group + turn, true);
        else
            read_elements(scratch, &args, area, team.group + turn, false);
    lanes_barrier(team);
    for (unsigned turn = 0; turn < turns(&args); turn++)
        write_elements(scratch, &args, area, team.group + turn);
    if (args.job.spare)
        fill_spare_records(team, &args.job);
}

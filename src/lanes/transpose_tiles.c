/* The transpose for GPUs. A team reads a tile in the order of the source into its scratch, and
 * writes it out in the order of the result, so that both sides coalesce. Groups have one lane. */
#include "transpose_spare.h"

/* The loads that a thread has in flight before it waits for the first. */
enum { BATCH = TILE_BYTES / TILE_THREADS / sizeof(lanes_scalar) };

typedef struct {
    size_t record, member;     /* the first */
    unsigned records, members; /* fewer than the job's at an edge */
} tile;

typedef struct {
    bool exists;
    unsigned slot; /* in the scratch */
    size_t offset; /* in the array, from the tile's first element */
} element;

LANES_INLINE unsigned quotient(unsigned n, fast_divisor d) {
    return (unsigned)((uint64_t)(2 * n) * d.inverse >> 32);
}

/* Element i of the tile in the given order. `left` is the records left in the first page. */
LANES_INLINE element locate(const tiled_job *plan, tile area, addressing layout, tile_order order,
                            bool split_pages, unsigned left, unsigned i) {
    unsigned run = quotient(i, order.run), in_run = i - run * order.run.value;
    unsigned round = quotient(run, plan->tile_members);
    unsigned member = run - round * plan->tile_members.value;
    unsigned record = round * order.run.value + in_run;
    /* An odd pitch keeps the records of one member in different banks. */
    element found = {record < area.records && member < area.members,
                     record * (plan->tile_members.value | 1) + member,
                     round * order.run_stride + member * layout.member_stride + in_run};
    if (split_pages && record >= left)
        found.offset +=
            (1 + quotient(record - left, order.page)) * (layout.page_stride - layout.page);
    return found;
}

LANES_INLINE size_t tile_offset(addressing layout, tile area) {
    return record_offset(layout, area.record) + area.member * layout.member_stride;
}

LANES_INLINE unsigned left_in_tile(addressing layout, tile area) {
    return (unsigned)smaller(left_in_page(layout, area.record), area.records);
}

LANES_INLINE void read_tile(lanes_team team, const tiled_job *plan, tile area, bool doubles,
                            bool split_pages) {
    addressing layout = plan->job.from_layout;
    size_t first = tile_offset(layout, area);
    unsigned left = split_pages ? left_in_tile(layout, area) : 0;
    for (unsigned thread = team.group; thread < TILE_THREADS; thread += team.groups) {
        element elements[BATCH];
        double wide[BATCH];
        float narrow[BATCH];
        LANES_UNROLL
        for (unsigned k = 0; k < BATCH; k++) {
            element e = locate(plan, area, layout, plan->from_order, split_pages, left,
                               thread + k * TILE_THREADS);
            elements[k] = e;
            wide[k] = doubles && e.exists ? ((const double *)plan->job.from + first)[e.offset] : 0;
            narrow[k] =
                !doubles && e.exists ? ((const float *)plan->job.from + first)[e.offset] : 0;
        }
        LANES_UNROLL
        for (unsigned k = 0; k < BATCH; k++)
            if (elements[k].exists)
                lanes_shared_scratch(team)[elements[k].slot] =
                    doubles ? (lanes_scalar)wide[k] : (lanes_scalar)narrow[k];
    }
}

LANES_INLINE void write_tile(lanes_team team, const tiled_job *plan, tile area, bool split_pages) {
    addressing layout = plan->job.to_layout;
    lanes_scalar *to = (lanes_scalar *)plan->job.to + tile_offset(layout, area);
    unsigned left = split_pages ? left_in_tile(layout, area) : 0;
    for (unsigned thread = team.group; thread < TILE_THREADS; thread += team.groups) {
        LANES_UNROLL
        for (unsigned k = 0; k < BATCH; k++) {
            element e = locate(plan, area, layout, plan->to_order, split_pages, left,
                               thread + k * TILE_THREADS);
            if (e.exists)
                to[e.offset] = lanes_shared_scratch(team)[e.slot];
        }
    }
}

LANES_INLINE tile find_tile(const tiled_job *plan, size_t index) {
    size_t down = plan->tiles_across == 1 ? index : index / plan->tiles_across;
    tile area;
    area.record = down * plan->tile_records;
    area.member = (index - down * plan->tiles_across) * plan->tile_members.value;
    area.records = (unsigned)smaller(plan->job.records - area.record, plan->tile_records);
    area.members = (unsigned)smaller(plan->job.members - area.member, plan->tile_members.value);
    return area;
}

/* The branches turn the last arguments into constants. */
LANES_BOUNDED_KERNEL(lanes_transpose_tiles, tiled_job, TILE_THREADS, 4) {
    for (size_t index = team.index; index < args.tiles; index += team.count) {
        tile area = find_tile(&args, index);
        if (args.from_order.split_pages)
            read_tile(team, &args, area, args.job.from_doubles, true);
        else if (args.job.from_doubles)
            read_tile(team, &args, area, true, false);
        else
            read_tile(team, &args, area, false, false);
        lanes_barrier(team);
        if (args.to_order.split_pages)
            write_tile(team, &args, area, true);
        else
            write_tile(team, &args, area, false);
        lanes_barrier(team);
    }
    fill_spare_records(team, &args.job);
}

/* How a CPU cuts a transpose into tiles, and whether they need a stage. */
#ifndef LANES_TRANSPOSE_TILING_H
#define LANES_TRANSPOSE_TILING_H

#include "drain.h"
#include "route.h"

enum {
    STAGE = STAGE_BYTES / sizeof(lanes_scalar), /* the most elements in a tile */
    RUN = 16 * LINE, /* enough records for a column to be written well from a stage */
    DIRECT_RUN = 128 /* and from registers, while their rows stay in L1 */
};

/* The elements in most tiles: enough to repay a tile's overhead, if a route can hold them. */
LANES_INLINE size_t usual_tile(void) {
    return smaller(STAGE / 2, (size_t)MOST_STEPS * 4 / 5 * lanes_width());
}

/* Whether a tile takes a part of each column, rather than whole pages. */
LANES_INLINE bool has_long_columns(addressing layout) {
    return layout.record_stride == 1 && layout.page > RUN;
}

LANES_INLINE bool has_pages_of(addressing layout, size_t unit) {
    return layout.page == UNPAGED || layout.page % unit == 0;
}

/* The elements that both a stage and a route hold. At the ends of odd pages, steps overlap. */
static size_t largest_tile(const transpose_job *job) {
    const size_t width = lanes_width();
    const bool even = has_pages_of(job->from_layout, width) && has_pages_of(job->to_layout, width);
    return smaller(STAGE, MOST_STEPS * width * (even ? 4 : 2));
}

/* One that streams, if the layouts would keep all its steps as well aligned as the first. */
static method best_method(const transpose_job *job) {
    const addressing in = job->from_layout, out = job->to_layout;
    const size_t width = lanes_width();
    const method how = choose_method(&out, &in, job->members);
    const bool in_lines = (out.member_stride % LINE == 0 || job->members == 1) &&
                          has_pages_of(out, LINE) && has_pages_of(in, LINE);
    switch (how) {
    case COLUMN_TO_COLUMN:
    case COLUMNS_TO_COLUMNS: return in_lines ? STREAM_COLUMN_TO_LINE : how;
    case ROWS_TO_COLUMNS: return in_lines ? STREAM_ROWS_TO_LINES : how;
    case SHORT_ROWS_TO_COLUMNS:
        return in_lines            ? STREAM_ROWS_TO_LINES
               : out.page == width ? STREAM_SHORT_ROWS_TO_PAGE
                                   : how;
    case COLUMNS_TO_SHORT_ROWS:
        if (!has_pages_of(in, width))
            return how;
        return job->members == 2 ? STREAM_COLUMNS_TO_PAIRS : STREAM_COLUMNS_TO_TRIPLES;
    default: return how;
    }
}

/* The fewest records that make good runs in the result, and whole vectors in the source. A long
 * column is read faster two lines at a time, as long as the stages stay in L1. */
static size_t record_unit(const transpose_job *job, bool direct) {
    const addressing in = job->from_layout, out = job->to_layout;
    size_t unit = LINE, most = larger(STAGE / 2 / job->members, BURST);
    if (has_long_columns(out)) {
        unit = direct ? DIRECT_RUN : RUN;
        while (unit > BURST && job->members > BAND_BYTES / sizeof(double) / unit)
            unit /= 2;
        most = unit * (STAGE / 4 / RUN);
    } else if (has_long_columns(in) && job->members <= STAGE / 4 / LINE) {
        unit = 2 * LINE;
    }
    unit = in_whole_pages(unit, in, most);
    return out.page <= RUN ? in_whole_pages(unit, out, larger(most, out.page)) : unit;
}

/* Whether a tile would read a line or two from each of about 16 columns in turn. Zen 4 does that
 * at half the speed of 13 columns or 18. */
static bool is_slow_to_read(const transpose_job *job) {
    return has_long_columns(job->from_layout) && job->to_layout.page < BURST &&
           job->members >= 14 && job->members <= 17;
}

/* A tile has all the members, or a multiple of four. Rows and pages are split only if the
 * largest tile cannot hold them, or they are slow to read. */
static extent whole_tile(const transpose_job *job, bool direct) {
    const size_t unit = record_unit(job, direct);
    const size_t most =
        has_long_columns(job->to_layout) && !direct ? usual_tile() : largest_tile(job);
    const size_t most_quads = direct && is_slow_to_read(job) ? 1 : larger(most / unit / 4, 1);
    const size_t quads = divide_up(job->members, 4);
    const size_t members =
        smaller(4 * divide_up(quads, divide_up(quads, most_quads)), job->members);
    return (extent){larger(usual_tile() / members / unit, 1) * unit, members};
}

typedef struct {
    extent whole;  /* the size of all tiles but those at an edge */
    bool direct;   /* whether they are streamed from registers */
    method how;    /* and if so, by what */
    size_t head;   /* the records before the first that is aligned for it */
    size_t margin; /* if not: the records after a tile that are staged with it */
} tiling;

/* Tiles must follow each other down one column, in whole lines, and fit a stage with their margin.
 * That must be whole vectors of the source, and the array must go on after a first tile. */
static bool suits_margin(const transpose_job *job, extent whole) {
    const addressing out = job->to_layout;
    return has_long_columns(out) && out.page == UNPAGED && job->records > whole.records &&
           has_pages_of(job->from_layout, lanes_width()) && whole.records % LINE == 0 &&
           (whole.records + LINE) * whole.members <= STAGE;
}

static tiling plan_tiles(const transpose_job *job, bool large) {
    tiling plan = {.how = large ? best_method(job) : STRIDED};
    if (streams(plan.how)) {
        const size_t alignment = step_extent(plan.how, job->members).records;
        size_t head = 0;
        while (head < alignment &&
               (place_in_line(job->to) + head * job->to_layout.record_stride) % alignment != 0)
            head++;
        /* A head would put the steps out of line with pages. */
        const bool unpaged = job->from_layout.page == UNPAGED && job->to_layout.page == UNPAGED;
        plan.direct = head == 0 || (head < alignment && unpaged);
        plan.head = plan.direct ? head : 0;
    }
    plan.whole = whole_tile(job, plan.direct);
    plan.margin = large && !plan.direct && suits_margin(job, plan.whole) ? LINE : 0;
    return plan;
}

#endif

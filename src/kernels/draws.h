/* A helicity and a colour flow for each event of a page. */
#ifndef AMPLANE_KERNELS_DRAWS_H
#define AMPLANE_KERNELS_DRAWS_H

#include "kernels/page.h"

/* Rows of the helicity table and flows, or -1 where all vanish. */
typedef struct {
    lanes_f64 helicities[LANES_PARTS], flows[LANES_PARTS];
} Draws;

typedef enum { DRAW_HELICITY, DRAW_FLOW, DRAW_MARKED_FLOW } DrawKind;

typedef struct {
    const Task *task;
    Page page;
    unsigned part;
} PagePart;

LANES_INLINE size_t event_in_part(PagePart d, unsigned lane) {
    return event_of(d.task, d.page, d.part * lanes_f64_width() + lane);
}

LANES_INLINE lanes_f64 random_numbers(PagePart d, const double *given) {
    lanes_f64 numbers = lanes_f64_zero();
    LANES_FOR_LANES (lane, lanes_f64_width())
        LANES_LANE(double, &numbers, lane) = given[event_in_part(d, lane)];
    return numbers;
}

/* An event whose row is not among the masks has no flow marked. */
LANES_INLINE lanes_f64 marked_weights(PagePart d, unsigned flow, lanes_f64 weights) {
    const amplane_batch *batch = &d.task->batch;
    lanes_f64 marks = lanes_f64_zero();
    LANES_FOR_LANES (lane, lanes_f64_width()) {
        size_t row = (size_t)batch->flow_mask_row[event_in_part(d, lane)];
        LANES_LANE(double, &marks, lane) =
            row < batch->flow_mask_count
                ? batch->flow_masks[row * d.task->program.flow_count + flow]
                : 0;
    }
    return lanes_f64_select(lanes_f64_eq(marks, lanes_f64_zero()), marks, weights);
}

LANES_INLINE lanes_f64 weights_of(PagePart d, DrawKind kind, unsigned k) {
    const Program *program = &d.task->program;
    unsigned slot = kind == DRAW_HELICITY ? program->live_rows[k].slot : program->flow_slots[k];
    lanes_f64 weights = lanes_f64_abs(lanes_get_part(page_slots(d.task, d.page, slot, 1), d.part));
    return kind == DRAW_MARKED_FLOW ? marked_weights(d, k, weights) : weights;
}

/* The first entry whose running share exceeds `random`. No loop ends early, so that a GPU can
 * overlap the loads. */
LANES_INLINE lanes_f64 draw(PagePart d, DrawKind kind, lanes_f64 random) {
    const Program *program = &d.task->program;
    unsigned count = kind == DRAW_HELICITY ? program->live_row_count : program->flow_count;
    lanes_f64 zero = lanes_f64_zero(), total = zero, running = zero;
    for (unsigned k = 0; k < count; k++)
        total += weights_of(d, kind, k);
    lanes_f64 bound = lanes_f64_max(random * total, zero), drawn = lanes_f64_broadcast(-1);
    for (unsigned k = 0; k < count; k++) {
        lanes_f64 weights = weights_of(d, kind, k);
        lanes_f64_mask is_reached =
            lanes_f64_mask_and(lanes_f64_gt(weights, zero), lanes_f64_le(running, bound));
        unsigned entry = kind == DRAW_HELICITY ? program->live_rows[k].row : k;
        drawn = lanes_f64_select(is_reached, lanes_f64_broadcast(entry), drawn);
        running += weights;
    }
    return drawn;
}

/* Where the marked flows all vanish, any may be drawn. */
LANES_INLINE lanes_f64 draw_flow(PagePart d) {
    lanes_f64 random = random_numbers(d, d.task->batch.flow_random);
    lanes_f64 flow = draw(d, DRAW_FLOW, random);
    if (!d.task->batch.flow_mask_count)
        return flow;
    lanes_f64 marked = draw(d, DRAW_MARKED_FLOW, random);
    return lanes_f64_select(lanes_f64_lt(marked, lanes_f64_zero()), flow, marked);
}

LANES_INLINE Draws draw_page(const Task *task, Page page) {
    const amplane_batch *batch = &task->batch;
    Draws draws;
    for (unsigned part = 0; part < LANES_PARTS; part++) {
        PagePart d = {task, page, part};
        draws.helicities[part] = draws.flows[part] = lanes_f64_zero();
        if (batch->drawn_helicity)
            draws.helicities[part] =
                draw(d, DRAW_HELICITY, random_numbers(d, batch->helicity_random));
        if (batch->drawn_flow || batch->drawn_colour_tags)
            draws.flows[part] = draw_flow(d);
    }
    return draws;
}

#endif

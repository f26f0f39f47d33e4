/* From the caller's arrays to a page. */
#ifndef AMPLANE_KERNELS_LOAD_H
#define AMPLANE_KERNELS_LOAD_H

#include "kernels/page.h"

#include <lanes/fetch.h>
#include <lanes/schedule.h>

LANES_INLINE void gather_leg(const Task *task, Page page, unsigned leg) {
    const amplane_batch *batch = &task->batch;
    LANES_FOR_LANES (lane, lanes_width())
        for (unsigned mu = 0; mu < 4; mu++) {
            ptrdiff_t at = (ptrdiff_t)event_of(task, page, lane) * batch->event_stride +
                           leg * batch->leg_stride + mu * batch->component_stride;
            LANES_LANE(double, page_momentum(task, page, leg, mu), lane) =
                batch->momenta_precision == AMPLANE_PRECISION_SINGLE
                    ? (double)((const float *)batch->momenta)[at]
                    : ((const double *)batch->momenta)[at];
        }
}

/* The events of one part of a page. A part with none repeats the page's last. */
LANES_INLINE lanes_rows part_rows(const Task *task, Page page, unsigned part) {
    unsigned skipped = part * lanes_f64_width();
    skipped = skipped < page.count ? skipped : page.count - 1;
    lanes_rows rows = {task->first + page.first + skipped, page.count - skipped};
    return rows;
}

LANES_INLINE void load_leg(const Task *task, Page page, unsigned leg) {
    const amplane_batch *batch = &task->batch;
    bool is_float = batch->momenta_precision == AMPLANE_PRECISION_SINGLE;
    ptrdiff_t stride = batch->event_stride;
    for (unsigned part = 0; part < LANES_PARTS; part++) {
        lanes_rows rows = part_rows(task, page, part);
        ptrdiff_t at = (ptrdiff_t)rows.first * stride + leg * batch->leg_stride;
        const double *doubles = (const double *)batch->momenta;
        const float *floats = (const float *)batch->momenta;
        lanes_f64 p[4];
        if (is_float && batch->component_stride == 1) {
            lanes_f64_load4_floats(floats + at, stride, rows.count, p);
        } else {
            LANES_UNROLL
            for (unsigned mu = 0; mu < 4; mu++, at += batch->component_stride)
                p[mu] = is_float ? lanes_f64_load_floats(floats + at, stride, rows.count)
                                 : lanes_f64_load_doubles(doubles + at, stride, rows.count);
        }
        LANES_UNROLL
        for (unsigned mu = 0; mu < 4; mu++)
            page_momentum(task, page, leg, mu)[part] = p[mu];
    }
}

LANES_INLINE void load_alpha_s(const Task *task, Page page, lanes_team team) {
    lanes_f64 *alpha_s = page_state(task, page, STATE_ALPHA_S);
    if (task->batch.alpha_s && !is_rescue(task)) {
        lanes_records records = {task->batch.alpha_s + task->first + page.first, 1, 0, 1,
                                 page.count};
        lanes_fetch(team, alpha_s, records);
    } else if (team.group == team.groups - 1 && task->batch.alpha_s) {
        LANES_FOR_LANES (lane, lanes_width())
            LANES_LANE(double, alpha_s, lane) = task->batch.alpha_s[event_of(task, page, lane)];
    } else if (team.group == team.groups - 1) {
        for (unsigned part = 0; part < LANES_PARTS; part++)
            alpha_s[part] = lanes_f64_broadcast(task->numbers[NUMBER_ALPHA_S]);
    }
}

LANES_INLINE void load_momenta(const Task *task, Page page, lanes_team team) {
    const amplane_batch *batch = &task->batch;
    if (batch->momenta_precision == AMPLANE_PRECISION_DOUBLE && !is_rescue(task) &&
        batch->leg_stride == 4 * batch->component_stride) {
        lanes_records records = {(const double *)batch->momenta +
                                     (ptrdiff_t)(task->first + page.first) * batch->event_stride,
                                 batch->event_stride, batch->component_stride,
                                 4 * task->program.leg_count, page.count};
        lanes_fetch(team, page_momentum(task, page, 0, 0), records);
        return;
    }
    for (unsigned leg = team.group; leg < task->program.leg_count; leg += team.groups)
        if (is_rescue(task))
            gather_leg(task, page, leg);
        else
            load_leg(task, page, leg);
}

/* It is there after the next lanes_fetch_barrier. The last few groups load it as a team of their
 * own, while the others start on the steps. */
LANES_INLINE void load_page(const Task *task, Page page, lanes_team team) {
    /* Without this copy, ptxas 13.0 moves the page loop's counters to registers that it lacks. */
    team.groups = lanes_late_mask(team.groups, UINT16_MAX);
    unsigned others = team.groups > LOADING_GROUPS ? team.groups - LOADING_GROUPS : 0;
    if (team.group < others || !page.count)
        return;
    team.group -= others;
    team.groups -= others;
    load_momenta(task, page, team);
    load_alpha_s(task, page, team);
}

/* An amplitude of n legs goes as E^(4 - n). In single precision each external state is multiplied
 * by a power of two near E^(1 - 4/n), which keeps currents and amplitudes in range. */
LANES_INLINE void choose_leg_scale(const Task *task, Page page) {
    unsigned legs = task->program.leg_count;
    for (unsigned part = 0; part < LANES_PARTS; part++) {
        lanes_f64 scale = page_momentum(task, page, 0, 0)[part];
        scale = lanes_f64_sqrt(scale + page_momentum(task, page, 1, 0)[part]);
        if (legs < 7)
            scale = legs < 5 ? lanes_f64_broadcast(1) : lanes_f64_sqrt(scale);
        page_state(task, page, STATE_LEG_SCALE)[part] = lanes_f64_floor_pow2(scale);
    }
}

#endif

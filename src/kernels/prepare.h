/* Checks and projection of a page's momenta. One test on lanes passes exact events, and the others
 * go one by one. */
#ifndef AMPLANE_KERNELS_PREPARE_H
#define AMPLANE_KERNELS_PREPARE_H

#include "kernels/page.h"
#include "kinematics/projection.h"

static_assert((int)PROGRAM_MAX_LEGS <= (int)KINEMATICS_MAX_LEGS, "an event must fit");

/* Whether an event can end up with a status other than AMPLANE_EVENT_OK. */
LANES_INLINE bool can_refuse(const Task *task) {
    return task->batch.event_status || task->off_shell == AMPLANE_OFF_SHELL_PROJECT;
}

LANES_INLINE bool needs_inspection(const Task *task) {
    return task->batch.event_status || task->off_shell != AMPLANE_OFF_SHELL_KEEP;
}

/* Adds a leg to `sum`, and returns where it is on shell with a positive energy. */
LANES_INLINE lanes_f64_mask inspect_leg(const Task *task, Page page, unsigned leg, unsigned part,
                                        lanes_f64 margin, lanes_f64 sum[4]) {
    lanes_f64 p[4], mass = lanes_f64_broadcast(task->numbers[NUMBER_LEG_MASSES + leg]);
    LANES_UNROLL
    for (unsigned mu = 0; mu < 4; mu++) {
        p[mu] = momentum_component(task, page, leg, mu, part);
        sum[mu] += p[mu];
    }
    lanes_f64 excess = mass * mass + p[1] * p[1] + p[2] * p[2] + p[3] * p[3] - p[0] * p[0];
    return lanes_f64_lt(lanes_f64_abs(excess), margin * p[0]);
}

/* Sets each event's status to AMPLANE_EVENT_OK if it is exact, and otherwise to something else.
 * Returns the lanes where some part has such an event. */
LANES_INLINE lanes_f64_mask inspect_page(const Task *task, Page page) {
    lanes_f64_mask are_inexact = lanes_f64_first_n(0);
    for (unsigned part = 0; part < LANES_PARTS; part++) {
        lanes_f64 zero = lanes_f64_zero(), sum[4] = {zero, zero, zero, zero};
        lanes_f64 energy = lanes_f64_abs(momentum_component(task, page, 0, 0, part) +
                                         momentum_component(task, page, 1, 0, part));
        lanes_f64 margin = EXACT_TOLERANCE * energy;
        lanes_f64_mask is_exact = lanes_f64_le(energy, lanes_f64_broadcast(LARGEST_COMPONENT));
        unsigned leg = 0;
        LANES_NO_UNROLL
        for (; leg < task->program.initial_count; leg++)
            is_exact =
                lanes_f64_mask_and(is_exact, inspect_leg(task, page, leg, part, margin, sum));
        LANES_UNROLL
        for (unsigned mu = 0; mu < 4; mu++)
            sum[mu] = -sum[mu];
        LANES_NO_UNROLL
        for (; leg < task->program.leg_count; leg++)
            is_exact =
                lanes_f64_mask_and(is_exact, inspect_leg(task, page, leg, part, margin, sum));
        lanes_f64 lost = sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2] + sum[3] * sum[3];
        is_exact = lanes_f64_mask_and(is_exact, lanes_f64_le(lost, margin * margin));
        page_state(task, page, STATE_STATUS)[part] =
            lanes_f64_select(is_exact, zero, lanes_f64_broadcast(1));
        are_inexact = lanes_f64_mask_or(are_inexact, lanes_f64_mask_not(is_exact));
    }
    return are_inexact;
}

/* Inline, since after a call ptxas 13.0 spills the page loop's counters. */
LANES_INLINE amplane_event_status prepare_lane(double *components, ptrdiff_t stride,
                                               Kinematics kinematics, Resonances resonances,
                                               amplane_off_shell off_shell, bool is_checked) {
    Momentum momenta[KINEMATICS_MAX_LEGS];
    for (ptrdiff_t leg = 0; leg < kinematics.legs; leg++)
        for (int mu = 0; mu < 4; mu++)
            momenta[leg][mu] = components[(4 * leg + mu) * stride];
    Finding result = prepare_event(kinematics, resonances, off_shell, is_checked, momenta);
    for (ptrdiff_t leg = 0; leg < kinematics.legs; leg++)
        for (int mu = 0; mu < 4; mu++)
            components[(4 * leg + mu) * stride] = momenta[leg][mu];
    return result.status;
}

LANES_INLINE void prepare_page(const Task *task, Page page) {
    Kinematics kinematics = {(int)task->program.leg_count, (int)task->program.initial_count,
                             task->numbers + NUMBER_LEG_MASSES};
    LANES_FOR_LANES (lane, page.count) {
        double *first = &LANES_LANE(double, page_momentum(task, page, 0, 0), lane);
        double *second = &LANES_LANE(double, page_momentum(task, page, 0, 1), lane);
        double *status = &LANES_LANE(double, page_state(task, page, STATE_STATUS), lane);
        if (*status != 0)
            *status = prepare_lane(first, second - first, kinematics, task->resonances,
                                   task->off_shell, task->batch.event_status != NULL);
    }
}

#endif

/* From a finished page to the caller's arrays. */
#ifndef AMPLANE_KERNELS_RESULTS_H
#define AMPLANE_KERNELS_RESULTS_H

#include "kernels/draws.h"
#include "kernels/load.h"
#include "kernels/prepare.h"
#include "kernels/terms.h"

/* A single-precision sum is kept if it is at least this share of its magnitude. Its relative error
 * is then typically below 3e-5; the largest found, for collinear legs, is under half of the
 * promised 1e-3. */
#define LEAST_SHARE 5e-5
#define LEAST_SINGLE_SUM 1e-30

/* One event of a page. */
typedef struct {
    const Task *task;
    Page page;
    unsigned lane;
    size_t event;
    int32_t helicity, flow; /* as drawn */
} Outcome;

LANES_INLINE double result_at(Outcome o, unsigned slot) {
    return (double)LANES_LANE(lanes_scalar, page_slots(o.task, o.page, slot, 1), o.lane);
}

LANES_INLINE lanes_f64 integer_power(lanes_f64 base, int exponent) {
    lanes_f64 power = lanes_f64_broadcast(1);
    for (int k = 0; k < exponent || k < -exponent; k++)
        power *= base;
    return exponent < 0 ? 1.0 / power : power;
}

/* What the squares of the amplitudes lack: the common power of g_s, and the legs' scale undone. */
LANES_INLINE lanes_f64 event_factor(const Task *task, Page page, unsigned part) {
    lanes_f64 alpha_s = page_state(task, page, STATE_ALPHA_S)[part];
    lanes_f64 factor = integer_power(4 * M_PI * alpha_s, task->program.gs_power);
    if (IS_SINGLE) {
        lanes_f64 scale = page_state(task, page, STATE_LEG_SCALE)[part];
        factor *= integer_power(scale * scale, -(int)task->program.state_count);
    }
    return factor;
}

/* Adds up the rows of the helicity table that the event asks for. Returns whether there are any. */
LANES_INLINE bool sum_given_helicities(Outcome o, double *sum) {
    const Program *program = &o.task->program;
    uint64_t wanted = 0, mask = 0;
    for (unsigned leg = 0; leg < program->leg_count; leg++) {
        int given = (int)o.task->batch.helicities[o.event * program->leg_count + leg];
        wanted |= (uint64_t)(given >= -3 && given <= 3 ? given + 3 : 15) << 4 * leg;
        mask |= (uint64_t)(given == AMPLANE_HELICITY_SUM ? 0 : 15) << 4 * leg;
    }
    bool any = false;
    *sum = 0;
    for (unsigned row = 0; row < program->helicity_count; row++)
        if (!((program->helicities[row].states ^ wanted) & mask)) {
            *sum += result_at(o, program->helicities[row].slot);
            any = true;
        }
    return any;
}

LANES_INLINE void store_flow(Outcome o) {
    const amplane_batch *batch = &o.task->batch;
    const Program *program = &o.task->program;
    if (batch->drawn_flow)
        batch->drawn_flow[o.event] = o.flow;
    size_t tags = 2 * (size_t)program->leg_count;
    for (size_t k = 0; batch->drawn_colour_tags && k < tags; k++)
        batch->drawn_colour_tags[o.event * tags + k] =
            o.flow < 0 ? 0 : program->colour_tags[(size_t)o.flow * tags + k];
}

LANES_INLINE void store_amplitudes(Outcome o, double size) {
    const Task *task = o.task;
    size_t count = (size_t)task->program.helicity_count * task->program.flow_count;
    double *out = task->batch.flow_amplitudes + 2 * count * o.event;
    double re = size * task->numbers[NUMBER_FACTOR_RE], im = size * task->numbers[NUMBER_FACTOR_IM];
    for (size_t k = 0; k < count; k++) {
        double x = result_at(o, task->program.amplitude_slots[k]);
        double y = result_at(o, task->program.amplitude_slots[k] + 1);
        out[2 * k] = re * x - im * y;
        out[2 * k + 1] = re * y + im * x;
    }
}

LANES_INLINE void store_forms(Outcome o, double factor) {
    const Program *program = &o.task->program;
    double *out = o.task->forms + o.event * program->form_count;
    LANES_NO_UNROLL
    for (unsigned k = 0, count = program->form_count; k < count; k++)
        out[k] = result_at(o, program->form_slots[k]) * factor;
}

LANES_INLINE void store_details(Outcome o, double factor) {
    const amplane_batch *batch = &o.task->batch;
    const Program *program = &o.task->program;
    for (size_t row = 0; batch->helicity_values && row < program->helicity_count; row++)
        batch->helicity_values[o.event * program->helicity_count + row] =
            result_at(o, program->helicities[row].slot) *
            (factor * o.task->numbers[NUMBER_NORMALISATION]);
    if (batch->drawn_helicity)
        batch->drawn_helicity[o.event] = o.helicity;
    if (batch->drawn_flow || batch->drawn_colour_tags)
        store_flow(o);
    if (batch->flow_amplitudes)
        store_amplitudes(o, sqrt(factor));
    if (!IS_SINGLE && o.task->forms)
        store_forms(o, factor * o.task->numbers[NUMBER_NORMALISATION]);
}

LANES_INLINE bool has_kept_its_digits(Outcome o, double sum) {
    double magnitude = result_at(o, o.task->program.magnitude_slot);
    return fabs(sum) >= LEAST_SHARE * magnitude && fabs(sum) >= LEAST_SINGLE_SUM &&
           fabs(sum) <= (double)FLT_MAX;
}

LANES_INLINE int32_t status_of(Outcome o) {
    if (!can_refuse(o.task))
        return AMPLANE_EVENT_OK;
    int32_t status = (int32_t)LANES_LANE(double, page_state(o.task, o.page, STATE_STATUS), o.lane);
    double alpha_s = LANES_LANE(double, page_state(o.task, o.page, STATE_ALPHA_S), o.lane);
    bool is_bad = status == AMPLANE_EVENT_OK && !(alpha_s >= 0 && alpha_s <= DBL_MAX);
    return is_bad ? AMPLANE_EVENT_BAD_ALPHA_S : status;
}

LANES_INLINE void store_event(Outcome o, double sum, double factor) {
    const Task *task = o.task;
    int32_t status = status_of(o);
    if (task->batch.helicities && !sum_given_helicities(o, &sum) && status == AMPLANE_EVENT_OK)
        status = AMPLANE_EVENT_BAD_HELICITY;
    if (IS_SINGLE && status == AMPLANE_EVENT_OK && !has_kept_its_digits(o, sum)) {
        int32_t at = lanes_own_atomic_add(task->rescue.count, 1);
        task->rescue.event[LANES_ROW(task->rescue, (size_t)at)] = (int32_t)(o.event - task->first);
        return;
    }

    if (status != AMPLANE_EVENT_OK)
        factor = (double)NAN;
    double value = sum * (factor * task->numbers[NUMBER_NORMALISATION]);
    if (status == AMPLANE_EVENT_OK && !isfinite(value))
        status = AMPLANE_EVENT_SINGULAR;
    if (task->batch.values)
        task->batch.values[o.event] = value;
    if (task->batch.event_status)
        task->batch.event_status[o.event] = status;
    if (task->batch.recomputed)
        task->batch.recomputed[o.event] = is_rescue(task);
    store_details(o, factor);
}

LANES_INLINE void store_events(const Task *task, Page page, Real sums) {
    lanes_f64 factors[LANES_PARTS];
    for (unsigned part = 0; part < LANES_PARTS; part++)
        factors[part] = event_factor(task, page, part);
    Draws draws = draw_page(task, page);
    LANES_FOR_LANES (lane, page.count) {
        Outcome outcome = {task,
                           page,
                           lane,
                           event_of(task, page, lane),
                           (int32_t)LANES_LANE(double, draws.helicities, lane),
                           (int32_t)LANES_LANE(double, draws.flows, lane)};
        store_event(outcome, (double)LANES_LANE(lanes_scalar, &sums, lane),
                    LANES_LANE(double, factors, lane));
    }
}

/* Whether all that the batch wants is `values`, and all the page's sums can be trusted. */
LANES_INLINE bool is_plain(const Task *task, Page page, Real sums) {
    if (!task->is_plain || is_rescue(task))
        return false;
    if (!IS_SINGLE)
        return true;
    Real sum = lanes_abs(sums);
    Real least = (lanes_scalar)(1.01 * LEAST_SHARE) *
                 *page_slots(task, page, task->program.magnitude_slot, 1);
    return lanes_all(lanes_mask_and(
        lanes_is_finite(sum), lanes_gt(sum, least + (lanes_scalar)(1.01 * LEAST_SINGLE_SUM))));
}

LANES_INLINE void store_page(const Task *task, Page page) {
    unsigned count = task->program.sum_count;
    Real sums = sum_of(page_slots(task, page, task->program.sum_slot, count), count);
    if (!is_plain(task, page, sums)) {
        store_events(task, page, sums);
        return;
    }
    for (unsigned part = 0; part < LANES_PARTS && part * lanes_f64_width() < page.count; part++) {
        lanes_f64 sum = lanes_get_part(&sums, part);
        lanes_f64 factor = event_factor(task, page, part) * task->numbers[NUMBER_NORMALISATION];
        lanes_rows rows = part_rows(task, page, part);
        lanes_f64_store_n(task->batch.values + rows.first, rows.count, sum * factor);
    }
}

#endif

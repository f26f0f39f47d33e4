#include "reweight/column.h"

#include <amplane/terms.h>
#include <amplane/widths.h>
#include <string.h>

/* Cards hold 7 digits, so a smaller change of a mass is rounding. */
static const double mass_tolerance = 1e-6;

Staging staging_create(Sample *sample, const Prepared *events, size_t capacity) {
    Arena *arena = &sample->arena;
    return (Staging){.sample = sample,
                     .events = events,
                     .capacity = capacity,
                     .spare_rows = NEW(arena, Row, capacity),
                     .momenta = NEW(arena, Momentum, capacity * MAX_EVENT_LEGS),
                     .helicities = NEW(arena, int8_t, capacity * MAX_EVENT_LEGS),
                     .alpha_s = NEW(arena, double, capacity),
                     .scales = NEW(arena, double, capacity),
                     .shares = NEW(arena, double, capacity),
                     .values = NEW(arena, double, capacity),
                     .sums = NEW(arena, double, capacity),
                     .statuses = NEW(arena, int32_t, capacity)};
}

void staging_load(Staging *staging, const Group *group) {
    Momentum *next = staging->momenta;
    FOR_EACH (row, group->rows)
        for (int leg = 0; leg < group->subprocess.legs; leg++)
            memcpy(next++, staging->events[row->event].momenta[row->order[leg]], sizeof *next);
}

static const Event *event_of(const Staging *staging, const Row *row) {
    return &staging->sample->reader.block.events.items[row->event];
}

static void check_mass(const Column *column, int32_t pdg, double before, double now,
                       amplane_remedy remedy) {
    if (fabs(fabs(now) - fabs(before)) > mass_tolerance * fabs(before))
        fail_with((Fault){.remedy = remedy},
                  "%s moves the mass of the external %s from %.8g to %.8g GeV, which the events "
                  "follow only after 'change output 2.0'",
                  column->origin, particle_name(column->model, pdg), fabs(before), fabs(now));
}

void column_check_masses(const Column *column, const Group *group) {
    amplane_subprocess bound = {.size = sizeof bound};
    amplane_process_subprocess(group->plan->bindings[column->point], (size_t)group->number, &bound,
                               NULL);
    for (int leg = 0; leg < bound.legs; leg++)
        check_mass(column, bound.pdg[leg], group->masses[leg], bound.masses[leg],
                   AMPLANE_REMEDY_KEEP_MOMENTA);
}

/* On its pole a propagator gives 1/(MΓ)², where the integral over its peak gives π/(MΓ). */
static double pole_correction(const Column *column, const Sample *sample, const Channel *channel) {
    double factor = 1;
    FOR_EACH (pdg, channel->on_pole) {
        amplane_particle before = {.size = sizeof before}, now = {.size = sizeof now};
        amplane_model_find_particle(sample->model, *pdg, &before, NULL);
        amplane_model_find_particle(column->model, *pdg, &now, NULL);
        check_mass(column, *pdg, before.mass, now.mass, AMPLANE_REMEDY_NONE);
        factor *= now.width / before.width;
    }
    return factor;
}

/* --- Helicities --- */

/* The beams' helicities in one term of a polarised sum; AMPLANE_HELICITY_SUM if unpolarised. */
typedef struct {
    int8_t helicities[2];
} BeamState;

/* Gives a row's helicities in this term, and returns the term's share of the sum. */
static double choose_helicities(const Staging *staging, const Group *group, const Row *row,
                                HelicityRule rule, BeamState beams, int8_t *helicities) {
    const Banner *banner = &staging->sample->banner;
    const Prepared *event = &staging->events[row->event];
    const Legs *legs = &event->channel->legs;
    bool has_own = event->has_helicities && rule != HELICITIES_SUMMED &&
                   (rule == HELICITIES_OF_EVENT || !event->follows_ambiguity);
    double share = 1;
    for (int slot = 0; slot < legs->count; slot++) {
        int leg = (uint8_t)row->order[slot];
        bool is_beam = legs->initial_count == 2 && leg < 2;
        int8_t helicity = has_own || (is_beam && banner->has_polarised_pdfs)
                              ? event->helicities[leg]
                              : (int8_t)AMPLANE_HELICITY_SUM;
        int beam = is_beam && beam_of(legs, leg);
        double polarisation = is_beam ? banner->polarisations[beam] : 0;
        if (polarisation != 0) {
            share *= helicity == AMPLANE_HELICITY_SUM || helicity == beams.helicities[beam];
            helicity = beams.helicities[beam];
            share *= beam_share(polarisation, helicity);
        }
        bool exists =
            helicity == AMPLANE_HELICITY_SUM || group->helicities[slot] >> (helicity + 3) & 1;
        helicities[slot] = exists ? helicity : (int8_t)AMPLANE_HELICITY_SUM;
        share *= exists;
    }
    return share;
}

/* False if no row has a share in this term. */
static bool stage_helicities(Staging *staging, const Group *group, HelicityRule rule,
                             BeamState beams, amplane_batch *batch) {
    size_t legs = (size_t)group->subprocess.legs;
    bool has_share = false;
    for (size_t index = 0; index < group->rows.count; index++) {
        staging->shares[index] = choose_helicities(staging, group, &group->rows.items[index], rule,
                                                   beams, staging->helicities + index * legs);
        has_share |= staging->shares[index] != 0;
    }
    batch->helicities = NULL; /* which is faster where all are summed */
    for (size_t index = 0; index < group->rows.count * legs && !batch->helicities; index++)
        if (staging->helicities[index] != AMPLANE_HELICITY_SUM)
            batch->helicities = staging->helicities;
    return has_share;
}

/* --- Evaluation --- */

const double *staging_alpha_s(Staging *staging, const Group *group, const Column *column) {
    if (isnan(column->alpha_s))
        return NULL;
    double *next = staging->alpha_s;
    bool lacks_any = false;
    FOR_EACH (row, group->rows) {
        double given = staging->events[row->event].alpha_s;
        lacks_any |= given <= 0;
        *next++ = given > 0 ? given : column->alpha_s;
    }
    if (lacks_any)
        notify(staging->sample, AMPLANE_NOTICE_NOTE,
               "events without a positive AQCDUP take the card's alpha_s");
    return staging->alpha_s;
}

static amplane_status evaluate_at_scale(const amplane_process *process, const amplane_model *model,
                                        double scale, const amplane_batch *batch,
                                        amplane_error *error) {
    amplane_model *copy = NULL;
    amplane_process *rebound = NULL;
    amplane_status status = amplane_model_copy(model, &copy, error);
    if (status == AMPLANE_OK)
        status = amplane_model_freeze_widths(copy, error);
    if (status == AMPLANE_OK)
        status = amplane_model_set(copy, "MU_R", scale, error);
    if (status == AMPLANE_OK)
        status = amplane_process_rebind(process, copy, &rebound, error);
    if (status == AMPLANE_OK)
        status = amplane_evaluate(rebound, batch, error);
    amplane_process_free(rebound);
    amplane_model_free(copy);
    return status;
}

/* False where the engine cannot follow the scale itself, or an event is at fault. */
static bool evaluate_at_all_scales(Staging *staging, const Group *group,
                                   const amplane_process *process, amplane_batch batch) {
    for (size_t row = 0; row < group->rows.count; row++)
        staging->scales[row] = staging->events[group->rows.items[row].event].scale;
    batch.count = group->rows.count;
    batch.momenta = staging->momenta;
    batch.scale = staging->scales;
    batch.event_status = staging->statuses;
    return amplane_evaluate(process, &batch, NULL) == AMPLANE_OK;
}

/* MU_R follows SCALUP, as in MadGraph's reweighting. At worst, rows go in runs of one scale. */
void staging_evaluate(Staging *staging, const Group *group, const Column *column,
                      const amplane_process *process, const amplane_batch *all) {
    Sample *sample = staging->sample;
    const Row *rows = group->rows.items;
    size_t legs = (size_t)group->subprocess.legs;
    bool runs = group->plan->depends_on_scale;
    if (runs && evaluate_at_all_scales(staging, group, process, *all))
        return;
    for (size_t first = 0, end; first < group->rows.count; first = end) {
        double scale = staging->events[rows[first].event].scale;
        end = runs ? first + 1 : group->rows.count;
        while (end < group->rows.count && staging->events[rows[end].event].scale == scale)
            end++;
        amplane_batch batch = *all;
        batch.count = end - first;
        batch.momenta = staging->momenta + first * legs;
        batch.helicities = all->helicities ? all->helicities + first * legs : NULL;
        batch.alpha_s = all->alpha_s ? all->alpha_s + first : NULL;
        if (all->polynomial)
            batch.polynomial +=
                first * amplane_polynomial_size(all->input_count, all->polynomial_degree);
        else
            batch.values += first;
        batch.event_status = staging->statuses;
        amplane_status status =
            runs && scale > 0
                ? evaluate_at_scale(process, column->model, scale, &batch, &sample->error)
                : amplane_evaluate(process, &batch, &sample->error);
        if (status == AMPLANE_ERROR_EVENT)
            rethrow_with(event_fault(&sample->reader,
                                     event_of(staging, &rows[first + sample->error.event - 1]),
                                     AMPLANE_REMEDY_NONE),
                         &sample->error);
        if (status != AMPLANE_OK)
            rethrow_in(&sample->error, "%s", column->origin);
    }
}

static void sum_over_beams(const Column *column, Staging *staging, const Group *group) {
    const double *polarisations = staging->sample->banner.polarisations;
    bool is_collision = group->subprocess.initial_legs == 2;
    int states[2] = {is_collision && polarisations[0] != 0 ? 3 : 1,
                     is_collision && polarisations[1] != 0 ? 3 : 1};
    amplane_batch batch = {.size = sizeof batch, .subprocess = group->number};
    batch.alpha_s = staging_alpha_s(staging, group, column);
    batch.values = staging->values;
    memset(staging->sums, 0, group->rows.count * sizeof *staging->sums);
    for (int term = 0; term < states[0] * states[1]; term++) {
        BeamState beams = {{(int8_t)(term % states[0] - 1), (int8_t)(term / states[0] - 1)}};
        if (!stage_helicities(staging, group, column->rule, beams, &batch))
            continue;
        staging_evaluate(staging, group, column, group->plan->bindings[column->point], &batch);
        for (size_t index = 0; index < group->rows.count; index++)
            staging->sums[index] += staging->shares[index] * staging->values[index];
    }
}

static void combine(const Staging *staging, const Row *row, double *sum, double value) {
    if (!staging->takes_largest || row->orders == 1)
        *sum += value / row->orders;
    else if (fabs(value) > fabs(*sum))
        *sum = value;
}

void column_take(Column *column, const Staging *staging, const Row *row, double value) {
    if (!column->moved)
        value *= pole_correction(column, staging->sample, staging->events[row->event].channel);
    if (row->is_own)
        combine(staging, row, &column->values[row->event], value);
    if (column->totals)
        combine(staging, row, &column->totals[row->event], value);
}

void column_add(Column *column, Staging *staging, const Group *group) {
    sum_over_beams(column, staging, group);
    const double *sum = staging->sums;
    FOR_EACH (row, group->rows)
        column_take(column, staging, row, *sum++);
}

#include "reweight/evaluator.h"

#include <amplane/evaluate.h>
#include <inttypes.h>
#include <string.h>

enum { MAX_BLOCK = 1 << 13, MAX_BLOCK_VALUES = 1 << 22 };

/* Cards hold 7 digits, so a smaller change of a mass is rounding. */
static const double mass_tolerance = 1e-6;

void evaluator_create(Evaluator *evaluator, Sample *sample, size_t column_count, bool prefers_lab) {
    Arena *arena = &sample->arena;
    size_t capacity = MAX_BLOCK_VALUES / column_count;
    capacity = capacity < MAX_BLOCK ? capacity : MAX_BLOCK;
    *evaluator = (Evaluator){
        .sample = sample,
        .channels = {.sample = sample, .order_rule = ORDERS_KEEP},
        .capacity = capacity,
        .prepared = NEW(arena, Prepared, capacity),
        .staging = {.momenta = NEW(arena, Momentum, capacity * MAX_EVENT_LEGS),
                    .helicities = NEW(arena, int8_t, capacity * MAX_EVENT_LEGS),
                    .alpha_s = NEW(arena, double, capacity),
                    .values = NEW(arena, double, capacity),
                    .statuses = NEW(arena, int32_t, capacity)},
    };
    amplane_sample_frame frame = sample->options.frame;
    bool is_default = frame == AMPLANE_SAMPLE_FRAME_DEFAULT;
    evaluator->preparation.is_in_lab = is_default ? prefers_lab : frame == AMPLANE_SAMPLE_FRAME_LAB;
    if (is_default)
        evaluator->preparation.frame_legs = sample->banner.frame_legs;

    Theory own = {.model = sample->model, .model_name = sample->model_name};
    own.process = sample->process;
    own.origin = sample->options.process
                     ? "the given process"
                     : arena_format(arena, "the process of %s", sample->reader.input.name);
    APPEND(arena, evaluator->channels.theories, own);
}

void evaluator_add_column(Evaluator *evaluator, Column column) {
    column.values = NEW(&evaluator->sample->arena, double, evaluator->capacity);
    APPEND(&evaluator->sample->arena, evaluator->columns, column);
}

static void plan_theories(Evaluator *evaluator) {
    Sample *sample = evaluator->sample;
    double share = input_share_read(&sample->reader.input);
    double events = (double)sample->reader.event_count / (share > 0 ? share : 1);
    FOR_EACH (column, evaluator->columns)
        evaluator->channels.theories.items[column->theory].evaluations += events;
    FOR_EACH (theory, evaluator->channels.theories)
        theory_plan(sample, theory);
}

void evaluator_read(Evaluator *evaluator) {
    Sample *sample = evaluator->sample;
    bool is_first = sample->reader.event_count == 0;
    reader_read_block(&sample->reader, evaluator->capacity);
    if (is_first)
        plan_theories(evaluator);

    Prepared *prepared = evaluator->prepared;
    FOR_EACH (event, sample->reader.block.events) {
        const Channel *channel = prepared->channel = channel_of(&evaluator->channels, event);
        prepare_momenta(sample, &evaluator->preparation, event, channel, prepared->momenta);
        prepared->has_helicities = prepare_helicities(sample, event, channel, prepared->helicities);
        evaluator->without_helicities += !prepared->has_helicities;
        if (channel->permutations.count > 1 && !evaluator->first_ambiguous)
            evaluator->first_ambiguous = event->number;
        prepared->follows_ambiguity = evaluator->first_ambiguous != 0;
        prepared++;
    }
}

/* Only decay chains and polarisations tell identical legs apart. */
static size_t order_count(const Channel *channel, const Group *group) {
    return channel->permutations.count > 1 && strpbrk(group->subprocess.name, ",{")
               ? channel->permutations.count
               : 1;
}

static const amplane_process *binding_of(Evaluator *evaluator, Plan *plan, const Column *column) {
    Sample *sample = evaluator->sample;
    if (column->model == evaluator->channels.theories.items[column->theory].model)
        return plan->process;
    if (!plan->bindings)
        plan->bindings = NEW(&sample->arena, const amplane_process *, evaluator->columns.count);
    const amplane_process **binding = &plan->bindings[column - evaluator->columns.items];
    if (!*binding) {
        amplane_process **process = sample_new_process(sample);
        if (amplane_process_rebind(plan->process, column->model, process, &sample->error))
            rethrow_in(&sample->error, "%s", column->origin);
        notify_process_warnings(sample, *process);
        *binding = *process;
    }
    return *binding;
}

static void check_masses(const Group *group, const amplane_process *process, const Column *column) {
    amplane_subprocess bound = {.size = sizeof bound};
    amplane_process_subprocess(process, (size_t)group->number, &bound, NULL);
    for (int leg = 0; leg < bound.legs; leg++) {
        double before = group->masses[leg], now = fabs(bound.masses[leg]);
        if (fabs(now - before) > mass_tolerance * before)
            fail_with(
                (Fault){.remedy = AMPLANE_REMEDY_KEEP_MOMENTA},
                "%s moves the mass of the external %s from %.8g to %.8g GeV, which the events do "
                "not follow",
                column->origin, particle_name(column->model, bound.pdg[leg]), before, now);
    }
}

/* Returns null if all rows are summed. */
static const int8_t *stage_helicities(Evaluator *evaluator, const Group *group, HelicityRule rule) {
    if (rule == HELICITIES_SUMMED)
        return NULL;
    int8_t *next = evaluator->staging.helicities;
    bool has_any = false;
    FOR_EACH (row, group->rows) {
        const Prepared *event = &evaluator->prepared[row->event];
        bool has_own =
            event->has_helicities && (rule == HELICITIES_OF_EVENT || !event->follows_ambiguity);
        has_any |= has_own;
        for (int leg = 0; leg < group->subprocess.legs; leg++)
            *next++ = (int8_t)(has_own ? event->helicities[row->order[leg]] : AMPLANE_HELICITY_SUM);
    }
    return has_any ? evaluator->staging.helicities : NULL;
}

/* Returns null if the model has no alpha_s. */
static const double *stage_alpha_s(Evaluator *evaluator, const Group *group, const Column *column) {
    amplane_parameter own = {.size = sizeof own};
    if (amplane_model_find_parameter(column->model, "aS", &own, NULL) != AMPLANE_OK)
        return NULL;
    double *next = evaluator->staging.alpha_s;
    bool lacks_any = false;
    FOR_EACH (row, group->rows) {
        double given = evaluator->sample->reader.block.events.items[row->event].alpha_s;
        lacks_any |= given <= 0;
        *next++ = given > 0 ? given : own.real;
    }
    if (lacks_any)
        notify(evaluator->sample, AMPLANE_NOTICE_NOTE,
               "events without a positive AQCDUP take the card's alpha_s");
    return evaluator->staging.alpha_s;
}

static void evaluate_column(Evaluator *evaluator, const Group *group, const Column *column) {
    Sample *sample = evaluator->sample;
    const amplane_process *process = binding_of(evaluator, group->plan, column);
    if (!group->has_checked_masses && sample->options.off_shell != AMPLANE_SAMPLE_OFF_SHELL_KEEP)
        check_masses(group, process, column);
    amplane_batch batch = {
        .size = sizeof batch,
        .count = group->rows.count,
        .subprocess = group->number,
        .momenta = evaluator->staging.momenta,
        .helicities = stage_helicities(evaluator, group, column->rule),
        .alpha_s = stage_alpha_s(evaluator, group, column),
        .values = evaluator->staging.values,
        .event_status = evaluator->staging.statuses,
    };
    amplane_status status = amplane_evaluate(process, &batch, &sample->error);
    if (status != AMPLANE_OK && status != AMPLANE_ERROR_EVENT)
        rethrow_in(&sample->error, "%s", column->origin);

    for (size_t index = 0; index < batch.count; index++) {
        size_t event = group->rows.items[index].event;
        if (batch.event_status[index] != AMPLANE_EVENT_OK)
            rethrow_with(event_fault(&sample->reader, &sample->reader.block.events.items[event],
                                     AMPLANE_REMEDY_NONE),
                         &sample->error);
        double *sum = &column->values[event], value = batch.values[index];
        if (evaluator->channels.order_rule != ORDERS_MAX)
            *sum += value / (double)order_count(evaluator->prepared[event].channel, group);
        else if (fabs(value) > fabs(*sum))
            *sum = value;
    }
}

/* Evaluates the rows that wait in a group, at all points of its theory. */
static void flush_group(Evaluator *evaluator, Group *group, size_t theory) {
    if (group->rows.count == 0)
        return;
    Momentum *next = evaluator->staging.momenta;
    FOR_EACH (row, group->rows)
        for (int leg = 0; leg < group->subprocess.legs; leg++)
            memcpy(next++, evaluator->prepared[row->event].momenta[row->order[leg]], sizeof *next);
    FOR_EACH (column, evaluator->columns)
        if (column->theory == theory)
            evaluate_column(evaluator, group, column);
    group->has_checked_masses = true;
    group->rows.count = 0;
}

static void enqueue(Evaluator *evaluator, size_t event, size_t theory) {
    const Channel *channel = evaluator->prepared[event].channel;
    const Route *route = &channel->routes[theory];
    for (size_t way = 0; route->group && way < order_count(channel, route->group); way++) {
        Row row = {.event = event};
        for (int leg = 0; leg < channel->legs.count; leg++)
            row.order[leg] = channel->permutations.items[way].source[route->order[leg]];
        APPEND(&evaluator->sample->arena, route->group->rows, row);
        if (route->group->rows.count == evaluator->capacity)
            flush_group(evaluator, route->group, theory);
    }
}

void evaluator_evaluate(Evaluator *evaluator) {
    size_t count = evaluator->sample->reader.block.events.count;
    FOR_EACH (column, evaluator->columns)
        memset(column->values, 0, count * sizeof *column->values);
    for (size_t theory = 0; theory < evaluator->channels.theories.count; theory++) {
        for (size_t event = 0; event < count; event++)
            enqueue(evaluator, event, theory);
        FOR_EACH (plan, evaluator->channels.theories.items[theory].plans)
            FOR_EACH (group, (*plan)->groups)
                flush_group(evaluator, group, theory);
    }
}

void evaluator_finish(Evaluator *evaluator) {
    Sample *sample = evaluator->sample;
    notify_projections(sample, &evaluator->preparation);
    bool wants_helicities = false;
    FOR_EACH (column, evaluator->columns)
        wants_helicities |= column->rule != HELICITIES_SUMMED;
    if (wants_helicities && evaluator->without_helicities > 0)
        notify(sample, AMPLANE_NOTICE_NOTE,
               "%s: %" PRIu64 " of %" PRIu64
               " events do not give the helicities of all legs, and are summed over them",
               sample->reader.input.name, evaluator->without_helicities,
               sample->reader.event_count);
}

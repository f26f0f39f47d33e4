#include "reweight/evaluator.h"

#include "reweight/polynomials/coefficients.h"
#include "reweight/polynomials/shortcut.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MAX_BLOCK_VALUES = 1 << 22 };

void evaluator_create(Evaluator *evaluator, Sample *sample, size_t column_count, bool prefers_lab) {
    Arena *arena = &sample->arena;
    size_t capacity = MAX_BLOCK_VALUES / column_count;
    capacity = capacity < sample->most_events ? capacity : sample->most_events;
    *evaluator = (Evaluator){.sample = sample,
                             .channels = {.sample = sample, .order_rule = ORDERS_KEEP},
                             .capacity = capacity,
                             .prepared = NEW(arena, Prepared, capacity)};
    evaluator->staging = staging_create(sample, evaluator->prepared, capacity);
    amplane_sample_frame frame = sample->options.frame;
    bool is_default = frame == AMPLANE_SAMPLE_FRAME_DEFAULT;
    evaluator->preparation.is_in_lab =
        is_default ? prefers_lab || sample->banner.is_in_lab : frame == AMPLANE_SAMPLE_FRAME_LAB;
    if (is_default)
        evaluator->preparation.frame_legs = sample->banner.frame_legs;
    APPEND(arena, evaluator->channels.theories, theory_of_sample(sample));
}

static void append_column(Evaluator *evaluator, Column column) {
    Arena *arena = &evaluator->sample->arena;
    column.values = NEW(arena, double, evaluator->capacity);
    if (column.model == evaluator->sample->model)
        column.totals = NEW(arena, double, evaluator->capacity);
    APPEND(arena, evaluator->columns, column);
}

void evaluator_copy(Evaluator *copy, Sample *sample, const Evaluator *source) {
    *copy = (Evaluator){
        .sample = sample,
        .channels = {.sample = sample,
                     .order_rule = source->channels.order_rule,
                     .allows_missing_final_state = source->channels.allows_missing_final_state},
        .preparation = {.is_in_lab = source->preparation.is_in_lab,
                        .frame_legs = source->preparation.frame_legs},
        .capacity = source->capacity,
        .prepared = NEW(&sample->arena, Prepared, source->capacity),
        .has_no_order = source->has_no_order};
    copy->staging = staging_create(sample, copy->prepared, copy->capacity);
    FOR_EACH (theory, source->channels.theories)
        APPEND(&sample->arena, copy->channels.theories, theory_copy(&sample->arena, theory));
    FOR_EACH (column, source->columns)
        append_column(copy, *column);
}

size_t evaluator_add_column(Evaluator *evaluator, Column column) {
    Arena *arena = &evaluator->sample->arena;
    Theory *theory = &evaluator->channels.theories.items[column.theory];
    if (column.term == 0) {
        APPEND(arena, theory->points, column.model);
        APPEND(arena, theory->point_origins, column.origin);
    }
    column.point = theory->points.count - 1;
    column.alpha_s = alpha_s_in(column.model);
    append_column(evaluator, column);
    return evaluator->columns.count - 1;
}

void evaluator_plan(Evaluator *evaluator, double events) {
    FOR_EACH (theory, evaluator->channels.theories) {
        theory->evaluations = events * (double)theory->points.count;
        if (theory->process.lines.count > 0)
            theory_lines(evaluator->sample, theory);
    }
}

/* Some writers put one number on every line. MadEvent does not, but a few events may be alike. */
static bool has_placeholder_spins(const Sample *sample) {
    enum { FEW_EVENTS = 16 };
    const Block *block = &sample->reader.block;
    FOR_EACH (motion, block->motions)
        if (motion->spin != block->motions.items[0].spin)
            return false;
    return sample->banner.commands.lines.count == 0 || block->events.count > FEW_EVENTS;
}

/* A final leg at rest, as in 2 -> 1, had rounding noise for its axis: it is summed. */
static void read_helicities(const Evaluator *evaluator, const Event *event, Prepared *prepared) {
    const Channel *channel = prepared->channel;
    const Motion *motions = evaluator->sample->reader.block.motions.items + event->first_entry;
    prepared->has_helicities = !evaluator->has_placeholder_spins && !channel->has_other_decays;
    for (int leg = 0; leg < channel->legs.count; leg++) {
        double spin = motions[channel->legs.entries[leg]].spin;
        bool is_valid =
            fabs(spin) <= 3 && spin == (int)spin && channel->helicities[leg] >> ((int)spin + 3) & 1;
        const double *p = prepared->momenta[leg];
        bool lacks_axis = leg >= channel->legs.initial_count &&
                          (channel->legs.count == channel->legs.initial_count + 1 ||
                           (p[1] == 0 && p[2] == 0 && p[3] == 0));
        prepared->helicities[leg] = (int8_t)(is_valid && !lacks_axis ? spin : AMPLANE_HELICITY_SUM);
        prepared->has_helicities &= is_valid;
    }
}

void evaluator_prepare(Evaluator *evaluator) {
    Sample *sample = evaluator->sample;
    Prepared *prepared = evaluator->prepared;
    FOR_EACH (event, sample->reader.block.events) {
        const Channel *channel = prepared->channel = channel_of(&evaluator->channels, event);
        prepare_momenta(sample, &evaluator->preparation, event, channel, prepared->momenta);
        prepared->alpha_s = event->alpha_s;
        prepared->scale = event->scale;
        read_helicities(evaluator, event, prepared);
        evaluator->without_helicities += !prepared->has_helicities;
        if (channel->permutations.count > 1 && !evaluator->first_ambiguous)
            evaluator->first_ambiguous = event->number;
        prepared->follows_ambiguity = evaluator->has_no_order ? channel->permutations.count > 1
                                                              : evaluator->first_ambiguous != 0;
        prepared++;
    }
}

void evaluator_read(Evaluator *evaluator) {
    Sample *sample = evaluator->sample;
    bool is_first = sample->reader.event_count == 0;
    sample_read_block(sample, evaluator->capacity);
    if (is_first) {
        const double share = input_share_read(&sample->reader.input);
        evaluator_plan(evaluator, (double)sample->reader.event_count / (share > 0 ? share : 1));
        evaluator->has_placeholder_spins = has_placeholder_spins(sample);
    }
    evaluator_prepare(evaluator);
}

/* Evaluates the rows that wait in a group, at all points of a theory. */
static void flush_group(Evaluator *evaluator, Group *group, size_t number) {
    if (group->rows.count == 0)
        return;
    Sample *sample = evaluator->sample;
    Staging *staging = &evaluator->staging;
    Theory *theory = &evaluator->channels.theories.items[number];
    Planned *plan = group->plan;
    theory_bind(sample, theory, plan);
    if (!plan->shortcut)
        plan->shortcut = shortcut_find(sample, theory, number, plan, evaluator->columns);
    const bool checks_masses =
        !group->has_checked_masses && sample->options.off_shell != AMPLANE_SAMPLE_OFF_SHELL_KEEP;
    const Prepared *loaded = NULL;
    FOR_EACH (column, evaluator->columns) {
        if (column->theory != number || column->term > 0)
            continue;
        staging->events = column->moved ? column->moved : evaluator->prepared;
        if (column->monomials) {
            coefficients_add(column, staging, theory, group);
            loaded = NULL;
            continue;
        }
        if (checks_masses && !column->moved)
            column_check_masses(column, group);
        if (shortcut_covers(plan->shortcut, (size_t)(column - evaluator->columns.items)))
            continue;
        if (loaded != staging->events)
            staging_load(staging, group);
        loaded = staging->events;
        column_add(column, staging, group);
    }
    staging->events = evaluator->prepared;
    shortcut_add(evaluator->columns, staging, theory, group);
    group->has_checked_masses = true;
    group->rows.count = 0;
}

static void enqueue(Evaluator *evaluator, size_t event, const Route *route) {
    const Channel *channel = evaluator->prepared[event].channel;
    Group *group = route->group;
    /* Only decay chains and polarisations tell identical legs apart. */
    int orders = channel->permutations.count > 1 && strpbrk(group->subprocess.name, ",{")
                     ? (int)channel->permutations.count
                     : 1;
    for (int way = 0; way < orders; way++) {
        Row row = {.event = event, .is_own = route->is_own, .orders = orders};
        for (int leg = 0; leg < channel->legs.count; leg++)
            row.order[leg] = channel->permutations.items[way].source[route->order[leg]];
        APPEND(&evaluator->sample->arena, group->rows, row);
        if (group->rows.count == evaluator->capacity)
            flush_group(evaluator, group, route->theory);
    }
}

void evaluator_evaluate(Evaluator *evaluator) {
    size_t count = evaluator->sample->reader.block.events.count;
    evaluator->staging.takes_largest = evaluator->channels.order_rule == ORDERS_MAX;
    FOR_EACH (column, evaluator->columns) {
        memset(column->values, 0, count * sizeof *column->values);
        if (column->totals)
            memset(column->totals, 0, count * sizeof *column->totals);
    }
    for (size_t event = 0; event < count; event++) {
        const Channel *channel = evaluator->prepared[event].channel;
        for (size_t index = 0; index < channel->route_count; index++)
            enqueue(evaluator, event, &channel->routes[index]);
    }
    for (size_t theory = 0; theory < evaluator->channels.theories.count; theory++)
        FOR_EACH (plan, evaluator->channels.theories.items[theory].plans)
            FOR_EACH (group, (*plan)->groups)
                flush_group(evaluator, group, theory);
}

double evaluator_denominator(const Evaluator *evaluator, const Column *column, size_t theory,
                             size_t event) {
    return (evaluator->prepared[event].channel->sums_lines[theory] ? column->totals
                                                                   : column->values)[event];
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

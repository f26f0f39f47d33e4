#include "reweight/hypothesis.h"

#include "reweight/settings.h"

#include <amplane/widths.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An edit, resolved to one parameter of the model. */
typedef struct {
    const char *name;
    bool is_input;
    const Edit *edit;
    Numbers values;
    int auto_bodies;  /* not 0 for an automatic width, whose one value is unused */
    int32_t position; /* in the parameter card */
    size_t stride;    /* a scan takes its next value after so many points */
} Assignment;

typedef ARRAY(Assignment) Assignments;

typedef struct {
    Sample *sample;
    const ReweightCard *card;
    Hypotheses hypotheses;
    Index ids;
    unsigned long last_number; /* the largest N among the ids rwgt_N */

    /* Of the last `change model`. */
    const char *other_name;
    const amplane_model *other_defaults, *transferred;
    uint8_t *origins;
} LaunchExpansion;

static void check_line(LaunchExpansion *expansion, size_t line_number, amplane_status status) {
    if (status != AMPLANE_OK)
        rethrow_with(
            (Fault){.status = status == AMPLANE_ERROR_ARGUMENT ? AMPLANE_ERROR_INPUT : status,
                    .place = {expansion->card->name, line_number}},
            &expansion->sample->error);
}

static void change_model(LaunchExpansion *expansion, const Launch *launch) {
    Sample *sample = expansion->sample;
    if (expansion->other_name && strcmp(expansion->other_name, launch->model) == 0)
        return;
    expansion->other_name = launch->model;
    expansion->other_defaults = sample_find_model(sample, launch->model);
    if (!expansion->other_defaults)
        check_line(expansion, launch->line_number, sample->error.status);
    notify_model_warnings(sample, expansion->other_defaults);

    amplane_model *model = sample_copy_model(sample, expansion->other_defaults);
    size_t count = amplane_model_parameter_count(model);
    expansion->origins = NEW(&sample->arena, uint8_t, count);
    check_line(
        expansion, launch->line_number,
        amplane_model_transfer(model, sample->model, expansion->origins, count, &sample->error));
    if (!has_running(sample->model))
        sample_follow_run_card(sample, model);
    expansion->transferred = model;
}

static void set_input(LaunchExpansion *expansion, size_t line_number, amplane_model *model,
                      const char *name, double value, int auto_bodies) {
    amplane_error *error = &expansion->sample->error;
    check_line(expansion, line_number,
               auto_bodies ? amplane_model_set_auto(model, name, auto_bodies, error)
                           : amplane_model_set(model, name, value, error));
}

/* What the card lacks stays as it is in `start`. */
static const amplane_model *apply_card(LaunchExpansion *expansion, const Launch *launch,
                                       const amplane_model *start, uint8_t *origins) {
    Sample *sample = expansion->sample;
    amplane_model *card = sample_copy_model(sample, start);
    amplane_model *model = sample_copy_model(sample, start);
    check_line(expansion, launch->card_line_number,
               amplane_model_read_card(card, launch->card, &sample->error));
    notify_model_warnings(sample, card);
    for (size_t index = 0; index < amplane_model_parameter_count(model); index++) {
        amplane_parameter given = {.size = sizeof given}, before = {.size = sizeof before};
        amplane_model_parameter(card, index, &given, NULL);
        amplane_model_parameter(start, index, &before, NULL);
        if (given.kind != AMPLANE_PARAMETER_INPUT || !given.card_position)
            continue;
        if (given.real != before.real || given.auto_bodies != before.auto_bodies)
            set_input(expansion, launch->card_line_number, model, given.name, given.real,
                      given.auto_bodies);
        if (origins)
            origins[index] = AMPLANE_ORIGIN_SOURCE;
    }
    return model;
}

static bool is_in_block(const amplane_parameter *parameter, const char *block) {
    return parameter->entry && starts_with(parameter->entry, block) &&
           (parameter->entry[strlen(block)] == ' ' || !parameter->entry[strlen(block)]);
}

static void take_default(LaunchExpansion *expansion, const Launch *launch, Assignment *assignment) {
    Sample *sample = expansion->sample;
    if (!sample->defaults && !(sample->defaults = sample_find_model(sample, sample->model_name)))
        rethrow(&sample->error);
    amplane_parameter parameter = {.size = sizeof parameter};
    amplane_model_find_parameter(launch->model ? expansion->other_defaults
                                               : expansion->sample->defaults,
                                 assignment->name, &parameter, NULL);
    assignment->values = (Numbers){COPY(&expansion->sample->arena, &parameter.real, 1), 1, 1};
    assignment->auto_bodies =
        assignment->edit->auto_bodies ? assignment->edit->auto_bodies : parameter.auto_bodies;
}

/* A later edit of an input takes the place of an earlier one. */
static void assign(LaunchExpansion *expansion, const Launch *launch, Assignments *assignments,
                   const amplane_parameter *parameter, const Edit *edit) {
    bool is_input = parameter->kind == AMPLANE_PARAMETER_INPUT;
    Assignment assignment = {.name = is_input      ? parameter->name
                                     : edit->block ? parameter->entry
                                                   : edit->name,
                             .is_input = is_input,
                             .edit = edit,
                             .values = edit->values,
                             .position = parameter->card_position};
    assignment.position = assignment.position ? assignment.position : INT32_MAX;
    if (edit->values.count == 0)
        take_default(expansion, launch, &assignment);
    FOR_EACH (earlier, *assignments) {
        if (strcmp(earlier->name, assignment.name) == 0) {
            *earlier = assignment;
            return;
        }
    }
    APPEND(&expansion->sample->arena, *assignments, assignment);
}

static void resolve(LaunchExpansion *expansion, const Launch *launch, const amplane_model *model,
                    const Edit *edit, Assignments *assignments) {
    Sample *sample = expansion->sample;
    amplane_parameter parameter = {.size = sizeof parameter};
    if (edit->block && is_word(edit->name, "all")) {
        bool has_inputs = false;
        for (size_t index = 0; index < amplane_model_parameter_count(model); index++) {
            amplane_model_parameter(model, index, &parameter, NULL);
            if (parameter.kind == AMPLANE_PARAMETER_INPUT && is_in_block(&parameter, edit->block)) {
                assign(expansion, launch, assignments, &parameter, edit);
                has_inputs = true;
            }
        }
        if (!has_inputs)
            fail_at(place_in(expansion->card->name, edit->line_number), AMPLANE_ERROR_INPUT,
                    "the model has no input in block %s", edit->block);
        return;
    }
    /* A width may go by its particle's name. */
    if (!edit->block || amplane_model_find_parameter(
                            model, arena_format(&sample->arena, "%s %s", edit->block, edit->name),
                            &parameter, NULL))
        check_line(expansion, edit->line_number,
                   amplane_model_find_parameter(model, edit->name, &parameter, &sample->error));
    if (edit->block && !is_in_block(&parameter, edit->block))
        fail_at(place_in(expansion->card->name, edit->line_number), AMPLANE_ERROR_INPUT,
                "%s is not in block %s", edit->name, edit->block);
    assign(expansion, launch, assignments, &parameter, edit);
}

static int compare_positions(const void *first, const void *second) {
    const Assignment *a = first, *b = second;
    if (a->position != b->position)
        return a->position < b->position ? -1 : 1;
    if (a->edit != b->edit)
        return a->edit < b->edit ? -1 : 1;
    return strcmp(a->name, b->name);
}

/* The first assignment that moves together with this one. */
static const Assignment *leader_of(Assignments assignments, const Assignment *assignment) {
    const char *label = assignment->edit->scan_label;
    const Assignment *leader = assignments.items;
    while (leader != assignment && !(*label && strcmp(leader->edit->scan_label, label) == 0))
        leader++;
    return leader;
}

/* Scans give every combination, and the one that is last in the parameter card varies fastest.
 * Returns the number of points. */
static size_t set_strides(LaunchExpansion *expansion, Assignments assignments) {
    size_t count = 1;
    if (assignments.count > 1)
        qsort(assignments.items, assignments.count, sizeof(Assignment), compare_positions);
    for (size_t index = assignments.count; index-- > 0 && count <= MAX_POINTS;) {
        Assignment *assignment = &assignments.items[index];
        assignment->stride = count;
        if (leader_of(assignments, assignment) == assignment)
            count *= assignment->values.count;
    }
    if (expansion->hypotheses.count + count > MAX_POINTS)
        fail(AMPLANE_ERROR_LIMIT, "%s asks for more than the limit of %d weights",
             expansion->card->name, MAX_POINTS);
    FOR_EACH (assignment, assignments) {
        const Assignment *leader = leader_of(assignments, assignment);
        assignment->stride = leader->stride;
        if (leader->values.count != assignment->values.count)
            fail_at(place_in(expansion->card->name, assignment->edit->line_number),
                    AMPLANE_ERROR_INPUT, "the lists of scan%s differ in length",
                    leader->edit->scan_label);
    }
    return count;
}

static const char *make_id(LaunchExpansion *expansion, const Launch *launch, bool is_scan,
                           size_t step) {
    Arena *arena = &expansion->sample->arena;
    const char *id = !launch->name ? arena_format(arena, "rwgt_%lu", expansion->last_number + 1)
                     : is_scan     ? arena_format(arena, "%s_%zu", launch->name, step)
                                   : launch->name;
    const char *digits = strncmp(id, "rwgt_", 5) == 0 ? id + 5 : "";
    if (!digits[strspn(digits, "0123456789")] && strlen(digits) < 10 &&
        strtoul(digits, NULL, 10) > expansion->last_number)
        expansion->last_number = strtoul(digits, NULL, 10);

    bool is_new;
    index_insert(arena, &expansion->ids, id, strlen(id), &is_new);
    if (!is_new)
        fail_at(place_in(expansion->card->name, launch->line_number), AMPLANE_ERROR_INPUT,
                "the weight id '%s' is used twice", id);
    return id;
}

/* Lists the inputs that differ from those that the sample's values give. */
static const char *describe(LaunchExpansion *expansion, const Launch *launch,
                            const amplane_model *model) {
    Sample *sample = expansion->sample;
    Arena *arena = &sample->arena;
    Text text = {0};
    text_format(arena, &text, "%s%s", launch->info ? launch->info : "", launch->info ? "\n" : "");
    if (launch->model)
        text_format(arena, &text, "change model %s # %08" PRIx32 "\n", launch->model,
                    amplane_model_checksum(model));
    if (launch->process)
        text_format(arena, &text, "change process %s\n", launch->process);
    for (size_t index = 0; index < amplane_model_parameter_count(model); index++) {
        amplane_parameter now = {.size = sizeof now}, before = {.size = sizeof before};
        amplane_model_parameter(model, index, &now, NULL);
        amplane_model_parameter(launch->model ? expansion->transferred : sample->model, index,
                                &before, NULL);
        bool is_default = launch->model && expansion->origins[index] == AMPLANE_ORIGIN_DEFAULT;
        if (now.kind != AMPLANE_PARAMETER_INPUT || (before.real == now.real && !is_default))
            continue;
        text_format(arena, &text, "set param_card %s %.15g # %s, orig: %.15g\n", now.entry,
                    now.real, now.name, before.real);
        if (before.real != now.real && (is_word(now.name, "aS") || is_word(now.name, "MU_R")))
            notify(sample, AMPLANE_NOTICE_WARNING,
                   "a new %s has no effect on events that give their own", now.name);
    }
    return text.items;
}

static void mark_as_set(const amplane_model *model, Assignments assignments, uint8_t *origins) {
    for (size_t index = 0; index < amplane_model_parameter_count(model); index++) {
        amplane_parameter parameter = {.size = sizeof parameter};
        amplane_model_parameter(model, index, &parameter, NULL);
        FOR_EACH (assignment, assignments)
            if (assignment->name == parameter.name)
                origins[index] = AMPLANE_ORIGIN_SOURCE;
    }
}

/* Cards list what is derived or fixed too. Such a line does no harm if it has the value that the
 * inputs give, to the digits that people type. */
static bool has_value(const amplane_model *model, const char *name, double value) {
    amplane_parameter parameter = {.size = sizeof parameter};
    amplane_model_find_parameter(model, name, &parameter, NULL);
    return fabs(parameter.real - value) <= 1e-5 * fabs(value);
}

static const amplane_model *make_point(LaunchExpansion *expansion, const amplane_model *start,
                                       Assignments assignments, size_t step) {
    amplane_model *model = sample_copy_model(expansion->sample, start);
    for (int takes_inputs = 1; takes_inputs >= 0; takes_inputs--)
        FOR_EACH (assignment, assignments) {
            Numbers values = assignment->values;
            double value = values.items[step / assignment->stride % values.count];
            if (assignment->is_input == takes_inputs &&
                (takes_inputs || assignment->auto_bodies ||
                 !has_value(model, assignment->name, value)))
                set_input(expansion, assignment->edit->line_number, model, assignment->name, value,
                          assignment->auto_bodies);
        }
    return model;
}

static void expand_launch(LaunchExpansion *expansion, const Launch *launch) {
    Sample *sample = expansion->sample;
    Hypothesis hypothesis = {.launch = launch};
    const amplane_model *start = sample->model;
    uint8_t *origins = NULL;
    if (launch->model) {
        change_model(expansion, launch);
        start = hypothesis.transferred = expansion->transferred;
        hypothesis.origins = origins =
            COPY(&sample->arena, expansion->origins, amplane_model_parameter_count(start));
    }
    if (launch->card)
        start = apply_card(expansion, launch, start, origins);
    Assignments assignments = {0};
    for (size_t index = 0; index < launch->edits.count; index++)
        resolve(expansion, launch, start, &launch->edits.items[index], &assignments);
    if (origins)
        mark_as_set(start, assignments, origins);
    bool is_scan = false;
    FOR_EACH (assignment, assignments)
        is_scan |= assignment->edit->is_scan;

    size_t count = set_strides(expansion, assignments);
    for (size_t step = 0; step < count; step++) {
        hypothesis.model = make_point(expansion, start, assignments, step);
        hypothesis.id = make_id(expansion, launch, is_scan, step);
        hypothesis.description = describe(expansion, launch, hypothesis.model);
        APPEND(&sample->arena, expansion->hypotheses, hypothesis);
    }
}

Hypotheses hypotheses_expand(Sample *sample, const ReweightCard *card) {
    LaunchExpansion expansion = {.sample = sample, .card = card};
    for (size_t index = 0; index < card->launches.count; index++)
        expand_launch(&expansion, &card->launches.items[index]);
    return expansion.hypotheses;
}

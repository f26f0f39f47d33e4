#include "reweight/hypothesis.h"

#include <stdlib.h>
#include <string.h>

/* An edit, resolved to one input of the model. */
typedef struct {
    const char *name;
    const Edit *edit;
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
    const char *other_name;    /* of the last `change model`, and that model */
    const amplane_model *other;
} Expansion;

static void check_line(Expansion *expansion, size_t line_number, amplane_status status) {
    if (status != AMPLANE_OK)
        rethrow_with(
            (Fault){.status = status == AMPLANE_ERROR_ARGUMENT ? AMPLANE_ERROR_INPUT : status,
                    .place = {expansion->card->name, line_number}},
            &expansion->sample->error);
}

static amplane_model *copy_of(Expansion *expansion, const Launch *launch,
                              const amplane_model *model) {
    amplane_model **copy = sample_new_model(expansion->sample);
    check_line(expansion, launch->line_number,
               amplane_model_copy(model, copy, &expansion->sample->error));
    return *copy;
}

static const amplane_model *other_model(Expansion *expansion, const Launch *launch) {
    Sample *sample = expansion->sample;
    if (!expansion->other || strcmp(expansion->other_name, launch->model) != 0) {
        expansion->other_name = launch->model;
        expansion->other = sample_find_model(sample, launch->model);
        if (!expansion->other)
            check_line(expansion, launch->line_number, sample->error.status);
        notify_model_warnings(sample, expansion->other);
    }
    return expansion->other;
}

/* The model that a launch's edits apply to. Without a card of its own, another model starts from
 * the sample's values. */
static const amplane_model *starting_model(Expansion *expansion, const Launch *launch) {
    Sample *sample = expansion->sample;
    if (!launch->model && !launch->card)
        return sample->model;
    amplane_model *model =
        copy_of(expansion, launch, launch->model ? other_model(expansion, launch) : sample->model);
    if (launch->card) {
        check_line(expansion, launch->card_line_number,
                   amplane_model_read_card(model, launch->card, &sample->error));
    } else {
        check_line(expansion, launch->line_number,
                   amplane_model_parse_card(model, sample->card, "the sample's parameter card",
                                            &sample->error));
    }
    notify_model_warnings(sample, model);
    return model;
}

static bool is_in_block(const amplane_parameter *parameter, const char *block) {
    return parameter->entry && starts_with(parameter->entry, block) &&
           (parameter->entry[strlen(block)] == ' ' || !parameter->entry[strlen(block)]);
}

/* A later edit of an input takes the place of an earlier one. */
static void assign(Arena *arena, Assignments *assignments, const amplane_parameter *parameter,
                   const Edit *edit) {
    Assignment assignment = {parameter->name, edit,
                             parameter->card_position ? parameter->card_position : INT32_MAX, 0};
    FOR_EACH (earlier, *assignments) {
        if (strcmp(earlier->name, parameter->name) == 0) {
            *earlier = assignment;
            return;
        }
    }
    APPEND(arena, *assignments, assignment);
}

static void resolve(Expansion *expansion, const amplane_model *model, const Edit *edit,
                    Assignments *assignments) {
    Sample *sample = expansion->sample;
    amplane_parameter parameter = {.size = sizeof parameter};
    if (edit->block && is_word(edit->name, "all")) {
        bool has_inputs = false;
        for (size_t index = 0; index < amplane_model_parameter_count(model); index++) {
            amplane_model_parameter(model, index, &parameter, NULL);
            if (parameter.kind == AMPLANE_PARAMETER_INPUT && is_in_block(&parameter, edit->block)) {
                assign(&sample->arena, assignments, &parameter, edit);
                has_inputs = true;
            }
        }
        if (!has_inputs)
            fail_at(place_in(expansion->card->name, edit->line_number), AMPLANE_ERROR_INPUT,
                    "the model has no input in block %s", edit->block);
        return;
    }
    check_line(expansion, edit->line_number,
               amplane_model_find_parameter(model, edit->name, &parameter, &sample->error));
    if (edit->block && !is_in_block(&parameter, edit->block))
        fail_at(place_in(expansion->card->name, edit->line_number), AMPLANE_ERROR_INPUT,
                "%s is not in block %s", edit->name, edit->block);
    assign(&sample->arena, assignments, &parameter, edit);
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
static size_t set_strides(Expansion *expansion, Assignments assignments) {
    size_t count = 1;
    if (assignments.count > 1)
        qsort(assignments.items, assignments.count, sizeof(Assignment), compare_positions);
    for (size_t index = assignments.count; index-- > 0 && count <= MAX_POINTS;) {
        Assignment *assignment = &assignments.items[index];
        assignment->stride = count;
        if (leader_of(assignments, assignment) == assignment)
            count *= assignment->edit->values.count;
    }
    if (expansion->hypotheses.count + count > MAX_POINTS)
        fail(AMPLANE_ERROR_LIMIT, "%s asks for more than the limit of %d weights",
             expansion->card->name, MAX_POINTS);
    FOR_EACH (assignment, assignments) {
        const Assignment *leader = leader_of(assignments, assignment);
        assignment->stride = leader->stride;
        if (leader->edit->values.count != assignment->edit->values.count)
            fail_at(place_in(expansion->card->name, assignment->edit->line_number),
                    AMPLANE_ERROR_INPUT, "the lists of scan%s differ in length",
                    leader->edit->scan_label);
    }
    return count;
}

static const char *make_id(Expansion *expansion, const Launch *launch, bool is_scan, size_t step) {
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

/* Lists the inputs that differ from the sample's. */
static const char *describe(Expansion *expansion, const Launch *launch,
                            const amplane_model *model) {
    Sample *sample = expansion->sample;
    Arena *arena = &sample->arena;
    Text text = {0};
    text_format(arena, &text, "%s%s", launch->info ? launch->info : "", launch->info ? "\n" : "");
    if (launch->model)
        text_format(arena, &text, "change model %s\n", launch->model);
    if (launch->process)
        text_format(arena, &text, "change process %s\n", launch->process);
    for (size_t index = 0; index < amplane_model_parameter_count(model); index++) {
        amplane_parameter now = {.size = sizeof now}, before = {.size = sizeof before};
        amplane_model_parameter(model, index, &now, NULL);
        if (now.kind != AMPLANE_PARAMETER_INPUT || !now.entry)
            continue;
        amplane_status status =
            launch->model ? amplane_model_find_parameter(sample->model, now.entry, &before, NULL)
                          : amplane_model_parameter(sample->model, index, &before, NULL);
        if (status == AMPLANE_OK && before.real == now.real)
            continue;
        text_format(arena, &text, "set param_card %s %.15g # %s", now.entry, now.real, now.name);
        if (status == AMPLANE_OK)
            text_format(arena, &text, ", orig: %.15g", before.real);
        text_format(arena, &text, "\n");
        if (is_word(now.name, "aS"))
            notify(sample, AMPLANE_NOTICE_WARNING,
                   "a new aS has no effect on events that give their own alpha_s");
    }
    return text.items;
}

static void expand_launch(Expansion *expansion, const Launch *launch) {
    Sample *sample = expansion->sample;
    const amplane_model *start = starting_model(expansion, launch);
    Assignments assignments = {0};
    for (size_t index = 0; index < launch->edits.count; index++)
        resolve(expansion, start, &launch->edits.items[index], &assignments);
    bool is_scan = false;
    FOR_EACH (assignment, assignments)
        is_scan |= assignment->edit->is_scan;

    size_t count = set_strides(expansion, assignments);
    for (size_t step = 0; step < count; step++) {
        amplane_model *model = copy_of(expansion, launch, start);
        FOR_EACH (assignment, assignments) {
            const Edit *edit = assignment->edit;
            double value = edit->values.items[step / assignment->stride % edit->values.count];
            check_line(expansion, edit->line_number,
                       amplane_model_set(model, assignment->name, value, &sample->error));
        }
        notify_model_warnings(sample, model);
        const char *id = make_id(expansion, launch, is_scan, step);
        const char *description = describe(expansion, launch, model);
        APPEND(&sample->arena, expansion->hypotheses, (Hypothesis){id, launch, model, description});
    }
}

Hypotheses hypotheses_expand(Sample *sample, const ReweightCard *card) {
    Expansion expansion = {.sample = sample, .card = card};
    for (size_t index = 0; index < card->launches.count; index++)
        expand_launch(&expansion, &card->launches.items[index]);
    return expansion.hypotheses;
}

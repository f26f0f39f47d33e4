#include "model/point/auto_widths.h"
#include "model/point/values.h"
#include "model/running/evolution.h"

#include <math.h>
#include <string.h>

Point *point_create(Arena *arena, const Model *model) {
    const Parameters *parameters = model->parameters;
    const size_t count = parameters->list.count;
    Point *point = NEW(arena, Point, 1);
    *point = (Point){.model = model,
                     .parameters = NEW(arena, double complex, count),
                     .factors = NEW(arena, double complex, model->factors.count),
                     .card_positions = NEW(arena, int, parameters->layout.names.count),
                     .decay_tables = NEW(arena, const char *, parameters->layout.names.count),
                     .card_lacks = NEW(arena, bool, count),
                     .auto_bodies = NEW(arena, uint8_t, count)};
    point->unused_lines = NEW(arena, const char *, unused_count(point));
    for (size_t i = 0; i < count; i++) {
        point->parameters[i] = parameters->list.items[i].default_value;
        if (parameters->list.items[i].is_automatic)
            point_make_auto(point, (int)i, AMPLANE_MAX_BODIES);
    }
    point_update(point, arena);
    return point;
}

void point_keep_table(Point *point, Arena *arena, size_t entry, const char *table) {
    point->decay_tables[entry] = table ? text_copy(arena, table, strlen(table)) : NULL;
}

Point *point_copy(Arena *arena, const Point *source) {
    const Model *model = source->model;
    const size_t count = model->parameters->list.count;
    Point *point = NEW(arena, Point, 1);
    *point =
        (Point){.model = model,
                .parameters = COPY(arena, source->parameters, count),
                .factors = COPY(arena, source->factors, model->factors.count),
                .card = source->card ? text_copy(arena, source->card, strlen(source->card)) : NULL,
                .card_positions =
                    COPY(arena, source->card_positions, model->parameters->layout.names.count),
                .card_lacks = COPY(arena, source->card_lacks, count),
                .auto_bodies = COPY(arena, source->auto_bodies, count),
                .decay_tables = NEW(arena, const char *, model->parameters->layout.names.count)};
    for (size_t entry = 0; entry < model->parameters->layout.names.count; entry++)
        point_keep_table(point, arena, entry, source->decay_tables[entry]);
    point->unused_lines = COPY(arena, source->unused_lines, unused_count(point));
    for (const char **lines = point->unused_lines;
         lines < point->unused_lines + unused_count(point); lines++)
        *lines = *lines ? text_copy(arena, *lines, strlen(*lines)) : NULL;
    return point;
}

void point_update(Point *point, Arena *scratch) {
    const Parameters *parameters = point->model->parameters;
    double *inputs = NEW(scratch, double, parameters->list.count);
    for (size_t i = 0; i < parameters->list.count; i++)
        inputs[i] = creal(point->parameters[i]);
    double complex *values = NEW(scratch, double complex, parameters->circuit.gates.count);
    circuit_evaluate(&parameters->circuit, inputs, values);
    for (size_t i = 0; i < parameters->list.count; i++)
        point->parameters[i] = values[parameters->list.items[i].gate];
    for (size_t i = 0; i < parameters->factor_gates.count; i++)
        point->factors[i] = values[parameters->factor_gates.items[i]];
    if (parameters->gate_runs)
        evolve_point(point, scratch);
}

void point_widen(Point *point, const Point *other) {
    for (size_t i = 0; i < point->model->factors.count; i++)
        if (point->factors[i] == 0)
            point->factors[i] = other->factors[i];
}

Point *point_with(Arena *arena, Arena *scratch, const Point *source, IntArray inputs,
                  double value) {
    Point *point = point_copy(arena, source);
    FOR_EACH (input, inputs)
        point->parameters[*input] = value;
    point_update(point, scratch);
    return point;
}

const Model *point_model(const Point *point) {
    return point->model;
}

double point_parameter(const Point *point, int parameter) {
    return parameter == NO_PARAMETER ? 0 : creal(point->parameters[parameter]);
}

double complex point_mass(const Point *point, int parameter) {
    return parameter != NO_PARAMETER && model_is_complex_mass(point->model, parameter)
               ? point->parameters[parameter]
               : point_parameter(point, parameter);
}

const char *point_parameter_name(const Point *point, int parameter) {
    return parameter == NO_PARAMETER ? "ZERO"
                                     : point->model->parameters->list.items[parameter].name;
}

double complex point_factor(const Point *point, int factor) {
    return factor == NO_FACTOR ? 1 : point->factors[factor];
}

double point_alpha_s(const Point *point) {
    return point_parameter(point, point->model->parameters->alpha_s);
}

unsigned point_parameter_runs(const Point *point, int parameter) {
    return point->model->parameters->list.items[parameter].runs;
}

static const char *obstacle_in(const Point *point, const RunningTerm *term) {
    const Parameter *list = point->model->parameters->list.items;
    if (!term->is_solved)
        return "a term of its equation is not one parameter times aS, G or G²";
    const int own = list[term->members.items[0]].block_scale,
              other = list[term->source].block_scale;
    return other != NO_PARAMETER && point->parameters[own] != point->parameters[other]
               ? "it mixes with a block that the card gives at another scale"
               : NULL;
}

Running point_running(const Point *point, Arena *arena) {
    const Parameters *parameters = point->model->parameters;
    if (!parameters->running.count)
        return (Running){0};
    bool *runs = NEW(arena, bool, parameters->list.count);
    const char **obstacles = NEW(arena, const char *, parameters->list.count);
    Point *moved = point_copy(arena, point);
    size_t count = 0;
    for (size_t before = 1; before != count;) { /* one that leaves zero can drive another */
        before = count;
        FOR_EACH (term, parameters->running) {
            const int input = term->members.items[0];
            bool is_driven = true;
            for (size_t i = 1; i < term->members.count; i++)
                is_driven &= moved->parameters[term->members.items[i]] != 0;
            if (is_driven && !obstacles[input])
                obstacles[input] = obstacle_in(point, term);
            if (is_driven && !runs[input]) {
                runs[input] = true;
                moved->parameters[input] += 1 / (M_PI + (double)count++);
            }
        }
    }
    point_update(moved, arena);
    return count ? (Running){runs, moved, obstacles} : (Running){0};
}

/* An input that runs depends on all that is in its equation. */
static void mark_equations(Arena *arena, const Parameters *parameters, bool *marks) {
    const Parameter *list = parameters->list.items;
    bool *is_marked = NEW(arena, bool, parameters->running.count);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        FOR_EACH (term, parameters->running) {
            const Parameter *target = &list[term->members.items[0]];
            if (is_marked[term - parameters->running.items] || !marks[target->gate])
                continue;
            has_grown = is_marked[term - parameters->running.items] = true;
            marks[term->coefficient_gate] = marks[list[target->block_scale].gate] = true;
            for (int k = 0; k < SETTING_COUNT; k++)
                marks[list[parameters->settings + k].gate] = true;
            if (parameters->alpha_s != NO_PARAMETER)
                marks[list[parameters->alpha_s].gate] = true;
            FOR_EACH (member, term->members)
                marks[list[*member].gate] = true;
        }
        circuit_mark_operands(&parameters->circuit, marks);
    }
}

const bool *inputs_behind(Arena *arena, const Model *model, const Dependencies *used) {
    const Parameters *parameters = model->parameters;
    bool *marks = NEW(arena, bool, parameters->circuit.gates.count);
    FOR_EACH (parameter, used->parameters)
        if (*parameter != NO_PARAMETER)
            marks[parameters->list.items[*parameter].gate] = true;
    FOR_EACH (factor, used->factors)
        if (*factor != NO_FACTOR)
            marks[parameters->factor_gates.items[*factor]] = true;
    if (used->gs && parameters->alpha_s != NO_PARAMETER)
        marks[parameters->list.items[parameters->alpha_s].gate] = true;
    circuit_mark_operands(&parameters->circuit, marks);
    if (parameters->running.count)
        mark_equations(arena, parameters, marks);

    bool *is_behind = NEW(arena, bool, parameters->list.count);
    FOR_EACH (parameter, parameters->list)
        is_behind[parameter - parameters->list.items] =
            parameter->kind == AMPLANE_PARAMETER_INPUT && marks[parameter->gate];
    return is_behind;
}

void point_warn_of_defaults(const Point *point, const Dependencies *used, Arena *arena,
                            StringArray *warnings) {
    const Parameters *parameters = point->model->parameters;
    if (!memchr(point->card_lacks, true, parameters->list.count))
        return;
    const bool *is_used = inputs_behind(arena, point->model, used);
    for (size_t i = 0; i < parameters->list.count; i++) {
        const Parameter *input = &parameters->list.items[i];
        if (!point->card_lacks[i] || !is_used[i])
            continue;
        APPEND(arena, *warnings,
               arena_format(arena, "%s lacks '%s': using the default %s = %.10g", point->card,
                            parameters->layout.names.items[input->entry], input->name,
                            point_parameter(point, (int)i)));
    }
}

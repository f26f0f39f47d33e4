#include "model/point/auto_widths.h"

#include "model/point/settings.h"
#include "model/point/values.h"
#include "model/running/evolution.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int point_auto_bodies(const Point *point, int parameter) {
    return parameter == NO_PARAMETER ? 0 : point->auto_bodies[parameter];
}

bool point_has_auto_widths(const Point *point) {
    for (size_t k = 0; k < point_parameter_count(point); k++)
        if (point->auto_bodies[k])
            return true;
    return false;
}

/* Where particles share a width, its entry in the card tells whose it is. */
int point_decaying_particle(const Point *point, int parameter) {
    const Model *model = point->model;
    const Parameters *parameters = model->parameters;
    const int entry = parameters->list.items[parameter].entry;
    const char *name = entry == NO_ENTRY ? "" : parameters->layout.names.items[entry];
    const int named = starts_with(name, "decay ")
                          ? model_find_pdg(model, (int)strtol(strchr(name, ' '), NULL, 10))
                          : -1;
    if (named >= 0 && model->particles.items[named].width == parameter)
        return named;
    FOR_EACH (particle, model->particles)
        if (particle->width == parameter)
            return (int)(particle - model->particles.items);
    return named;
}

static bool is_width_input(const Point *point, int parameter) {
    return point->model->parameters->list.items[parameter].kind == AMPLANE_PARAMETER_INPUT &&
           point_decaying_particle(point, parameter) >= 0;
}

void point_make_auto(Point *point, int input, int most_bodies) {
    if (!is_width_input(point, input))
        return;
    point->auto_bodies[input] = (uint8_t)most_bodies;
    point->parameters[input] = NAN;
    point->decay_tables[point->model->parameters->list.items[input].entry] = NULL;
}

void point_set_auto(Point *point, Arena *scratch, const char *name, int most_bodies) {
    const StringArray words = split_words(scratch, name);
    const bool is_all = words.count == 2 && is_word(words.items[1], "all") &&
                        (is_word(words.items[0], "decay") || is_word(words.items[0], "width"));
    const int input = is_all ? NO_PARAMETER : point_find_input(point, scratch, name);
    if (!is_all && !is_width_input(point, input))
        fail(AMPLANE_ERROR_INPUT, "'%s' cannot be Auto: it is no particle's width", name);
    for (int k = 0; (size_t)k < point_parameter_count(point); k++)
        if (k == input || (is_all && is_width_input(point, k))) {
            point_make_auto(point, k, most_bodies);
            point->card_lacks[k] = false;
        }
    point_update(point, scratch);
}

void point_take_width(Point *point, Arena *arena, Arena *scratch, int parameter, double width,
                      const char *table) {
    point->parameters[parameter] = width;
    point_keep_table(point, arena, (size_t)point->model->parameters->list.items[parameter].entry,
                     table);
    point_update(point, scratch);
}

void point_freeze_widths(Point *point) {
    for (int k = 0; (size_t)k < point_parameter_count(point); k++)
        if (!isnan(point_parameter(point, k)))
            point->auto_bodies[k] = 0;
}

static Point *without_widths(Arena *arena, const Point *source, double alpha_s) {
    const Parameters *parameters = source->model->parameters;
    Point *point = point_copy(arena, source);
    if (parameters->alpha_s != NO_PARAMETER)
        point->parameters[parameters->alpha_s] = alpha_s;
    FOR_EACH (particle, source->model->particles)
        if (particle->complex_mass != NO_PARAMETER)
            point->parameters[particle->width] = 0;
    for (int k = 0; (size_t)k < parameters->list.count; k++)
        if (source->auto_bodies[k])
            point->parameters[k] = 0;
    point_update(point, arena);
    FOR_EACH (particle, source->model->particles)
        if (particle->complex_mass != NO_PARAMETER &&
            !isnan(point_parameter(source, particle->width)))
            point_give_width(point, particle->width, point_parameter(source, particle->width));
    return point;
}

Point *point_for_decays(Arena *arena, const Point *source) {
    return without_widths(arena, source, point_alpha_s(source));
}

/* What runs starts from the card's alpha_s, so it is taken from a point that still has that. */
Point *point_for_decays_at(Arena *arena, const Point *source, double alpha_s, double scale) {
    Point *point = without_widths(arena, source, alpha_s);
    const IntArray factors = running_factors(arena, source->model);
    if (!factors.count)
        return point;
    Evolution *evolution = evolution_create(arena, point_for_decays(arena, source), factors);
    evolution_move(evolution, alpha_s, scale);
    FOR_EACH (factor, factors)
        point->factors[*factor] = evolution_factor(evolution, *factor);
    return point;
}

void point_give_width(Point *point, int parameter, double width) {
    point->parameters[parameter] = width;
}

#include "model/point/transfer.h"

#include "model/point/auto_widths.h"
#include "model/point/values.h"
#include "text/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Point *point;
    const Point *source;
    Arena *scratch;
    uint8_t *origins;
} Transfer;

static bool is_alike(const Parameters *ours, const Parameter *input, const Parameters *theirs,
                     const Parameter *other) {
    if (other->kind == AMPLANE_PARAMETER_DERIVED || other->entry == NO_ENTRY)
        return false;
    const bool shares_entry = strcmp(ours->layout.names.items[input->entry],
                                     theirs->layout.names.items[other->entry]) == 0;
    return strcmp(input->name, other->name) == 0 ||
           (shares_entry && (is_word(input->name, other->name) ||
                             starts_with(ours->layout.names.items[input->entry], "yukawa ")));
}

/* Of an input or a derived parameter; NaN if the point has none. */
static double value_named(const Point *point, const char *name) {
    const Parameters *parameters = point->model->parameters;
    for (int k = 0; (size_t)k < parameters->list.count; k++)
        if (is_word(parameters->list.items[k].name, name))
            return point_parameter(point, k);
    return NAN;
}

static double first_known(double a, double b) {
    return isnan(a) ? b : a;
}

/* The constants that are inputs in one electroweak scheme and derived in another. */
static double standard_value(const Point *source, const char *name) {
    const double e = value_named(source, "ee"), vev = value_named(source, "vev");
    const double alpha = first_known(value_named(source, "aEW"), e * e / (4 * M_PI));
    if (is_word(name, "aEWM1"))
        return first_known(value_named(source, name), 1 / alpha);
    if (is_word(name, "aEW"))
        return alpha;
    if (is_word(name, "Gf"))
        return first_known(value_named(source, name), M_SQRT1_2 / (vev * vev));
    if (is_word(name, "aS") || is_word(name, "vev") || is_word(name, "sw2") || is_word(name, "sw"))
        return value_named(source, name);
    return NAN;
}

/* Tells in `is_of_particle` whether the parameter is a mass or a width. */
static double particle_value(const Transfer *transfer, int parameter, bool *is_of_particle) {
    const Model *other = transfer->source->model;
    FOR_EACH (particle, transfer->point->model->particles) {
        if (particle->mass != parameter && particle->width != parameter)
            continue;
        *is_of_particle = true;
        const int twin = model_find_pdg(other, particle->pdg);
        if (twin >= 0)
            return point_parameter(transfer->source, particle->mass == parameter
                                                         ? other->particles.items[twin].mass
                                                         : other->particles.items[twin].width);
    }
    return NAN;
}

/* Whether the parameter is the width of a particle that has an automatic one in the source. */
static int auto_bodies_of_twin(const Transfer *transfer, int parameter) {
    const Model *other = transfer->source->model;
    const int particle = point_decaying_particle(transfer->point, parameter);
    const int twin =
        particle < 0 ? -1
                     : model_find_pdg(other, transfer->point->model->particles.items[particle].pdg);
    return twin < 0 ? 0 : point_auto_bodies(transfer->source, other->particles.items[twin].width);
}

/* Of the source's input with that name or that Yukawa entry, or else the Yukawa coupling's mass. */
static double input_value(const Transfer *transfer, const Parameter *input) {
    const Model *other = transfer->source->model;
    const Parameters *ours = transfer->point->model->parameters, *theirs = other->parameters;
    for (int k = 0; (size_t)k < theirs->list.count; k++)
        if (is_alike(ours, input, theirs, &theirs->list.items[k]))
            return point_parameter(transfer->source, k);
    const char *entry = ours->layout.names.items[input->entry];
    const int fermion = starts_with(entry, "yukawa ")
                            ? model_find_pdg(other, (int)strtol(strchr(entry, ' '), NULL, 10))
                            : -1;
    return fermion < 0 ? NAN
                       : point_parameter(transfer->source, other->particles.items[fermion].mass);
}

static size_t update_and_count_finite(const Transfer *transfer) {
    const Point *point = transfer->point;
    point_update(transfer->point, transfer->scratch);
    size_t count = 0;
    for (size_t k = 0; k < point->model->factors.count; k++)
        count += isfinite(cabs(point->factors[k])) != 0;
    return count;
}

/* Zeroes these inputs, but for those that a coupling cannot do without, such as a cutoff. */
static void switch_off(const Transfer *transfer, const int *inputs, size_t count, size_t finite) {
    const Parameter *list = transfer->point->model->parameters->list.items;
    for (size_t k = 0; k < count; k++)
        transfer->point->parameters[inputs[k]] = 0;
    const bool may_vanish = update_and_count_finite(transfer) >= finite;
    for (size_t k = 0; k < count; k++) {
        if (may_vanish)
            transfer->origins[inputs[k]] = AMPLANE_ORIGIN_ZEROED;
        else
            transfer->point->parameters[inputs[k]] = list[inputs[k]].default_value;
    }
    if (!may_vanish && count > 1) {
        switch_off(transfer, inputs, count / 2, finite);
        switch_off(transfer, inputs + count / 2, count - count / 2, finite);
    }
}

Point *point_transfer(Arena *arena, Arena *scratch, const Model *model, const Point *source,
                      uint8_t *origins) {
    const Transfer transfer = {point_create(scratch, model), source, scratch, origins};
    IntArray unknown = {0};
    for (int k = 0; (size_t)k < model->parameters->list.count; k++) {
        const Parameter *input = &model->parameters->list.items[k];
        origins[k] = AMPLANE_ORIGIN_SOURCE;
        if (input->kind != AMPLANE_PARAMETER_INPUT)
            continue;
        if (input->is_setting) {
            transfer.point->parameters[k] =
                first_known(value_named(source, input->name), input->default_value);
            continue;
        }
        bool is_of_particle = false;
        const double value = first_known(
            particle_value(&transfer, k, &is_of_particle),
            first_known(input_value(&transfer, input), standard_value(source, input->name)));
        if (isfinite(value)) {
            transfer.point->parameters[k] = value;
            transfer.point->auto_bodies[k] = 0;
        } else if (input->default_value != 0) {
            origins[k] = AMPLANE_ORIGIN_DEFAULT;
        }
        if (origins[k] == AMPLANE_ORIGIN_DEFAULT && !is_of_particle &&
            k != model->parameters->alpha_s)
            APPEND(scratch, unknown, k);
    }
    switch_off(&transfer, unknown.items, unknown.count, update_and_count_finite(&transfer));
    for (int k = 0; (size_t)k < model->parameters->list.count; k++)
        if (auto_bodies_of_twin(&transfer, k))
            point_make_auto(transfer.point, k, auto_bodies_of_twin(&transfer, k));
    point_update(transfer.point, scratch);
    return point_copy(arena, transfer.point);
}

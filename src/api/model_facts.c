/* What a model handle tells, without changing. */
#include "api/model.h"
#include "model/point/settings.h"
#include "support/sized.h"

#include <math.h>

static amplane_status find_pdg(const amplane_model *model, int32_t pdg, int *index,
                               amplane_error *error) {
    const Model *structure = point_model(model_point(model));
    if ((*index = model_find_pdg(structure, pdg)) < 0)
        return report(error, AMPLANE_ERROR_INPUT, "the model %s has no particle with PDG code %d",
                      structure->name, pdg);
    return AMPLANE_OK;
}

/* What derives from an automatic width is NaN until that is computed. */
static const Point *point_with_value(const amplane_model *model, double given) {
    return isnan(given) ? widths_complete(model_widths(model)) : model_point(model);
}

const char *amplane_model_name(const amplane_model *model) {
    return model ? point_model(model_point(model))->name : NULL;
}

amplane_width_scheme amplane_model_width_scheme(const amplane_model *model) {
    return model ? point_model(model_point(model))->scheme : AMPLANE_WIDTHS_FIXED;
}

uint32_t amplane_model_checksum(const amplane_model *model) {
    return model ? point_model(model_point(model))->checksum : 0;
}

const char *amplane_model_order(const amplane_model *model, size_t index) {
    const Model *structure = model ? point_model(model_point(model)) : NULL;
    return model && index < structure->orders.count ? structure->orders.items[index].name : NULL;
}

typedef struct {
    const Point *point;
    char *text;
    size_t capacity, length;
} Writing;

static void write_card(void *context) {
    Writing *writing = context;
    writing->length = point_write_card(writing->point, writing->text, writing->capacity);
}

size_t amplane_model_write_card(const amplane_model *model, char *text, size_t capacity) {
    if (!text)
        capacity = 0;
    if (capacity)
        *text = '\0';
    if (!model)
        return 0;
    Writing writing = {widths_complete(model_widths(model)), text, capacity, 0};
    attempt(write_card, &writing, NULL);
    return writing.length;
}

size_t amplane_model_parameter_count(const amplane_model *model) {
    return model ? point_parameter_count(model_point(model)) : 0;
}

amplane_status amplane_model_parameter(const amplane_model *model, size_t index,
                                       amplane_parameter *parameter, amplane_error *error) {
    if (!model || !parameter)
        return refuse_null(__func__, error);
    if (index >= amplane_model_parameter_count(model))
        return report(error, AMPLANE_ERROR_ARGUMENT, "the model has no parameter number %zu",
                      index);
    const amplane_parameter result = point_describe(
        point_with_value(model, point_parameter(model_point(model), (int)index)), (int)index);
    return sized_write(parameter, &result, sizeof result, "amplane_parameter", error);
}

typedef struct {
    const amplane_model *model;
    const char *name;
    Arena scratch;
    amplane_parameter result;
} Search;

static void find_parameter(void *context) {
    Search *search = context;
    const double given =
        point_find(model_point(search->model), &search->scratch, search->name).real;
    search->result =
        point_find(point_with_value(search->model, given), &search->scratch, search->name);
}

amplane_status amplane_model_find_parameter(const amplane_model *model, const char *name,
                                            amplane_parameter *parameter, amplane_error *error) {
    if (!model || !name || !parameter)
        return refuse_null(__func__, error);
    Search search = {.model = model, .name = name};
    const amplane_status status = attempt(find_parameter, &search, error);
    arena_clear(&search.scratch);
    if (status)
        return status;
    return sized_write(parameter, &search.result, sizeof search.result, "amplane_parameter", error);
}

size_t amplane_model_particle_count(const amplane_model *model) {
    return model ? point_model(model_point(model))->particles.count : 0;
}

amplane_status amplane_model_particle(const amplane_model *model, size_t index,
                                      amplane_particle *particle, amplane_error *error) {
    if (!model || !particle)
        return refuse_null(__func__, error);
    if (index >= amplane_model_particle_count(model))
        return report(error, AMPLANE_ERROR_ARGUMENT, "the model has no particle number %zu", index);
    const Particle *all = point_model(model_point(model))->particles.items, *ours = &all[index];
    const Point *point =
        point_with_value(model, point_parameter(model_point(model), ours->mass) +
                                    point_parameter(model_point(model), ours->width));
    const amplane_particle result = {.size = sizeof result,
                                     .name = ours->name,
                                     .antiname = all[ours->antiparticle].name,
                                     .mass = point_parameter(point, ours->mass),
                                     .width = point_parameter(point, ours->width),
                                     .charge = ours->charge,
                                     .pdg = ours->pdg,
                                     .spin = ours->spin,
                                     .colour = ours->colour};
    return sized_write(particle, &result, sizeof result, "amplane_particle", error);
}

amplane_status amplane_model_find_particle(const amplane_model *model, int32_t pdg,
                                           amplane_particle *particle, amplane_error *error) {
    if (!model || !particle)
        return refuse_null(__func__, error);
    int index;
    const amplane_status status = find_pdg(model, pdg, &index, error);
    return status ? status : amplane_model_particle(model, (size_t)index, particle, error);
}

const char *amplane_model_file(const amplane_model *model, size_t index) {
    const StringArray files = model ? point_model(model_point(model))->files : (StringArray){0};
    return index < files.count ? files.items[index] : NULL;
}

typedef struct {
    Widths *widths;
    int particle, most_bodies;
    const amplane_decays *result;
} DecayQuery;

static void find_decays(void *context) {
    DecayQuery *query = context;
    query->result =
        widths_decays(query->widths, query->particle, query->most_bodies, (Interruption){0});
}

amplane_status amplane_model_decays(const amplane_model *model, int32_t pdg, int32_t most_bodies,
                                    amplane_decays *decays, amplane_error *error) {
    if (!model || !decays)
        return refuse_null(__func__, error);
    DecayQuery query = {.widths = model_widths(model)};
    amplane_status status = resolve_bodies(&most_bodies, error);
    query.most_bodies = most_bodies;
    if (status == AMPLANE_OK)
        status = find_pdg(model, pdg, &query.particle, error);
    if (status == AMPLANE_OK)
        status = attempt(find_decays, &query, error);
    return status ? status
                  : sized_write(decays, query.result, sizeof *decays, "amplane_decays", error);
}

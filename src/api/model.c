#include "api/model.h"

#include "model/card.h"
#include "model/catalogue.h"
#include "model/point/settings.h"
#include "model/point/transfer.h"
#include "support/sized.h"
#include "text/lines.h"

#include <stdlib.h>
#include <string.h>

struct amplane_model {
    Arena point_arena, warning_arena;
    Point *point; /* holds a reference to its model */
    StringArray warnings;
};

/* A change works on a new point, which replaces the handle's only once all has gone well. */
typedef struct Change Change;
struct Change {
    amplane_model *handle;
    void (*make_point)(Change *change);
    const Model *structure;
    const Point *source;
    const char *name, *text;
    double value;
    uint8_t *origins;

    Arena arena, scratch;
    Point *point;
    StringArray warnings;
};

static amplane_status null_argument(const char *function, amplane_error *error) {
    return report(error, AMPLANE_ERROR_ARGUMENT, "%s was given a null pointer", function);
}

static void make_change(void *context) {
    Change *change = context;
    amplane_model *handle = change->handle;
    change->make_point(change);
    FOR_EACH (warning, change->warnings)
        APPEND(&handle->warning_arena, handle->warnings,
               text_copy(&handle->warning_arena, *warning, strlen(*warning)));
}

static amplane_status apply(Change change, amplane_error *error) {
    amplane_model *handle = change.handle;
    const size_t warning_count = handle->warnings.count;
    const amplane_status status = attempt(make_change, &change, error);
    arena_clear(&change.scratch);
    if (status) {
        handle->warnings.count = warning_count;
        arena_clear(&change.arena);
        return status;
    }
    arena_clear(&handle->point_arena);
    handle->point_arena = change.arena;
    handle->point = change.point;
    return AMPLANE_OK;
}

static amplane_status create(Change change, amplane_model **model, amplane_error *error) {
    change.handle = calloc(1, sizeof *change.handle);
    if (!change.handle)
        return report(error, AMPLANE_ERROR_MEMORY, "out of memory");
    const amplane_status status = apply(change, error);
    if (status) {
        amplane_model_free(change.handle);
        return status;
    }
    model_retain(point_model(change.handle->point));
    *model = change.handle;
    return AMPLANE_OK;
}

static void take_defaults(Change *change) {
    change->point = point_copy(&change->arena, point_create(&change->scratch, change->structure));
    change->warnings = change->structure->warnings;
}

static void take_copy(Change *change) {
    change->point = point_copy(&change->arena, change->source);
}

static void take_card(Change *change) {
    const char *text =
        change->text ? change->text : text_read(&change->scratch, change->name, MAX_CARD_BYTES);
    change->point = point_copy(&change->arena, change->handle->point);
    point_read_card(change->point, &change->arena, &change->scratch, text, change->name,
                    &change->warnings);
}

static void take_value(Change *change) {
    change->point = point_copy(&change->arena, change->handle->point);
    point_set(change->point, &change->scratch, change->name, change->value);
}

static void take_physics(Change *change) {
    change->point =
        point_transfer(&change->arena, &change->scratch, point_model(change->handle->point),
                       change->source, change->origins);
}

const Point *model_point(const amplane_model *model) {
    return model->point;
}

amplane_status amplane_model_load(const char *name, amplane_model **model, amplane_error *error) {
    return amplane_model_load_in_scheme(name, AMPLANE_WIDTHS_FIXED, model, error);
}

amplane_status amplane_model_load_in_scheme(const char *name, amplane_width_scheme scheme,
                                            amplane_model **model, amplane_error *error) {
    if (model)
        *model = NULL;
    if (!name || !model)
        return null_argument("amplane_model_load", error);
    if ((unsigned)scheme > AMPLANE_WIDTHS_COMPLEX_MASS)
        return report(error, AMPLANE_ERROR_ARGUMENT, "there is no width scheme %d", (int)scheme);
    const Model *structure;
    amplane_status status = model_load(name, scheme, &structure, error);
    if (status)
        return status;
    status = create((Change){.make_point = take_defaults, .structure = structure}, model, error);
    model_release(structure);
    return status;
}

typedef struct {
    Arena arena;
    Listings listings;
} Survey;

static void list_models(void *context) {
    Survey *survey = context;
    survey->listings = catalogue_list(&survey->arena);
}

amplane_status amplane_model_list(void (*visit)(const amplane_model_listing *listing,
                                                void *context),
                                  void *context, amplane_error *error) {
    if (!visit)
        return null_argument(__func__, error);
    Survey survey = {0};
    const amplane_status status = attempt(list_models, &survey, error);
    FOR_EACH (listing, survey.listings)
        visit(listing, context);
    arena_clear(&survey.arena);
    return status;
}

amplane_status amplane_model_copy(const amplane_model *source, amplane_model **copy,
                                  amplane_error *error) {
    if (copy)
        *copy = NULL;
    if (!source || !copy)
        return null_argument(__func__, error);
    return create((Change){.make_point = take_copy, .source = source->point}, copy, error);
}

void amplane_model_free(amplane_model *model) {
    if (!model)
        return;
    if (model->point)
        model_release(point_model(model->point));
    arena_clear(&model->point_arena);
    arena_clear(&model->warning_arena);
    free(model);
}

amplane_status amplane_model_read_card(amplane_model *model, const char *path,
                                       amplane_error *error) {
    if (!model || !path)
        return null_argument(__func__, error);
    return apply((Change){.handle = model, .make_point = take_card, .name = path}, error);
}

amplane_status amplane_model_parse_card(amplane_model *model, const char *text, const char *name,
                                        amplane_error *error) {
    if (!model || !text)
        return null_argument(__func__, error);
    return apply(
        (Change){
            .handle = model, .make_point = take_card, .name = name ? name : "card", .text = text},
        error);
}

amplane_status amplane_model_set(amplane_model *model, const char *name, double value,
                                 amplane_error *error) {
    if (!model || !name)
        return null_argument(__func__, error);
    return apply((Change){.handle = model, .make_point = take_value, .name = name, .value = value},
                 error);
}

amplane_status amplane_model_transfer(amplane_model *model, const amplane_model *source,
                                      uint8_t *origins, size_t count, amplane_error *error) {
    if (!model || !source || !origins)
        return null_argument(__func__, error);
    if (count != amplane_model_parameter_count(model))
        return report(error, AMPLANE_ERROR_ARGUMENT, "the model has %zu parameters, not %zu",
                      amplane_model_parameter_count(model), count);
    Change change = {.handle = model, .make_point = take_physics, .source = source->point};
    change.origins = origins;
    return apply(change, error);
}

const char *amplane_model_name(const amplane_model *model) {
    return model ? point_model(model->point)->name : NULL;
}

amplane_width_scheme amplane_model_width_scheme(const amplane_model *model) {
    return model ? point_model(model->point)->scheme : AMPLANE_WIDTHS_FIXED;
}

uint32_t amplane_model_checksum(const amplane_model *model) {
    return model ? point_model(model->point)->checksum : 0;
}

const char *amplane_model_order(const amplane_model *model, size_t index) {
    const Model *structure = model ? point_model(model->point) : NULL;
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
    Writing writing = {model->point, text, capacity, 0};
    attempt(write_card, &writing, NULL);
    return writing.length;
}

const char *amplane_model_warning(const amplane_model *model, size_t index) {
    return model && index < model->warnings.count ? model->warnings.items[index] : NULL;
}

size_t amplane_model_parameter_count(const amplane_model *model) {
    return model ? point_parameter_count(model->point) : 0;
}

amplane_status amplane_model_parameter(const amplane_model *model, size_t index,
                                       amplane_parameter *parameter, amplane_error *error) {
    if (!model || !parameter)
        return null_argument(__func__, error);
    if (index >= amplane_model_parameter_count(model))
        return report(error, AMPLANE_ERROR_ARGUMENT, "the model has no parameter number %zu",
                      index);
    const amplane_parameter result = point_describe(model->point, (int)index);
    return sized_write(parameter, &result, sizeof result, "amplane_parameter", error);
}

typedef struct {
    const Point *point;
    const char *name;
    Arena scratch;
    amplane_parameter result;
} Search;

static void find_parameter(void *context) {
    Search *search = context;
    search->result = point_find(search->point, &search->scratch, search->name);
}

amplane_status amplane_model_find_parameter(const amplane_model *model, const char *name,
                                            amplane_parameter *parameter, amplane_error *error) {
    if (!model || !name || !parameter)
        return null_argument(__func__, error);
    Search search = {.point = model->point, .name = name};
    const amplane_status status = attempt(find_parameter, &search, error);
    arena_clear(&search.scratch);
    if (status)
        return status;
    return sized_write(parameter, &search.result, sizeof search.result, "amplane_parameter", error);
}

size_t amplane_model_particle_count(const amplane_model *model) {
    return model ? point_model(model->point)->particles.count : 0;
}

amplane_status amplane_model_particle(const amplane_model *model, size_t index,
                                      amplane_particle *particle, amplane_error *error) {
    if (!model || !particle)
        return null_argument(__func__, error);
    if (index >= amplane_model_particle_count(model))
        return report(error, AMPLANE_ERROR_ARGUMENT, "the model has no particle number %zu", index);
    const Particle *all = point_model(model->point)->particles.items, *ours = &all[index];
    const amplane_particle result = {.size = sizeof result,
                                     .name = ours->name,
                                     .antiname = all[ours->antiparticle].name,
                                     .mass = point_parameter(model->point, ours->mass),
                                     .width = point_parameter(model->point, ours->width),
                                     .charge = ours->charge,
                                     .pdg = ours->pdg,
                                     .spin = ours->spin,
                                     .colour = ours->colour};
    return sized_write(particle, &result, sizeof result, "amplane_particle", error);
}

amplane_status amplane_model_find_particle(const amplane_model *model, int32_t pdg,
                                           amplane_particle *particle, amplane_error *error) {
    if (!model || !particle)
        return null_argument(__func__, error);
    const Model *structure = point_model(model->point);
    const int index = model_find_pdg(structure, pdg);
    if (index < 0)
        return report(error, AMPLANE_ERROR_INPUT, "the model %s has no particle with PDG code %d",
                      structure->name, pdg);
    return amplane_model_particle(model, (size_t)index, particle, error);
}

const char *amplane_model_file(const amplane_model *model, size_t index) {
    const StringArray files = model ? point_model(model->point)->files : (StringArray){0};
    return index < files.count ? files.items[index] : NULL;
}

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
    Arena warning_arena;
    const Point *point; /* holds a reference to its model */
    Widths *widths;     /* owns the point, and is shared with copies until they change */
    StringArray warnings;
};

/* A change works on a new point, which replaces the handle's only once all has gone well. */
typedef struct Change Change;
struct Change {
    amplane_model *handle;
    void (*make_point)(Change *change);
    const Model *structure;
    const amplane_model *source;
    const char *name, *text;
    double value;
    int most_bodies;
    uint8_t *origins;

    Arena arena, scratch;
    Point *point;
    Widths *widths;
    StringArray warnings;
};

amplane_status refuse_null(const char *function, amplane_error *error) {
    return report(error, AMPLANE_ERROR_ARGUMENT, "%s was given a null pointer", function);
}

amplane_status resolve_bodies(int32_t *most_bodies, amplane_error *error) {
    if (*most_bodies == 0)
        *most_bodies = AMPLANE_MAX_BODIES;
    if (*most_bodies < 2 || *most_bodies > AMPLANE_MAX_BODIES)
        return report(error, AMPLANE_ERROR_ARGUMENT, "a decay has from 2 to %d bodies, not %d",
                      AMPLANE_MAX_BODIES, *most_bodies);
    return AMPLANE_OK;
}

static void make_change(void *context) {
    Change *change = context;
    amplane_model *handle = change->handle;
    change->make_point(change);
    FOR_EACH (warning, change->warnings)
        APPEND(&handle->warning_arena, handle->warnings,
               text_copy(&handle->warning_arena, *warning, strlen(*warning)));
    if (!change->widths)
        change->widths = widths_create(&change->arena, change->point);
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
    widths_release(handle->widths);
    handle->widths = change.widths;
    handle->point = widths_given(change.widths);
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
    change->widths = widths_share(change->source->widths);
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

static void take_auto(Change *change) {
    change->point = point_copy(&change->arena, change->handle->point);
    point_set_auto(change->point, &change->scratch, change->name, change->most_bodies);
}

static void take_frozen(Change *change) {
    change->point = point_copy(&change->arena, widths_complete(change->handle->widths));
    point_freeze_widths(change->point);
}

static void take_physics(Change *change) {
    change->point =
        point_transfer(&change->arena, &change->scratch, point_model(change->handle->point),
                       widths_complete(change->source->widths), change->origins);
}

const Point *model_point(const amplane_model *model) {
    return model->point;
}

Widths *model_widths(const amplane_model *model) {
    return model->widths;
}

/* Takes over the reference. */
static amplane_status create_first(const Model *structure, amplane_model **model,
                                   amplane_error *error) {
    const amplane_status status =
        create((Change){.make_point = take_defaults, .structure = structure}, model, error);
    model_release(structure);
    return status;
}

amplane_status amplane_model_load(const char *name, amplane_model **model, amplane_error *error) {
    return amplane_model_load_in_scheme(name, AMPLANE_WIDTHS_FIXED, model, error);
}

amplane_status amplane_model_load_in_scheme(const char *name, amplane_width_scheme scheme,
                                            amplane_model **model, amplane_error *error) {
    if (model)
        *model = NULL;
    if (!name || !model)
        return refuse_null("amplane_model_load", error);
    if ((unsigned)scheme > AMPLANE_WIDTHS_COMPLEX_MASS)
        return report(error, AMPLANE_ERROR_ARGUMENT, "there is no width scheme %d", (int)scheme);
    const Model *structure;
    amplane_status status = model_load(name, scheme, &structure, error);
    return status ? status : create_first(structure, model, error);
}

amplane_status amplane_model_get_source(const amplane_model *model, amplane_model_source *source,
                                        amplane_error *error) {
    if (!model || !source)
        return refuse_null(__func__, error);
    const Model *structure = point_model(model->point);
    const amplane_model_source result = {sizeof result,          structure->name,
                                         structure->scheme,      structure->files.count,
                                         structure->files.items, structure->texts.items};
    return sized_write(source, &result, sizeof result, "amplane_model_source", error);
}

amplane_status amplane_model_load_source(const amplane_model_source *given, amplane_model **model,
                                         amplane_error *error) {
    if (model)
        *model = NULL;
    amplane_model_source source = {0};
    if (given && sized_read(&source, sizeof source, given, "amplane_model_source", error))
        return AMPLANE_ERROR_ARGUMENT;
    if (!source.name || !model || (source.file_count && !(source.file_names && source.file_texts)))
        return refuse_null(__func__, error);
    if ((unsigned)source.scheme > AMPLANE_WIDTHS_COMPLEX_MASS)
        return report(error, AMPLANE_ERROR_ARGUMENT, "there is no width scheme %d",
                      (int)source.scheme);
    const Model *structure;
    const amplane_status status = model_load_source(&source, &structure, error);
    return status ? status : create_first(structure, model, error);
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
        return refuse_null(__func__, error);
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
        return refuse_null(__func__, error);
    return create((Change){.make_point = take_copy, .source = source}, copy, error);
}

void amplane_model_free(amplane_model *model) {
    if (!model)
        return;
    if (model->point)
        model_release(point_model(model->point));
    widths_release(model->widths);
    arena_clear(&model->warning_arena);
    free(model);
}

amplane_status amplane_model_read_card(amplane_model *model, const char *path,
                                       amplane_error *error) {
    if (!model || !path)
        return refuse_null(__func__, error);
    return apply((Change){.handle = model, .make_point = take_card, .name = path}, error);
}

amplane_status amplane_model_parse_card(amplane_model *model, const char *text, const char *name,
                                        amplane_error *error) {
    if (!model || !text)
        return refuse_null(__func__, error);
    return apply(
        (Change){
            .handle = model, .make_point = take_card, .name = name ? name : "card", .text = text},
        error);
}

amplane_status amplane_model_set(amplane_model *model, const char *name, double value,
                                 amplane_error *error) {
    if (!model || !name)
        return refuse_null(__func__, error);
    return apply((Change){.handle = model, .make_point = take_value, .name = name, .value = value},
                 error);
}

amplane_status amplane_model_set_auto(amplane_model *model, const char *name, int32_t most_bodies,
                                      amplane_error *error) {
    if (!model || !name)
        return refuse_null(__func__, error);
    const amplane_status status = resolve_bodies(&most_bodies, error);
    const Change change = {
        .handle = model, .make_point = take_auto, .name = name, .most_bodies = most_bodies};
    return status ? status : apply(change, error);
}

amplane_status amplane_model_freeze_widths(amplane_model *model, amplane_error *error) {
    if (!model)
        return refuse_null(__func__, error);
    return point_has_auto_widths(model->point)
               ? apply((Change){.handle = model, .make_point = take_frozen}, error)
               : AMPLANE_OK;
}

amplane_status amplane_model_transfer(amplane_model *model, const amplane_model *source,
                                      uint8_t *origins, size_t count, amplane_error *error) {
    if (!model || !source || !origins)
        return refuse_null(__func__, error);
    if (count != amplane_model_parameter_count(model))
        return report(error, AMPLANE_ERROR_ARGUMENT, "the model has %zu parameters, not %zu",
                      amplane_model_parameter_count(model), count);
    Change change = {.handle = model, .make_point = take_physics, .source = source};
    change.origins = origins;
    return apply(change, error);
}

const char *amplane_model_warning(const amplane_model *model, size_t index) {
    return model && index < model->warnings.count ? model->warnings.items[index] : NULL;
}

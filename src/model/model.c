#include "model/model.h"

#include "model/build.h"
#include "model/catalogue.h"
#include "model/complex_mass.h"

#include <stdatomic.h>
#include <zlib.h>

enum { MEMORY_LIMIT = 512 << 20 };

/* It lives in its own arena. */
typedef struct {
    Model model;
    Arena arena;
    atomic_int references;
} SharedModel;

typedef struct {
    const char *name;
    amplane_width_scheme scheme;
    const amplane_model_source *source; /* or null */
    Arena arena, scratch;
    SharedModel *shared;
} Loading;

static const char *or_none(const char *text) {
    return text ? text : "";
}

static uint32_t checksum_of(Arena *arena, const Draft *draft) {
    Text text = {0};
    FOR_EACH (parameter, draft->parameters)
        text_format(arena, &text, "%s %s %d %a,", parameter->name, or_none(parameter->formula),
                    parameter->is_complex, parameter->restricted);
    FOR_EACH (function, draft->functions)
        text_format(arena, &text, "%s %s,", function->name, or_none(function->formula));
    FOR_EACH (particle, draft->particles)
        text_format(arena, &text, "%s %d %d %d %s %s,", particle->name, particle->pdg,
                    particle->spin, particle->colour, or_none(particle->mass),
                    or_none(particle->width));
    FOR_EACH (coupling, draft->couplings) {
        text_format(arena, &text, "%s,", or_none(coupling->formula));
        FOR_EACH (power, coupling->orders)
            text_format(arena, &text, "%s %d,", power->order, power->power);
    }
    FOR_EACH (structure, draft->lorentz)
        text_format(arena, &text, "%s,", or_none(structure->formula));
    FOR_EACH (vertex, draft->vertices) {
        FOR_EACH (pdg, vertex->pdgs)
            text_format(arena, &text, "%d,", *pdg);
        FOR_EACH (term, vertex->terms)
            text_format(arena, &text, "%s %d %d,", term->colour, term->lorentz, term->coupling);
    }
    FOR_EACH (order, draft->orders)
        text_format(arena, &text, "%s %d %d,", order->name, order->hierarchy, order->limit);
    return (uint32_t)crc32_z(0, (const Bytef *)text.items, text.count);
}

static void load(void *context) {
    Loading *loading = context;
    Draft *draft = loading->source ? catalogue_draft_of(&loading->scratch, loading->source)
                                   : catalogue_draft(&loading->scratch, loading->name);
    if (loading->scheme == AMPLANE_WIDTHS_COMPLEX_MASS)
        make_masses_complex(&loading->scratch, draft);
    loading->shared = NEW(&loading->arena, SharedModel, 1);
    loading->shared->model = model_build(&loading->arena, &loading->scratch, draft);
    loading->shared->model.checksum = checksum_of(&loading->scratch, draft);
}

static amplane_status load_shared(Loading loading, const Model **model, amplane_error *error) {
    loading.arena = loading.scratch = (Arena){.limit = MEMORY_LIMIT, .purpose = "the model"};
    const amplane_status status = attempt(load, &loading, error);
    arena_clear(&loading.scratch);
    if (status) {
        arena_clear(&loading.arena);
        return status;
    }
    loading.shared->arena = loading.arena;
    atomic_init(&loading.shared->references, 1);
    *model = &loading.shared->model;
    return AMPLANE_OK;
}

amplane_status model_load(const char *name, amplane_width_scheme scheme, const Model **model,
                          amplane_error *error) {
    return load_shared((Loading){.name = name, .scheme = scheme}, model, error);
}

amplane_status model_load_source(const amplane_model_source *source, const Model **model,
                                 amplane_error *error) {
    return load_shared((Loading){.scheme = source->scheme, .source = source}, model, error);
}

void model_retain(const Model *model) {
    atomic_fetch_add(&((SharedModel *)model)->references, 1);
}

void model_release(const Model *model) {
    SharedModel *shared = (SharedModel *)model;
    if (shared && atomic_fetch_sub(&shared->references, 1) == 1) {
        Arena arena = shared->arena;
        arena_clear(&arena);
    }
}

bool model_is_complex_mass(const Model *model, int parameter) {
    return model->parameters->list.items[parameter].is_complex_mass;
}

int model_find_pdg(const Model *model, int pdg) {
    for (size_t i = 0; i < model->particles.count; i++)
        if (model->particles.items[i].pdg == pdg)
            return (int)i;
    return -1;
}

#include "api/family.h"

#include <stdlib.h>

typedef struct {
    Family *family;
    const char *text;
} Creation;

static void find_diagrams(void *context) {
    Creation *creation = context;
    Family *family = creation->family;
    family->set =
        process_set_create(&family->arena, family->scratch, family->model, creation->text);
    family->plans = NEW(&family->arena, PlanEntry *, family->set.diagrams.count);
}

amplane_status family_create(const Model *model, const char *text, amplane_options options,
                             unsigned gauge_legs, Family **result, amplane_error *error) {
    Family *family = calloc(1, sizeof *family);
    if (!family)
        return report(error, AMPLANE_ERROR_MEMORY, "out of memory");
    model_retain(model);
    atomic_init(&family->references, 1);
    pthread_mutex_init(&family->lock, NULL);
    family->model = model;
    family->options = options;
    family->plan_options = (PlanOptions){options.tchannel_widths == AMPLANE_TCHANNEL_WIDTHS_ZERO,
                                         gauge_legs, options.bwcutoff};
    family->scratch[0] = family->scratch[1] =
        scratch_arena((Interruption){options.is_interrupted, options.context});
    family->arena = kept_arena();

    amplane_status status = backend_open(&family->backend, &family->options, error);
    if (status == AMPLANE_OK)
        status = family_attempt(family, find_diagrams, &(Creation){family, text}, error);
    if (status == AMPLANE_OK)
        *result = family;
    else
        family_release(family);
    return status;
}

void family_release(Family *family) {
    if (atomic_fetch_sub(&family->references, 1) > 1)
        return;
    for (size_t k = 0; family->plans && k < family->set.diagrams.count; k++)
        for (PlanEntry *entry = family->plans[k]; entry; entry = entry->next) {
            for (InquiryVariant *known = entry->inquiries; known; known = known->next)
                backend_free(&family->backend, &known->variant->loaded.copy);
            arena_clear(&entry->arena);
        }
    for (Programs *programs = family->programs; programs; programs = programs->next) {
        for (int variant = 0; variant < VARIANT_COUNT; variant++)
            if (programs->variants[variant])
                backend_free(&family->backend, &programs->variants[variant]->loaded.copy);
        arena_clear(&programs->arena);
        pthread_mutex_destroy(&programs->lock);
    }
    backend_close(&family->backend);
    arena_clear(&family->arena);
    model_release(family->model);
    pthread_mutex_destroy(&family->lock);
    free(family);
}

amplane_status family_attempt(Family *family, void (*work)(void *context), void *context,
                              amplane_error *error) {
    pthread_mutex_lock(&family->lock);
    amplane_status status = attempt(work, context, error);
    arena_clear(&family->scratch[0]);
    arena_clear(&family->scratch[1]);
    pthread_mutex_unlock(&family->lock);
    return status;
}

typedef struct {
    Arena *scratch;
    const Plan *plan;
    const QuadraticForms *forms;
    Sketch *sketch;
} Trial;

static Footprint try_recipe(void *context, Recipe recipe) {
    Trial *trial = context;
    arena_clear(trial->scratch);
    recipe.forms = trial->forms;
    trial->sketch = compile_sketch(trial->scratch, trial->plan, recipe);
    return sketch_footprint(trial->sketch);
}

static Effort try_team(void *context, int warps, int groups_per_warp) {
    return sketch_effort(((Trial *)context)->sketch, warps, groups_per_warp);
}

static Variant *make_variant(const Backend *backend, Arena *arena, Arena *scratch, const Plan *plan,
                             Recipe wish) {
    Recipe recipe =
        backend_recipe(backend, wish.wanted, wish.is_single,
                       (Gauge){try_recipe, try_team, &(Trial){scratch, plan, wish.forms, NULL}});
    arena_clear(scratch);
    Variant *variant = NEW(arena, Variant, 1);
    Recipe with_forms = recipe; /* which do not outlast this call */
    with_forms.forms = wish.forms;
    variant->compiled = compile(arena, scratch, plan, with_forms);
    arena_clear(scratch);
    amplane_error error;
    if (backend_load(backend, &variant->compiled->program, recipe, &variant->loaded, &error))
        rethrow(&error);
    return variant;
}

Variant *family_compile(Family *family, const Plan *plan, Recipe wish) {
    return make_variant(&family->backend, &family->arena, family->scratch, plan, wish);
}

void family_count_kept(Family *family, size_t bytes) {
    if (atomic_fetch_add(&family->kept_bytes, bytes) + bytes > family->arena.limit)
        fail(AMPLANE_ERROR_LIMIT, "%s needs more than the limit of %zu MB", family->arena.purpose,
             family->arena.limit >> 20);
}

typedef struct {
    Family *family;
    Programs *programs;
    unsigned wanted;
    Arena scratch;
} VariantRequest;

/* Single precision needs the double-precision program too. */
static void make_variants(void *context) {
    VariantRequest *request = context;
    Programs *programs = request->programs;
    const bool is_single = request->family->options.precision == AMPLANE_PRECISION_SINGLE;
    for (unsigned single = 0; single <= is_single; single++) {
        Variant **variant = &programs->variants[request->wanted + single * WANT_COMBINATIONS];
        if (*variant)
            continue;
        const size_t before = programs->arena.size;
        *variant = make_variant(&request->family->backend, &programs->arena, &request->scratch,
                                programs->plan, (Recipe){request->wanted, .is_single = single});
        family_count_kept(request->family, programs->arena.size - before);
    }
}

amplane_status family_prepare(Family *family, Programs *programs, unsigned wanted,
                              Interruption interruption, amplane_error *error) {
    VariantRequest request = {family, programs, wanted, scratch_arena(interruption)};
    pthread_mutex_lock(&programs->lock);
    const amplane_status status = attempt(make_variants, &request, error);
    pthread_mutex_unlock(&programs->lock);
    arena_clear(&request.scratch);
    return status;
}

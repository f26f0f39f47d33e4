#include "api/family.h"

#include "amplitude/helicities.h"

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
        (Arena){.limit = PLANNING_BYTES,
                .purpose = "planning",
                .interruption = {options.is_interrupted, options.context}};
    family->arena = (Arena){.limit = 4 * (size_t)PLANNING_BYTES, .purpose = "the set of plans"};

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
            for (int variant = 0; variant < VARIANT_COUNT; variant++)
                if (entry->variants[variant])
                    backend_free(&family->backend, &entry->variants[variant]->loaded.copy);
        }
    backend_close(&family->backend);
    arena_clear(&family->arena);
    model_release(family->model);
    pthread_mutex_destroy(&family->lock);
    free(family);
}

static void clear_scratch(Family *family) {
    arena_clear(&family->scratch[0]);
    arena_clear(&family->scratch[1]);
}

amplane_status family_attempt(Family *family, void (*work)(void *context), void *context,
                              amplane_error *error) {
    pthread_mutex_lock(&family->lock);
    amplane_status status = attempt(work, context, error);
    clear_scratch(family);
    pthread_mutex_unlock(&family->lock);
    return status;
}

static const int8_t *helicity_table(Arena *arena, const Plan *plan) {
    int rows = helicity_count(plan);
    int8_t *table = NEW(arena, int8_t, (size_t)rows * (size_t)plan->leg_count);
    for (int row = 0; row < rows; row++)
        helicities_of_row(plan, row, table + (ptrdiff_t)row * plan->leg_count);
    return table;
}

PlanEntry *family_plan(Family *family, size_t diagrams, const Point *point) {
    for (PlanEntry *entry = family->plans[diagrams]; entry; entry = entry->next)
        if (plan_serves(entry->plan, point))
            return entry;
    PlanEntry *entry = NEW(&family->arena, PlanEntry, 1);
    entry->plan = plan_build(&family->arena, family->scratch, &family->set.diagrams.items[diagrams],
                             point, family->plan_options);
    clear_scratch(family);
    entry->helicities = helicity_table(&family->arena, entry->plan);
    entry->next = family->plans[diagrams];
    family->plans[diagrams] = entry;
    return entry;
}

typedef struct {
    Family *family;
    const Plan *plan;
    const QuadraticForms *forms;
    Sketch *sketch;
} Trial;

static Footprint try_recipe(void *context, Recipe recipe) {
    Trial *trial = context;
    arena_clear(trial->family->scratch);
    recipe.forms = trial->forms;
    trial->sketch = compile_sketch(trial->family->scratch, trial->plan, recipe);
    return sketch_footprint(trial->sketch);
}

static Effort try_team(void *context, int warps, int groups_per_warp) {
    return sketch_effort(((Trial *)context)->sketch, warps, groups_per_warp);
}

Variant *family_compile(Family *family, const Plan *plan, Recipe wish) {
    Arena *arena = &family->arena;
    Recipe recipe =
        backend_recipe(&family->backend, wish.wanted, wish.is_single,
                       (Gauge){try_recipe, try_team, &(Trial){family, plan, wish.forms, NULL}});
    arena_clear(family->scratch);
    Variant *variant = NEW(arena, Variant, 1);
    Recipe with_forms = recipe; /* which do not outlast this call */
    with_forms.forms = wish.forms;
    variant->compiled = compile(arena, family->scratch, plan, with_forms);
    arena_clear(family->scratch);
    amplane_error error;
    if (backend_load(&family->backend, &variant->compiled->program, recipe, &variant->loaded,
                     &error))
        rethrow(&error);
    return variant;
}

const Variant *family_variant(Family *family, PlanEntry *entry, int number) {
    if (!entry->variants[number])
        entry->variants[number] =
            family_compile(family, entry->plan,
                           (Recipe){(unsigned)number % WANT_COMBINATIONS,
                                    .is_single = number >= WANT_COMBINATIONS});
    return entry->variants[number];
}

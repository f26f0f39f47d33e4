#include "api/process.h"

#include "api/dependencies.h"
#include "api/describe.h"
#include "api/model.h"
#include "api/planning.h"
#include "support/sized.h"

#include <math.h>
#include <stdlib.h>

const char *amplane_version(void) {
    return AMPLANE_VERSION;
}

static bool is_single(const Family *family) {
    return family->options.precision == AMPLANE_PRECISION_SINGLE;
}

/* Fills in those that a projection may keep, unless `resonances` is null. Returns their number. */
static int list_resonances(const amplane_process *process, const Member *member,
                           Resonance *resonances) {
    bool projects = process->family->options.off_shell == AMPLANE_OFF_SHELL_PROJECT;
    int count = 0;
    FOR_EACH (propagator, member->propagators) {
        if (!projects && !propagator->is_required)
            continue;
        amplane_propagator one = describe_propagator(process, member, *propagator);
        if (!one.is_s_channel || !(one.is_required || one.width > 0))
            continue;
        if (resonances)
            resonances[count] = (Resonance){one.legs, propagator->is_required, one.mass, one.width};
        count++;
    }
    return count;
}

Routine *process_bind(const amplane_process *process, const Binding *binding, const Plan *plan,
                      const Variant *variant, const Variation *variation) {
    Family *family = process->family;
    size_t count = binding_size(variant->compiled);
    int resonances = list_resonances(process, binding->member, NULL);
    double *numbers = arena_allocate(
        process->arena, 1, count * sizeof(double) + (size_t)resonances * sizeof(Resonance));
    list_resonances(process, binding->member, (Resonance *)(numbers + count));
    const Compiled compiled = compiled_for(variant->compiled, plan);
    binding_fill(family->scratch, &compiled, variation ? variation->point : process->point,
                 variation, numbers);
    for (size_t k = 0; k < count; k++)
        if (!isfinite(numbers[k]))
            fail(AMPLANE_ERROR_INPUT,
                 "a coupling or mass that '%s' needs is not finite with these parameter values",
                 binding->member->subprocess->name);
    Routine *routine = NEW(process->arena, Routine, 1);
    amplane_error error;
    if (backend_bind(&family->backend, &variant->loaded, numbers, count, resonances, routine,
                     &error))
        rethrow(&error);
    return routine;
}

static void bind_variant(const amplane_process *process, Binding *binding, int number) {
    if (atomic_load(&binding->routines[number]))
        return;
    const Variant *variant = binding->entry->programs->variants[number];
    atomic_store(&binding->routines[number],
                 process_bind(process, binding, binding->entry->plan, variant, NULL));
}

typedef struct {
    const amplane_process *process;
    Binding *binding;
    unsigned wanted;
} Demand;

static void bind_wanted(void *context) {
    const Demand *demand = context;
    bind_variant(demand->process, demand->binding, (int)demand->wanted);
    if (is_single(demand->process->family))
        bind_variant(demand->process, demand->binding, (int)demand->wanted + WANT_COMBINATIONS);
}

amplane_status process_routines(const amplane_process *process, const Member *member,
                                unsigned wanted, Routines *routines, amplane_error *error) {
    Binding *binding = &process->bindings[member->diagrams];
    bool single = is_single(process->family);
    _Atomic(Routine *) *main = &binding->routines[wanted + (single ? WANT_COMBINATIONS : 0)];
    amplane_status status = AMPLANE_OK;
    if (!atomic_load(main))
        status = family_prepare(process->family, binding->entry->programs, wanted,
                                process->family->backend.interruption, error);
    if (!atomic_load(main) && status == AMPLANE_OK)
        status = family_attempt(process->family, bind_wanted, &(Demand){process, binding, wanted},
                                error);
    routines->main = atomic_load(main);
    routines->rescue = single ? atomic_load(&binding->routines[wanted]) : NULL;
    return status;
}

static void add_dependencies(Arena *arena, Dependencies *used, const Plan *plan) {
    used->gs |= plan->uses_gs;
    FOR_EACH (assumption, plan->assumptions) {
        IntArray *list = assumption->atom.kind == ATOM_FACTOR ? &used->factors : &used->parameters;
        APPEND(arena, *list, assumption->atom.index);
    }
}

typedef struct {
    amplane_process *process;
    Widths *widths;
    const Point *widest; /* has every coupling that the plans are to have; or null */
    Arena scratch;
} NewProcess;

static void bind_all(void *context) {
    NewProcess *made = context;
    amplane_process *process = made->process;
    Family *family = process->family;
    size_t count = family->set.diagrams.count, vanishing = 0;
    process->point =
        point_for_family(process->arena, &made->scratch, family, made->widths, &process->warnings);
    refuse_running(family->scratch, family, process->point, false);
    process->bindings = NEW(process->arena, Binding, count);
    Point *planned = point_copy(&made->scratch, process->point);
    if (made->widest)
        point_widen(planned, made->widest);
    FOR_EACH (member, family->set.members)
        if (!process->bindings[member->diagrams].member)
            process->bindings[member->diagrams].member = member;
    PlanEntry **entries = family_plans(family, &made->scratch, planned);
    for (size_t k = 0; k < count; k++) {
        Binding *binding = &process->bindings[k];
        binding->entry = entries[k];
        bind_wanted(&(Demand){process, binding, 0});
        binding->plain =
            binding->entry->programs->variants[is_single(family) ? WANT_COMBINATIONS : 0];
        const Plan *plan = binding->entry->plan;
        for (int leg = 0; leg < plan->leg_count; leg++)
            binding->masses[leg] = fabs(point_parameter(process->point, plan->legs[leg].mass));
        vanishing += plan->colour.count == 0;
    }

    Dependencies used = {0};
    for (size_t k = 0; k < count; k++)
        add_dependencies(family->scratch, &used, process->bindings[k].entry->plan);
    FOR_EACH (warning, family->set.warnings)
        APPEND(process->arena, process->warnings, *warning);
    point_warn_of_defaults(process->point, &used, process->arena, &process->warnings);
    if (vanishing == count)
        APPEND(
            process->arena, process->warnings,
            arena_format(process->arena,
                         "every diagram of '%s' vanishes with these parameter values, so |M|² is 0",
                         family->set.members.items->subprocess->name));
}

/* Takes over a reference to the family. */
static amplane_status bind_family(Family *family, const amplane_model *model, const Point *widest,
                                  amplane_process **result, amplane_error *error) {
    struct {
        amplane_process process;
        Arena arena;
    } *block = calloc(1, sizeof *block);
    if (!block) {
        family_release(family);
        return report(error, AMPLANE_ERROR_MEMORY, "out of memory");
    }
    amplane_process *process = &block->process;
    *process = (amplane_process){.family = family, .arena = &block->arena};
    NewProcess made = {.process = process, .widths = model_widths(model), .widest = widest};
    amplane_status status = family_attempt(family, bind_all, &made, error);
    arena_clear(&made.scratch);
    if (status == AMPLANE_OK)
        *result = process;
    else
        amplane_process_free(process);
    return status;
}

static amplane_status read_options(const amplane_options *given, amplane_options *options,
                                   amplane_error *error) {
    *options = (amplane_options){0};
    amplane_status status =
        given ? sized_read(options, sizeof *options, given, "options struct", error) : AMPLANE_OK;
    options->size = sizeof *options;
    const char *unknown = (unsigned)options->precision > AMPLANE_PRECISION_SINGLE ? "precision"
                          : (unsigned)options->tchannel_widths > AMPLANE_TCHANNEL_WIDTHS_ZERO
                              ? "tchannel_widths"
                          : (unsigned)options->off_shell > AMPLANE_OFF_SHELL_PROJECT ? "off_shell"
                                                                                     : NULL;
    if (status == AMPLANE_OK && unknown)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the option '%s' has an unknown value",
                      unknown);
    if (status == AMPLANE_OK && !(isfinite(options->bwcutoff) && options->bwcutoff >= 0))
        return report(error, AMPLANE_ERROR_ARGUMENT, "bwcutoff must be finite and not negative");
    if (status == AMPLANE_OK && options->planning_threads < AMPLANE_ALL_CORES)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the count of planning threads is negative");
    return status;
}

amplane_status process_create(const amplane_model *model, const char *text,
                              const amplane_options *given, unsigned gauge_legs,
                              amplane_process **process, amplane_error *error) {
    if (process)
        *process = NULL;
    if (!model || !text || !process)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the model, the text or the result is null");
    amplane_options options;
    Family *family = NULL;
    amplane_status status = read_options(given, &options, error);
    if (status == AMPLANE_OK && options.tchannel_widths == AMPLANE_TCHANNEL_WIDTHS_ZERO &&
        amplane_model_width_scheme(model) == AMPLANE_WIDTHS_COMPLEX_MASS)
        return report(
            error, AMPLANE_ERROR_ARGUMENT,
            "complex masses keep their widths in t-channels, which cannot be set to zero");
    if (status == AMPLANE_OK)
        status = family_create(point_model(model_point(model)), text, options, gauge_legs, &family,
                               error);
    return status == AMPLANE_OK ? bind_family(family, model, NULL, process, error) : status;
}

amplane_status amplane_process_create(const amplane_model *model, const char *text,
                                      const amplane_options *options, amplane_process **process,
                                      amplane_error *error) {
    return process_create(model, text, options, 0, process, error);
}

typedef struct {
    const Model *structure;
    const amplane_model *const *models;
    size_t count;
    Arena arena;
    Point *widest;
} Widening;

static void widen(void *context) {
    Widening *widening = context;
    for (size_t k = 0; k < widening->count; k++) {
        const amplane_model *model = widening->models[k];
        if (!model)
            fail(AMPLANE_ERROR_ARGUMENT, "the model is null");
        if (point_model(model_point(model)) != widening->structure)
            fail(AMPLANE_ERROR_ARGUMENT,
                 "the model is neither the one that the process came from nor a copy of it");
        if (k == 0)
            widening->widest = point_copy(&widening->arena, model_point(model));
        point_widen(widening->widest, model_point(model));
    }
}

amplane_status amplane_process_rebind_many(const amplane_process *source,
                                           const amplane_model *const *models, size_t count,
                                           amplane_process **processes, amplane_error *error) {
    for (size_t k = 0; processes && k < count; k++)
        processes[k] = NULL;
    if (!source || !models || !processes)
        return report(error, AMPLANE_ERROR_ARGUMENT,
                      "the process, the model or the result is null");
    Family *family = source->family;
    Widening widening = {.structure = family->model, .models = models, .count = count};
    amplane_status status = attempt(widen, &widening, error);
    for (size_t k = 0; status == AMPLANE_OK && k < count; k++) {
        atomic_fetch_add(&family->references, 1);
        status = bind_family(family, models[k], widening.widest, &processes[k], error);
    }
    arena_clear(&widening.arena);
    return status;
}

amplane_status amplane_process_rebind(const amplane_process *source, const amplane_model *model,
                                      amplane_process **process, amplane_error *error) {
    return amplane_process_rebind_many(source, &model, 1, process, error);
}

void amplane_process_free(amplane_process *process) {
    if (!process)
        return;
    for (size_t k = 0; process->bindings && k < process->family->set.diagrams.count; k++) {
        for (InquiryRoutine *known = atomic_load(&process->bindings[k].inquiries); known;
             known = known->next)
            backend_free(&process->family->backend, &known->routine->copy);
        for (int variant = 0; variant < VARIANT_COUNT; variant++) {
            Routine *routine = atomic_load(&process->bindings[k].routines[variant]);
            if (routine)
                backend_free(&process->family->backend, &routine->copy);
        }
    }
    arena_clear(process->arena);
    family_release(process->family);
    free(process);
}

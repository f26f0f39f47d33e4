#include "api/dependencies.h"

#include "api/process.h"
#include "model/point/settings.h"

typedef struct {
    Arena *arena;
    const Model *model;
    bool *is_on, *is_added; /* for each coupling */
    Dependencies used;

    bool *is_alive, *is_needed; /* for each line of the present diagrams */
} Tracer;

static int coupling_of(const Tracer *tracer, const Join *join, int term) {
    return tracer->model->vertices.items[join->vertex].terms.items[term].coupling;
}

static bool join_is_alive(const Tracer *tracer, const Join *join) {
    bool is_alive = false;
    FOR_EACH (term, join->terms)
        is_alive |= tracer->is_on[coupling_of(tracer, join, *term)];
    for (int slot = 0; slot < tracer->model->vertices.items[join->vertex].leg_count; slot++)
        is_alive &= join->lines[slot] == OPEN_SLOT || tracer->is_alive[join->lines[slot]];
    return is_alive;
}

static void add_structure(Tracer *tracer, int number) {
    if (number == VANISHING_STRUCTURE)
        return;
    const Structure *structure = &tracer->model->lorentz.items[number];
    tracer->used.gs |= structure->has_gs;
    FOR_EACH (factor, structure->factors)
        APPEND(tracer->arena, tracer->used.factors, *factor);
}

static void add_join(Tracer *tracer, const Join *join) {
    for (int slot = 0; slot < tracer->model->vertices.items[join->vertex].leg_count; slot++)
        if (join->lines[slot] != OPEN_SLOT)
            tracer->is_needed[join->lines[slot]] = true;
    FOR_EACH (term, join->terms) {
        const int coupling = coupling_of(tracer, join, *term);
        if (tracer->is_on[coupling])
            add_structure(tracer,
                          tracer->model->vertices.items[join->vertex].terms.items[*term].lorentz);
        if (!tracer->is_on[coupling] || tracer->is_added[coupling])
            continue;
        tracer->is_added[coupling] = true;
        FOR_EACH (part, tracer->model->couplings.items[coupling].parts) {
            tracer->used.gs |= part->gs_power != 0;
            APPEND(tracer->arena, tracer->used.factors, part->factor);
        }
    }
}

static bool has_width(const Family *family, const Diagrams *diagrams, const Line *line) {
    return line->kind == LINE_PROPAGATED &&
           family->model->particles.items[line->particle].mass != NO_PARAMETER &&
           !(is_tchannel(diagrams->subprocess->initial_count, line) &&
             family->plan_options.zero_tchannel_widths);
}

static void add_diagrams(Tracer *tracer, const Family *family, const Diagrams *diagrams) {
    const Line *lines = diagrams->lines.items;
    bool *is_alive = tracer->is_alive = NEW(tracer->arena, bool, diagrams->lines.count);
    bool *is_needed = tracer->is_needed = NEW(tracer->arena, bool, diagrams->lines.count);
    for (size_t k = 0; k < diagrams->lines.count; k++) {
        is_alive[k] = lines[k].kind == LINE_EXTERNAL;
        FOR_EACH (join, lines[k].joins)
            is_alive[k] = is_alive[k] || join_is_alive(tracer, join);
    }
    FOR_EACH (closing, diagrams->closings)
        if (is_alive[closing->line] && is_alive[closing->amputated])
            is_needed[closing->line] = is_needed[closing->amputated] = true;
    for (size_t k = diagrams->lines.count; k-- > 0;) {
        if (!is_needed[k])
            continue;
        const Particle *particle = &tracer->model->particles.items[lines[k].particle];
        APPEND(tracer->arena, tracer->used.parameters, particle->mass);
        if (lines[k].kind == LINE_PROPAGATED && particle->has_propagator)
            add_structure(tracer,
                          custom_propagator(particle, !has_width(family, diagrams, &lines[k])));
        if (has_width(family, diagrams, &lines[k]))
            APPEND(tracer->arena, tracer->used.parameters, particle->width);
        FOR_EACH (join, lines[k].joins)
            if (join_is_alive(tracer, join))
                add_join(tracer, join);
    }
}

/* With a point, the diagrams that vanish there do not count. */
static Dependencies dependencies_of(Arena *arena, const Family *family, const Point *point) {
    const Model *model = family->model;
    Tracer tracer = {.arena = arena,
                     .model = model,
                     .is_on = NEW(arena, bool, model->couplings.count),
                     .is_added = NEW(arena, bool, model->couplings.count)};
    for (size_t k = 0; k < model->couplings.count; k++)
        FOR_EACH (part, model->couplings.items[k].parts)
            tracer.is_on[k] |= !point || point_factor(point, part->factor) != 0;
    FOR_EACH (diagrams, family->set.diagrams)
        add_diagrams(&tracer, family, diagrams);
    return tracer.used;
}

/* A flag for each parameter. */
static const bool *inputs_of(Arena *arena, const Family *family) {
    const Dependencies used = dependencies_of(arena, family, NULL);
    return inputs_behind(arena, family->model, &used);
}

const Point *point_for_family(Arena *arena, Arena *scratch, const Family *family, Widths *widths,
                              StringArray *warnings) {
    if (!point_has_auto_widths(widths_given(widths)))
        return point_copy(arena, widths_given(widths));
    return widths_apply(arena, scratch, widths, inputs_of(scratch, family),
                        family->backend.interruption, warnings);
}

void refuse_running(Arena *scratch, const Family *family, const Point *point, bool is_varied) {
    const Running running = point_running(point, scratch);
    if (!running.inputs)
        return;
    Dependencies used = dependencies_of(scratch, family, running.moved);
    const bool *inputs = inputs_behind(scratch, family->model, &used);
    used.factors.count = 0;
    const bool *in_masses = inputs_behind(scratch, family->model, &used);
    for (int k = 0; (size_t)k < point_parameter_count(point); k++) {
        const char *obstacle = !running.inputs[k] || !inputs[k] ? NULL
                               : in_masses[k]                   ? "masses and widths cannot run"
                               : is_varied ? "polynomials and derivatives do not follow that"
                                           : running.obstacles[k];
        if (obstacle)
            fail(AMPLANE_ERROR_UNSUPPORTED,
                 "the process depends on %s, which running.py of %s makes run with the scale, and "
                 "%s; without that file, it keeps its value",
                 point_parameter_name(point, k), family->model->name, obstacle);
    }
}

typedef struct {
    const amplane_process *process;
    uint8_t *depends;
    Arena scratch;
} DependencyQuery;

static void inquire(void *context) {
    DependencyQuery *inquiry = context;
    const bool *inputs = inputs_of(&inquiry->scratch, inquiry->process->family);
    for (size_t k = 0; k < point_parameter_count(inquiry->process->point); k++)
        inquiry->depends[k] = inputs[k];
}

amplane_status amplane_process_dependencies(const amplane_process *process, uint8_t *depends,
                                            size_t count, amplane_error *error) {
    if (!process || !depends)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the process or the result is null");
    if (count != point_parameter_count(process->point))
        return report(error, AMPLANE_ERROR_ARGUMENT, "the model has %zu parameters, not %zu",
                      point_parameter_count(process->point), count);
    DependencyQuery inquiry = {.process = process, .depends = depends};
    const amplane_status status = attempt(inquire, &inquiry, error);
    arena_clear(&inquiry.scratch);
    return status;
}

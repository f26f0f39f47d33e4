/* Which of a model's inputs a process can depend on. */
#include "api/process.h"

#include "model/settings.h"

static void add_join(Arena *arena, Dependencies *used, const Model *model, const Join *join,
                     bool *is_added) {
    FOR_EACH (term, join->terms) {
        const int coupling = model->vertices.items[join->vertex].terms.items[*term].coupling;
        if (is_added[coupling])
            continue;
        is_added[coupling] = true;
        FOR_EACH (part, model->couplings.items[coupling].parts) {
            used->gs |= part->gs_power != 0;
            APPEND(arena, used->factors, part->factor);
        }
    }
}

static bool has_width(const Family *family, const Diagrams *diagrams, const Line *line) {
    const bool is_tchannel =
        diagrams->subprocess->initial_count == 2 && __builtin_popcount(line->legs & 3) == 1;
    return line->kind == LINE_PROPAGATED &&
           family->model->particles.items[line->particle].mass != NO_PARAMETER &&
           !(is_tchannel && family->plan_options.zero_tchannel_widths);
}

static const bool *inputs_of(Arena *arena, const Family *family) {
    const Model *model = family->model;
    bool *is_added = NEW(arena, bool, model->couplings.count);
    Dependencies used = {0};
    FOR_EACH (diagrams, family->set.diagrams) {
        FOR_EACH (line, diagrams->lines) {
            APPEND(arena, used.parameters, model->particles.items[line->particle].mass);
            if (has_width(family, diagrams, line))
                APPEND(arena, used.parameters, model->particles.items[line->particle].width);
            FOR_EACH (join, line->joins)
                add_join(arena, &used, model, join, is_added);
        }
    }
    return inputs_behind(arena, model, &used);
}

typedef struct {
    const amplane_process *process;
    uint8_t *depends;
    Arena scratch;
} Inquiry;

static void inquire(void *context) {
    Inquiry *inquiry = context;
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
    Inquiry inquiry = {.process = process, .depends = depends};
    const amplane_status status = attempt(inquire, &inquiry, error);
    arena_clear(&inquiry.scratch);
    return status;
}

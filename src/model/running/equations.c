#include "model/running/equations.h"

#include <math.h>
#include <string.h>

typedef struct {
    Arena *arena;
    Compiler *compiler;
    Parameters *parameters;
} EquationMaker;

static bool is_input(const Parameters *parameters, int number) {
    return number != NO_PARAMETER && parameters->list.items[number].kind == AMPLANE_PARAMETER_INPUT;
}

static int add_setting(const EquationMaker *maker, const char *name, double value) {
    Parameters *parameters = maker->parameters;
    const int number = (int)parameters->list.count;
    const char *entry =
        arena_format(maker->arena, "amplane_running %d", number - parameters->settings + 1);
    const Parameter setting = {.name = name,
                               .entry = card_layout_add(maker->arena, &parameters->layout, entry),
                               .gate = circuit_input(&maker->compiler->circuit, number),
                               .default_value = value,
                               .block_scale = NO_PARAMETER,
                               .is_setting = true};
    if ((size_t)setting.entry < parameters->entry_parameters.count)
        fail(AMPLANE_ERROR_INPUT, "the model has the card entry '%s', which is reserved", entry);
    APPEND(maker->arena, parameters->list, setting);
    APPEND(maker->arena, parameters->entry_parameters, number);
    return number;
}

static int add_block_scale(const EquationMaker *maker, const DraftParameter *input) {
    const Parameters *parameters = maker->parameters;
    const char *name =
        arena_format(maker->arena, "%.*s_scale", (int)strcspn(input->entry, " "), input->entry);
    for (int k = parameters->settings + SETTING_COUNT; (size_t)k < parameters->list.count; k++)
        if (strcmp(parameters->list.items[k].name, name) == 0)
            return k;
    return add_setting(maker, name, input->scale > 0 ? input->scale : ALPHA_S_SCALE);
}

typedef struct {
    Compiler *compiler;
    const DraftRunning *draft;
    int *gate;
} CoefficientJob;

static void compile_coefficient(void *context) {
    const CoefficientJob *job = context;
    job->compiler->depth = 0;
    *job->gate = compile_formula(job->compiler, job->draft->formula, job->draft->place);
}

/* It is solved if it is linear, with g_s or its square. aS is g_s² / 4π. */
static RunningTerm term_of(const EquationMaker *maker, const DraftRunning *draft) {
    Compiler *compiler = maker->compiler;
    Circuit *circuit = &compiler->circuit;
    const IntArray members = draft->members;
    RunningTerm term = {
        {COPY(maker->arena, members.items, members.count), members.count, members.count},
        .coefficient_gate = circuit_constant(circuit, 0)};
    const bool has_fault = catch_fault(circuit->arena, compile_coefficient,
                                       &(CoefficientJob){compiler, draft, &term.coefficient_gate});
    int sources = 0;
    for (const int *member = members.items + 1; member < members.items + members.count; member++) {
        if (*member == maker->parameters->alpha_s) {
            term.gs_power += 2;
            term.coefficient_gate = circuit_binary(circuit, GATE_DIVIDE, term.coefficient_gate,
                                                   circuit_constant(circuit, 4 * M_PI));
        } else if (*member == compiler_find_parameter(compiler, "G")) {
            term.gs_power++;
        } else {
            term.source = *member;
            sources++;
        }
    }
    term.is_solved = !has_fault && sources == 1 && (term.gs_power == 1 || term.gs_power == 2);
    return term;
}

void equations_add(Arena *arena, Compiler *compiler, Parameters *parameters) {
    const Draft *draft = compiler->draft;
    const int scale = compiler_find_parameter(compiler, "MU_R");
    parameters->scale = is_input(parameters, scale) ? scale : NO_PARAMETER;
    parameters->extra_scale = parameters->settings = NO_PARAMETER;
    if (!draft->running.count)
        return;
    const int entry = card_layout_find(&parameters->layout, "loop 2");
    if (entry != NO_ENTRY && is_input(parameters, parameters->entry_parameters.items[entry]))
        parameters->extra_scale = parameters->entry_parameters.items[entry];

    const EquationMaker maker = {arena, compiler, parameters};
    parameters->settings = (int)parameters->list.count;
    add_setting(&maker, "running_flavours", 5);
    add_setting(&maker, "running_ratio", 1);
    add_setting(&maker, "running_fixed_scale", 0);
    const Compiler *precedent = compiler->precedent; /* which has not seen these formulas */
    compiler->precedent = NULL;
    FOR_EACH (term, draft->running) {
        const int target = term->members.items[0];
        if (!is_input(parameters, target) || target == parameters->alpha_s)
            continue;
        const int block_scale = add_block_scale(&maker, &draft->parameters.items[target]);
        parameters->list.items[target].block_scale = block_scale;
        APPEND(arena, parameters->running, term_of(&maker, term));
    }
    compiler->precedent = precedent;
}

void equations_mark(Arena *arena, Model *model, Parameters *parameters) {
    if (!parameters->running.count && parameters->scale == NO_PARAMETER &&
        parameters->extra_scale == NO_PARAMETER)
        return;
    const Circuit *circuit = &parameters->circuit;
    uint8_t *runs = NEW(arena, uint8_t, circuit->gates.count);
    for (size_t k = 0; k < circuit->gates.count; k++) {
        const Gate *gate = &circuit->gates.items[k];
        const int input = (int)creal(gate->kind == GATE_INPUT ? gate->constant : NO_PARAMETER);
        if (input != NO_PARAMETER && parameters->list.items[input].block_scale != NO_PARAMETER)
            runs[k] = RUNS_WITH_ALPHA_S;
        else if (input != NO_PARAMETER &&
                 (input == parameters->scale || input == parameters->extra_scale))
            runs[k] = RUNS_WITH_SCALE;
        for (int j = 0; j < 3 && gate->operands[j] != NO_GATE; j++)
            runs[k] |= runs[gate->operands[j]];
    }
    parameters->gate_runs = runs;
    FOR_EACH (parameter, parameters->list)
        parameter->runs = runs[parameter->gate];
    for (size_t k = 0; k < model->factors.count; k++)
        model->factors.items[k].runs = runs[parameters->factor_gates.items[k]];
    FOR_EACH (term, parameters->running)
        term->is_solved &=
            is_input(parameters, term->source) || !parameters->list.items[term->source].runs;
}

/* The rules are those of RestrictModel in MadGraph 3.5's import_ufo.py. They go by value, not by
 * formula, and so must these: a card may later tell apart what MadGraph has merged. */
#include "model/restriction.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Compiler *compiler;
    const DraftCoupling *coupling;
    int *gate;
} Compilation;

static void compile_coupling(void *context) {
    const Compilation *job = context;
    job->compiler->depth = 0;
    *job->gate = compile_formula(job->compiler, job->coupling->formula, job->coupling->place);
}

/* A faulty one is left without a gate. */
static void compile_couplings(Compiler *compiler, int *gates, const amplane_error **faults) {
    const Draft *draft = compiler->draft;
    for (size_t i = 0; i < draft->couplings.count; i++)
        gates[i] = NO_GATE;
    FOR_EACH (vertex, draft->vertices) {
        FOR_EACH (term, vertex->terms) {
            const int i = term->coupling;
            if (gates[i] == NO_GATE && !faults[i])
                faults[i] =
                    catch_fault(compiler->circuit.arena, compile_coupling,
                                &(Compilation){compiler, &draft->couplings.items[i], &gates[i]});
        }
    }
}

static const double complex *evaluate_at_restriction(const Compiler *compiler) {
    const Draft *draft = compiler->draft;
    Arena *arena = compiler->circuit.arena;
    double *inputs = NEW(arena, double, draft->parameters.count);
    for (size_t i = 0; i < draft->parameters.count; i++)
        inputs[i] = draft->parameters.items[i].restricted;
    double complex *values = NEW(arena, double complex, compiler->circuit.gates.count);
    circuit_evaluate(&compiler->circuit, inputs, values);
    return values;
}

/* Every parameter that is 0 or 1, derived or not; but a mass or width may be 1 GeV by chance. */
static void freeze_parameters(Compiler *compiler, bool *is_fixed) {
    const Draft *draft = compiler->draft;
    bool *is_mass_or_width = NEW(compiler->circuit.arena, bool, draft->parameters.count);
    FOR_EACH (particle, draft->particles) {
        const char *names[] = {particle->mass, particle->width};
        for (int i = 0; i < 2; i++) {
            const int number =
                names[i] ? compiler_find_parameter(compiler, names[i]) : NO_PARAMETER;
            if (number != NO_PARAMETER)
                is_mass_or_width[number] = true;
        }
    }
    for (size_t i = 0; i < draft->parameters.count; i++) {
        const double complex value = compiler->precedent_values[compiler->precedent->parameters[i]];
        is_fixed[i] = value == 0 || (value == 1 && !is_mass_or_width[i]);
        if (is_fixed[i])
            compiler->parameters[i] = circuit_constant(&compiler->circuit, value);
    }
}

/* An input follows the first one of its block that has the same value up to the sign. */
static void tie_inputs(Compiler *compiler, bool *is_fixed) {
    const Draft *draft = compiler->draft;
    Circuit *circuit = &compiler->circuit;
    Index groups = {0};
    IntArray leaders = {0};
    for (size_t i = 0; i < draft->parameters.count; i++) {
        const DraftParameter *input = &draft->parameters.items[i];
        const double value = input->restricted;
        if (!input->entry || strncmp(input->entry, "decay ", 6) == 0 || value == 0 || value == 1 ||
            value == ALMOST_ZERO || value == ALMOST_ONE)
            continue;
        const char *key = arena_format(circuit->arena, "%.*s %a", (int)strcspn(input->entry, " "),
                                       input->entry, fabs(value));
        const int group = index_insert(circuit->arena, &groups, key, strlen(key), NULL);
        if ((size_t)group == leaders.count) {
            APPEND(circuit->arena, leaders, (int)i);
            continue;
        }
        const int leader = leaders.items[group], gate = circuit_input(circuit, leader);
        const bool is_opposite = value != draft->parameters.items[leader].restricted;
        compiler->parameters[i] = is_opposite ? circuit_unary(circuit, GATE_NEGATE, gate) : gate;
        is_fixed[i] = true;
    }
}

typedef struct {
    const DraftCoupling *draft;
    double complex value;
    int *gate;
} CouplingValue;

typedef ARRAY(CouplingValue) CouplingValues;

static int compare_names(const void *a, const void *b) {
    return strcmp(((const CouplingValue *)a)->draft->name, ((const CouplingValue *)b)->draft->name);
}

/* Below 1e-13 is rounding noise, unless the model has true couplings nearly that small. */
static double noise_level(CouplingValues couplings) {
    FOR_EACH (coupling, couplings)
        if (cabs(coupling->value) >= 1e-13 && cabs(coupling->value) < 1e-10)
            return 0;
    return 1e-13;
}

static double rounded_for_comparison(double x) {
    if (x == 0)
        return 0;
    const double scale = pow(10, fabs(rint(log10(fabs(x)))) + 10);
    return fabs(x * scale) < 0x1p52 ? rint(x * scale) / scale : x;
}

static const char *group_key(Arena *arena, const DraftCoupling *coupling, double complex value) {
    const char *key = arena_format(arena, "%a %a", rounded_for_comparison(creal(value)),
                                   rounded_for_comparison(cimag(value)));
    FOR_EACH (power, coupling->orders)
        key = arena_format(arena, "%s %s=%d", key, power->order, power->power);
    return key;
}

static bool is_negative(double complex z) {
    return creal(z) < 0 || (creal(z) == 0 && cimag(z) < 0);
}

/* Gives each coupling its gate under the restriction: that of the first by name that has its
 * orders, and its value up to the sign. */
static void merge_couplings(Compiler *compiler, CouplingValues couplings) {
    Circuit *circuit = &compiler->circuit;
    if (couplings.count)
        qsort(couplings.items, couplings.count, sizeof *couplings.items, compare_names);
    const double noise = noise_level(couplings);
    Index groups = {0};
    CouplingValues leaders = {0};
    FOR_EACH (coupling, couplings) {
        const double complex value = coupling->value;
        if (value == 0 || cabs(value) < noise) {
            *coupling->gate = circuit_constant(circuit, 0);
            continue;
        }
        const char *key =
            group_key(circuit->arena, coupling->draft, is_negative(value) ? -value : value);
        const int group = index_insert(circuit->arena, &groups, key, strlen(key), NULL);
        const bool is_first = (size_t)group == leaders.count;
        if (is_first)
            APPEND(circuit->arena, leaders, *coupling);
        if (is_first || !isfinite(cabs(value))) {
            *coupling->gate =
                compile_formula(compiler, coupling->draft->formula, coupling->draft->place);
            continue;
        }
        const CouplingValue *leader = &leaders.items[group];
        *coupling->gate = is_negative(value) == is_negative(leader->value)
                              ? *leader->gate
                              : circuit_unary(circuit, GATE_NEGATE, *leader->gate);
    }
}

/* Compiles the draft anew, and changes `gates` from those of `whole` to the result's. */
static Compiler *apply_restriction(const Compiler *whole, bool *is_fixed, int *gates) {
    Arena *arena = whole->circuit.arena;
    const Draft *draft = whole->draft;
    Compiler *compiler = compiler_create(arena, draft);
    compiler->precedent = whole;
    compiler->precedent_values = evaluate_at_restriction(whole);
    freeze_parameters(compiler, is_fixed);
    tie_inputs(compiler, is_fixed);
    compile_parameters(compiler);

    CouplingValues couplings = {0};
    for (size_t i = 0; i < draft->couplings.count; i++)
        if (gates[i] != NO_GATE)
            APPEND(arena, couplings,
                   (CouplingValue){&draft->couplings.items[i], compiler->precedent_values[gates[i]],
                                   &gates[i]});
    merge_couplings(compiler, couplings);
    return compiler;
}

Restricted restrict_draft(Arena *arena, const Draft *draft) {
    bool *is_fixed = NEW(arena, bool, draft->parameters.count);
    int *gates = NEW(arena, int, draft->couplings.count);
    const amplane_error **faults = NEW(arena, const amplane_error *, draft->couplings.count);
    Compiler *compiler = compiler_create(arena, draft);
    compiler->is_python = draft->is_restricted;
    compile_parameters(compiler);
    compile_couplings(compiler, gates, faults);
    if (draft->is_restricted)
        compiler = apply_restriction(compiler, is_fixed, gates);
    for (size_t i = 0; i < draft->couplings.count; i++)
        if (faults[i])
            gates[i] = circuit_constant(&compiler->circuit, 1);
    return (Restricted){&compiler->circuit, compiler, is_fixed, gates, faults};
}

#include "model/form_factors/scalars.h"

#include "support/integers.h"

#include <math.h>

enum { MAX_INTEGER_POWER = 64, MAX_DEPTH = 1000 };

/* What the kernel does not compute itself. Branch cuts are those of C, for a real x + 0i. */
static const char *const REWRITTEN[GATE_SELECT] = {
    [GATE_NAMED] = "x",
    [GATE_NEGATE] = "x*(-1)",
    [GATE_IMAGINARY] = "(x*(-1j)).real",
    [GATE_ARG] = "cmath.log(x).imag if x else 0",
    [GATE_SIN] = "(cmath.exp(1j*x) - cmath.exp(-1j*x))/2j",
    [GATE_COS] = "(cmath.exp(1j*x) + cmath.exp(-1j*x))/2",
    [GATE_TAN] = "cmath.sin(x)/cmath.cos(x)",
    [GATE_ASIN] = "cmath.pi/2 - cmath.acos(x)",
    [GATE_ACOS] =
        "-2j*cmath.log(cmath.sqrt((1 + x)/2) + 1j*cmath.sqrt((1 - x.conjugate())/2).conjugate())",
    [GATE_ATAN] = "(cmath.log(1 + 1j*x) - cmath.log(1 - 1j*x))/2j",
    [GATE_SINH] = "(cmath.exp(x) - cmath.exp(-x))/2",
    [GATE_COSH] = "(cmath.exp(x) + cmath.exp(-x))/2",
    [GATE_TANH] = "(1 if x > 0 else -1)*(2/(1 + cmath.exp(-2*x if x > 0 else 2*x)) - 1)",
    [GATE_ASINH] = "-1j*cmath.asin(1j*x)",
    [GATE_ACOSH] = "cmath.log(x + cmath.sqrt(x + 1)*cmath.sqrt(x - 1))",
    [GATE_ATANH] = "(cmath.log(1 + x) - cmath.log(1 - x.conjugate()).conjugate())/2",
    [GATE_POWER] = "cmath.exp(y*cmath.log(x if x else 1)) if x else 0",
    [GATE_EQUAL] = "0 if x - y else 1",
};

static int first_product(const Scalars *scalars) {
    return (int)scalars->compiler->draft->parameters.count;
}

int scalars_product(Scalars *scalars, int first, int second) {
    const int pair =
        first < second ? first * MAX_VERTEX_LEGS + second : second * MAX_VERTEX_LEGS + first;
    return circuit_input(&scalars->compiler->circuit, first_product(scalars) + pair);
}

static GateTrait trait_of(Scalars *scalars, int number) {
    const Circuit *circuit = &scalars->compiler->circuit;
    for (int next = (int)scalars->traits.count; next <= number; next++) {
        const Gate *gate = &circuit->gates.items[next];
        GateTrait trait = {gate->kind == GATE_INPUT &&
                               creal(gate->constant) >= first_product(scalars),
                           next == scalars->alpha_s, 0};
        for (int k = 0; k < 3 && gate->operands[k] != NO_GATE; k++) {
            const GateTrait operand = scalars->traits.items[gate->operands[k]];
            trait.has_momenta |= operand.has_momenta;
            trait.has_alpha_s |= operand.has_alpha_s;
            trait.height = operand.height == trait.height ? trait.height + 1
                                                          : larger(trait.height, operand.height);
        }
        trait.height = trait.has_momenta ? larger(trait.height, 1) : 1;
        APPEND(circuit->arena, scalars->traits, trait);
    }
    return scalars->traits.items[number];
}

bool scalars_depend_on_momenta(Scalars *scalars, int gate) {
    return trait_of(scalars, gate).has_momenta;
}

typedef struct {
    Compiler *compiler;
    int x, y;
} OwnFormula;

static int compile_own(void *context, const SyntaxNode *node) {
    const OwnFormula *own = context;
    if (node->kind == NODE_NAME)
        return *node->text == 'x' ? own->x : own->y;
    return compile_operation(own->compiler, node, (Place){0}, compile_own, context);
}

int scalars_compile(Scalars *scalars, const char *formula, int x, int y) {
    return compile_own(
        &(OwnFormula){scalars->compiler, x, y},
        python_parse_expression(scalars->compiler->circuit.arena, formula, (Place){0}));
}

static int whole_factor(Scalars *scalars, int gate) {
    const SeriesTerm term = {.factor = gate,
                             .depends_on_alpha_s =
                                 gate != NO_GATE && trait_of(scalars, gate).has_alpha_s};
    return scalars->add_factor(scalars->context, &term);
}

Series scalars_factors(Scalars *scalars, int gate) {
    Series series = {0};
    if (gate == NO_GATE || !trait_of(scalars, gate).has_alpha_s) {
        APPEND(scalars->compiler->circuit.arena, series,
               (SeriesTerm){.constant = 1, .factor = whole_factor(scalars, gate)});
        return series;
    }
    series = series_of(scalars->expansion, gate);
    FOR_EACH (term, series)
        term->factor = scalars->add_factor(scalars->context, term);
    return series;
}

typedef struct {
    Scalars *scalars;
    Place place;
    FormFactor result;
    int visits, depth;
} StepWriter;

static void add_step(StepWriter *w, FormStep step) {
    APPEND(w->scalars->arena, w->result.steps, step);
}

/* The steps that leave the gate's value on a stack of this `height`. */
static void write_steps(StepWriter *w, int number, int height) {
    Scalars *scalars = w->scalars;
    const Gate *gates = scalars->compiler->circuit.gates.items;
    Gate gate = gates[number];
    if (++w->visits > MAX_FORM_STEPS || height == FORM_STACK || ++w->depth > MAX_DEPTH)
        fail_at(w->place, AMPLANE_ERROR_UNSUPPORTED,
                "a form factor has more than the limit of %d operations, or of %d levels",
                MAX_FORM_STEPS, FORM_STACK);
    const bool has_plain_power =
        gate.kind == GATE_POWER && gates[gate.operands[1]].kind == GATE_CONSTANT;
    const double complex power = has_plain_power ? gates[gate.operands[1]].constant : 0;
    if (gate.kind == GATE_CONSTANT) {
        add_step(w, (FormStep){GATE_CONSTANT, NO_FACTOR, .number = gate.constant});
    } else if (!scalars_depend_on_momenta(scalars, number)) {
        add_step(w, (FormStep){GATE_CONSTANT, whole_factor(scalars, number), .number = 1});
    } else if (gate.kind == GATE_INPUT) {
        const int pair = (int)creal(gate.constant) - first_product(scalars);
        add_step(
            w,
            (FormStep){GATE_INPUT, NO_FACTOR, {pair / MAX_VERTEX_LEGS, pair % MAX_VERTEX_LEGS}, 0});
    } else if (has_plain_power && 2 * power == rint(2 * creal(power)) &&
               cabs(power) <= MAX_INTEGER_POWER) {
        const bool has_root = power != rint(creal(power));
        write_steps(w, gate.operands[0], height);
        if (has_root)
            add_step(w, (FormStep){GATE_SQRT, .factor = NO_FACTOR});
        add_step(w, (FormStep){GATE_POWER, NO_FACTOR, .number = has_root ? 2 * power : power});
    } else if (gate.kind != GATE_SELECT && REWRITTEN[gate.kind]) {
        write_steps(
            w, scalars_compile(scalars, REWRITTEN[gate.kind], gate.operands[0], gate.operands[1]),
            height);
    } else {
        const int swap =
            (gate.kind == GATE_ADD || gate.kind == GATE_MULTIPLY) &&
            trait_of(scalars, gate.operands[1]).height > trait_of(scalars, gate.operands[0]).height;
        for (int k = 0; k < 3 && gate.operands[k] != NO_GATE; k++)
            write_steps(w, gate.operands[k ^ swap], height + k);
        add_step(w, (FormStep){gate.kind, .factor = NO_FACTOR});
    }
    w->depth--;
}

int scalars_form_factor(Scalars *scalars, int gate, Place place) {
    if (gate == NO_GATE)
        return NO_FORM_FACTOR;
    Circuit *circuit = &scalars->compiler->circuit;
    if (index_find(&scalars->gates, &gate, sizeof gate) < 0) {
        StepWriter w = {scalars, place, .result.is_real = circuit->is_real.items[gate]};
        write_steps(&w, gate, 0);
        APPEND(scalars->arena, *scalars->form_factors, w.result);
    }
    return index_insert(circuit->arena, &scalars->gates, &gate, sizeof gate, NULL);
}

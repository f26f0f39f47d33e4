#include "codegen/leaves.h"

#include "amplitude/chirality.h"
#include "amplitude/spin/products.h"

#include <math.h>
#include <string.h>

Leaves leaves_create(Code *code, const Plan *plan) {
    size_t sets = (size_t)1 << plan->leg_count;
    return (Leaves){code, plan, NEW(code->arena, Ref, sets), NEW(code->arena, Ref, sets),
                    .spinors = {{0}}};
}

static int external_size(const PlanLeg *leg, bool is_vector) {
    return leg->mass == NO_PARAMETER ? 8 : is_vector ? 12 : 16;
}

/* Makes the source of one leg, unless it is `known`. */
static Ref leg_source(Leaves *leaves, Ref *known, int leg, SourceKind kind, int size) {
    if (!known[leg].buffer)
        known[leg] = code_source(
            leaves->code,
            (CodeSource){kind, 1u << leg, leaves->plan->legs[leg].mass, NO_PARAMETER, {0}}, size);
    return known[leg];
}

static Ref external_spinors(Leaves *leaves, int number) {
    const PlanLeg *leg = &leaves->plan->legs[number];
    SourceKind kind = leg->mass != NO_PARAMETER ? SOURCE_MASSIVE_SPINOR : SOURCE_MASSLESS_SPINOR;
    return leg_source(leaves, leaves->spinors, number, kind, external_size(leg, false));
}

Ref leaves_external(Leaves *leaves, int number) {
    const PlanLeg *leg = &leaves->plan->legs[number];
    SourceKind kind = leg->mass != NO_PARAMETER ? SOURCE_MASSIVE_VECTOR : SOURCE_MASSLESS_VECTOR;
    if (leaves->plan->options.gauge_legs >> number & 1)
        kind = SOURCE_MOMENTUM;
    return leg_source(leaves, leaves->vectors, number, kind, external_size(leg, true));
}

Ref leaves_azimuth(Leaves *leaves, int leg) {
    SourceKind kind =
        leaves->plan->legs[leg].spin == 2 ? SOURCE_SPINOR_AZIMUTH : SOURCE_VECTOR_AZIMUTH;
    return leg_source(leaves, leaves->azimuths, leg, kind, 4);
}

/* weight × (e1 ± i e2) / √2, or weight × the longitudinal vector; times `scale` if there is one. */
static Ref circular_polarisation(Leaves *leaves, int leg, int state, double weight, Ref scale) {
    Code *code = leaves->code;
    Ref linear = leaves_external(leaves, leg);
    double complex second = helicity_phase(leaves->plan, leg) * (state == STATE_MINUS ? 1 : -1);
    CodeTerm terms[3];
    size_t count = 0;
    if (state == STATE_ZERO) {
        terms[count++] =
            (CodeTerm){code_number(code, weight), ref_plus(linear, 8), .op = OP(TERM_MUL_RR, 4, 0)};
    } else {
        weight *= M_SQRT1_2;
        terms[count++] = (CodeTerm){code_number(code, weight), linear, .op = OP(TERM_MUL_RR, 4, 0)};
        terms[count++] =
            (CodeTerm){code_constant(code, coefficient_of(second * weight), false, 1, 0),
                       ref_plus(linear, 4), .op = OP(TERM_MUL_CR, 4, 0)};
    }
    if (scale.buffer)
        terms[count++] = code_scale(scale, false);
    CodeItem item = {code_buffer(code, 8), WHEN_NEEDED, .form = FORM_COMPLEX_4};
    code_item(code, item, terms, count);
    return item.out;
}

static Ref spinor_tile(Leaves *leaves, int number, bool right, int state) {
    Ref source = external_spinors(leaves, number);
    if (leaves->plan->legs[number].mass != NO_PARAMETER)
        return ref_plus(source, EXTERNAL_GAP * right + 4 * state);
    bool is_allowed = right == (chirality_of_state(leaves->plan, number, state) == RIGHT);
    return is_allowed ? ref_plus(source, 4 * right) : (Ref){VANISHING, 0};
}

/* A factor of one product in a state of spin 3/2 or 2. The first factor carries the weight. */
static Ref factor_tile(Leaves *leaves, const Leaf *leaf, int number, int state) {
    const PlanLeg *leg = &leaves->plan->legs[number];
    StateProduct product = state_product(leg->spin, state, leaf->index / 2);
    if (product.weight == 0)
        return (Ref){VANISHING, 0};
    if (leaf->shape != VECTOR)
        return spinor_tile(leaves, number, leaf->shape == RIGHT, product.second);
    if (leaf->index % 2)
        return circular_polarisation(leaves, number, product.second, 1, (Ref){0});
    Ref sign = {0};
    if (leg->spin == SPIN_THREE_HALVES && leaf->index > 0)
        sign = leg_source(leaves, leaves->signs, number, SOURCE_COUPLING_SIGN, 1);
    return circular_polarisation(leaves, number, product.first, product.weight, sign);
}

static Ref external_tile(Leaves *leaves, const Leaf *leaf, const uint8_t *states) {
    int number = __builtin_ctz(leaf->legs), state = states[number];
    if (leaves->plan->options.gauge_legs >> number & 1)
        return leaves_external(leaves, number);
    if (leaves->plan->legs[number].spin > 3)
        return factor_tile(leaves, leaf, number, state);
    if (leaf->shape != VECTOR)
        return spinor_tile(leaves, number, leaf->shape == RIGHT, state);
    return leaf->is_real ? ref_plus(leaves_external(leaves, number), 4 * state)
                         : circular_polarisation(leaves, number, state, 1, (Ref){0});
}

static Ref resonant_tile(Leaves *leaves, const Leaf *leaf) {
    Ref *source = &leaves->resonances[leaf->through];
    bool is_vector = leaf->shape == VECTOR;
    SourceKind kind = is_vector ? SOURCE_RESONANT_VECTOR : SOURCE_RESONANT_SPINOR;
    if (!source->buffer)
        *source = code_source(leaves->code,
                              (CodeSource){kind, leaf->through, leaf->mass, NO_PARAMETER, {0}},
                              is_vector ? 12 : 16);
    return ref_plus(*source, EXTERNAL_GAP * (leaf->shape == RIGHT) + 4 * leaf->index);
}

static FormulaStep formula_step(Code *code, const BoundStep *step) {
    static const uint16_t operations[] = {[GATE_CONJUGATE] = FORMULA_CONJUGATE,
                                          [GATE_REAL] = FORMULA_REAL,
                                          [GATE_ABS] = FORMULA_ABS,
                                          [GATE_SQRT] = FORMULA_SQRT,
                                          [GATE_EXP] = FORMULA_EXP,
                                          [GATE_LOG] = FORMULA_LOG,
                                          [GATE_ADD] = FORMULA_ADD,
                                          [GATE_MULTIPLY] = FORMULA_MULTIPLY,
                                          [GATE_DIVIDE] = FORMULA_DIVIDE,
                                          [GATE_LESS] = FORMULA_LESS,
                                          [GATE_SELECT] = FORMULA_SELECT};
    switch (step->kind) {
    case GATE_CONSTANT:
        return (FormulaStep){FORMULA_CONSTANT,
                             .a = NUMBER_CONSTANTS +
                                  code_constant(code, step->value, false, 1, 0).offset};
    case GATE_INPUT:
        return (FormulaStep){step->is_negative ? FORMULA_MINUS_PRODUCT : FORMULA_PRODUCT,
                             (uint16_t)step->legs[1], (int32_t)step->legs[0]};
    case GATE_POWER: return (FormulaStep){FORMULA_POWER, .a = (int32_t)creal(step->value.number)};
    default: return (FormulaStep){.operation = operations[step->kind]};
    }
}

/* A real one is the first half of a complex one. */
static Ref form_factor_tile(Leaves *leaves, const Leaf *leaf) {
    _Static_assert((int)FORMULA_STACK == (int)FORM_STACK, "one limit on a form factor's levels");
    Code *code = leaves->code;
    const IndexKey key = leaves->plan->graph.form_factors.keys.items[leaf->index];
    const CodeSource source = {SOURCE_FORM_FACTOR, .mass = (int)code->formula_steps.count};
    for (size_t k = 0; k < key.size / sizeof(BoundStep); k++) {
        BoundStep step;
        memcpy(&step, (const char *)key.bytes + k * sizeof step, sizeof step);
        APPEND(code->arena, code->formula_steps, formula_step(code, &step));
    }
    APPEND(code->arena, code->formula_steps, (FormulaStep){.operation = FORMULA_END});
    return code_source(code, source, 2);
}

Ref leaves_momentum(Leaves *leaves, unsigned legs) {
    if (!leaves->momenta[legs].buffer)
        leaves->momenta[legs] = code_source(
            leaves->code, (CodeSource){SOURCE_MOMENTUM, legs, NO_PARAMETER, NO_PARAMETER, {0}}, 4);
    return leaves->momenta[legs];
}

Ref leaves_tile(Leaves *leaves, const Node *node, const uint8_t *states) {
    const Leaf *leaf = &node->leaf;
    CodeSource source = {SOURCE_GS, leaf->through, NO_PARAMETER, NO_PARAMETER, {0}};
    switch (leaf->kind) {
    case NODE_EXTERNAL: return external_tile(leaves, leaf, states);
    case NODE_RESONANT: return resonant_tile(leaves, leaf);
    case NODE_FORM_FACTOR: return form_factor_tile(leaves, leaf);
    case NODE_CONSTANT:
        return code_node_constant(leaves->code, (int)(node - leaves->plan->graph.nodes.items), 1,
                                  leaf->is_real, components_of((Shape)leaf->shape), leaf->index);
    case NODE_MOMENTUM: return leaves_momentum(leaves, leaf->through);
    case NODE_RUNNING: /* the kernel gathers the events' variable behind the result */
        source.kind = SOURCE_RUNNING;
        source.mass = leaf->index;
        return code_source(leaves->code, source, 4);
    case NODE_VETO:
    case NODE_POLE:
        source.kind = leaf->kind == NODE_VETO ? SOURCE_VETO
                      : leaf->is_real         ? SOURCE_REAL_POLE
                                              : SOURCE_COMPLEX_POLE;
        source.mass = leaf->mass;
        source.width = leaf->width;
        break;
    default: break;
    }
    return code_source(leaves->code, source, node_size(node));
}

Ref leaves_all_states(Leaves *leaves, const Node *external, int *size) {
    int leg = __builtin_ctz(external->leaf.legs);
    bool is_vector = external->leaf.shape == VECTOR;
    *size = external_size(&leaves->plan->legs[leg], is_vector) / (is_vector ? 1 : 2);
    return is_vector
               ? leaves_external(leaves, leg)
               : ref_plus(external_spinors(leaves, leg), external->leaf.shape == RIGHT ? *size : 0);
}

#include "codegen/leaves.h"

#include <math.h>

Leaves leaves_create(Code *code, const Plan *plan) {
    size_t sets = (size_t)1 << plan->leg_count;
    return (Leaves){code, plan, NEW(code->arena, Ref, sets), NEW(code->arena, Ref, sets),
                    .externals = {{0}}};
}

bool leg_has_state(const PlanLeg *leg, int state) {
    if (leg->spin == 1)
        return state == STATE_MINUS;
    return leg->helicities >> (state == STATE_MINUS ? 0 : state == STATE_PLUS ? 2 : 1) & 1;
}

static int external_size(const PlanLeg *leg) {
    bool massive = leg->mass != NO_PARAMETER;
    return !massive ? 8 : leg->spin == 2 ? 16 : 12;
}

Ref leaves_external(Leaves *leaves, int number) {
    const PlanLeg *leg = &leaves->plan->legs[number];
    bool massive = leg->mass != NO_PARAMETER;
    SourceKind kind = leg->spin == 2 ? (massive ? SOURCE_MASSIVE_SPINOR : SOURCE_MASSLESS_SPINOR)
                                     : (massive ? SOURCE_MASSIVE_VECTOR : SOURCE_MASSLESS_VECTOR);
    if (leaves->plan->options.gauge_legs >> number & 1)
        kind = SOURCE_MOMENTUM;
    if (!leaves->externals[number].buffer)
        leaves->externals[number] = code_source(
            leaves->code, (CodeSource){kind, 1u << number, leg->mass, NO_PARAMETER, {0}},
            external_size(leg));
    return leaves->externals[number];
}

Ref leaves_azimuth(Leaves *leaves, int leg) {
    SourceKind kind =
        leaves->plan->legs[leg].spin == 2 ? SOURCE_SPINOR_AZIMUTH : SOURCE_VECTOR_AZIMUTH;
    if (!leaves->azimuths[leg].buffer)
        leaves->azimuths[leg] = code_source(
            leaves->code, (CodeSource){kind, 1u << leg, NO_PARAMETER, NO_PARAMETER, {0}}, 4);
    return leaves->azimuths[leg];
}

static Ref circular_polarisation(Leaves *leaves, int leg, Ref linear, int state) {
    Code *code = leaves->code;
    double complex second = helicity_phase(leaves->plan, leg) * (state == STATE_MINUS ? 1 : -1);
    CodeTerm terms[] = {{code_number(code, M_SQRT1_2), linear, .op = OP(TERM_MUL_RR, 4, 0)},
                        {code_constant(code, coefficient_of(second * M_SQRT1_2), false, 1, 0),
                         ref_plus(linear, 4), .op = OP(TERM_MUL_CR, 4, 0)}};
    if (state == STATE_ZERO)
        terms[0] = (CodeTerm){.x = ref_plus(linear, 8), .op = OP(TERM_ADD_R, 4, 0)};
    CodeItem item = {code_buffer(code, 8), WHEN_NEEDED, .form = FORM_COMPLEX_4};
    code_item(code, item, terms, state == STATE_ZERO ? 1 : 2);
    return item.out;
}

static Ref external_tile(Leaves *leaves, const Node *node, const uint8_t *states) {
    int number = __builtin_ctz(node->leaf.legs), state = states[number];
    const PlanLeg *leg = &leaves->plan->legs[number];
    Ref source = leaves_external(leaves, number);
    bool right = node->leaf.shape == RIGHT;
    if (leaves->plan->options.gauge_legs >> number & 1)
        return source;
    if (leg->spin == 2 && leg->mass == NO_PARAMETER) {
        bool is_initial = number < leaves->plan->initial_count;
        return right == ((state == STATE_PLUS) == is_initial) ? ref_plus(source, 4 * right)
                                                              : (Ref){VANISHING, 0};
    }
    if (leg->spin == 3 && !node->leaf.is_real)
        return circular_polarisation(leaves, number, source, state);
    return ref_plus(source, EXTERNAL_GAP * right + 4 * state);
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
    case NODE_EXTERNAL: return external_tile(leaves, node, states);
    case NODE_RESONANT: return resonant_tile(leaves, leaf);
    case NODE_CONSTANT:
        return code_constant(leaves->code, leaf->value, leaf->is_real,
                             components_of((Shape)leaf->shape), leaf->index);
    case NODE_MOMENTUM: return leaves_momentum(leaves, leaf->through);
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
    *size = external_size(&leaves->plan->legs[leg]) / (external->leaf.shape == VECTOR ? 1 : 2);
    return ref_plus(leaves_external(leaves, leg), external->leaf.shape == RIGHT ? *size : 0);
}

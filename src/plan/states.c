#include "plan/states.h"

#include "plan/select.h"

#include <math.h>

enum { VANISHING = -1 };

static const Node *node_at(const States *states, int node) {
    return &states->plan->graph.nodes.items[node];
}

static int components_of(const Node *node) {
    return node->leaf.shape == SCALAR ? 1 : node->leaf.shape == VECTOR ? 4 : 2;
}

static int size_of(const Node *node) {
    return components_of(node) * (node->leaf.is_real ? 1 : 2);
}

/* A bit for each inner leg that the node depends on. */
static int inner_bits(const States *states, int node) {
    int bits = 0;
    for (int k = 0; k < states->inner.count; k++)
        bits |= (int)(node_at(states, node)->leaf.legs >> states->inner.legs[k] & 1) << k;
    return bits;
}

/* Banks are counted in complex numbers. Bank leg j's states lie an odd multiple of 2^j of those
 * apart, so that no two states of any of them share a bank. */
int tile_offset(InnerLegs inner, int size, int bits, int state) {
    int offset = 0;
    for (int k = 0; k < inner.count; k++) {
        if (!(bits >> k & 1))
            continue;
        int stride = size;
        if (k >= inner.register_count) {
            int unit = 2 << (k - inner.register_count);
            stride = ((size + unit - 1) / unit | 1) * unit;
        }
        offset += state >> k & 1 ? stride : 0;
        size += stride;
    }
    return offset;
}

static Ref in_tile(const States *states, Ref tile, int number, int state) {
    const Node *node = node_at(states, number);
    int bits = inner_bits(states, number);
    if (node->leaf.kind == NODE_EXTERNAL)
        return ref_plus(tile, state & bits ? size_of(node) : 0);
    return ref_plus(tile, tile_offset(states->inner, size_of(node), bits, state));
}

States states_create(Code *code, const Plan *plan, InnerLegs inner) {
    return (States){
        .code = code,
        .plan = plan,
        .inner = inner,
        .tiles = NEW(code->arena, Ref *, plan->graph.nodes.count),
        .momenta = NEW(code->arena, Ref, (size_t)1 << plan->leg_count),
        .live_terms = NEW(code->arena, LiveTerm *, plan->graph.nodes.count),
    };
}

bool leg_has_state(const PlanLeg *leg, int state) {
    if (leg->spin == 1)
        return state == STATE_MINUS;
    return leg->helicities >> (state == STATE_MINUS ? 0 : state == STATE_PLUS ? 2 : 1) & 1;
}

bool leg_is_linear(const PlanLeg *leg) {
    return leg->spin == 3 && leg_has_state(leg, STATE_MINUS) && leg_has_state(leg, STATE_PLUS);
}

double complex helicity_phase(const Plan *plan, int leg) {
    return leg < plan->initial_count ? -I : I;
}

static int external_size(const PlanLeg *leg) {
    bool massive = leg->mass != NO_PARAMETER;
    return !massive ? 8 : leg->spin == 2 ? 16 : 12;
}

static Ref external_source(States *states, int number) {
    const PlanLeg *leg = &states->plan->legs[number];
    bool massive = leg->mass != NO_PARAMETER;
    SourceKind kind = leg->spin == 2 ? (massive ? SOURCE_MASSIVE_SPINOR : SOURCE_MASSLESS_SPINOR)
                                     : (massive ? SOURCE_MASSIVE_VECTOR : SOURCE_MASSLESS_VECTOR);
    if (states->plan->options.gauge_legs >> number & 1)
        kind = SOURCE_MOMENTUM;
    if (!states->externals[number].buffer)
        states->externals[number] = code_source(
            states->code, (CodeSource){kind, 1u << number, leg->mass, NO_PARAMETER, {0}},
            external_size(leg));
    return states->externals[number];
}

static Ref circular_polarisation(States *states, int leg, Ref linear, int state) {
    Code *code = states->code;
    double complex second = helicity_phase(states->plan, leg) * (state == STATE_MINUS ? 1 : -1);
    CodeTerm terms[] = {{code_number(code, M_SQRT1_2), linear, .op = OP_ELEMENTWISE(2, MUL_RR)},
                        {code_constant(code, coefficient_of(second * M_SQRT1_2), false, 1, 0),
                         ref_plus(linear, 4), .op = OP_ELEMENTWISE(2, MUL_CR)}};
    if (state == STATE_ZERO)
        terms[0] = (CodeTerm){.x = ref_plus(linear, 8), .op = OP_ELEMENTWISE(2, ADD_R)};
    CodeItem item = {code_buffer(code, 8), WHEN_NEEDED, .store = STEP_STORE(2, true)};
    code_item(code, item, terms, state == STATE_ZERO ? 1 : 2);
    return item.out;
}

static Ref external_tile(States *states, const Node *node) {
    int number = __builtin_ctz(node->leaf.legs), state = states->state[number];
    const PlanLeg *leg = &states->plan->legs[number];
    Ref source = external_source(states, number);
    bool right = node->leaf.shape == RIGHT;
    if (states->plan->options.gauge_legs >> number & 1)
        return source;
    if (leg->spin == 2 && leg->mass == NO_PARAMETER) {
        bool is_initial = number < states->plan->initial_count;
        return right == ((state == STATE_PLUS) == is_initial) ? ref_plus(source, 4 * right)
                                                              : (Ref){VANISHING, 0};
    }
    if (leg->spin == 3 && !node->leaf.is_real)
        return circular_polarisation(states, number, source, state);
    return ref_plus(source, 8 * right + 4 * state);
}

Ref states_momentum(States *states, unsigned legs) {
    if (!states->momenta[legs].buffer)
        states->momenta[legs] = code_source(
            states->code, (CodeSource){SOURCE_MOMENTUM, legs, NO_PARAMETER, NO_PARAMETER, {0}}, 4);
    return states->momenta[legs];
}

static Ref leaf_tile(States *states, const Node *node) {
    const Leaf *leaf = &node->leaf;
    CodeSource source = {SOURCE_GS, leaf->through, NO_PARAMETER, NO_PARAMETER, {0}};
    switch (leaf->kind) {
    case NODE_EXTERNAL: return external_tile(states, node);
    case NODE_CONSTANT:
        return code_constant(states->code, leaf->value, leaf->is_real, components_of(node),
                             leaf->index);
    case NODE_MOMENTUM: return states_momentum(states, leaf->through);
    case NODE_POLE:
        source.kind = leaf->is_real ? SOURCE_REAL_POLE : SOURCE_COMPLEX_POLE;
        source.mass = leaf->mass;
        source.width = leaf->width;
        break;
    default: break;
    }
    return code_source(states->code, source, size_of(node));
}

static Ref tile_of(States *states, int number);

/* A term whose operands are there. */
struct LiveTerm {
    NodeTerm term;
    Ref x, y;
    Choice choice;
};

typedef struct {
    LiveTerm *live;
    size_t count;
} Terms;

static Terms find_terms(States *states, int number) {
    const Node *node = node_at(states, number);
    if (!states->live_terms[number])
        states->live_terms[number] = NEW(states->code->arena, LiveTerm, node->term_count);
    Terms terms = {states->live_terms[number], 0};
    for (int k = 0; k < node->term_count; k++) {
        NodeTerm term = node->terms[k];
        Ref x = tile_of(states, term.x), y = {0};
        if (x.buffer != VANISHING && term.y)
            y = tile_of(states, term.y);
        if (x.buffer != VANISHING && y.buffer != VANISHING)
            terms.live[terms.count++] = (LiveTerm){term, x, y, {0}};
    }
    return terms;
}

static bool is_complex(const States *states, int node) {
    return !node_at(states, node)->leaf.is_real;
}

static Operand describe(const States *states, int node, int together) {
    int bits = inner_bits(states, node) & together;
    return (Operand){(Shape)node_at(states, node)->leaf.shape, is_complex(states, node),
                     together == 2 ? bits >> 1 : bits};
}

/* Chooses the operations that compute the states of the register legs `together` at once. */
static bool select_all(const States *states, int node, Terms *terms, int together) {
    for (size_t k = 0; k < terms->count; k++) {
        LiveTerm *live = &terms->live[k];
        live->choice = select_operation(
            (Operation)live->term.operation, describe(states, node, together),
            describe(states, live->term.x, together), describe(states, live->term.y, together));
        if (live->choice.op == OP_NONE)
            return false;
    }
    return true;
}

static void add_state(States *states, const Terms *terms, CodeItem item, int state,
                      CodeTerm scale) {
    states->terms.count = 0;
    for (size_t k = 0; k < terms->count; k++) {
        LiveTerm live = terms->live[k];
        int nodes[] = {live.term.x, live.term.y}, first = live.choice.exchanges_operands;
        Ref tiles[] = {in_tile(states, live.x, nodes[0], state),
                       in_tile(states, live.y, nodes[1], state)};
        bool negative = (live.term.sign < 0) != (first && is_antisymmetric(live.term.operation));
        CodeTerm term = {tiles[first], tiles[!first],
                         .op = live.choice.op | (negative ? TERM_NEGATIVE : 0)};
        for (int side = 0; live.term.operation == GAUGE && side < 2; side++)
            term.momenta[side] =
                states_momentum(states, node_at(states, nodes[side ^ first])->leaf.legs).buffer;
        APPEND(states->code->arena, states->terms, term);
    }
    if (scale.op != OP_NONE)
        APPEND(states->code->arena, states->terms, scale);
    code_item(states->code, item, states->terms.items, states->terms.count);
}

static Ref sum_tile(States *states, int number) {
    const Node *node = node_at(states, number);
    Terms terms = find_terms(states, number);
    if (terms.count == 0)
        return (Ref){VANISHING, 0};
    NodeTerm first = terms.live->term;
    if (terms.count == 1 && first.operation == ADD && first.sign > 0 && !node->scale &&
        is_complex(states, first.x) == is_complex(states, number) &&
        node_at(states, first.x)->leaf.kind != NODE_EXTERNAL)
        return terms.live->x;

    int bits = inner_bits(states, number),
        registers = bits & ((1 << states->inner.register_count) - 1);
    int together = registers, banks = bits ^ registers;
    while (!select_all(states, number, &terms, together))
        together &= together - 1 ? together >> 1 : 0;
    Result result = select_result(describe(states, number, together));
    CodeTerm scale = {0};
    if (node->scale)
        scale = (CodeTerm){.x = tile_of(states, node->scale),
                           .op = OP_SCALE(result.size, is_complex(states, node->scale))};

    Ref tile = code_buffer(states->code,
                           tile_offset(states->inner, size_of(node), bits, bits) + size_of(node));
    CodeItem item = {.when = WHEN_NEEDED,
                     .store = STEP_STORE(result.size, result.is_complex),
                     .siblings = 1 << __builtin_popcount((unsigned)banks)};
    for (int outer = 0; outer <= registers; outer++)
        for (int bank = 0; !(outer & ~(registers ^ together)) && bank <= banks; bank++)
            if (!(bank & ~banks)) {
                item.out = in_tile(states, tile, number, outer | bank);
                add_state(states, &terms, item, outer | bank, scale);
            }
    return tile;
}

static Ref tile_of(States *states, int number) {
    const Node *node = node_at(states, number);
    unsigned outer = node->leaf.legs;
    for (int k = 0; k < states->inner.count; k++)
        outer &= ~(1u << states->inner.legs[k]);
    size_t index = 0, count = 1;
    for (; outer; outer &= outer - 1) {
        const PlanLeg *leg = &states->plan->legs[__builtin_ctz(outer)];
        index += count * states->state[__builtin_ctz(outer)];
        count *= leg_has_state(leg, STATE_ZERO) ? 3 : 2;
    }
    if (!states->tiles[number])
        states->tiles[number] = NEW(states->code->arena, Ref, count);
    Ref *tile = &states->tiles[number][index];
    if (!tile->buffer)
        *tile = node->leaf.kind == NODE_SUM ? sum_tile(states, number) : leaf_tile(states, node);
    return *tile;
}

bool states_amplitude(States *states, int node, CodeItem item, const Ref *scales) {
    Terms terms = find_terms(states, node);
    InnerLegs inner = states->inner;
    if (terms.count == 0)
        return false;
    select_all(states, node, &terms, (1 << inner.register_count) - 1); /* closings always can */
    Ref tile = item.out;
    int size = item.store == STEP_STORE(inner.register_count, true) ? 2 : 1;
    item.siblings = 1 << (inner.count - inner.register_count);
    for (int bank = 0; bank < item.siblings; bank++) {
        int state = bank << inner.register_count;
        CodeTerm scale = {0};
        if (scales)
            scale = (CodeTerm){.x = scales[bank], .op = OP_SCALE(inner.register_count, true)};
        item.out = ref_plus(tile, tile_offset(inner, size, (1 << inner.count) - 1, state));
        add_state(states, &terms, item, state, scale);
    }
    return true;
}

Ref states_all(States *states, int number, int *size) {
    const Node *node = node_at(states, number);
    *size = size_of(node);
    if (node->leaf.kind != NODE_EXTERNAL)
        return tile_of(states, number);
    int leg = __builtin_ctz(node->leaf.legs);
    *size = external_size(&states->plan->legs[leg]) / (components_of(node) == 2 ? 2 : 1);
    return ref_plus(external_source(states, leg), node->leaf.shape == RIGHT ? *size : 0);
}

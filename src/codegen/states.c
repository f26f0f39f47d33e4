#include "codegen/states.h"

/* All that is read of an operand, in few bytes, since operands lie all over the graph. */
struct NodeTiles {
    Ref *tiles;           /* by state of the outer legs */
    LiveTerm *live_terms; /* room */
    uint16_t outer_legs;
    uint8_t inner_bits; /* one for each inner leg that it depends on */
    uint8_t size, shape;
    bool is_complex, is_external;
};

static const Node *node_at(const States *states, int node) {
    return &states->plan->graph.nodes.items[node];
}

static int inner_bits(const States *states, int node) {
    return states->nodes[node].inner_bits;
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
    const NodeTiles *node = &states->nodes[number];
    if (!(state & node->inner_bits))
        return tile;
    return ref_plus(tile, node->is_external
                              ? node->size
                              : tile_offset(states->inner, node->size, node->inner_bits, state));
}

static NodeTiles node_tiles(const Node *node, InnerLegs inner) {
    NodeTiles made = {.outer_legs = (uint16_t)node->leaf.legs,
                      .size = (uint8_t)node_size(node),
                      .shape = (uint8_t)node->leaf.shape,
                      .is_complex = !node->leaf.is_real,
                      .is_external = node->leaf.kind == NODE_EXTERNAL};
    for (int k = 0; k < inner.count; k++) {
        made.inner_bits |= (uint8_t)((node->leaf.legs >> inner.legs[k] & 1) << k);
        made.outer_legs &= (uint16_t) ~(1u << inner.legs[k]);
    }
    return made;
}

States states_create(Code *code, const Plan *plan, InnerLegs inner) {
    States states = {
        .code = code,
        .plan = plan,
        .rules = fusion_rules(code->arena, plan, code->recipe.is_parallel),
        .inner = inner,
        .chiralities = chiralities_find(code->arena, plan),
        .leaves = leaves_create(code, plan),
        .nodes = NEW(code->arena, NodeTiles, plan->graph.nodes.count),
    };
    for (size_t number = 0; number < plan->graph.nodes.count; number++)
        states.nodes[number] = node_tiles(&plan->graph.nodes.items[number], inner);
    for (int number = 0; number < plan->leg_count; number++) {
        const PlanLeg *leg = &plan->legs[number];
        states.state_counts[number] = leg->spin > 3                    ? STATE_COUNT
                                      : leg_has_state(leg, STATE_ZERO) ? 3
                                                                       : 2;
    }
    return states;
}

static Ref tile_of(States *states, int number);

/* A term whose operands are there. For a Dirac spinor, `mirror` is the spinor's other half. */
struct LiveTerm {
    NodeTerm term;
    Ref x, y, mirror;
    Choice choice;
};

typedef struct {
    const Rule *rule;
    LiveTerm *live;
    size_t count;
} Terms;

static int spinor_of(NodeTerm term) {
    return term.operation == ADD ? term.x : term.y;
}

static Terms find_terms(States *states, int number) {
    const Rule *rule = &states->rules[number];
    LiveTerm **room = &states->nodes[number].live_terms;
    if (!*room)
        *room = NEW(states->code->arena, LiveTerm, rule->term_count);
    Terms terms = {rule, *room, 0};
    for (int k = 0; k < rule->term_count; k++) {
        if (!chirality_allows(states->chiral_case, rule->terms[k].x, rule->terms[k].y))
            continue;
        LiveTerm live = {rule->terms[k], .x = tile_of(states, rule->terms[k].x)};
        if (live.x.buffer != VANISHING && live.term.y)
            live.y = tile_of(states, live.term.y);
        if (live.x.buffer == VANISHING || live.y.buffer == VANISHING)
            continue;
        if (rule->has_partner)
            live.mirror = tile_of(states, states->rules[spinor_of(live.term)].mirror);
        terms.live[terms.count++] = live;
    }
    return terms;
}

static bool is_complex(const States *states, int node) {
    return states->nodes[node].is_complex;
}

static Operand describe(const States *states, int node, int together) {
    int bits = inner_bits(states, node), side = 0;
    for (int place = 0; together; together &= together - 1, place++)
        side |= (bits & together & -together ? 1 : 0) << place;
    return (Operand){(Shape)states->nodes[node].shape, is_complex(states, node), side};
}

/* Chooses the operations that compute the states of the register legs `together` at once. */
static bool select_all(const States *states, Form form, Terms *terms, int together) {
    for (size_t k = 0; k < terms->count; k++) {
        LiveTerm *live = &terms->live[k];
        live->choice = select_operation(form, terms->rule->shape, (Operation)live->term.operation,
                                        describe(states, live->term.x, together),
                                        describe(states, live->term.y, together));
        if (!live->choice.op)
            return false;
    }
    return true;
}

/* Keeps as many of the first legs in `together` as one item can compute. */
static Form select_form(const States *states, int node, Terms *terms, int *together) {
    int halves = terms->rule->has_partner ? 2 : 1, most = states->code->recipe.accumulators;
    for (;; *together ^= 1 << (31 - __builtin_clz((unsigned)*together))) {
        int count = halves * components_of(terms->rule->shape)
                    << __builtin_popcount((unsigned)*together);
        int reals = count * (1 + is_complex(states, node));
        if (count > MOST_ACCUMULATORS || reals > 2 * most)
            continue;
        Form form = halves == 1 ? form_with(count, is_complex(states, node))
                    : *together ? FORM_DIRAC_2
                                : FORM_DIRAC_1;
        bool can_finish = !terms->rule->momentum || form != FORM_COMPLEX_8;
        if (can_finish && select_all(states, form, terms, *together))
            return form;
    }
}

static int tile_size(const States *states, int node) {
    int bits = inner_bits(states, node), size = states->nodes[node].size;
    return tile_offset(states->inner, size, bits, bits) + size;
}

/* From a Dirac spinor's left-handed half to its right-handed. */
static int gap_of(const States *states, int node) {
    return states->nodes[node].is_external ? EXTERNAL_GAP : tile_size(states, node);
}

static CodeTerm term_in_state(States *states, LiveTerm live, int sign, int state) {
    int nodes[] = {live.term.x, live.term.y}, first = live.choice.exchanges_operands;
    Ref tiles[] = {in_tile(states, live.x, nodes[0], state),
                   in_tile(states, live.y, nodes[1], state)};
    bool is_reversed = first && is_antisymmetric(live.term.operation);
    CodeTerm term = {tiles[first], tiles[!first], .op = live.choice.op,
                     .is_negative = (sign * live.term.sign < 0) != is_reversed};
    if (live.mirror.buffer)
        term.extra[0] = in_tile(states, live.mirror, spinor_of(live.term), state);
    for (int k = 0; live.term.operation == GAUGE && k < 2; k++)
        term.extra[k] =
            leaves_momentum(&states->leaves, node_at(states, nodes[k ^ first])->leaf.legs);
    for (int k = 0; live.term.operation == PRODUCTS && k < 2; k++)
        term.extra[k].offset = gap_of(states, nodes[k ^ first]);
    return term;
}

static void add_state(States *states, const Terms *terms, CodeItem item, int state,
                      CodeTerm finish) {
    states->terms.count = 0;
    for (size_t k = 0; k < terms->count; k++)
        APPEND(states->code->arena, states->terms,
               term_in_state(states, terms->live[k], terms->rule->sign, state));
    if (finish.control)
        APPEND(states->code->arena, states->terms, finish);
    code_item(states->code, item, states->terms.items, states->terms.count);
}

static CodeTerm finish_of(States *states, int number) {
    const Node *node = node_at(states, number);
    const Rule *rule = &states->rules[number];
    CodeTerm finish = {.op = OP_FINISH};
    if (rule->scale)
        finish = code_scale(tile_of(states, rule->scale), is_complex(states, rule->scale));
    if (rule->momentum) {
        finish.control |= FINISH_SLASH | (node->leaf.shape == RIGHT ? FINISH_RIGHT : 0);
        finish.extra[0] = tile_of(states, rule->momentum);
    }
    if (rule->momentum && rule->has_partner)
        finish.extra[1] = code_node_constant(states->code, rule->mass, rule->mass_sign, true, 1, 0);
    if (rule->has_partner)
        finish.control |= (uint32_t)tile_size(states, number) << STEP_LENGTH_SHIFT;
    return finish;
}

static bool is_copy(const States *states, int number, Terms terms) {
    NodeTerm first = terms.live->term;
    return terms.count == 1 && first.operation == ADD && first.sign > 0 && !terms.rule->scale &&
           !terms.rule->has_partner && is_complex(states, first.x) == is_complex(states, number) &&
           !states->nodes[first.x].is_external;
}

/* A Dirac spinor's right-handed tile follows its left-handed one. */
static Ref sum_tile(States *states, int number) {
    const Rule *rule = &states->rules[number];
    if (rule->has_partner && node_at(states, number)->leaf.shape == RIGHT) {
        Ref left = tile_of(states, rule->mirror);
        return ref_plus(left, tile_size(states, number));
    }
    Terms terms = find_terms(states, number);
    if (terms.count == 0)
        return (Ref){VANISHING, 0};
    if (is_copy(states, number, terms))
        return terms.live->x;

    int bits = inner_bits(states, number);
    int registers = bits & ((1 << states->inner.register_count) - 1);
    int together = registers, banks = bits ^ registers;
    CodeItem item = {.when = WHEN_NEEDED,
                     .form = select_form(states, number, &terms, &together),
                     .siblings = 1 << __builtin_popcount((unsigned)banks)};
    CodeTerm finish = finish_of(states, number);
    Ref tile = code_buffer(states->code, (1 + rule->has_partner) * tile_size(states, number));
    for (int outer = 0; outer <= registers; outer++)
        for (int bank = 0; !(outer & ~(registers ^ together)) && bank <= banks; bank++)
            if (!(bank & ~banks)) {
                item.out = in_tile(states, tile, number, outer | bank);
                add_state(states, &terms, item, outer | bank, finish);
            }
    return tile;
}

static Ref tile_of(States *states, int number) {
    NodeTiles *own = &states->nodes[number];
    size_t index = 0, count = 1;
    for (unsigned outer = own->outer_legs; outer; outer &= outer - 1) {
        index += count * states->state[__builtin_ctz(outer)];
        count *= states->state_counts[__builtin_ctz(outer)];
    }
    if (!own->tiles)
        own->tiles = NEW(states->code->arena, Ref, count);
    Ref *tile = &own->tiles[index];
    if (tile->buffer)
        return *tile;
    const Node *node = node_at(states, number);
    *tile = node->leaf.kind == NODE_SUM ? sum_tile(states, number)
                                        : leaves_tile(&states->leaves, node, states->state);
    return *tile;
}

static void follow_state(States *states) {
    states->chiral_case = chiral_case(&states->chiralities, states->state);
}

bool states_amplitude(States *states, int node, CodeItem item, Ref scale) {
    follow_state(states);
    if (!chirality_allows(states->chiral_case, node, NO_NODE))
        return false;
    Terms terms = find_terms(states, node);
    InnerLegs inner = states->inner;
    if (terms.count == 0)
        return false;
    if (!select_all(states, item.form, &terms, (1 << inner.register_count) - 1))
        fail(AMPLANE_ERROR_UNSUPPORTED, "an amplitude has a term that no operation computes");
    Ref tile = item.out;
    CodeTerm finish = scale.buffer ? code_scale(scale, false) : (CodeTerm){.op = OP_FINISH};
    int size = 1 + form_shape(item.form).is_complex;
    item.siblings = 1 << (inner.count - inner.register_count);
    for (int bank = 0; bank < item.siblings; bank++) {
        int state = bank << inner.register_count;
        item.out = ref_plus(tile, tile_offset(inner, size, (1 << inner.count) - 1, state));
        add_state(states, &terms, item, state, finish);
    }
    return true;
}

Ref states_value(States *states, int node, const uint8_t state[MAX_LEGS]) {
    int bits = 0;
    for (int leg = 0; leg < MAX_LEGS; leg++)
        states->state[leg] = state[leg];
    for (int k = 0; k < states->inner.count; k++) {
        bits |= state[states->inner.legs[k]] << k;
        states->state[states->inner.legs[k]] = 0;
    }
    follow_state(states);
    return in_tile(states, tile_of(states, node), node, bits);
}

Ref states_all(States *states, int number, int *size) {
    const Node *node = node_at(states, number);
    *size = node_size(node);
    follow_state(states);
    return node->leaf.kind == NODE_EXTERNAL ? leaves_all_states(&states->leaves, node, size)
                                            : tile_of(states, number);
}

#include "plan/states.h"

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
static int inner_bits(const States *states, const Node *node) {
    int bits = 0;
    for (int k = 0; k < states->inner_count; k++)
        bits |= (int)(node->leaf.legs >> states->inner[k] & 1) << k;
    return bits;
}

/* Where the state `inner` of the inner legs lies in the node's tile. */
static Ref in_tile(const States *states, Ref tile, int node, int inner) {
    int bits = inner_bits(states, node_at(states, node));
    return ref_plus(tile, ((inner & bits) >> (bits == 2)) * size_of(node_at(states, node)));
}

States states_create(Code *code, const Plan *plan, unsigned inner) {
    States states = {.code = code,
                     .plan = plan,
                     .tiles = NEW(code->arena, Ref *, plan->graph.nodes.count),
                     .magnitudes = NEW(code->arena, Ref, plan->graph.nodes.count)};
    for (; inner; inner &= inner - 1)
        states.inner[states.inner_count++] = __builtin_ctz(inner);
    return states;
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
    return leg->spin == 1 ? 2 : !massive ? 8 : leg->spin == 2 ? 16 : 12;
}

static Ref external_source(States *states, int number) {
    const PlanLeg *leg = &states->plan->legs[number];
    bool massive = leg->mass != NO_PARAMETER;
    SourceKind kind = leg->spin == 1   ? SOURCE_SCALAR
                      : leg->spin == 2 ? (massive ? SOURCE_MASSIVE_SPINOR : SOURCE_MASSLESS_SPINOR)
                                       : (massive ? SOURCE_MASSIVE_VECTOR : SOURCE_MASSLESS_VECTOR);
    if (states->plan->gauge_legs >> number & 1)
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
    CodeTerm terms[] = {{code_number(code, M_SQRT1_2), linear, OP_MUL_RR},
                        {code_constant(code, coefficient_of(second * M_SQRT1_2), false, 1, 0),
                         ref_plus(linear, 4), OP_MUL_CR}};
    if (state == STATE_ZERO)
        terms[0] = (CodeTerm){.x = ref_plus(linear, 8), .op = OP_ADD_R};
    CodeItem item = {code_buffer(code, 8), .when = WHEN_NEEDED, .kind = ITEM_VECTOR};
    code_item(code, item, terms, state == STATE_ZERO ? 1 : 2);
    return item.out;
}

static Ref external_tile(States *states, const Node *node) {
    int number = __builtin_ctz(node->leaf.legs), state = states->state[number];
    const PlanLeg *leg = &states->plan->legs[number];
    Ref source = external_source(states, number);
    bool right = node->leaf.shape == RIGHT;
    if (states->plan->gauge_legs >> number & 1)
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

static Ref leaf_tile(States *states, const Node *node) {
    const Leaf *leaf = &node->leaf;
    CodeSource source = {SOURCE_GS, leaf->through, NO_PARAMETER, NO_PARAMETER, {0}};
    switch (leaf->kind) {
    case NODE_EXTERNAL: return external_tile(states, node);
    case NODE_CONSTANT:
        return code_constant(states->code, leaf->value, leaf->is_real, components_of(node),
                             leaf->index);
    case NODE_MOMENTUM: source.kind = SOURCE_MOMENTUM; break;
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
typedef struct {
    NodeTerm term;
    Ref x, y;
} LiveTerm;

static size_t find_live_terms(States *states, const Node *node, LiveTerm *live) {
    size_t count = 0;
    for (int k = 0; k < node->term_count; k++) {
        NodeTerm term = node->terms[k];
        Ref x = tile_of(states, term.x), y = {0};
        if (x.buffer != VANISHING && term.y)
            y = tile_of(states, term.y);
        if (x.buffer != VANISHING && y.buffer != VANISHING)
            live[count++] = (LiveTerm){term, x, y};
    }
    return count;
}

/* Exchanges the operands of a symmetric or antisymmetric term. */
static LiveTerm exchanged(LiveTerm live) {
    NodeTerm term = live.term;
    int sign = term.operation == PRODUCT ? -term.sign : term.sign;
    return (LiveTerm){{term.operation, sign, term.y, term.x}, live.y, live.x};
}

static bool is_complex(const States *states, int node) {
    return !node_at(states, node)->leaf.is_real;
}

static CodeTerm signed_term(LiveTerm live, int op) {
    return (CodeTerm){live.x, live.y, op | (live.term.sign < 0 ? TERM_NEGATIVE : 0)};
}

static CodeTerm plain_term(const States *states, LiveTerm live, int inner) {
    if (live.term.operation == DOT && is_complex(states, live.term.x))
        live = exchanged(live);
    NodeTerm term = live.term;
    int x = is_complex(states, term.x), y = is_complex(states, term.y);
    live.x = in_tile(states, live.x, term.x, inner);
    live.y = in_tile(states, live.y, term.y, inner);
    switch (term.operation) {
    case ADD: return signed_term(live, OP_ADD_R + x);
    case MULTIPLY: return signed_term(live, OP_MUL_RR + 2 * x + y);
    case DOT: return signed_term(live, OP_DOT_RR + x + y);
    case PRODUCT: return signed_term(live, OP_PRODUCT);
    case BILINEAR: return signed_term(live, OP_BILINEAR);
    default: break;
    }
    bool makes_left = node_at(states, term.y)->leaf.shape == RIGHT;
    return signed_term(live, (makes_left ? OP_SLASH_LEFT_R : OP_SLASH_RIGHT_R) + x);
}

static CodeTerm contraction_term(const States *states, LiveTerm live) {
    int x = is_complex(states, live.term.x), y = is_complex(states, live.term.y);
    if (x != y ? x : !(inner_bits(states, node_at(states, live.term.x)) & 1))
        live = exchanged(live);
    int contraction = live.term.operation == MULTIPLY  ? CONTRACT_SCALARS
                      : live.term.operation == PRODUCT ? CONTRACT_SPINORS
                                                       : CONTRACT_VECTORS_RR + x + y;
    return signed_term(live, 4 * contraction + inner_bits(states, node_at(states, live.term.x)));
}

/* Room for a node's terms, on the stack if they are few. */
typedef struct {
    LiveTerm *live, few_live[16];
    CodeTerm *terms, few_terms[16];
} TermRoom;

static void make_room(States *states, const Node *node, TermRoom *room) {
    bool few = (size_t)node->term_count <= COUNT_OF(room->few_live);
    room->live = few ? room->few_live : NEW(states->code->arena, LiveTerm, node->term_count);
    room->terms = few ? room->few_terms : NEW(states->code->arena, CodeTerm, node->term_count);
}

static Ref sum_tile(States *states, int number) {
    const Node *node = node_at(states, number);
    TermRoom room;
    make_room(states, node, &room);
    size_t count = find_live_terms(states, node, room.live);
    if (count == 0)
        return (Ref){VANISHING, 0};
    NodeTerm first = room.live->term;
    if (count == 1 && first.operation == ADD && first.sign > 0 && !node->scale &&
        is_complex(states, first.x) == is_complex(states, number))
        return room.live->x;

    CodeItem item = {.when = WHEN_NEEDED,
                     .kind = kind_with_components(components_of(node)),
                     .flags = node->leaf.is_real ? ITEM_REAL : 0};
    if (node->scale) {
        item.scale = tile_of(states, node->scale);
        item.flags |= is_complex(states, node->scale) ? ITEM_SCALE_C : ITEM_SCALE_R;
    }
    int bits = inner_bits(states, node);
    Ref tile = code_buffer(states->code, size_of(node) << __builtin_popcount((unsigned)bits));
    for (int inner = 0; inner <= bits; inner++)
        if (!(inner & ~bits)) {
            for (size_t k = 0; k < count; k++)
                room.terms[k] = plain_term(states, room.live[k], inner);
            item.out = in_tile(states, tile, number, inner);
            code_item(states->code, item, room.terms, count);
        }
    return tile;
}

static Ref tile_of(States *states, int number) {
    const Node *node = node_at(states, number);
    unsigned outer = node->leaf.legs;
    for (int k = 0; k < states->inner_count; k++)
        outer &= ~(1u << states->inner[k]);
    size_t index = 0, count = 1;
    for (; outer; outer &= outer - 1) {
        const PlanLeg *leg = &states->plan->legs[__builtin_ctz(outer)];
        index += count * states->state[__builtin_ctz(outer)];
        count *= leg->spin == 1 ? 1 : leg_has_state(leg, STATE_ZERO) ? 3 : 2;
    }
    if (!states->tiles[number])
        states->tiles[number] = NEW(states->code->arena, Ref, count);
    Ref *tile = &states->tiles[number][index];
    if (!tile->buffer)
        *tile = node->leaf.kind == NODE_SUM ? sum_tile(states, number) : leaf_tile(states, node);
    return *tile;
}

Ref states_amplitude(States *states, int node, CodeItem item) {
    TermRoom room;
    make_room(states, node_at(states, node), &room);
    size_t count = find_live_terms(states, node_at(states, node), room.live);
    if (count == 0)
        return (Ref){0};
    for (size_t k = 0; k < count; k++)
        room.terms[k] = states->inner_count ? contraction_term(states, room.live[k])
                                            : plain_term(states, room.live[k], 0);
    item.kind = states->inner_count == 2 ? ITEM_QUAD
                : states->inner_count    ? ITEM_PAIR
                                         : ITEM_SCALAR;
    if (!item.out.buffer)
        item.out =
            code_buffer(states->code, (item.flags & ITEM_REAL ? 1 : 2) << states->inner_count);
    code_item(states->code, item, room.terms, count);
    return item.out;
}

static void add_norms(Code *code, CodeTerms *terms, Ref values, int size) {
    for (int width = 8, op = OP_NORM_8; size > 0; width /= 2, op--)
        for (; size >= width; size -= width, values.offset += width)
            APPEND(code->arena, *terms, (CodeTerm){.x = values, .op = op});
}

Ref states_magnitude(States *states, int number) {
    Code *code = states->code;
    const Node *node = node_at(states, number);
    if (states->magnitudes[number].buffer)
        return states->magnitudes[number];
    CodeTerms terms = {0};
    Ref scale = {0};
    if (node->leaf.legs == 0) {
        add_norms(code, &terms, tile_of(states, number), size_of(node));
    } else if (node->leaf.kind == NODE_EXTERNAL) {
        int leg = __builtin_ctz(node->leaf.legs);
        int size = external_size(&states->plan->legs[leg]) / (components_of(node) == 2 ? 2 : 1);
        add_norms(code, &terms,
                  ref_plus(external_source(states, leg), node->leaf.shape == RIGHT ? size : 0),
                  size);
    } else {
        for (int k = 0; k < node->term_count; k++) {
            NodeTerm term = node->terms[k];
            Ref x = states_magnitude(states, term.x);
            Ref y = term.y ? states_magnitude(states, term.y) : (Ref){0};
            APPEND(code->arena, terms, (CodeTerm){x, y, term.y ? OP_MUL_RR : OP_ADD_R});
        }
        /* For random directions, |x·y|² is a quarter of |x|²|y|², and |<x y>|² a half. */
        if (node->scale)
            scale = states_magnitude(states, node->scale);
        else if (node->term_count &&
                 (node->terms->operation == DOT || node->terms->operation == PRODUCT))
            scale = code_number(code, node->terms->operation == DOT ? 0.25 : 0.5);
    }
    return states->magnitudes[number] = code_total(code, &terms, scale);
}

#include "codegen/reverse/adjoints.h"

static const Node *node_at(const Adjoints *a, int node) {
    return &a->plan->graph.nodes.items[node];
}

static _Noreturn void refuse(void) {
    fail(AMPLANE_ERROR_UNSUPPORTED, "derivatives by the momenta are not supported with a form "
                                    "factor or a custom propagator");
}

static bool depends_on_momenta(const Adjoints *a, const Node *node) {
    const int kind = node->leaf.kind;
    bool varies = kind == NODE_SUM ? a->varies[node->scale]
                                   : kind != NODE_CONSTANT && kind != NODE_GS &&
                                         kind != NODE_VETO && kind != NODE_RUNNING;
    for (int k = 0; k < node->term_count; k++)
        varies |= a->varies[node->terms[k].x] || a->varies[node->terms[k].y];
    return varies;
}

Adjoints adjoints_create(States *states) {
    Arena *arena = states->code->arena;
    const size_t nodes = states->plan->graph.nodes.count;
    const size_t sets = (size_t)1 << states->plan->leg_count;
    Adjoints a = {{.code = states->code},
                  states,
                  states->plan,
                  NEW(arena, bool, nodes),
                  .of_nodes = NEW(arena, IntArray, nodes),
                  .momenta = NEW(arena, PendingSum, sets),
                  .squares = NEW(arena, PendingSum, sets)};
    for (int node = 1; (size_t)node < nodes; node++)
        a.varies[node] = depends_on_momenta(&a, node_at(&a, node));
    return a;
}

Quantity adjoints_node(Adjoints *a, int node, LegStates states) {
    const Leaf *leaf = &node_at(a, node)->leaf;
    const Ref ref = node ? states_value(a->states, node, states.of) : (Ref){0};
    return (Quantity){ref.buffer == VANISHING ? (Ref){0} : ref, .shape = (uint8_t)leaf->shape,
                      .is_complex = !leaf->is_real};
}

Quantity adjoints_momentum(Adjoints *a, unsigned legs) {
    return (Quantity){leaves_momentum(&a->states->leaves, legs), .shape = VECTOR};
}

static Adjoint *adjoint_of(Adjoints *a, int node, LegStates states) {
    Arena *arena = a->summer.code->arena;
    struct {
        int node;
        LegStates states;
    } key = {.node = node};
    for (unsigned legs = node_at(a, node)->leaf.legs; legs; legs &= legs - 1)
        key.states.of[__builtin_ctz(legs)] = states.of[__builtin_ctz(legs)];
    bool is_new;
    const int at = index_insert(arena, &a->keys, &key, sizeof key, &is_new);
    if (is_new) {
        APPEND(arena, a->all, COPY(arena, &(Adjoint){.states = key.states}, 1));
        APPEND(arena, a->of_nodes[node], at);
    }
    return a->all.items[at];
}

static PendingSum *sum_of(Adjoints *a, int node, LegStates states) {
    const Leaf *leaf = &node_at(a, node)->leaf;
    return leaf->kind == NODE_MOMENTUM ? &a->momenta[leaf->through]
                                       : &adjoint_of(a, node, states)->sum;
}

static void add_to(Adjoints *a, int node, LegStates states, Operation operation, Quantity x,
                   Quantity y) {
    if (a->varies[node])
        pending_add(&a->summer, sum_of(a, node, states), operation, x, y);
}

void adjoints_seed(Adjoints *a, int node, LegStates states, Quantity seed) {
    add_to(a, node, states, ADD, seed, (Quantity){0});
}

static Operation bracket_of(Quantity x) {
    return x.shape == SCALAR ? MULTIPLY : x.shape == VECTOR ? DOT : PRODUCT;
}

static Quantity dot(Adjoints *a, Quantity x, Quantity y) {
    PendingTerm term = {x, y, .operation = DOT};
    return pending_finish(&a->summer, (PendingSum){&term, 1, 1}, SCALAR, (Quantity){0});
}

/* z̄·GAUGE(x, y) is (x·y) z̄·(q - p) + (z̄·x) y·(p - r) + (y·z̄) x·(r - q), where r = -p - q is what
 * the other legs bring in. So it is cyclic in the three. */
static void transpose_gauge(Adjoints *a, NodeTerm term, LegStates states, Quantity x, Quantity y,
                            Quantity z) {
    Summer *summer = &a->summer;
    const unsigned p = node_at(a, term.x)->leaf.legs, q = node_at(a, term.y)->leaf.legs;
    const Ref momenta[] = {adjoints_momentum(a, p).ref, adjoints_momentum(a, q).ref,
                           adjoints_momentum(a, ((1u << a->plan->leg_count) - 1) ^ p ^ q).ref};
    PendingSum *of_x = sum_of(a, term.x, states), *of_y = sum_of(a, term.y, states);
    APPEND(summer->code->arena, *of_x, (PendingTerm){y, z, GAUGE, {momenta[1], momenta[2]}});
    APPEND(summer->code->arena, *of_y, (PendingTerm){z, x, GAUGE, {momenta[2], momenta[0]}});

    const Quantity xy = dot(a, x, y), zx = dot(a, z, x), yz = dot(a, y, z);
    pending_add(summer, &a->momenta[q], MULTIPLY, xy, z);
    pending_add(summer, &a->momenta[p], MULTIPLY, quantity_negated(xy), z);
    pending_add(summer, &a->momenta[p], MULTIPLY, zx, y);
    pending_add(summer, &a->momenta[p | q], MULTIPLY, zx, y);
    pending_add(summer, &a->momenta[p | q], MULTIPLY, quantity_negated(yz), x);
    pending_add(summer, &a->momenta[q], MULTIPLY, quantity_negated(yz), x);
}

/* <χ, a̸ ψ> is <a̸ χ, ψ>, and a·BILINEAR(χ, ψ) if χ is left-handed. */
static void transpose_term(Adjoints *a, NodeTerm term, LegStates states, Quantity z) {
    const Quantity x = adjoints_node(a, term.x, states), y = adjoints_node(a, term.y, states);
    const Quantity minus_z = quantity_negated(z);
    if (!x.ref.buffer || (term.y && !y.ref.buffer))
        return;
    switch (term.operation) {
    case ADD: add_to(a, term.x, states, ADD, z, y); break;
    case MULTIPLY:
        add_to(a, term.x, states, bracket_of(y), z, y);
        add_to(a, term.y, states, MULTIPLY, x, z);
        break;
    case DOT:
    case PRODUCT:
        add_to(a, term.x, states, MULTIPLY, term.operation == DOT ? z : minus_z, y);
        add_to(a, term.y, states, MULTIPLY, z, x);
        break;
    case SLASH:
        add_to(a, term.x, states, BILINEAR, z.shape == LEFT ? z : y, z.shape == LEFT ? y : minus_z);
        add_to(a, term.y, states, SLASH, x, z);
        break;
    case BILINEAR:
        add_to(a, term.x, states, SLASH, minus_z, y);
        add_to(a, term.y, states, SLASH, z, x);
        break;
    case GAUGE: transpose_gauge(a, term, states, x, y, z); break;
    default: refuse();
    }
}

/* The adjoint has been multiplied by the node's scale. If that is a pole 1/D, the node changes by
 * -dk²/D times itself. */
static void transpose(Adjoints *a, int number, int scale, const Adjoint *adjoint) {
    const Node *node = node_at(a, number);
    const Leaf *pole = &node_at(a, scale)->leaf;
    if (a->varies[scale] && pole->kind != NODE_POLE)
        refuse();
    if (a->varies[scale])
        pending_add(&a->summer, &a->squares[pole->through], bracket_of(adjoint->value),
                    quantity_negated(adjoint->value), adjoints_node(a, number, adjoint->states));
    Quantity real = {0};
    for (const NodeTerm *term = node->terms; term && term < node->terms + node->term_count;
         term++) {
        if (term->operation == GAUGE && !real.ref.buffer)
            real = quantity_real_part(&a->summer, adjoint->value);
        const Quantity z = term->operation == GAUGE ? real : adjoint->value;
        transpose_term(a, *term, adjoint->states, term->sign < 0 ? quantity_negated(z) : z);
    }
}

/* The leg whose two states an item should take together, or -1. The last is the one whose states
 * lie side by side in the amplitudes, and so in most adjoints. */
static int paired_leg(const Adjoints *a, const Node *node) {
    const InnerLegs inner = a->states->inner;
    if (inner.register_count && (node->leaf.legs >> *inner.legs & 1))
        return *inner.legs;
    int chosen = -1;
    for (int number = 0; number < a->plan->leg_count; number++) {
        const PlanLeg *leg = &a->plan->legs[number];
        if ((node->leaf.legs >> number & 1) &&
            (leg_is_linear(leg) || (leg->spin == 2 && leg->mass != NO_PARAMETER)))
            chosen = number;
    }
    return chosen;
}

static void finish_node(Adjoints *a, int number) {
    const Node *node = node_at(a, number);
    const int kind = node->leaf.kind, leg = paired_leg(a, node);
    if (kind != NODE_SUM && kind != NODE_POLE && kind != NODE_EXTERNAL)
        refuse();
    const int scale = kind == NODE_POLE ? number : node->scale;
    const Quantity factor = adjoints_node(a, scale, (LegStates){{0}});
    for (size_t k = 0; k < a->of_nodes[number].count; k++) {
        Adjoint none = {.is_finished = false};
        Adjoint *pair[] = {a->all.items[a->of_nodes[number].items[k]], &none};
        if (pair[0]->is_finished)
            continue;
        for (int state = 0; leg >= 0 && pair[0]->states.of[leg] <= STATE_PLUS && state < 2;
             state++) {
            LegStates states = pair[0]->states;
            states.of[leg] = (uint8_t)state;
            pair[state] = adjoint_of(a, number, states);
        }
        Quantity values[2];
        pending_finish_pair(&a->summer, (PendingSum[]){pair[0]->sum, pair[1]->sum},
                            (Shape)node->leaf.shape, factor, values);
        for (int state = 0; state < 2; state++) {
            pair[state]->is_finished = true;
            pair[state]->value =
                node->leaf.is_real ? quantity_real_part(&a->summer, values[state]) : values[state];
            if (values[state].ref.buffer)
                transpose(a, number, scale, pair[state]);
        }
    }
}

void adjoints_propagate(Adjoints *a) {
    for (int node = (int)a->plan->graph.nodes.count - 1; node > 0; node--)
        if (a->of_nodes[node].count)
            finish_node(a, node);
}

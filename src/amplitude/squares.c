/* Where the chiralities of all massless fermions are fixed, a diagram's couplings are a factor of
 * it, and so is the pole of a vector that a pair of them makes. Without those factors, diagrams
 * that differ only by a photon, a Z or a gluon are one node, which is computed and squared once. */
#include "amplitude/squares.h"

/* What a node is for one choice of chiralities: value × poles. */
typedef struct {
    unsigned right_handed; /* legs */
    Value value;
    int poles;
} ChiralPart;

typedef ARRAY(ChiralPart) ChiralParts;

typedef struct {
    Graph *graph;
    unsigned massless_fermions;
    ChiralParts *parts; /* by node; not yet made if there are no items */
} Stripper;

/* A term of a node, for one part of each operand. */
typedef struct {
    unsigned right_handed;
    Operation operation;
    Value x, y;
    int poles;
} ChiralTerm;

typedef ARRAY(ChiralTerm) ChiralTerms;

static Value value_of(int node) {
    return (Value){node, coefficient_of(1)};
}

static int product_of(Graph *graph, int x, int y) {
    return graph_apply(graph, MULTIPLY, value_of(x), value_of(y)).node;
}

static ChiralParts parts_of(Stripper *s, int number);

static void add_terms(Stripper *s, ChiralTerms *terms, NodeTerm term) {
    ChiralPart nothing = {.poles = s->graph->one};
    const ChiralParts xs = parts_of(s, term.x);
    const ChiralParts ys = term.y ? parts_of(s, term.y) : (ChiralParts){&nothing, 1, 1};
    FOR_EACH (x, xs)
        FOR_EACH (y, ys)
            APPEND(s->graph->scratch, *terms,
                   (ChiralTerm){x->right_handed | y->right_handed, (Operation)term.operation,
                                graph_times(s->graph, x->value, coefficient_of(term.sign)),
                                y->value, product_of(s->graph, x->poles, y->poles)});
}

static bool is_scalar_current(const Graph *graph, Value value) {
    return graph_leaf_of(graph, value)->shape == SCALAR && graph_leaf_of(graph, value)->legs;
}

/* As in a closing, two scalars are complex, for which an item takes more states at once. */
static void add_term(Graph *graph, Sum *sum, ChiralTerm term) {
    if (is_scalar_current(graph, term.x) && is_scalar_current(graph, term.y)) {
        term.x.node = graph_complex(graph, term.x.node);
        term.y.node = graph_complex(graph, term.y.node);
    }
    if (term.operation == ADD)
        sum_add_value(graph, sum, term.x);
    else
        sum_add(graph, sum, term.operation, term.x, term.y);
}

/* Of the terms that have the first one's chiralities. Poles stay outside if all have the same. */
static ChiralPart part_from(Stripper *s, const Node *node, const ChiralTerm *first,
                            const ChiralTerm *end) {
    Graph *graph = s->graph;
    ChiralPart part = {first->right_handed, .poles = first->poles};
    for (const ChiralTerm *term = first; term < end; term++)
        if (term->right_handed == part.right_handed && term->poles != first->poles)
            part.poles = graph->one;
    Sum sum = {0};
    for (const ChiralTerm *term = first; term < end; term++) {
        if (term->right_handed != part.right_handed)
            continue;
        ChiralTerm whole = *term;
        if (term->poles != part.poles)
            whole.x = graph_apply(graph, MULTIPLY, value_of(term->poles), term->x);
        add_term(graph, &sum, whole);
    }
    const unsigned legs = node->leaf.legs;
    const bool leaves_pole = node->scale && node->leaf.shape == VECTOR &&
                             __builtin_popcount(legs) == 2 && !(legs & ~s->massless_fermions);
    part.value = graph_sum(graph, sum, leaves_pole ? NO_NODE : node->scale);
    if (leaves_pole)
        part.poles = product_of(graph, part.poles, node->scale);
    return part;
}

static ChiralParts parts_of_sum(Stripper *s, const Node *node) {
    ChiralTerms terms = {0};
    ChiralParts parts = {0};
    for (int k = 0; k < node->term_count; k++)
        add_terms(s, &terms, node->terms[k]);
    IntArray seen = {0};
    FOR_EACH (term, terms) {
        if (position_in(seen, (int)term->right_handed) >= 0)
            continue;
        APPEND(s->graph->scratch, seen, (int)term->right_handed);
        const ChiralPart part = part_from(s, node, term, terms.items + terms.count);
        if (part.value.node)
            APPEND(s->graph->scratch, parts, part);
    }
    return parts;
}

/* A three-gluon vertex is left as it is, since its operands must stay real. */
static bool can_have_factors(const Node *node) {
    for (int k = 0; k < node->term_count; k++)
        if (node->terms[k].operation == GAUGE)
            return false;
    return node->leaf.legs ? node->term_count > 0
                           : node->term_count == 1 && node->terms->operation == MULTIPLY;
}

static ChiralParts parts_of(Stripper *s, int number) {
    const Node node = s->graph->nodes.items[number];
    if (s->parts[number].items)
        return s->parts[number];
    if (can_have_factors(&node))
        return s->parts[number] = parts_of_sum(s, &node);
    ChiralPart part = {.value = value_of(number), .poles = s->graph->one};
    if (node.leaf.kind == NODE_EXTERNAL && node.leaf.shape == RIGHT)
        part.right_handed = node.leaf.legs & s->massless_fermions;
    if (node.leaf.kind == NODE_CONSTANT && node.leaf.shape == SCALAR)
        part.value = (Value){s->graph->one, node.leaf.value};
    if (node.leaf.kind == NODE_GS)
        part.value = (Value){s->graph->one, {.number = 1, .gs_power = 1}};
    APPEND(s->graph->scratch, s->parts[number], part);
    return s->parts[number];
}

/* Up to a phase. */
static int factor_of(Graph *graph, ChiralPart part) {
    Coefficient size = part.value.coefficient;
    size.number = cabs(size.number);
    Sum sum = {0};
    sum_add_value(graph, &sum,
                  (Value){part.poles, coefficient_divide(&graph->atoms, size, coefficient_of(1))});
    return graph_literal_sum(graph, sum, NO_NODE);
}

void plan_list_squares(Plan *plan, Arena *scratch, const Diagrams *diagrams) {
    Graph *graph = &plan->graph;
    Stripper s = {graph, .parts = NEW(scratch, ChiralParts, graph->nodes.count)};
    for (int leg = 0; leg < plan->leg_count; leg++)
        if (plan->legs[leg].spin == 2 && plan->legs[leg].mass == NO_PARAMETER)
            s.massless_fermions |= 1u << leg;
    graph->scratch = scratch;
    IntArray roots = {0};
    plan->terms = (QuadraticForms){.count = diagrams->term_count, .kind = FORMS_SQUARES};
    FOR_EACH (product, diagrams->term_products) {
        const int amplitude = plan->colour.count ? plan->amplitudes[product->a] : NO_NODE;
        const ChiralParts parts = amplitude ? parts_of(&s, amplitude) : (ChiralParts){0};
        FOR_EACH (part, parts) {
            const Square square = {product->term, part->value.node, factor_of(graph, *part)};
            APPEND(graph->arena, plan->terms.squares, square);
            APPEND(graph->arena, roots, square.amplitude);
            APPEND(graph->arena, roots, square.factor);
        }
    }
    graph->scratch = NULL;
    plan->amplitudes = roots.items;
    plan->class_count = (int)roots.count;
}

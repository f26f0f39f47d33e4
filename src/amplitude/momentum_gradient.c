/* The product rule, forwards through the graph, once for each leg and axis.
 *
 * A boost of one leg along an axis, by the rapidity ε/E, adds ε to that component of its momentum
 * and keeps it on its shell. Its states are boosted with it. That turns them among themselves,
 * which changes neither a sum over all of them nor a massless particle's helicity. */
#include "amplitude/momentum_gradient.h"

typedef struct {
    Graph *graph;
    const Plan *plan;
    int leg;
    Value time, axis, inverse_energy;
    Value shift; /* the derivative of the momentum that the leg brings in */
    int *slopes; /* each node's derivative, or NO_NODE */
} Boost;

static Value times(int node, double number) {
    return (Value){node, coefficient_of(number)};
}

static Value scaled(const Boost *b, Value value, double number) {
    return graph_times(b->graph, value, coefficient_of(number));
}

static Value dot(const Boost *b, Value x, Value y) {
    return graph_apply(b->graph, DOT, x, y);
}

static bool is_shifted(const Boost *b, unsigned legs) {
    return legs >> b->leg & 1;
}

static int boosted_vector(const Boost *b, Value vector) {
    Sum sum = {0};
    sum_add(b->graph, &sum, MULTIPLY, dot(b, b->time, vector), b->axis);
    sum_add(b->graph, &sum, MULTIPLY, scaled(b, dot(b, b->axis, vector), -1), b->time);
    return graph_literal_sum(b->graph, sum, b->inverse_energy.node);
}

/* A massless vector keeps the gauge ε⁰ = 0, which matters where widths break gauge invariance: it
 * only tilts towards its direction n, by -n εⁱ/E. */
static int tilted_polarisation(const Boost *b, Value polarisation) {
    Graph *graph = b->graph;
    Sum direction = {0}, sum = {0};
    sum_add(graph, &direction, MULTIPLY,
            scaled(b, b->inverse_energy, b->leg < b->plan->initial_count ? 1 : -1),
            graph_momentum(graph, 1u << b->leg));
    sum_add_value(graph, &direction, scaled(b, b->time, -1));
    sum_add(graph, &sum, MULTIPLY, dot(b, b->axis, polarisation),
            times(graph_literal_sum(graph, direction, b->inverse_energy.node), 1));
    return graph_literal_sum(graph, sum, NO_NODE);
}

/* ±σⁱ/2E, for the right-handed and the left-handed half. */
static int boosted_spinor(const Boost *b, Value spinor) {
    Sum sum = {0};
    sum_add(b->graph, &sum, SLASH,
            scaled(b, graph_apply(b->graph, MULTIPLY, b->inverse_energy, b->axis), 0.5),
            graph_apply(b->graph, SLASH, b->time, spinor));
    return graph_literal_sum(b->graph, sum, NO_NODE);
}

/* d(N/D) = (dN - 2 k·dk N/D) / D, where `node` is N/D and `sum` holds dN. */
static int over_pole(const Boost *b, Sum sum, int node, int pole) {
    unsigned through = b->graph->nodes.items[pole].leaf.through;
    if (pole && is_shifted(b, through))
        sum_add(b->graph, &sum, MULTIPLY,
                scaled(b, dot(b, graph_momentum(b->graph, through), b->shift), -2), times(node, 1));
    return graph_literal_sum(b->graph, sum, pole);
}

/* What the three-gluon vertex gains from the momentum of x: x (y·2dp) - y (x·dp) - dp (x·y). */
static void add_gauge_shift(const Boost *b, Sum *sum, Value x, Value y) {
    if (!is_shifted(b, graph_leaf_of(b->graph, x)->legs))
        return;
    sum_add(b->graph, sum, MULTIPLY, scaled(b, dot(b, y, b->shift), 2), x);
    sum_add(b->graph, sum, MULTIPLY, scaled(b, dot(b, x, b->shift), -1), y);
    sum_add(b->graph, sum, MULTIPLY, scaled(b, dot(b, x, y), -1), b->shift);
}

static int sum_slope(const Boost *b, int number) {
    const Node node = b->graph->nodes.items[number];
    Sum sum = {0};
    for (const NodeTerm *term = node.terms; term < node.terms + node.term_count; term++) {
        Operation operation = (Operation)term->operation;
        Value x = times(term->x, term->sign), dx = times(b->slopes[term->x], term->sign);
        Value y = times(term->y, 1), dy = times(b->slopes[term->y], 1);
        if (operation == ADD) {
            sum_add_value(b->graph, &sum, dx);
            continue;
        }
        sum_add(b->graph, &sum, operation, dx, y);
        sum_add(b->graph, &sum, operation, x, dy);
        if (operation == GAUGE) {
            add_gauge_shift(b, &sum, x, y);
            add_gauge_shift(b, &sum, scaled(b, y, -1), x);
        }
    }
    return over_pole(b, sum, number, node.scale);
}

static int slope_of(const Boost *b, int node) {
    const Leaf leaf = b->graph->nodes.items[node].leaf;
    if (leaf.kind == NODE_SUM)
        return sum_slope(b, node);
    if (leaf.kind == NODE_POLE)
        return over_pole(b, (Sum){0}, node, node);
    if (leaf.kind == NODE_MOMENTUM && is_shifted(b, leaf.through))
        return b->shift.node;
    if (leaf.kind != NODE_EXTERNAL || !is_shifted(b, leaf.legs))
        return NO_NODE;
    if (leaf.shape != VECTOR)
        return boosted_spinor(b, times(node, 1));
    return b->plan->legs[b->leg].mass == NO_PARAMETER ? tilted_polarisation(b, times(node, 1))
                                                      : boosted_vector(b, times(node, 1));
}

/* Of the first `count` nodes. Each is complex if its node is, so that the same operations serve. */
static const int *differentiate(Plan *plan, int count, int leg, int axis) {
    Graph *graph = &plan->graph;
    Boost b = {graph,
               plan,
               leg,
               graph_unit(graph, VECTOR, 0),
               graph_unit(graph, VECTOR, axis),
               graph_leaf(graph, (Leaf){NODE_INVERSE_ENERGY, SCALAR, true, .through = 1u << leg}),
               .slopes = NEW(graph->scratch, int, count)};
    b.shift = times(boosted_vector(&b, graph_momentum(graph, 1u << leg)), 1);
    for (int node = 1; node < count; node++) {
        int slope = slope_of(&b, node);
        b.slopes[node] =
            graph->nodes.items[node].leaf.is_real ? slope : graph_complex(graph, slope);
    }
    return b.slopes;
}

void plan_differentiate_by_momenta(Plan *plan, Arena *scratch) {
    Arena *arena = plan->graph.arena;
    const int plain = plan->class_count, classes = plain * (1 + 3 * plan->leg_count);
    const int nodes = (int)plan->graph.nodes.count, size = plain * plan->colour.count;
    int *amplitudes = NEW(arena, int, (size_t)classes *(size_t)plan->colour.count);
    bool *products = NEW(arena, bool, (size_t)classes *(size_t)classes);
    for (int k = 0; k < size; k++)
        amplitudes[k] = plan->amplitudes[k];
    for (int k = 0; k < plain * plain; k++)
        products[k / plain * classes + k % plain] = plan->products[k];

    plan->graph.scratch = scratch;
    plan->terms.count = 4 * plan->leg_count;
    for (int form = 0, label = 0; form < plan->terms.count; form++) {
        if (form % 4 == 0)
            continue;
        label++;
        const int *slopes = differentiate(plan, nodes, form / 4, form % 4);
        for (int k = 0; k < size; k++)
            amplitudes[label * size + k] = slopes[amplitudes[k]];
        for (int k = 0; k < plain * plain; k++)
            if (plan_keeps_product(plan, k / plain, k % plain))
                APPEND(arena, plan->terms.terms,
                       (QuadraticTerm){form, k / plain, label * plain + k % plain, .weight = 2});
        arena_clear(scratch);
    }
    plan->graph.scratch = NULL;
    plan->class_count = classes;
    plan->amplitudes = amplitudes;
    plan->products = products;
}

#include "amplitude/graph.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(Leaf) == 8 * sizeof(int) + sizeof(Coefficient), "a key with padding");

static const Leaf *leaf_of(const Graph *graph, int node) {
    return &graph->nodes.items[node].leaf;
}

static Value value_of(int node) {
    return (Value){node, coefficient_of(1)};
}

Graph graph_create(Arena *arena, Arena *scratch, const Model *model) {
    Graph graph = {.arena = arena, .scratch = scratch, .atoms = atom_table(arena, model)};
    index_insert(arena, &graph.keys, "", 0, NULL);
    APPEND(arena, graph.nodes, (Node){.leaf.is_real = true});
    graph.one =
        graph_leaf(&graph, (Leaf){NODE_CONSTANT, SCALAR, true, .value = coefficient_of(1)}).node;
    return graph;
}

Value graph_leaf(Graph *graph, Leaf leaf) {
    bool is_new;
    int node = index_insert(graph->arena, &graph->keys, &leaf, sizeof leaf, &is_new);
    if (is_new)
        APPEND(graph->arena, graph->nodes, (Node){.leaf = leaf});
    return value_of(node);
}

Value graph_momentum(Graph *graph, unsigned legs) {
    return graph_leaf(graph, (Leaf){NODE_MOMENTUM, VECTOR, true, .through = legs});
}

Value graph_unit(Graph *graph, Shape shape, int component) {
    return graph_leaf(graph, (Leaf){NODE_CONSTANT, shape, shape == VECTOR, .index = component,
                                    .value = coefficient_of(1)});
}

const Leaf *graph_leaf_of(const Graph *graph, Value value) {
    return leaf_of(graph, value.node);
}

Value graph_times(Graph *graph, Value value, Coefficient coefficient) {
    value.coefficient = coefficient_multiply(&graph->atoms, value.coefficient, coefficient);
    return value;
}

static bool belongs_first(const Graph *graph, Operation operation, int x, int y) {
    int x_shape = leaf_of(graph, x)->shape, y_shape = leaf_of(graph, y)->shape;
    if (x_shape == y_shape)
        return x <= y;
    return operation == SLASH ? x_shape == VECTOR : x_shape < y_shape;
}

static SumTerm term_of(const Graph *graph, Operation operation, int x, int y, Coefficient c) {
    if (operation == ADD || belongs_first(graph, operation, x, y))
        return (SumTerm){operation, x, y, c};
    return (SumTerm){operation, y, x, is_antisymmetric(operation) ? coefficient_scaled(c, -1) : c};
}

static bool is_metric(const Graph *graph, Operation operation, Value x, Value y) {
    return operation == DOT && leaf_of(graph, x.node)->kind == NODE_CONSTANT &&
           leaf_of(graph, y.node)->kind == NODE_CONSTANT;
}

void sum_add(Graph *graph, Sum *sum, Operation operation, Value x, Value y) {
    if ((operation == MULTIPLY && (x.node == graph->one || y.node == graph->one)) ||
        is_metric(graph, operation, x, y))
        sum_add_value(graph, sum, graph_apply(graph, operation, x, y));
    else if (x.node && y.node)
        APPEND(graph->scratch, *sum,
               term_of(graph, operation, x.node, y.node,
                       coefficient_multiply(&graph->atoms, x.coefficient, y.coefficient)));
}

void sum_add_value(Graph *graph, Sum *sum, Value value) {
    if (value.node)
        APPEND(graph->scratch, *sum, (SumTerm){ADD, value.node, NO_NODE, value.coefficient});
}

void sum_add_scaled(Graph *graph, Sum *sum, Sum terms, Coefficient coefficient) {
    FOR_EACH (term, terms) {
        SumTerm scaled = *term;
        scaled.coefficient = coefficient_multiply(&graph->atoms, term->coefficient, coefficient);
        APPEND(graph->scratch, *sum, scaled);
    }
}

static int compare_ints(const int *a, const int *b, int count) {
    for (int k = 0; k < count; k++)
        if (a[k] != b[k])
            return a[k] < b[k] ? -1 : 1;
    return 0;
}

static int compare_terms(const void *first, const void *second) {
    const SumTerm *a = first, *b = second;
    return compare_ints(
        (int[]){(int)a->operation, a->x, a->y, a->coefficient.gs_power, a->coefficient.atoms},
        (int[]){(int)b->operation, b->x, b->y, b->coefficient.gs_power, b->coefficient.atoms}, 5);
}

/* Sorts the terms, adds up those that are alike, and drops those that cancel. */
static void collect(Sum *sum) {
    if (sum->count > 1)
        qsort(sum->items, sum->count, sizeof *sum->items, compare_terms);
    size_t kept = 0;
    for (size_t k = 0; k < sum->count;) {
        SumTerm total = sum->items[k++];
        double complex first = total.coefficient.number;
        for (; k < sum->count && compare_terms(&total, &sum->items[k]) == 0; k++)
            total.coefficient.number += sum->items[k].coefficient.number;
        if (total.coefficient.number == first ? first != 0
                                              : cabs(total.coefficient.number / first) > 1e-12)
            sum->items[kept++] = total;
    }
    sum->count = kept;
}

/* A scalar of one term is cheaper to compute again inside a sum than to store and load. */
static void inline_scalars(const Graph *graph, Sum *sum) {
    FOR_EACH (term, *sum) {
        const Node *node = &graph->nodes.items[term->x];
        if (term->operation == ADD && node->leaf.shape == SCALAR && node->term_count == 1 &&
            !node->scale)
            *term = (SumTerm){(Operation)node->terms->operation, node->terms->x, node->terms->y,
                              coefficient_scaled(term->coefficient, node->terms->sign)};
    }
}

static int cost_of(const Graph *graph, int node) {
    return node_size(&graph->nodes.items[node]) << __builtin_popcount(leaf_of(graph, node)->legs);
}

/* One use of an operand in a sum. Sorted, the uses of the most shared operand come first. */
typedef struct {
    int minus_uses, other_cost, operation, operand, term;
} Use;

static int compare_uses(const void *a, const void *b) {
    return compare_ints(a, b, sizeof(Use) / sizeof(int));
}

static size_t run_end(const Use *uses, size_t count, size_t first) {
    size_t end = first;
    while (end < count && uses[end].operation == uses[first].operation &&
           uses[end].operand == uses[first].operand)
        end++;
    return end;
}

static int other_operand(const SumTerm *term, int operand) {
    return term->x == operand ? term->y : term->x;
}

static Use *list_uses(Graph *graph, Sum sum, size_t *count) {
    Use *uses = NEW(graph->scratch, Use, 2 * sum.count);
    *count = 0;
    for (size_t k = 0; k < sum.count; k++) {
        SumTerm term = sum.items[k];
        if (term.operation != ADD)
            uses[(*count)++] = (Use){0, 0, (int)term.operation, term.x, (int)k};
        if (term.operation != ADD && term.y != term.x)
            uses[(*count)++] = (Use){0, 0, (int)term.operation, term.y, (int)k};
    }
    qsort(uses, *count, sizeof *uses, compare_uses);
    for (size_t first = 0, end; first < *count; first = end) {
        end = run_end(uses, *count, first);
        int cost = cost_of(graph, other_operand(&sum.items[uses[first].term], uses[first].operand));
        for (size_t k = first; k < end; k++) {
            uses[k].minus_uses = -(int)(end - first);
            uses[k].other_cost = cost;
        }
    }
    qsort(uses, *count, sizeof *uses, compare_uses);
    return uses;
}

/* x op a + x op b = x op (a + b), where a + b has fewer helicity states than the whole. */
static Sum factorise(Graph *graph, Sum sum) {
    size_t count;
    Use *uses = list_uses(graph, sum, &count);
    bool *taken = NEW(graph->scratch, bool, sum.count);
    Sum result = {0};
    for (size_t first = 0, end; first < count && uses[first].minus_uses < -1; first = end) {
        end = run_end(uses, count, first);
        int shared = uses[first].operand, left = 0;
        for (size_t k = first; k < end; k++)
            left += !taken[uses[k].term];
        Sum others = {0};
        for (size_t k = first; k < end && left > 1; k++) {
            const SumTerm *term = &sum.items[uses[k].term];
            int sign = is_antisymmetric(term->operation) && term->x != shared ? -1 : 1;
            if (!taken[uses[k].term])
                sum_add_value(graph, &others,
                              (Value){other_operand(term, shared),
                                      coefficient_scaled(term->coefficient, sign)});
            taken[uses[k].term] = true;
        }
        sum_add(graph, &result, (Operation)uses[first].operation, value_of(shared),
                graph_sum(graph, others, NO_NODE));
    }
    for (size_t k = 0; k < sum.count; k++)
        if (!taken[k])
            APPEND(graph->scratch, result, sum.items[k]);
    return result;
}

static Sum simplify(Graph *graph, Sum sum) {
    collect(&sum);
    if (sum.count > 1) {
        inline_scalars(graph, &sum);
        collect(&sum);
        sum = factorise(graph, sum);
        collect(&sum);
    }
    return sum;
}

/* The coefficient that leaves the most terms with a sign alone, and no division to do. */
static Coefficient common_coefficient(Graph *graph, const Sum *sums, size_t count) {
    Coefficient common = {0}, candidates[4];
    size_t votes[COUNT_OF(candidates)] = {0}, candidate_count = 0, best = 0;
    for (size_t k = 0; k < count; k++)
        FOR_EACH (term, sums[k]) {
            Coefficient c = term->coefficient;
            common = candidate_count ? coefficient_common(&graph->atoms, common, c) : c;
            size_t at = 0;
            while (at < candidate_count &&
                   !(coefficients_alike(c, candidates[at]) &&
                     coefficient_sign(coefficient_divide(&graph->atoms, c, candidates[at]))))
                at++;
            if (at == candidate_count && at < COUNT_OF(candidates))
                candidates[candidate_count++] = c;
            if (at < candidate_count)
                votes[at]++;
        }
    if (!candidate_count)
        return coefficient_of(1);
    for (size_t at = 0; at < candidate_count; at++) {
        votes[at] *= coefficients_alike(candidates[at], common);
        if (votes[at] > votes[best])
            best = at;
    }
    common.number = candidates[best].number;
    return common;
}

static int compare_node_terms(const void *first, const void *second) {
    const NodeTerm *a = first, *b = second;
    return compare_ints((int[]){a->operation, a->x, a->y, a->sign},
                        (int[]){b->operation, b->x, b->y, b->sign}, 4);
}

static Shape shape_of_term(const Graph *graph, NodeTerm term) {
    switch (term.operation) {
    case ADD: return (Shape)leaf_of(graph, term.x)->shape;
    case MULTIPLY: return (Shape)leaf_of(graph, term.y)->shape;
    case SLASH: return leaf_of(graph, term.y)->shape == LEFT ? RIGHT : LEFT;
    case BILINEAR:
    case GAUGE: return VECTOR;
    default: return SCALAR;
    }
}

/* Makes the terms a key, which ends with the scale, and returns its size. */
static size_t key_of_sum(NodeTerm *terms, size_t count, int scale) {
    qsort(terms, count, sizeof *terms, compare_node_terms);
    terms[count] = (NodeTerm){scale, 0, 0, 0};
    return count * sizeof *terms + sizeof scale;
}

int graph_find_leaf(const Graph *graph, Leaf leaf) {
    int node = index_find(&graph->keys, &leaf, sizeof leaf);
    return node < 0 ? NO_NODE : node;
}

int graph_find_sum(const Graph *graph, NodeTerm *terms, size_t count, int scale) {
    int node = index_find(&graph->keys, terms, key_of_sum(terms, count, scale));
    return node < 0 ? NO_NODE : node;
}

/* `terms` has room for one more. */
static int intern_sum(Graph *graph, NodeTerm *terms, size_t count, int scale) {
    bool is_new;
    int number =
        index_insert(graph->arena, &graph->keys, terms, key_of_sum(terms, count, scale), &is_new);
    if (is_new) {
        Node node = {{NODE_SUM, shape_of_term(graph, terms[0]), leaf_of(graph, scale)->is_real,
                      .legs = leaf_of(graph, terms->x)->legs | leaf_of(graph, terms->y)->legs},
                     scale,
                     (int)count,
                     graph->keys.keys.items[number].bytes};
        for (size_t k = 0; k < count; k++)
            node.leaf.is_real &=
                leaf_of(graph, terms[k].x)->is_real && leaf_of(graph, terms[k].y)->is_real;
        APPEND(graph->arena, graph->nodes, node);
    }
    return number;
}

static int multiplied(Graph *graph, int scalar, int node) {
    if (node == graph->one)
        return scalar;
    SumTerm term = term_of(graph, MULTIPLY, scalar, node, coefficient_of(1));
    return intern_sum(graph, (NodeTerm[2]){{MULTIPLY, 1, term.x, term.y}}, 1, NO_NODE);
}

/* A scalar node with the value of `c`, whose power of g_s is not negative. */
static int constant(Graph *graph, Coefficient c) {
    if (c.gs_power > 0) {
        int gs = graph_leaf(graph, (Leaf){NODE_GS, SCALAR, .is_real = true}).node;
        c.gs_power--;
        return coefficient_sign(c) > 0 ? gs : multiplied(graph, gs, constant(graph, c));
    }
    c.number += 0.0 + 0.0 * I; /* -0 would make another key */
    Leaf leaf = {NODE_CONSTANT, SCALAR, coefficient_is_real(&graph->atoms, c), .value = c};
    return graph_leaf(graph, leaf).node;
}

/* Whatever is left of a term's coefficient goes into its cheaper operand. */
static NodeTerm absorb(Graph *graph, SumTerm term) {
    Coefficient c = term.coefficient;
    int sign = creal(c.number) < 0 || (creal(c.number) == 0 && cimag(c.number) < 0) ? -1 : 1;
    if (!coefficient_sign(c)) {
        int scalar = constant(graph, coefficient_scaled(c, sign));
        if (term.operation == ADD)
            term = term.x == graph->one ? (SumTerm){ADD, scalar, NO_NODE, c}
                                        : (SumTerm){MULTIPLY, scalar, term.x, c};
        else if (cost_of(graph, term.x) <= cost_of(graph, term.y))
            term.x = multiplied(graph, scalar, term.x);
        else
            term.y = multiplied(graph, scalar, term.y);
    }
    term = term_of(graph, term.operation, term.x, term.y, coefficient_of(sign));
    return (NodeTerm){(int)term.operation, coefficient_sign(term.coefficient), term.x, term.y};
}

static int node_of(Graph *graph, Sum sum, Coefficient common, int scale) {
    if (sum.count == 0)
        return NO_NODE;
    NodeTerm *terms = NEW(graph->scratch, NodeTerm, sum.count + 1);
    for (size_t k = 0; k < sum.count; k++) {
        SumTerm term = sum.items[k];
        term.coefficient = coefficient_divide(&graph->atoms, term.coefficient, common);
        terms[k] = absorb(graph, term);
    }
    if (sum.count == 1 && terms->operation == ADD && terms->sign > 0 && !scale)
        return terms->x;
    return intern_sum(graph, terms, sum.count, scale);
}

Value graph_sum(Graph *graph, Sum sum, int scale) {
    sum = simplify(graph, sum);
    Coefficient common = common_coefficient(graph, &sum, 1);
    return (Value){node_of(graph, sum, common, scale), common};
}

int graph_literal_sum(Graph *graph, Sum sum, int scale) {
    return node_of(graph, sum, coefficient_of(1), scale);
}

Value graph_apply(Graph *graph, Operation operation, Value x, Value y) {
    if (!x.node || !y.node)
        return (Value){0};
    SumTerm term = term_of(graph, operation, x.node, y.node,
                           coefficient_multiply(&graph->atoms, x.coefficient, y.coefficient));
    if (operation == MULTIPLY && (x.node == graph->one || y.node == graph->one))
        return (Value){x.node == graph->one ? y.node : x.node, term.coefficient};
    if (is_metric(graph, operation, x, y)) {
        int sign = leaf_of(graph, x.node)->index ? -1 : 1;
        return x.node == y.node ? (Value){graph->one, coefficient_scaled(term.coefficient, sign)}
                                : (Value){0};
    }
    NodeTerm terms[2] = {{(int)operation, 1, term.x, term.y}};
    return (Value){intern_sum(graph, terms, 1, NO_NODE), term.coefficient};
}

Coefficient graph_sums(Graph *graph, Sum *sums, size_t count, int *nodes) {
    for (size_t k = 0; k < count; k++)
        sums[k] = simplify(graph, sums[k]);
    Coefficient common = common_coefficient(graph, sums, count);
    for (size_t k = 0; k < count; k++)
        nodes[k] = node_of(graph, sums[k], common, NO_NODE);
    return common;
}

int graph_complex(Graph *graph, int node) {
    if (!node || !leaf_of(graph, node)->is_real)
        return node;
    Leaf one = {NODE_CONSTANT, SCALAR, false, .value = coefficient_of(1)};
    return multiplied(graph, graph_leaf(graph, one).node, node);
}

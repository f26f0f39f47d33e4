#include "amplitude/likeness.h"

#include <string.h>

/* For types without padding. */
#define ARE_SAME(a, b, count) ((count) == 0 || memcmp(a, b, (size_t)(count) * sizeof *(a)) == 0)

static bool have_same_legs(const Plan *a, const Plan *b) {
    if (a->leg_count != b->leg_count || a->initial_count != b->initial_count)
        return false;
    for (const PlanLeg *x = a->legs, *y = b->legs; x < a->legs + a->leg_count; x++, y++)
        if (x->spin != y->spin || x->colour != y->colour || x->mass != y->mass ||
            x->helicities != y->helicities || x->is_reversed != y->is_reversed)
            return false;
    return true;
}

static bool are_alike(const Node *x, const Node *y) {
    const Leaf *a = &x->leaf, *b = &y->leaf;
    return a->kind == b->kind && a->shape == b->shape && a->is_real == b->is_real &&
           a->legs == b->legs && a->through == b->through && a->mass == b->mass &&
           a->width == b->width && a->index == b->index && x->scale == y->scale &&
           x->term_count == y->term_count && ARE_SAME(x->terms, y->terms, x->term_count);
}

/* The numbers within a form factor are no nodes. */
static bool have_alike_nodes(const Graph *a, const Graph *b) {
    if (a->nodes.count != b->nodes.count || a->one != b->one || a->form_factors.keys.count)
        return false;
    for (size_t k = 0; k < a->nodes.count; k++)
        if (!are_alike(&a->nodes.items[k], &b->nodes.items[k]))
            return false;
    return true;
}

static bool are_same_vectors(SparseVector a, SparseVector b) {
    bool are_same = a.count == b.count;
    for (size_t k = 0; are_same && k < a.count; k++)
        are_same = a.items[k].index == b.items[k].index && a.items[k].weight == b.items[k].weight;
    return are_same;
}

static bool are_same_blocks(ColourBlock a, ColourBlock b) {
    bool are_same = a.size == b.size;
    for (int k = 0; are_same && k < a.size * a.size; k++)
        are_same = a.matrix[k] == b.matrix[k];
    return are_same;
}

static bool are_same_sums(const ColourSum *a, const ColourSum *b) {
    bool are_same = a->count == b->count && a->has_epsilons == b->has_epsilons &&
                    a->orbits.count == b->orbits.count && a->blocks.count == b->blocks.count &&
                    a->flow_count == b->flow_count &&
                    ARE_SAME(a->orbits.items, b->orbits.items, a->orbits.count) &&
                    ARE_SAME(a->flows, b->flows, a->flow_count);
    for (size_t k = 0; are_same && k < a->blocks.count; k++)
        are_same = are_same_blocks(a->blocks.items[k], b->blocks.items[k]);
    for (int k = 0; are_same && k < a->flow_count; k++)
        are_same = are_same_vectors(a->flow_amplitudes[k], b->flow_amplitudes[k]);
    return are_same;
}

static bool have_same_products(const Plan *a, const Plan *b) {
    for (int first = 0; first < a->class_count; first++)
        for (int second = first; second < a->class_count; second++)
            if (plan_keeps_product(a, first, second) != plan_keeps_product(b, first, second) ||
                (a->colour.count && plan_product_vanishes(a, first, second) !=
                                        plan_product_vanishes(b, first, second)))
                return false;
    return true;
}

bool plans_are_alike(const Plan *a, const Plan *b) {
    return have_same_legs(a, b) && a->class_count == b->class_count &&
           a->common.gs_power == b->common.gs_power && have_alike_nodes(&a->graph, &b->graph) &&
           are_same_sums(&a->colour, &b->colour) && have_same_products(a, b) &&
           ARE_SAME(a->amplitudes, b->amplitudes, a->class_count * a->colour.count);
}

#include "amplitude/show_graph.h"

#define NAME(constant) [constant] = #constant

static const char *const SHAPES[] = {
    [SCALAR] = "scalar", [LEFT] = "left spinor", [RIGHT] = "right spinor", [VECTOR] = "vector"};

static const char *const OPERATIONS[] = {NAME(MULTIPLY), NAME(DOT),      NAME(PRODUCT),
                                         NAME(SLASH),    NAME(BILINEAR), NAME(GAUGE)};

static void show_coefficient(Listing *listing, const Plan *plan, Coefficient coefficient,
                             const Point *point) {
    const double complex value = coefficient_value(&plan->graph.atoms, coefficient, point, NULL);
    if (cimag(value) == 0)
        SHOW(listing, "%.6g", creal(value));
    else if (creal(value) == 0)
        SHOW(listing, "%.6gi", cimag(value));
    else
        SHOW(listing, "(%.6g%+.6gi)", creal(value), cimag(value));
    if (coefficient.gs_power)
        SHOW(listing, " g_s^%d", coefficient.gs_power);
}

static void show_sum(Listing *listing, const Node *node) {
    if (node->scale)
        SHOW(listing, "n%d * (", node->scale);
    for (int k = 0; k < node->term_count; k++) {
        const NodeTerm term = node->terms[k];
        SHOW(listing, "%s", term.sign < 0 ? (k ? " - " : "-") : k ? " + " : "");
        if (term.operation == ADD)
            SHOW(listing, "n%d", term.x);
        else
            SHOW(listing, "%s(n%d, n%d)", OPERATIONS[term.operation], term.x, term.y);
    }
    if (node->scale)
        SHOW(listing, ")");
}

static void show_definition(Listing *listing, const Plan *plan, const Node *node,
                            const Point *point) {
    const Leaf *leaf = &node->leaf;
    switch ((NodeKind)leaf->kind) {
    case NODE_SUM: show_sum(listing, node); break;
    case NODE_EXTERNAL:
        if (plan->legs[__builtin_ctz(leaf->legs)].spin > 3)
            SHOW(listing, "factor %d of product %d in ", leaf->index % 2 + 1, leaf->index / 2 + 1);
        SHOW(listing, "the states of leg %d", __builtin_ctz(leaf->legs) + 1);
        break;
    case NODE_FORM_FACTOR: SHOW(listing, "form factor %d", leaf->index + 1); break;
    case NODE_GS: SHOW(listing, "g_s"); break;
    case NODE_RESONANT:
        SHOW(listing, "state %d of the resonance ", leaf->index);
        listing_legs(listing, leaf->through);
        break;
    case NODE_CONSTANT:
        show_coefficient(listing, plan, leaf->value, point);
        if (leaf->shape != SCALAR)
            SHOW(listing, " in component %d", leaf->index);
        break;
    case NODE_RUNNING: SHOW(listing, "running coupling factor %d", leaf->index); break;
    case NODE_VETO:
        SHOW(listing, "the veto of ");
        listing_legs(listing, leaf->through);
        break;
    case NODE_MOMENTUM:
    case NODE_POLE:
        SHOW(listing, "the %s of ", leaf->kind == NODE_POLE ? "pole" : "momentum");
        listing_legs(listing, leaf->through);
        if (leaf->kind == NODE_POLE && leaf->mass != NO_PARAMETER)
            SHOW(listing, ", mass %s", point_parameter_name(point, leaf->mass));
        if (leaf->kind == NODE_POLE && leaf->width != NO_PARAMETER)
            SHOW(listing, ", width %s", point_parameter_name(point, leaf->width));
        break;
    }
}

static IntArray needed_nodes(Arena *arena, const Plan *plan) {
    const Node *nodes = plan->graph.nodes.items;
    bool *is_needed = NEW(arena, bool, plan->graph.nodes.count);
    for (int k = 0; k < plan->class_count * plan->colour.count; k++)
        is_needed[plan->amplitudes[k]] = true;
    for (size_t number = plan->graph.nodes.count; --number > NO_NODE;) {
        is_needed[nodes[number].scale] |= is_needed[number];
        for (int k = 0; is_needed[number] && k < nodes[number].term_count; k++)
            is_needed[nodes[number].terms[k].x] = is_needed[nodes[number].terms[k].y] = true;
    }
    IntArray needed = {0};
    for (int number = NO_NODE + 1; (size_t)number < plan->graph.nodes.count; number++)
        if (is_needed[number])
            APPEND(arena, needed, number);
    return needed;
}

static void show_nodes(Listing *listing, const Plan *plan, IntArray needed, const Point *point) {
    listing_section(listing,
                    "Nodes: each has a value for every state of the legs in braces. A pole\n"
                    "is 1 / (k^2 - M^2 + i M Gamma), and GAUGE is the three-gluon vertex.\n");
    FOR_EACH (number, needed) {
        if (!listing_has_room(listing, (double)(number_end - number)))
            return;
        const Node *node = &plan->graph.nodes.items[*number];
        SHOW(listing, "  n%-5d %-7s %-12s ", *number, node->leaf.is_real ? "real" : "complex",
             SHAPES[node->leaf.shape]);
        listing_legs(listing, node->leaf.legs);
        SHOW(listing, " = ");
        show_definition(listing, plan, node, point);
        SHOW(listing, "\n");
    }
}

static void show_amplitudes(Listing *listing, const Plan *plan) {
    listing_section(listing, "Amplitudes: one for each element of the colour basis.\n");
    const int count = plan->class_count * plan->colour.count;
    for (int k = 0; k < count && listing_has_room(listing, count - k); k++) {
        SHOW(listing, "  A%d", k % plan->colour.count);
        if (plan->class_count > 1)
            SHOW(listing, " of order class %d", k / plan->colour.count);
        if (plan->amplitudes[k] == NO_NODE)
            SHOW(listing, " = 0\n");
        else
            SHOW(listing, " = n%d\n", plan->amplitudes[k]);
    }
}

void show_graph(Listing *listing, const Plan *plan, const Point *point) {
    const IntArray needed = needed_nodes(listing->arena, plan);
    size_t terms = 0;
    FOR_EACH (number, needed)
        terms += (size_t)plan->graph.nodes.items[*number].term_count;
    SHOW(listing, "  nodes          %zu, with %zu terms\n", needed.count, terms);
    SHOW(listing, "  colour basis   %d, for %d flows\n  colour blocks ", plan->colour.count,
         plan->colour.flow_count);
    FOR_EACH (block, plan->colour.blocks)
        SHOW(listing, " %d", block->size);
    SHOW(listing, "\n  common factor  ");
    show_coefficient(listing, plan, plan->common, point);
    SHOW(listing, "\n  average        1/%.15g\n", 1 / plan->average);
    show_nodes(listing, plan, needed, point);
    show_amplitudes(listing, plan);
}

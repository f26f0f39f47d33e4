#include "amplitude/fields.h"

static int pole_of(Plan *plan, const Point *point, const Line *line, int mass) {
    bool is_tchannel = plan->initial_count == 2 && __builtin_popcount(line->legs & 3) == 1;
    int width = mass == NO_PARAMETER || (is_tchannel && plan->options.zero_tchannel_widths)
                    ? NO_PARAMETER
                    : plan_nonzero_parameter(
                          plan, point, point_model(point)->particles.items[line->particle].width);
    return graph_leaf(&plan->graph, (Leaf){NODE_POLE, SCALAR, width == NO_PARAMETER,
                                           .through = line->legs, .mass = mass, .width = width})
        .node;
}

static bool is_massless_leg(const Plan *plan, int node) {
    const Leaf *leaf = &plan->graph.nodes.items[node].leaf;
    return leaf->kind == NODE_EXTERNAL &&
           plan->legs[__builtin_ctz(leaf->legs)].mass == NO_PARAMETER;
}

/* k·J = 0 for the vector current of two massless external fermions. Computing it would only give
 * rounding errors, which k/M² then magnifies. */
static bool is_conserved(const Plan *plan, Sum current) {
    FOR_EACH (term, current)
        if (term->operation != BILINEAR || !is_massless_leg(plan, term->x) ||
            !is_massless_leg(plan, term->y))
            return false;
    return true;
}

/* i/D for a scalar, i(k̸ + M)/D for a fermion, and -i(g - kk/M²)/D for a vector, which is in Feynman
 * gauge if it has no mass. */
Field field_propagate(Plan *plan, const Point *point, const Line *line, FieldSum source) {
    Graph *graph = &plan->graph;
    const Particle *particle = &point_model(point)->particles.items[line->particle];
    int mass = plan_nonzero_parameter(plan, point, particle->mass);
    Value k = graph_momentum(graph, line->legs);
    FieldSum numerator = source;
    if (particle->spin == 2) {
        numerator = (FieldSum){0};
        for (int part = 0; part < 2; part++) {
            Value half = graph_sum(graph, source.parts[part], NO_NODE);
            sum_add(graph, &numerator.parts[1 - part], SLASH, k, half);
            if (mass != NO_PARAMETER)
                sum_add_value(
                    graph, &numerator.parts[part],
                    graph_times(graph, half,
                                coefficient_of_atom(&graph->atoms, (Atom){ATOM_PARAMETER, mass})));
        }
    } else if (particle->spin == 3 && mass != NO_PARAMETER &&
               !is_conserved(plan, source.parts[0])) {
        numerator = (FieldSum){0};
        Value vector = graph_sum(graph, source.parts[0], NO_NODE);
        Coefficient weight = coefficient_of_atom(&graph->atoms, (Atom){ATOM_INVERSE_SQUARE, mass});
        sum_add_value(graph, &numerator.parts[0], vector);
        sum_add(graph, &numerator.parts[0], MULTIPLY, graph_apply(graph, DOT, k, vector),
                graph_times(graph, k, coefficient_scaled(weight, -1)));
    }
    Field field;
    for (int part = 0; part < 2; part++)
        field.parts[part] = graph_times(
            graph, graph_sum(graph, numerator.parts[part], pole_of(plan, point, line, mass)),
            coefficient_of(particle->spin == 3 ? -I : I));
    return field;
}

Field field_external(Plan *plan, int number) {
    const PlanLeg *leg = &plan->legs[number];
    Leaf leaf = {NODE_EXTERNAL, VECTOR, false, .legs = 1u << number};
    Field field = {0};
    if (leg->spin == 1)
        return (Field){{{plan->graph.one, coefficient_of(1)}}};
    if (leg->spin == 3) {
        /* Both transverse states, or neither, can be taken real. */

        leaf.is_real = (leg->helicities & 1) == (leg->helicities >> 2 & 1);
    } else {
        leaf.shape = RIGHT;
        field.parts[1] = graph_leaf(&plan->graph, leaf);
        leaf.shape = LEFT;
    }
    field.parts[0] = graph_leaf(&plan->graph, leaf);
    return field;
}

Sum field_close(Graph *graph, int spin, Field line, Field amputated, int sign) {
    Sum sum = {0};
    for (int part = 0; part < 2; part++) {
        Value x = graph_times(graph, line.parts[part], coefficient_of(part ? -sign : sign));
        Value y = amputated.parts[part];
        if (spin == 1) {
            x.node = graph_complex(graph, x.node);
            y.node = graph_complex(graph, y.node);
        }
        sum_add(graph, &sum, spin == 1 ? MULTIPLY : spin == 2 ? PRODUCT : DOT, x, y);
    }
    return sum;
}

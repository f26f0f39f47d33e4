#include "amplitude/spin/dyads.h"

Field field_of_sum(Graph *graph, FieldSum sum, int scale) {
    if (!sum.rows)
        return field_of_parts(graph, sum, scale);
    Dyad *dyads = NEW(graph->arena, Dyad, DYADS);
    for (int mu = 0; mu < DYADS; mu++)
        dyads[mu] =
            (Dyad){graph_times(graph, graph_unit(graph, VECTOR, mu), coefficient_of(mu ? -1 : 1)),
                   field_of_parts(graph, sum.rows[mu], scale)};
    return (Field){.dyads = dyads};
}

Field field_times(Graph *graph, Value scalar, Field field) {
    for (int part = 0; part < 2; part++)
        field.parts[part] = graph_apply(graph, MULTIPLY, scalar, field.parts[part]);
    if (!field.dyads)
        return field;
    Dyad *dyads = NEW(graph->arena, Dyad, DYADS);
    for (int k = 0; k < DYADS; k++)
        dyads[k] = (Dyad){field.dyads[k].vector, field_times(graph, scalar, field.dyads[k].lower)};
    return (Field){.dyads = dyads};
}

void add_multiple(Graph *graph, FieldSum *sum, Value scalar, Field lower) {
    for (int part = 0; part < 2; part++)
        sum_add(graph, &sum->parts[part], MULTIPLY, scalar, lower.parts[part]);
}

void add_dyad(Graph *graph, FieldSum *sum, Value vector, Field lower) {
    for (int mu = 0; mu < DYADS; mu++)
        add_multiple(graph, &sum->rows[mu],
                     graph_apply(graph, DOT, graph_unit(graph, VECTOR, mu), vector), lower);
}

Field dyads_at(Graph *graph, Field field, Value v) {
    FieldSum sum = {0};
    for (int k = 0; field.dyads && k < DYADS; k++)
        add_multiple(graph, &sum, graph_apply(graph, DOT, field.dyads[k].vector, v),
                     field.dyads[k].lower);
    return field_of_parts(graph, sum, NO_NODE);
}

/* An external state has none, and computing it would only give rounding errors. */
Value dyads_trace(Graph *graph, Field field) {
    Sum sum = {0};
    for (int k = 0; field.dyads && k < DYADS; k++)
        if (graph_leaf_of(graph, field.dyads[k].vector)->kind != NODE_EXTERNAL)
            sum_add(graph, &sum, DOT, field.dyads[k].vector, field.dyads[k].lower.parts[0]);
    return graph_sum(graph, sum, NO_NODE);
}

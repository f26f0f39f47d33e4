#include "amplitude/spin/propagators.h"

/* Both masses are 0 for a massless line. */
typedef struct {
    Graph *graph;
    Value k, one, mass, inverse_square;
    Field source;
    FieldSum result;
} Numerator;

static Value scaled(const Numerator *n, Value value, double number) {
    return graph_times(n->graph, value, coefficient_of(number));
}

static Value product(const Numerator *n, Value x, Value y) {
    return graph_apply(n->graph, MULTIPLY, x, y);
}

static Field vector_field(Value vector) {
    return (Field){.parts = {vector}};
}

/* a x + b y */
static Field combined(const Numerator *n, Value a, Field x, Value b, Field y) {
    FieldSum sum = {0};
    add_multiple(n->graph, &sum, a, x);
    add_multiple(n->graph, &sum, b, y);
    return field_of_parts(n->graph, sum, NO_NODE);
}

/* With w = T(k), s = k·w / M², and c = (tr T - s) / 3, or half the trace without a mass, it is
 * T - (k u + u k) / M² - c g, where u = w - (s + c) k / 2. */
static void add_tensor_numerator(Numerator *n) {
    Graph *graph = n->graph;
    const Field w = dyads_at(graph, n->source, n->k);
    const Value s = product(n, n->inverse_square, graph_apply(graph, DOT, n->k, w.parts[0]));
    Sum trace = {0}, weight = {0};
    sum_add_value(graph, &trace, dyads_trace(graph, n->source));
    sum_add_value(graph, &trace, scaled(n, s, -1));
    const Value c = scaled(n, graph_sum(graph, trace, NO_NODE), n->mass.node ? 1 / 3.0 : 0.5);
    sum_add_value(graph, &weight, s);
    sum_add_value(graph, &weight, c);
    const Field u =
        combined(n, scaled(n, n->inverse_square, -1), w,
                 product(n, scaled(n, n->inverse_square, 0.5), graph_sum(graph, weight, NO_NODE)),
                 vector_field(n->k));
    add_dyad(graph, &n->result, n->k, u);
    add_dyad(graph, &n->result, u.parts[0], vector_field(n->k));
    for (int mu = 0; mu < DYADS; mu++) {
        add_multiple(graph, &n->result.rows[mu], n->one, n->source.dyads[mu].lower);
        add_multiple(graph, &n->result.rows[mu], scaled(n, c, -1),
                     vector_field(graph_unit(graph, VECTOR, mu)));
    }
}

static void add_slash(const Numerator *n, FieldSum *sum, Value vector, Field spinor) {
    for (int part = 0; part < 2; part++)
        sum_add(n->graph, &sum->parts[1 - part], SLASH, vector, spinor.parts[part]);
}

/* Adds weight × (k̸ + sign × M) spinor. */
static void add_dirac(const Numerator *n, FieldSum *sum, double weight, int sign, Field spinor) {
    add_slash(n, sum, scaled(n, n->k, weight), spinor);
    add_multiple(n->graph, sum, scaled(n, n->mass, weight * sign), spinor);
}

static Field dirac(const Numerator *n, double weight, int sign, Field spinor) {
    FieldSum sum = {0};
    add_dirac(n, &sum, weight, sign, spinor);
    return field_of_parts(n->graph, sum, NO_NODE);
}

/* It is -(k̸ + M) η^μ + γ^μ a + k^μ b. With t = γ·η and w = k·η:
 *
 *     massive:   a = -(k̸ - M)(t + w/M) / 3     b = (k̸ + M) w / M² + a/M
 *     massless:  a = w - k̸ t / 2               b = t */
static void add_vector_spinor_numerator(Numerator *n) {
    Graph *graph = n->graph;
    FieldSum trace = {0};
    for (int mu = 0; mu < DYADS; mu++)
        add_slash(n, &trace, n->source.dyads[mu].vector, n->source.dyads[mu].lower);
    const Field t = field_of_parts(graph, trace, NO_NODE), w = dyads_at(graph, n->source, n->k);
    const Value inverse = product(n, n->mass, n->inverse_square);
    Field a, b = t;
    if (n->mass.node) {
        a = dirac(n, -1 / 3.0, -1, combined(n, n->one, t, inverse, w));
        b = combined(n, n->inverse_square, dirac(n, 1, 1, w), inverse, a);
    } else {
        a = combined(n, n->one, w, n->one, dirac(n, -0.5, 1, t));
    }
    add_dyad(graph, &n->result, n->k, b);
    for (int mu = 0; mu < DYADS; mu++) {
        add_dirac(n, &n->result.rows[mu], -1, 1, n->source.dyads[mu].lower);
        add_slash(n, &n->result.rows[mu], graph_unit(graph, VECTOR, mu), a);
    }
}

static Value atom_of_mass(Graph *graph, AtomKind kind, int mass) {
    return mass == NO_PARAMETER
               ? (Value){0}
               : (Value){graph->one, coefficient_of_atom(&graph->atoms, (Atom){kind, mass})};
}

Field propagate_higher_spin(Graph *graph, int spin, unsigned legs, int mass, FieldSum source,
                            int pole) {
    if (field_sum_is_empty(&source))
        return (Field){0};
    Numerator n = {graph,
                   graph_momentum(graph, legs),
                   {graph->one, coefficient_of(1)},
                   atom_of_mass(graph, ATOM_PARAMETER, mass),
                   atom_of_mass(graph, ATOM_INVERSE_SQUARE, mass),
                   field_of_sum(graph, source, NO_NODE),
                   {.rows = NEW(graph->scratch, FieldSum, DYADS)}};
    if (spin == SPIN_TWO)
        add_tensor_numerator(&n);
    else
        add_vector_spinor_numerator(&n);
    FieldSum times_i = {0};
    field_sum_add(graph, &times_i, &n.result, coefficient_of(I));
    return field_of_sum(graph, times_i, pole);
}

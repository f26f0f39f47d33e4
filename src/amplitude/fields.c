#include "amplitude/fields.h"

#include "amplitude/spin/products.h"
#include "amplitude/spin/propagators.h"

#include <math.h>

static int width_of(Plan *plan, const Point *point, const Line *line, int mass) {
    if (mass == NO_PARAMETER ||
        (is_tchannel(plan->initial_count, line) && plan->options.zero_tchannel_widths))
        return NO_PARAMETER;
    return plan_nonzero_parameter(plan, point,
                                  point_model(point)->particles.items[line->particle].width);
}

/* What stands for the line's mass outside its denominator. */
static int numerator_mass(const Point *point, const Line *line, int mass) {
    int complex_mass = point_model(point)->particles.items[line->particle].complex_mass;
    return complex_mass == NO_PARAMETER || mass == NO_PARAMETER ? mass : complex_mass;
}

static int pole_of(Plan *plan, const Point *point, const Line *line, int mass) {
    int width = width_of(plan, point, line, mass);
    return graph_leaf(&plan->graph, (Leaf){NODE_POLE, SCALAR, width == NO_PARAMETER,
                                           .through = line->legs, .mass = mass, .width = width})
        .node;
}

static const Leaf *leaf_at(const Plan *plan, int node) {
    return &plan->graph.nodes.items[node].leaf;
}

/* Whether the term's two legs have the same coupling with their chiralities exchanged. */
static bool is_vector_like(const Plan *plan, Sum current, const SumTerm *term) {
    const unsigned left = leaf_at(plan, term->x)->legs, right = leaf_at(plan, term->y)->legs;
    double complex excess = 0;
    FOR_EACH (other, current) {
        const unsigned x = leaf_at(plan, other->x)->legs, y = leaf_at(plan, other->y)->legs;
        if (coefficients_alike(other->coefficient, term->coefficient))
            excess +=
                ((x == left && y == right) - (x == right && y == left)) * other->coefficient.number;
    }
    return excess == 0;
}

/* k·J = 0 for the current of two external fermions, if they are massless, or have one mass and no
 * axial coupling. Computing it would only give rounding errors, which k/M² then magnifies. */
static bool is_conserved(const Plan *plan, Sum current) {
    FOR_EACH (term, current) {
        const Leaf *x = leaf_at(plan, term->x), *y = leaf_at(plan, term->y);
        if (term->operation != BILINEAR || x->kind != NODE_EXTERNAL || y->kind != NODE_EXTERNAL)
            return false;
        const PlanLeg *a = &plan->legs[__builtin_ctz(x->legs)],
                      *b = &plan->legs[__builtin_ctz(y->legs)];
        if (a->mass != b->mass ||
            (a->mass != NO_PARAMETER &&
             (a->spin != 2 || b->spin != 2 || !is_vector_like(plan, current, term))))
            return false;
    }
    return true;
}

/* A polarised resonance and what it decays into. */
typedef struct {
    Graph *graph;
    unsigned legs;
    int mass, numerator_mass, pole;
    Field source;
    FieldSum field;
} PolarisedLine;

static Value state_of(const PolarisedLine *r, Shape shape, int state) {
    return graph_leaf(r->graph, (Leaf){NODE_RESONANT, (int)shape, shape == VECTOR,
                                       .through = r->legs, .mass = r->mass, .index = state});
}

/* v(λ) B(u(λ), η) / D, where u(λ) is v(-λ) with its right-handed half negated, up to a sign. */
static void add_spinor_state(PolarisedLine *r, int state) {
    Sum overlap = {0};
    for (int part = 0; part < 2; part++)
        sum_add(r->graph, &overlap, PRODUCT, state_of(r, part ? RIGHT : LEFT, 1 - state),
                r->source.parts[part]);
    Value amplitude = graph_sum(r->graph, overlap, r->pole);
    for (int part = 0; part < 2; part++)
        sum_add(r->graph, &r->field.parts[part], MULTIPLY, amplitude,
                state_of(r, part ? RIGHT : LEFT, state));
}

/* out (in·η) / D */
static void add_vector_state(PolarisedLine *r, Value out, Value in) {
    Sum overlap = {0};
    sum_add(r->graph, &overlap, DOT, in, r->source.parts[0]);
    sum_add(r->graph, &r->field.parts[0], MULTIPLY, graph_sum(r->graph, overlap, r->pole), out);
}

/* e1 + phase × e2 */
static Value circular(const PolarisedLine *r, double complex phase) {
    Sum sum = {0};
    sum_add_value(r->graph, &sum, state_of(r, VECTOR, STATE_MINUS));
    sum_add_value(r->graph, &sum,
                  graph_times(r->graph, state_of(r, VECTOR, STATE_PLUS), coefficient_of(phase)));
    return graph_sum(r->graph, sum, NO_NODE);
}

/* -g + kk/M² = Σ ε*ε + kk (1/M² - 1/k²), whose last term is the auxiliary one. */
static void add_vector_states(PolarisedLine *r, unsigned helicities) {
    Graph *graph = r->graph;
    unsigned transverse = helicities & HELICITY_TRANSVERSE;
    for (int state = STATE_MINUS; state <= STATE_ZERO; state++)
        if (state == STATE_ZERO ? helicities & HELICITY_ZERO : transverse == HELICITY_TRANSVERSE)
            add_vector_state(r, state_of(r, VECTOR, state), state_of(r, VECTOR, state));
    if (transverse == HELICITY_MINUS || transverse == HELICITY_PLUS) {
        double complex phase = transverse == HELICITY_MINUS ? I : -I;
        Value out = graph_times(graph, circular(r, phase), coefficient_of(0.5));
        add_vector_state(r, out, circular(r, -phase));
    }
    if (helicities & HELICITY_AUXILIARY) {
        Value k = graph_momentum(graph, r->legs);
        Value massless_pole =
            graph_leaf(graph, (Leaf){NODE_POLE, SCALAR, true, .through = r->legs,
                                     .mass = NO_PARAMETER, .width = NO_PARAMETER});
        Sum weight = {0};
        sum_add_value(graph, &weight, graph_times(graph, massless_pole, coefficient_of(-1)));
        if (r->mass != NO_PARAMETER)
            sum_add_value(
                graph, &weight,
                (Value){graph->one, coefficient_of_atom(&graph->atoms, (Atom){ATOM_INVERSE_SQUARE,
                                                                              r->numerator_mass})});
        add_vector_state(r, graph_apply(graph, MULTIPLY, graph_sum(graph, weight, NO_NODE), k), k);
    }
}

/* The numerator is a sum over some of the states of a particle of mass √k². Every diagram has this
 * line, so its phase does not matter. */
static Field propagate_polarised(Plan *plan, const Point *point, const Line *line, int mass,
                                 FieldSum source) {
    PolarisedLine r = {&plan->graph, line->legs, mass, numerator_mass(point, line, mass),
                       .pole = pole_of(plan, point, line, mass)};
    for (int part = 0; part < 2; part++)
        r.source.parts[part] = graph_sum(r.graph, source.parts[part], NO_NODE);
    if (point_model(point)->particles.items[line->particle].spin == 2)
        add_spinor_state(&r, line->helicities == HELICITY_MINUS ? STATE_MINUS : STATE_PLUS);
    else
        add_vector_states(&r, line->helicities);
    return field_of_parts(r.graph, r.field, NO_NODE);
}

/* i/D for a scalar, i(k̸ + M)/D for a fermion, and -i(g - kk/M²)/D for a vector, which is in Feynman
 * gauge if it has no mass. */
Field field_propagate(Plan *plan, const Point *point, const Line *line, FieldSum source) {
    Graph *graph = &plan->graph;
    const Particle *particle = &point_model(point)->particles.items[line->particle];
    int mass = plan_nonzero_parameter(plan, point, particle->mass);
    if (line->helicities && particle->spin > 3)
        fail(AMPLANE_ERROR_UNSUPPORTED,
             "the resonance %s has a spin above 1, so it cannot be polarised", particle->name);
    const int mu = numerator_mass(point, line, mass);
    if (particle->spin > 3)
        return propagate_higher_spin(graph, particle->spin, line->legs, mu, source,
                                     pole_of(plan, point, line, mass));
    if (line->helicities)
        return propagate_polarised(plan, point, line, mass, source);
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
                                coefficient_of_atom(&graph->atoms, (Atom){ATOM_PARAMETER, mu})));
        }
    } else if (particle->spin == 3 && mass != NO_PARAMETER &&
               !is_conserved(plan, source.parts[0])) {
        numerator = (FieldSum){0};
        Value vector = graph_sum(graph, source.parts[0], NO_NODE);
        Coefficient weight = coefficient_of_atom(&graph->atoms, (Atom){ATOM_INVERSE_SQUARE, mu});
        sum_add_value(graph, &numerator.parts[0], vector);
        sum_add(graph, &numerator.parts[0], MULTIPLY, graph_apply(graph, DOT, k, vector),
                graph_times(graph, k, coefficient_scaled(weight, -1)));
    }
    Field field = {0};
    for (int part = 0; part < 2; part++)
        field.parts[part] = graph_times(
            graph, graph_sum(graph, numerator.parts[part], pole_of(plan, point, line, mass)),
            coefficient_of(particle->spin == 3 ? -I : I));
    return field;
}

static Coefficient parameter_of(Graph *graph, AtomKind kind, int parameter) {
    return coefficient_of_atom(&graph->atoms, (Atom){(int)kind, parameter});
}

/* By the line's varied input. It stays an atom, so that the plan serves other points too. */
static Coefficient slope_of(Graph *graph, const Variation *variation, const Line *line,
                            int parameter) {
    if (variation_slope(variation, parameter, line->derivative) == 0)
        return coefficient_of(0);
    return coefficient_of_atom(&graph->atoms,
                               atom_varied((Atom){ATOM_PARAMETER, parameter}, line->derivative));
}

/* -dD, with D = k² - M² + i|MΓ|. */
static Value denominator_slope(Plan *plan, const Variation *variation, const Line *line, int mass) {
    Graph *graph = &plan->graph;
    const Point *point = variation->point;
    const int width = width_of(plan, point, line, mass);
    const double complex phase =
        -I * copysign(1, point_parameter(point, mass) * point_parameter(point, width));
    const int factors[][2] = {{mass, mass}, {width, mass}, {mass, width}};
    Sum sum = {0};
    for (int k = 0; k < (width == NO_PARAMETER ? 1 : 3); k++) {
        const Value value = {graph->one, parameter_of(graph, ATOM_PARAMETER, factors[k][0])};
        const Coefficient slope = slope_of(graph, variation, line, factors[k][1]);
        sum_add_value(graph, &sum,
                      graph_times(graph, value, coefficient_scaled(slope, k ? phase : 2)));
    }
    return graph_sum(graph, sum, NO_NODE);
}

/* -2i k dM/M³ */
static Value vector_mass_slope(Graph *graph, Value k, int mass, Coefficient slope) {
    k = graph_times(graph, k, coefficient_scaled(slope, -2 * I));
    k = graph_times(graph, k, parameter_of(graph, ATOM_PARAMETER, mass));
    k = graph_times(graph, k, parameter_of(graph, ATOM_INVERSE_SQUARE, mass));
    return graph_times(graph, k, parameter_of(graph, ATOM_INVERSE_SQUARE, mass));
}

/* d(N/D) = (dN - dD N/D) / D. A polarised numerator has no M. */
Field field_propagate_derivative(Plan *plan, const Variation *variation, const Line *line,
                                 FieldSum source) {
    Graph *graph = &plan->graph;
    const Point *point = variation->point;
    const Particle *particle = &point_model(point)->particles.items[line->particle];
    const Value minus_dd = denominator_slope(plan, variation, line, particle->mass);
    const int mu = numerator_mass(point, line, particle->mass);
    const Coefficient dmu = slope_of(graph, variation, line, mu);
    const bool changes_numerator = dmu.number != 0 && !line->helicities;

    Value pole = {pole_of(plan, point, line, particle->mass), coefficient_of(1)};
    Value k = graph_momentum(graph, line->legs);
    FieldSum copy = {0}; /* making a node of a sum reorders it */
    for (int part = 0; part < 2; part++)
        sum_add_scaled(graph, &copy.parts[part], source.parts[part], coefficient_of(1));
    Field field = field_propagate(plan, point, line, copy);
    for (int part = 0; part < 2; part++) {
        Sum sum = {0};
        sum_add(graph, &sum, MULTIPLY, minus_dd, field.parts[part]);
        if (changes_numerator && particle->spin == 2)
            sum_add_value(graph, &sum,
                          graph_times(graph, graph_sum(graph, source.parts[part], NO_NODE),
                                      coefficient_scaled(dmu, I)));
        if (changes_numerator && particle->spin == 3 && !is_conserved(plan, source.parts[part]))
            sum_add(graph, &sum, MULTIPLY,
                    graph_apply(graph, DOT, k, graph_sum(graph, source.parts[part], NO_NODE)),
                    vector_mass_slope(graph, k, mu, dmu));
        field.parts[part] = graph_apply(graph, MULTIPLY, pole, graph_sum(graph, sum, NO_NODE));
    }
    return field;
}

Field field_veto(Plan *plan, const Point *point, const Line *line, Field field) {
    const Particle *particle = &point_model(point)->particles.items[line->particle];
    int mass = plan_nonzero_parameter(plan, point, particle->mass);
    int width = width_of(plan, point, line, mass);
    if (width == NO_PARAMETER || plan->options.bwcutoff == 0)
        return field;
    Value veto = graph_leaf(&plan->graph, (Leaf){NODE_VETO, SCALAR, true, .through = line->legs,
                                                 .mass = mass, .width = width});
    return field_times(&plan->graph, veto, field);
}

Field field_external(Plan *plan, int number, double weight) {
    const PlanLeg *leg = &plan->legs[number];
    Leaf leaf = {NODE_EXTERNAL, VECTOR, false, .legs = 1u << number};
    Field field = {0};
    if (leg->spin == 1)
        return (Field){.parts = {{plan->graph.one, coefficient_of(weight)}}};
    if (leg->spin > 3)
        return external_products(&plan->graph, leg->spin, number, weight);
    if (leg->spin == 3) {
        /* Both transverse states, or neither, can be taken real. */
        leaf.is_real = !(leg->helicities & HELICITY_MINUS) == !(leg->helicities & HELICITY_PLUS);
    } else {
        leaf.shape = RIGHT;
        field.parts[1] = graph_leaf(&plan->graph, leaf);
        leaf.shape = LEFT;
    }
    field.parts[0] = graph_leaf(&plan->graph, leaf);
    for (int part = 0; part < 2; part++)
        field.parts[part].coefficient.number *= weight;
    return field;
}

Sum field_close(Graph *graph, int spin, Field line, Field amputated, int sign) {
    Sum sum = {0};
    for (int k = 0; amputated.dyads && k < DYADS; k++) {
        const Dyad *dyad = &amputated.dyads[k];
        Sum row =
            field_close(graph, spin - 2, dyads_at(graph, line, dyad->vector), dyad->lower, sign);
        sum_add_scaled(graph, &sum, row, coefficient_of(1));
    }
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

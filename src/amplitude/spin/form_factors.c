#include "amplitude/spin/form_factors.h"

#include "amplitude/spin/vertices.h"

static Coefficient coefficient_of_factor(Graph *graph, int factor, int label) {
    return factor == NO_FACTOR
               ? coefficient_of(1)
               : coefficient_of_atom(&graph->atoms,
                                     atom_varied((Atom){ATOM_FACTOR, factor}, label));
}

/* Only the open slot's legs bring their momentum in. */
static Value form_factor_at(Graph *graph, const FormFactor *form_factor, const Attachment *at) {
    ARRAY(BoundStep) steps = {0};
    FOR_EACH (step, form_factor->steps) {
        BoundStep bound = {.kind = step->kind,
                           .value = coefficient_scaled(
                               coefficient_of_factor(graph, step->factor, 0), step->number)};
        for (int k = 0; step->kind == GATE_INPUT && k < 2; k++)
            bound.legs[k] = at->legs[step->slots[k]];
        bound.is_negative = step->kind == GATE_INPUT &&
                            (step->slots[0] == at->open) != (step->slots[1] == at->open);
        APPEND(graph->scratch, steps, bound);
    }
    const int number = index_insert(graph->arena, &graph->form_factors, steps.items,
                                    steps.count * sizeof *steps.items, NULL);
    return graph_leaf(graph,
                      (Leaf){NODE_FORM_FACTOR, SCALAR, form_factor->is_real, .index = number});
}

static void add_times(Graph *graph, FieldSum *sum, Value scalar, FieldSum terms) {
    add_multiple(graph, sum, scalar, field_of_parts(graph, terms, NO_NODE));
    if (terms.rows && !sum->rows)
        sum->rows = NEW(graph->scratch, FieldSum, DYADS);
    for (int mu = 0; terms.rows && mu < DYADS; mu++)
        add_times(graph, &sum->rows[mu], scalar, terms.rows[mu]);
}

static MonomialScalar scalar_of(const Invariant *invariant) {
    return invariant->scalar ? *invariant->scalar : (MonomialScalar){NO_FACTOR, NO_FORM_FACTOR, 0};
}

static bool are_alike(MonomialScalar a, MonomialScalar b) {
    return a.factor == b.factor && a.form_factor == b.form_factor && a.gs_power == b.gs_power;
}

static bool factor_vanishes(ScalarValues values, int factor) {
    if (factor == NO_FACTOR)
        return values.label != 0;
    return values.variation
               ? varied_coefficient(values.variation->factors[factor], values.label) == 0
               : plan_assume_zero(values.plan, values.point, (Atom){ATOM_FACTOR, factor});
}

/* The terms that have this form factor, without it. */
static FieldSum contract_beside(ScalarValues values, int form_factor, Invariants invariants,
                                const Attachment *at) {
    Graph *graph = &values.plan->graph;
    FieldSum sum = {0};
    for (size_t first = 0, end = 0; first < invariants.count; first = end) {
        const MonomialScalar scalar = scalar_of(&invariants.items[first]);
        while (end < invariants.count && are_alike(scalar_of(&invariants.items[end]), scalar))
            end++;
        if (scalar.form_factor != form_factor || factor_vanishes(values, scalar.factor))
            continue;
        const FieldSum terms =
            contract_any(graph, (Invariants){invariants.items + first, end - first, 0}, at);
        Coefficient factor = coefficient_of_factor(graph, scalar.factor, values.label);
        factor.gs_power = scalar.gs_power;
        field_sum_add(graph, &sum, &terms, factor);
    }
    return sum;
}

FieldSum contract_structure(ScalarValues values, const Structure *structure, Invariants invariants,
                            const Attachment *attachment) {
    Graph *graph = &values.plan->graph;
    const Model *model = point_model(values.point);
    values.plan->uses_gs |= structure->has_gs;
    FOR_EACH (number, structure->factors) {
        const CouplingFactor *factor = &model->factors.items[*number];
        if (factor->depends_on_alpha_s || factor->runs & RUNS_WITH_ALPHA_S)
            values.plan->cannot_run = structure->name;
        if (factor->runs & RUNS_WITH_SCALE)
            values.plan->cannot_scale = structure->name;
    }
    FOR_EACH (factor, structure->inner_factors) /* which notes that the plan depends on it */
        plan_assume_zero(values.plan, values.point, (Atom){ATOM_FACTOR, *factor});
    FieldSum result = contract_beside(values, NO_FORM_FACTOR, invariants, attachment);
    IntArray seen = {0};
    FOR_EACH (invariant, invariants) {
        const int number = scalar_of(invariant).form_factor;
        if (number == NO_FORM_FACTOR || position_in(seen, number) >= 0)
            continue;
        APPEND(graph->scratch, seen, number);
        add_times(graph, &result,
                  form_factor_at(graph, &model->form_factors.items[number], attachment),
                  contract_beside(values, number, invariants, attachment));
    }
    return result;
}

/* The particle enters by the structure's first leg and leaves by its second. A line that looks like
 * an outgoing antiparticle carries the particle towards the next vertex. */
Field propagate_custom(ScalarValues values, const Line *line, const Structure *structure,
                       FieldSum source) {
    Graph *graph = &values.plan->graph;
    const Particle *particle = &point_model(values.point)->particles.items[line->particle];
    Attachment at = {.slot_count = 2,
                     .open = particle->pdg < 0 || particle->antiparticle == line->particle,
                     .spins = {particle->spin, particle->spin},
                     .legs = {line->legs, line->legs}};
    at.fields[!at.open] = field_of_sum(graph, source, NO_NODE);
    const FieldSum terms = contract_structure(
        values, structure, lorentz_reduce(graph->scratch, structure, at.spins, 2), &at);
    FieldSum times_i = {0};
    field_sum_add(graph, &times_i, &terms, coefficient_of(I));
    return field_of_sum(graph, times_i, NO_NODE);
}

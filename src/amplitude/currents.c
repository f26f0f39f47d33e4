#include "amplitude/currents.h"

#include "amplitude/colour/vertex.h"
#include "amplitude/fields.h"
#include "amplitude/spin/form_factors.h"

#include <math.h>

typedef enum { UNKNOWN, VANISHES, CONTRIBUTES } Fate;

/* A line's value: a field for each element of its colour basis. */
typedef struct {
    Fate fate;
    bool is_built;
    int count;
    ColourTensor *colours;
    Field *fields;
} Current;

/* One monomial of a colour structure, with one slot open. */
typedef struct {
    ColourTensor tensor;
    double complex phase;
} VertexColour;

typedef ARRAY(VertexColour) VertexColours;

typedef struct {
    Plan *plan;
    Graph *graph;
    const Model *model;
    const Diagrams *diagrams;
    const Point *point;
    Arena *arena; /* lasts while planning */
    unsigned fermions;
    Current *currents;
    Index structure_keys, colour_keys;
    ARRAY(Invariants) structures;
    ARRAY(VertexColours) vertex_colours;
} Recursion;

/* colour × kinematics, before the colour basis of the sum is known. */
typedef struct {
    SparseVector colour;
    FieldSum sum;
    int order_class;
} Contribution;

typedef struct {
    ColourBasis basis;
    ARRAY(Contribution) contributions;
} Collector;

static const Particle *particle_of(const Recursion *r, int particle) {
    return &r->model->particles.items[particle];
}

static bool part_vanishes(Recursion *r, const CouplingPart *part) {
    return part->constant == 0 ||
           (part->factor != NO_FACTOR &&
            plan_assume_zero(r->plan, r->point, (Atom){ATOM_FACTOR, part->factor}));
}

static const VertexTerm *term_of(const Recursion *r, const Join *join, int term) {
    return &r->model->vertices.items[join->vertex].terms.items[term];
}

static bool term_vanishes(Recursion *r, const VertexTerm *term) {
    if (r->diagrams->variation) /* those that do are left out already */
        return false;
    FOR_EACH (part, r->model->couplings.items[term->coupling].parts)
        if (!part_vanishes(r, part))
            return false;
    return true;
}

static bool line_contributes(Recursion *r, int line);

static bool join_contributes(Recursion *r, const Join *join) {
    bool has_coupling = false;
    FOR_EACH (term, join->terms)
        has_coupling = has_coupling || !term_vanishes(r, term_of(r, join, *term));
    for (int slot = 0; slot < r->model->vertices.items[join->vertex].leg_count; slot++)
        if (has_coupling && join->lines[slot] != OPEN_SLOT &&
            !line_contributes(r, join->lines[slot]))
            return false;
    return has_coupling;
}

static bool line_contributes(Recursion *r, int number) {
    const Line *line = &r->diagrams->lines.items[number];
    Current *current = &r->currents[number];
    if (current->fate == UNKNOWN) {
        bool contributes = line->kind == LINE_EXTERNAL;
        FOR_EACH (join, line->joins)
            contributes = contributes || join_contributes(r, join);
        current->fate = contributes ? CONTRIBUTES : VANISHES;
    }
    return current->fate == CONTRIBUTES;
}

static void require_supported(const Recursion *r, const char *unsupported, const char *kind,
                              const char *name) {
    if (unsupported)
        fail(AMPLANE_ERROR_UNSUPPORTED, "'%s' needs the %s %s, and %s is not supported",
             r->diagrams->subprocess->name, kind, name, unsupported);
}

static void require_usable(const Recursion *r, const Structure *structure, const Vertex *vertex) {
    if (structure->fault)
        rethrow_in(structure->fault, "'%s' needs the vertex %s", r->diagrams->subprocess->name,
                   vertex->name);
    require_supported(r, structure->unsupported, "vertex", vertex->name);
}

static Invariants reduced_structure(Recursion *r, int lorentz, const Vertex *vertex,
                                    const int *spins) {
    int key[MAX_VERTEX_LEGS + 1] = {lorentz};
    for (int slot = 0; slot < vertex->leg_count; slot++)
        key[slot + 1] = spins[slot];
    bool is_new;
    int at = index_insert(r->arena, &r->structure_keys, key, sizeof key, &is_new);
    if (is_new) {
        const Structure *structure = &r->model->lorentz.items[lorentz];
        require_usable(r, structure, vertex);
        APPEND(r->arena, r->structures,
               lorentz_reduce(r->arena, structure, spins, vertex->leg_count));
    }
    return r->structures.items[at];
}

static VertexColours vertex_colours(Recursion *r, int colour, const Vertex *vertex, int open) {
    int key[MAX_VERTEX_LEGS + 2] = {colour, open}, *colours = key + 2;
    for (int slot = 0; slot < vertex->leg_count; slot++)
        colours[slot] = particle_of(r, vertex->particles[slot])->colour;
    bool is_new;
    int at = index_insert(r->arena, &r->colour_keys, key, sizeof key, &is_new);
    if (is_new) {
        const Structure *structure = &r->model->colours.items[colour];
        require_usable(r, structure, vertex);
        VertexColours made = {0};
        FOR_EACH (monomial, structure->monomials) {
            VertexColour one;
            one.tensor =
                colour_of_vertex(r->arena, monomial, structure->name, colours, open, &one.phase);
            APPEND(r->arena, made, one);
        }
        APPEND(r->arena, r->vertex_colours, made);
    }
    return r->vertex_colours.items[at];
}

static FieldSum times_running(Recursion *r, const FieldSum *terms, int factor) {
    Graph *graph = r->graph;
    const Value value = graph_leaf(graph, (Leaf){NODE_RUNNING, SCALAR, false, .index = factor});
    FieldSum product = {.rows = terms->rows ? NEW(graph->scratch, FieldSum, 4) : NULL};
    for (int part = 0; part < 2; part++) {
        Sum copy = {0}; /* making a node of a sum reorders it */
        sum_add_scaled(graph, &copy, terms->parts[part], coefficient_of(1));
        sum_add(graph, &product.parts[part], MULTIPLY, value, graph_sum(graph, copy, NO_NODE));
    }
    for (int row = 0; terms->rows && row < 4; row++)
        product.rows[row] = times_running(r, &terms->rows[row], factor);
    r->plan->runs = true;
    return product;
}

static void add_part(Recursion *r, FieldSum *sum, const FieldSum *terms, CouplingPart part,
                     int label) {
    Coefficient factor = coefficient_of(1);
    FieldSum multiplied = *terms;
    if (part.factor != NO_FACTOR && r->model->factors.items[part.factor].runs &&
        !r->diagrams->variation)
        multiplied = times_running(r, terms, part.factor);
    else if (part.factor != NO_FACTOR)
        factor = coefficient_of_atom(&r->graph->atoms,
                                     atom_varied((Atom){ATOM_FACTOR, part.factor}, label));
    factor.number = part.constant;
    factor.gs_power = part.gs_power;
    r->plan->uses_gs |= part.gs_power != 0;
    field_sum_add(r->graph, sum, &multiplied, factor);
}

/* What keeps the plan from following each event's alpha_s or scale. */
static void note_obstacles(Recursion *r, const Coupling *coupling, const CouplingFactor *factor) {
    if (factor->depends_on_alpha_s)
        r->plan->cannot_run = coupling->name;
    if (factor->runs & RUNS_WITH_SCALE &&
        (factor->runs & RUNS_WITH_ALPHA_S || r->diagrams->variation))
        r->plan->cannot_scale = coupling->name;
}

static bool has_monomial(Recursion *r, const CouplingPart *part, int label) {
    const Variation *variation = r->diagrams->variation;
    if (!variation || part->factor == NO_FACTOR)
        return label == 0 && !part_vanishes(r, part);
    return part->constant != 0 && varied_coefficient(variation->factors[part->factor], label) != 0;
}

/* With a variation, the coupling's coefficient of a monomial: d g^n / d alpha_s = 2πn g^(n-2). */
static void add_with_coupling(Recursion *r, FieldSum *sum, const FieldSum *terms,
                              const Coupling *coupling, int label) {
    const bool is_alpha_s = label && label == variation_alpha_s(r->diagrams->variation);
    FOR_EACH (part, coupling->parts) {
        CouplingPart slope = *part;
        slope.constant *= 2 * M_PI * part->gs_power;
        slope.gs_power -= 2;
        if (is_alpha_s && has_monomial(r, &slope, 0))
            add_part(r, sum, terms, slope, 0);
        if (!has_monomial(r, part, label))
            continue;
        add_part(r, sum, terms, *part, label);
        if (part->factor != NO_FACTOR)
            note_obstacles(r, coupling, &r->model->factors.items[part->factor]);
    }
}

static SparseVector singlet(const Recursion *r, Collector *collector) {
    return basis_include(r->graph->scratch, &collector->basis,
                         colour_of_leg(r->graph->scratch, 0, 1));
}

/* All terms of a join with one colour structure, for one colour element in each slot. */
static void collect_colour(Recursion *r, Collector *collector, const Join *join, int colour,
                           const Attachment *at, const int *elements) {
    Arena *scratch = r->graph->scratch;
    const Vertex *vertex = &r->model->vertices.items[join->vertex];
    FieldSum sum = {0};
    FOR_EACH (number, join->terms) {
        const VertexTerm *term = term_of(r, join, *number);
        if (term->colour != colour || term_vanishes(r, term))
            continue;
        FieldSum terms = contract_structure(
            (ScalarValues){r->plan, r->point, NULL, 0}, &r->model->lorentz.items[term->lorentz],
            reduced_structure(r, term->lorentz, vertex, at->spins), at);
        add_with_coupling(r, &sum, &terms, &r->model->couplings.items[term->coupling], join->label);
    }
    if (field_sum_is_empty(&sum))
        return;
    if (r->diagrams->is_colourless) {
        Contribution contribution = {.colour = singlet(r, collector), .sum = sum};
        APPEND(scratch, collector->contributions, contribution);
        return;
    }

    VertexColours monomials = vertex_colours(r, colour, vertex, at->open);
    FOR_EACH (monomial, monomials) {
        ColourTensor tensor = monomial->tensor;
        for (int slot = 0; slot < at->slot_count; slot++)
            if (slot != at->open)
                tensor = colour_attach(scratch, tensor, SLOT_LABELS + slot,
                                       particle_of(r, vertex->particles[slot])->colour,
                                       r->currents[join->lines[slot]].colours[elements[slot]]);
        Contribution contribution = {.colour = basis_include(scratch, &collector->basis, tensor)};
        field_sum_add(r->graph, &contribution.sum, &sum, coefficient_of(monomial->phase));
        APPEND(scratch, collector->contributions, contribution);
    }
}

static void collect_elements(Recursion *r, Collector *collector, const Join *join, Attachment *at,
                             int *elements, int slot) {
    if (slot == at->slot_count) {
        IntArray seen = {0};
        FOR_EACH (number, join->terms) {
            int colour = term_of(r, join, *number)->colour;
            if (position_in(seen, colour) < 0) {
                APPEND(r->graph->scratch, seen, colour);
                collect_colour(r, collector, join, colour, at, elements);
            }
        }
    } else if (slot == at->open) {
        collect_elements(r, collector, join, at, elements, slot + 1);
    } else {
        const Current *current = &r->currents[join->lines[slot]];
        for (elements[slot] = 0; elements[slot] < current->count; elements[slot]++) {
            at->fields[slot] = current->fields[elements[slot]];
            collect_elements(r, collector, join, at, elements, slot + 1);
        }
    }
}

static void collect_join(Recursion *r, Collector *collector, const Line *line, const Join *join) {
    const Vertex *vertex = &r->model->vertices.items[join->vertex];
    Attachment at = {.slot_count = vertex->leg_count, .fermions = r->fermions};
    for (int slot = 0; slot < vertex->leg_count; slot++) {
        at.spins[slot] = particle_of(r, vertex->particles[slot])->spin;
        if (join->lines[slot] == OPEN_SLOT)
            at.open = slot;
        at.legs[slot] = join->lines[slot] == OPEN_SLOT
                            ? line->legs
                            : r->diagrams->lines.items[join->lines[slot]].legs;
    }
    int elements[MAX_VERTEX_LEGS] = {0};
    collect_elements(r, collector, join, &at, elements, 0);
}

/* The sums that multiply each element of the basis, as [class][element]. */
static FieldSum *distribute(Graph *graph, const Collector *collector, int class_count) {
    size_t count = collector->basis.elements.count;
    FieldSum *sums = NEW(graph->scratch, FieldSum, (size_t)class_count * count);
    FOR_EACH (contribution, collector->contributions)
        FOR_EACH (entry, contribution->colour) {
            int element = collector->basis.element_of_pivot.items[entry->index];
            if (element >= 0)
                field_sum_add(graph,
                              &sums[(size_t)contribution->order_class * count + (size_t)element],
                              &contribution->sum, coefficient_of(entry->weight));
        }
    return sums;
}

static void build_external(Recursion *r, const Line *line, Current *current) {
    int leg = __builtin_ctz(line->legs);
    ColourTensor colour = colour_of_leg(r->arena, leg, r->plan->legs[leg].colour);
    /* The same normalisation as a basis element, so that vertices need no factors of 2. */
    Field field = field_external(r->plan, leg, colour.items->weight);
    colour.items->weight = 1;
    current->count = 1;
    current->fields = COPY(r->arena, &field, 1);
    current->colours = COPY(r->arena, &colour, 1);
}

static Field propagate_by_formula(Recursion *r, const Line *line, FieldSum source) {
    const Particle *particle = particle_of(r, line->particle);
    const int number = custom_propagator(particle, r->plan->options.zero_tchannel_widths &&
                                                       is_tchannel(r->plan->initial_count, line));
    if (number == VANISHING_STRUCTURE)
        return (Field){0};
    const Structure *structure = &r->model->lorentz.items[number];
    if (structure->fault)
        rethrow_in(structure->fault, "'%s' needs the propagator of %s",
                   r->diagrams->subprocess->name, particle->name);
    require_supported(r,
                      line->helicities ? "polarising a custom propagator" : structure->unsupported,
                      "propagator of", particle->name);
    return propagate_custom(
        (ScalarValues){r->plan, r->point, r->diagrams->variation, line->derivative}, line,
        structure, source);
}

static const Current *build(Recursion *r, int number) {
    const Line *line = &r->diagrams->lines.items[number];
    const Particle *particle = particle_of(r, line->particle);
    Current *current = &r->currents[number];
    if (current->is_built)
        return current;
    current->is_built = true;
    require_supported(r, particle->unsupported, "particle", particle->name);
    if (particle->spin >= 3 && particle->mass != NO_PARAMETER &&
        (line->kind == LINE_EXTERNAL || !particle->has_propagator) &&
        plan_nonzero_parameter(r->plan, r->point, particle->mass) == NO_PARAMETER)
        fail(AMPLANE_ERROR_INPUT, "the mass %s of the massive %s %s is 0",
             point_parameter_name(r->point, particle->mass),
             particle->spin == 3 ? "vector" : "particle", particle->name);
    if (line->kind == LINE_EXTERNAL) {
        build_external(r, line, current);
        return current;
    }

    FOR_EACH (join, line->joins)
        for (int slot = 0; slot < r->model->vertices.items[join->vertex].leg_count; slot++)
            if (join->lines[slot] != OPEN_SLOT && join_contributes(r, join))
                build(r, join->lines[slot]);
    Collector collector = {0};
    FOR_EACH (join, line->joins)
        if (join_contributes(r, join))
            collect_join(r, &collector, line, join);

    basis_complete(r->graph->scratch, &collector.basis);
    FieldSum *sums = distribute(r->graph, &collector, 1);
    current->count = (int)collector.basis.elements.count;
    current->colours = NEW(r->arena, ColourTensor, current->count);
    current->fields = NEW(r->arena, Field, current->count);
    for (int k = 0; k < current->count; k++) {
        current->colours[k] = basis_element(r->arena, &collector.basis, k);
        if (line->kind == LINE_PROPAGATED && particle->has_propagator)
            current->fields[k] = propagate_by_formula(r, line, sums[k]);
        else if (line->derivative)
            current->fields[k] =
                field_propagate_derivative(r->plan, r->diagrams->variation, line, sums[k]);
        else if (line->kind == LINE_PROPAGATED)
            current->fields[k] = field_propagate(r->plan, r->point, line, sums[k]);
        else
            current->fields[k] = field_of_sum(r->graph, sums[k], NO_NODE);
        if (line->is_vetoed)
            current->fields[k] = field_veto(r->plan, r->point, line, current->fields[k]);
    }
    arena_clear(r->graph->scratch);
    return current;
}

static void collect_closing(Recursion *r, Collector *collector, const Closing *closing) {
    Arena *scratch = r->graph->scratch;
    const Line *line = &r->diagrams->lines.items[closing->line];
    const Particle *particle = particle_of(r, line->particle);
    const Current *a = &r->currents[closing->line], *b = &r->currents[closing->amputated];
    int colour = r->diagrams->is_colourless ? 1 : particle->colour;
    int sign = merging_sign(line->legs & r->fermions, ~line->legs & r->fermions);
    for (int j = 0; j < b->count; j++)
        for (int i = 0; i < a->count; i++) {
            Contribution contribution = {.order_class = closing->order_class};
            contribution.sum.parts[0] =
                field_close(r->graph, particle->spin, a->fields[i], b->fields[j], sign);
            if (contribution.sum.parts[0].count == 0)
                continue;
            contribution.colour = basis_include(
                scratch, &collector->basis,
                colour_attach(scratch, b->colours[j], OPEN_LABEL, colour, a->colours[i]));
            APPEND(scratch, collector->contributions, contribution);
        }
}

static void probe_colours(Plan *plan, const Collector *collector) {
    plan->probes = probes_create(plan->graph.arena, &plan->colour, plan->class_count);
    FOR_EACH (contribution, collector->contributions)
        probes_add(&plan->probes, &plan->colour, &collector->basis, contribution->order_class,
                   contribution->colour);
    probes_complete(&plan->probes, plan->graph.scratch, &plan->colour);
}

static void build_amplitudes(Recursion *r, const Collector *collector) {
    Plan *plan = r->plan;
    Graph *graph = r->graph;
    int colours[MAX_LEGS];
    for (int leg = 0; leg < plan->leg_count; leg++)
        colours[leg] = plan->legs[leg].colour;
    plan->colour =
        colour_sum_build(graph->arena, graph->scratch, &collector->basis, colours, plan->leg_count);
    if (plan->colour.count > 1 && (plan->class_count > 1 || plan->colour.has_epsilons))
        probe_colours(plan, collector);

    size_t count = (size_t)plan->colour.count, total = (size_t)plan->class_count * count;
    FieldSum *by_element = distribute(graph, collector, plan->class_count);
    Sum *sums = NEW(graph->scratch, Sum, total);
    for (size_t k = 0; k < total; k++) {
        SparseEntry amplitude = plan->colour.amplitude_of_element[k % count];
        sum_add_scaled(graph, &sums[k - k % count + (size_t)amplitude.index],
                       by_element[k].parts[0], coefficient_of(amplitude.weight));
    }
    plan->amplitudes = NEW(graph->arena, int, total);
    plan->common = graph_sums(graph, sums, total, plan->amplitudes);
}

void currents_build(Plan *plan, Arena *scratch, const Diagrams *diagrams, const Point *point) {
    Recursion r = {.plan = plan,
                   .graph = &plan->graph,
                   .model = point_model(point),
                   .diagrams = diagrams,
                   .point = point,

                   .arena = scratch,
                   .currents = NEW(scratch, Current, diagrams->lines.count)};
    for (int leg = 0; leg < plan->leg_count; leg++)
        r.fermions |= (unsigned)is_fermionic(plan->legs[leg].spin) << leg;

    ARRAY(Closing) closings = {0};
    FOR_EACH (closing, diagrams->closings)
        if (line_contributes(&r, closing->line) && line_contributes(&r, closing->amputated)) {
            APPEND(scratch, closings, *closing);
            build(&r, closing->line);
            build(&r, closing->amputated);
        }
    Collector collector = {0};
    FOR_EACH (closing, closings)
        collect_closing(&r, &collector, closing);
    basis_complete(plan->graph.scratch, &collector.basis);
    build_amplitudes(&r, &collector);
}

#include "model/build.h"

#include "model/parameters.h"
#include "model/particle_names.h"
#include "model/restriction.h"
#include "model/running/equations.h"
#include "model/series.h"
#include "model/structure_table.h"

#include <stdlib.h>
#include <string.h>

enum { NONE = -1, NOT_BUILT = -2, MAX_TOTAL_POWER = 10000 };

typedef struct {
    Arena *arena, *scratch;
    const Draft *draft;
    Model model;
    Parameters *parameters;
    Restricted restricted;
    Expansion *expansion;
    Index pdgs, order_names, factors, couplings;
    int *coupling_numbers; /* for each of the draft's */
    StructureTable colours, lorentz;
    Scalars scalars;
} Builder;

static const char *keep(Builder *builder, const char *text) {
    return text ? text_copy(builder->arena, text, strlen(text)) : NULL;
}

static bool is_zero(const Builder *builder, int gate) {
    const Gate *definition = &builder->restricted.circuit->gates.items[gate];
    return definition->kind == GATE_CONSTANT && definition->constant == 0;
}

/* --- Parameters --- */

/* Returns false if the entry is taken. */
static bool add_entry(Builder *builder, const char *entry, int parameter) {
    Parameters *parameters = builder->parameters;
    const int number = card_layout_add(builder->arena, &parameters->layout, entry);
    if ((size_t)number < parameters->entry_parameters.count)
        return false;
    APPEND(builder->arena, parameters->entry_parameters, parameter);
    if (parameter != NO_PARAMETER && parameters->list.items[parameter].entry == NO_ENTRY)
        parameters->list.items[parameter].entry = number;
    return true;
}

static void add_parameters(Builder *builder) {
    const Restricted *restricted = &builder->restricted;
    for (int i = 0; (size_t)i < builder->draft->parameters.count; i++) {
        const DraftParameter *draft = &builder->draft->parameters.items[i];
        const Parameter parameter = {.name = keep(builder, draft->name),
                                     .kind = restricted->is_fixed[i] ? AMPLANE_PARAMETER_FIXED
                                             : draft->entry          ? AMPLANE_PARAMETER_INPUT
                                                                     : AMPLANE_PARAMETER_DERIVED,
                                     .entry = NO_ENTRY,
                                     .block_scale = NO_PARAMETER,
                                     .gate = restricted->compiler->parameters[i],
                                     .default_value = draft->value,
                                     .is_automatic = draft->is_automatic};
        APPEND(builder->arena, builder->parameters->list, parameter);
        if (draft->entry && !add_entry(builder, draft->entry, i))
            fail_at(draft->place, AMPLANE_ERROR_INPUT,
                    "%s takes the card entry '%s' of another input", draft->name, draft->entry);
        if (draft->former_entry)
            add_entry(builder, draft->former_entry, i);
    }
    builder->parameters->alpha_s = compiler_find_parameter(restricted->compiler, "aS");
}

/* Keeps the gates that a point needs, of all that compiling and expanding have left. */
static void keep_circuit(Builder *builder) {
    Parameters *parameters = builder->parameters;
    const Circuit *circuit = builder->restricted.circuit;
    bool *marks = NEW(builder->scratch, bool, circuit->gates.count);
    int *numbers = NEW(builder->scratch, int, circuit->gates.count);
    FOR_EACH (parameter, parameters->list)
        marks[parameter->gate] = true;
    FOR_EACH (gate, parameters->factor_gates)
        marks[*gate] = true;
    FOR_EACH (term, parameters->running)
        marks[term->coefficient_gate] = true;
    parameters->circuit = circuit_extract(builder->arena, circuit, marks, numbers);
    FOR_EACH (term, parameters->running)
        term->coefficient_gate = numbers[term->coefficient_gate];
    FOR_EACH (parameter, parameters->list)
        parameter->gate = numbers[parameter->gate];
    FOR_EACH (gate, parameters->factor_gates)
        *gate = numbers[*gate];
}

/* --- Particles --- */

/* Masses that the restriction ties together become one parameter. */
static int add_mass_or_width(Builder *builder, const DraftParticle *particle, const char *name,
                             const char *block) {
    const Compiler *compiler = builder->restricted.compiler;
    const int parameter = name ? compiler_find_parameter(compiler, name) : NO_PARAMETER;
    if (name && parameter == NO_PARAMETER)
        fail_at(particle->place, AMPLANE_ERROR_INPUT, "unknown parameter '%s'", name);
    add_entry(builder, arena_format(builder->scratch, "%s %d", block, abs(particle->pdg)),
              parameter);
    if (!name || is_zero(builder, compiler->parameters[parameter]))
        return NO_PARAMETER;
    const Gate *gate = &compiler->circuit.gates.items[compiler->parameters[parameter]];
    return gate->kind == GATE_INPUT ? (int)creal(gate->constant) : parameter;
}

static int add_complex_mass(Builder *builder, const DraftParticle *particle) {
    const Draft *draft = builder->draft;
    const char *name =
        draft->complex_masses ? draft->complex_masses[particle - draft->particles.items] : NULL;
    if (!name)
        return NO_PARAMETER;
    const int parameter = compiler_find_parameter(builder->restricted.compiler, name);
    builder->parameters->list.items[parameter].is_complex_mass = true;
    return parameter;
}

static const char *unsupported_feature(Builder *builder, const DraftParticle *particle) {
    const int spin = particle->spin;
    if (spin > SPIN_TWO)
        return arena_format(builder->arena, spin % 2 ? "spin %d" : "spin %d/2",
                            spin % 2 ? spin / 2 : spin - 1);
    if (!is_supported_colour(particle->colour))
        return arena_format(builder->arena, "the colour representation %d", particle->colour);
    return NULL;
}

static void append_particle(Builder *builder, Place place, Particle particle) {
    bool is_new;
    index_insert(builder->scratch, &builder->pdgs, &particle.pdg, sizeof particle.pdg, &is_new);
    if (!is_new)
        fail_at(place, AMPLANE_ERROR_INPUT, "two particles have the PDG code %d", particle.pdg);
    if (builder->model.particles.count == MAX_PARTICLES)
        fail_at(place, AMPLANE_ERROR_LIMIT, "more than the limit of %d particles", MAX_PARTICLES);
    APPEND(builder->arena, builder->model.particles, particle);
}

static void add_particle(Builder *builder, const DraftParticle *draft) {
    const int number = (int)builder->model.particles.count;
    const bool is_self_conjugate = strcmp(draft->name, draft->antiname) == 0;
    Particle particle = {.own_name = keep(builder, draft->name),
                         .pdg = draft->pdg,
                         .antiparticle = is_self_conjugate ? number : number + 1,
                         .spin = draft->spin,
                         .colour = draft->colour,
                         .charge = draft->charge,
                         .unsupported = unsupported_feature(builder, draft),
                         .has_propagator = draft->propagator != NULL};
    particle.mass = add_mass_or_width(builder, draft, draft->mass, "mass");
    particle.width = add_mass_or_width(builder, draft, draft->width, "decay");
    particle.complex_mass = add_complex_mass(builder, draft);
    const bool has_real_colour = draft->colour == 1 || draft->colour == 8;
    if (is_self_conjugate && !has_real_colour && is_supported_colour(draft->colour))
        fail_at(draft->place, AMPLANE_ERROR_INPUT, "the colour %s %s is its own antiparticle",
                abs(draft->colour) == 3 ? "triplet" : "sextet", draft->name);
    append_particle(builder, draft->place, particle);
    if (is_self_conjugate)
        return;
    particle.own_name = keep(builder, draft->antiname);
    particle.pdg = -draft->pdg;
    particle.antiparticle = number;
    particle.colour = has_real_colour ? draft->colour : -draft->colour;
    particle.charge = 0 - draft->charge;
    append_particle(builder, draft->place, particle);
}

/* As MadGraph: lower case unless case tells names apart, and the usual name where it is free. */
static void name_particles(Builder *builder) {
    Index lower_names = {0};
    FOR_EACH (particle, builder->model.particles) {
        particle->name = text_lower(builder->arena, particle->own_name);
        index_insert(builder->scratch, &lower_names, particle->name, strlen(particle->name), NULL);
    }
    FOR_EACH (particle, builder->model.particles) {
        const char *usual = conventional_particle_name(particle->pdg);
        if (usual && index_find(&lower_names, usual, strlen(usual)) < 0)
            particle->name = usual;
        else if (lower_names.keys.count < builder->model.particles.count)
            particle->name = particle->own_name;
    }
}

/* --- Couplings --- */

static int add_order(Builder *builder, Order order) {
    bool is_new;
    const int number = index_insert(builder->scratch, &builder->order_names, order.name,
                                    strlen(order.name), &is_new);
    if (is_new) {
        order.name = keep(builder, order.name);
        APPEND(builder->arena, builder->model.orders, order);
    }
    return number;
}

/* An order that the model does not declare has MadGraph's default hierarchy. */
static void add_orders(Builder *builder) {
    FOR_EACH (order, builder->draft->orders)
        add_order(builder, *order);
    FOR_EACH (coupling, builder->draft->couplings)
        FOR_EACH (power, coupling->orders)
            add_order(builder, (Order){.name = power->order,
                                       .hierarchy = strcmp(power->order, "QED") == 0 ? 2 : 1,
                                       .limit = -1});
}

static int add_factor(Builder *builder, const SeriesTerm *term) {
    if (term->factor == NO_GATE)
        return NO_FACTOR;
    bool is_new;
    const int number =
        index_insert(builder->scratch, &builder->factors, &term->factor, sizeof(int), &is_new);
    if (is_new) {
        const bool is_real = builder->restricted.circuit->is_real.items[term->factor];
        APPEND(builder->arena, builder->model.factors,
               (CouplingFactor){is_real, .depends_on_alpha_s = term->depends_on_alpha_s});
        APPEND(builder->arena, builder->parameters->factor_gates, term->factor);
    }
    return number;
}

/* Of an order that is given twice, one power counts. */
static void add_powers(Builder *builder, const DraftCoupling *draft, Coupling *coupling) {
    long long total = 0;
    FOR_EACH (power, draft->orders) {
        if ((total += llabs(power->power)) > MAX_TOTAL_POWER)
            fail_at(draft->place, AMPLANE_ERROR_LIMIT,
                    "the orders of %s add up to more than the limit of %d", draft->name,
                    MAX_TOTAL_POWER);
        const int number = add_order(builder, (Order){.name = power->order});
        if (!power->power || coupling_power(coupling, number))
            continue;
        Order *order = &builder->model.orders.items[number];
        order->has_negative_power |= power->power < 0;
        coupling->weighted += order->hierarchy * power->power;
        APPEND(builder->arena, coupling->powers, (OrderPower){number, power->power});
    }
}

static int build_coupling(Builder *builder, const DraftCoupling *draft, int gate) {
    const Series series = series_of(builder->expansion, gate);
    if (series.count == 0)
        return NONE;
    Coupling coupling = {.name = keep(builder, draft->name)};
    add_powers(builder, draft, &coupling);
    FOR_EACH (term, series)
        APPEND(builder->arena, coupling.parts,
               (CouplingPart){term->constant + (double complex)0, term->gs_power,
                              add_factor(builder, term)});

    Text key = {0};
    add_bytes(builder->scratch, &key, &coupling.powers.count, sizeof(size_t));
    add_bytes(builder->scratch, &key, coupling.powers.items,
              coupling.powers.count * sizeof(OrderPower));
    FOR_EACH (part, coupling.parts) {
        add_bytes(builder->scratch, &key, &part->constant, sizeof part->constant);
        add_bytes(builder->scratch, &key, (int[]){part->gs_power, part->factor}, sizeof(int[2]));
    }
    bool is_new;
    const int number =
        index_insert(builder->scratch, &builder->couplings, key.items, key.count, &is_new);
    if (is_new)
        APPEND(builder->arena, builder->model.couplings, coupling);
    return number;
}

/* NONE if it vanishes. */
static int add_coupling(Builder *builder, int index) {
    int *number = &builder->coupling_numbers[index];
    if (*number == NOT_BUILT)
        *number = build_coupling(builder, &builder->draft->couplings.items[index],
                                 builder->restricted.coupling_gates[index]);
    return *number;
}

/* --- Vertices --- */

static Vertex start_vertex(Builder *builder, const DraftVertex *draft) {
    if (draft->pdgs.count > MAX_VERTEX_LEGS)
        fail_at(draft->place, AMPLANE_ERROR_LIMIT,
                "the vertex %s has more than the limit of %d legs", draft->name, MAX_VERTEX_LEGS);
    Vertex vertex = {0};
    FOR_EACH (pdg, draft->pdgs)
        vertex.particles[vertex.leg_count++] = index_find(&builder->pdgs, pdg, sizeof *pdg);
    return vertex;
}

static void add_vertex(Builder *builder, const DraftVertex *draft) {
    Vertex vertex = start_vertex(builder, draft);
    FOR_EACH (source, draft->terms) {
        VertexTerm term = {.coupling = add_coupling(builder, source->coupling)};
        if (term.coupling == NONE)
            continue;
        const DraftLorentz *lorentz = &builder->draft->lorentz.items[source->lorentz];
        const amplane_error *fault = builder->restricted.coupling_faults[source->coupling];
        term.lorentz =
            fault
                ? structure_table_add(&builder->lorentz,
                                      (Structure){.name = lorentz->name, .fault = fault})
                : structure_table_expand(&builder->lorentz, &builder->model, &vertex,
                                         (StructureSource){.place = lorentz->place,
                                                           .name = lorentz->name,
                                                           .formula = lorentz->formula,
                                                           .scalars = &builder->scalars,
                                                           .form_factors = lorentz->form_factors});
        term.colour = structure_table_expand(&builder->colours, &builder->model, &vertex,
                                             (StructureSource){.place = draft->place,
                                                               .name = source->colour,
                                                               .formula = source->colour,
                                                               .is_colour = true});
        if (term.lorentz != VANISHING_STRUCTURE && term.colour != VANISHING_STRUCTURE)
            APPEND(builder->arena, vertex.terms, term);
    }
    if (vertex.terms.count) {
        vertex.name = keep(builder, draft->name);
        APPEND(builder->arena, builder->model.vertices, vertex);
    }
}

/* MadGraph too refuses them with complex masses, where Mass and Width would be ambiguous. */
static void add_propagators(Builder *builder, const DraftParticle *draft) {
    const int number = index_find(&builder->pdgs, &draft->pdg, sizeof draft->pdg);
    Particle *particles = builder->model.particles.items;
    const DraftFormula *formula = draft->propagator;
    Structure obstacle = {.name = formula->name, .fault = formula->fault};
    if (builder->draft->complex_masses)
        obstacle.unsupported = "a custom propagator in the complex-mass scheme";
    const Vertex ends = {.leg_count = 2, .particles = {number, number}};
    for (int k = 0; k < 2; k++)
        particles[number].propagators[k] =
            particles[particles[number].antiparticle].propagators[k] =
                obstacle.fault || obstacle.unsupported
                    ? structure_table_add(&builder->lorentz, obstacle)
                    : structure_table_expand(&builder->lorentz, &builder->model, &ends,
                                             (StructureSource){.place = formula->place,
                                                               .name = formula->name,
                                                               .formula = formula->formula,
                                                               .scalars = &builder->scalars,
                                                               .is_propagator = true,
                                                               .lacks_width = k});
}

static int add_scalar_factor(void *builder, const SeriesTerm *term) {
    return add_factor(builder, term);
}

Model model_build(Arena *arena, Arena *scratch, const Draft *draft) {
    Builder builder = {.arena = arena,
                       .scratch = scratch,
                       .draft = draft,
                       .parameters = NEW(arena, Parameters, 1),
                       .restricted = restrict_draft(scratch, draft),
                       .coupling_numbers = NEW(scratch, int, draft->couplings.count),
                       .colours = {.arena = arena, .scratch = scratch},
                       .lorentz = {.arena = arena, .scratch = scratch}};
    builder.model.name = keep(&builder, draft->name);
    builder.model.scheme =
        draft->complex_masses ? AMPLANE_WIDTHS_COMPLEX_MASS : AMPLANE_WIDTHS_FIXED;
    builder.model.parameters = builder.parameters;
    FOR_EACH (file, draft->files)
        APPEND(arena, builder.model.files, keep(&builder, *file));
    FOR_EACH (text, draft->texts)
        APPEND(arena, builder.model.texts, keep(&builder, *text));
    FOR_EACH (warning, draft->warnings)
        APPEND(arena, builder.model.warnings, keep(&builder, *warning));
    for (size_t i = 0; i < draft->couplings.count; i++)
        builder.coupling_numbers[i] = NOT_BUILT;

    add_parameters(&builder);
    FOR_EACH (particle, draft->particles)
        add_particle(&builder, particle);
    equations_add(arena, builder.restricted.compiler, builder.parameters);
    name_particles(&builder);
    add_orders(&builder);
    const int alpha_s = builder.parameters->alpha_s;
    builder.scalars = (Scalars){
        .arena = arena,
        .compiler = builder.restricted.compiler,
        .alpha_s = alpha_s == NO_PARAMETER ? NO_GATE : builder.parameters->list.items[alpha_s].gate,
        .form_factors = &builder.model.form_factors,
        .add_factor = add_scalar_factor,
        .context = &builder};
    builder.expansion = builder.scalars.expansion =
        series_expand(builder.restricted.circuit, builder.scalars.alpha_s);
    FOR_EACH (vertex, draft->vertices)
        add_vertex(&builder, vertex);
    FOR_EACH (particle, draft->particles)
        if (particle->propagator)
            add_propagators(&builder, particle);
    builder.model.colours = builder.colours.structures;
    builder.model.lorentz = builder.lorentz.structures;
    keep_circuit(&builder);
    equations_mark(arena, &builder.model, builder.parameters);
    return builder.model;
}

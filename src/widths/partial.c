#include "widths/partial.h"

#include "process/syntax.h"
#include "text/text.h"
#include "widths/matrix_element.h"

typedef struct {
    const DecayStudy *study;
    DecaySpace space;
    bool has_dropped;
} LineFilter;

/* The products that come from a line with these legs on one side. The parent is leg 0. */
static unsigned products_of(const DecaySpace *space, unsigned legs) {
    return ((legs & 1 ? ~legs : legs) >> 1) & ((1u << space->bodies) - 1);
}

static bool admits_line(void *context, int particle, unsigned legs) {
    LineFilter *filter = context;
    const unsigned set = products_of(&filter->space, legs);
    double others = 0;
    for (int k = 0; k < filter->space.bodies; k++)
        others += set >> k & 1 ? 0 : filter->space.masses[k];
    const bool admits = is_virtual(filter->study->point, filter->study->parent, particle, others);
    filter->has_dropped |= !admits;
    return admits;
}

static Diagrams find_diagrams(DecayStudy *study, DecayProducts products, Selection selection) {
    Arena *arena = &study->channel_arena;
    const Particle *particles = study->table.model->particles.items;
    Subprocess *subprocess = NEW(arena, Subprocess, 1);
    *subprocess =
        (Subprocess){.leg_count = 1 + products.count, .initial_count = 1, .symmetry_factor = 1};
    for (int k = 0; (size_t)k < study->table.model->orders.count; k++)
        if (study->table.model->orders.items[k].is_auxiliary)
            APPEND(arena, selection.constraints, (Constraint){k, AT_MOST, .value = 0});
    Reaction reaction = {.selection = COPY(arena, &selection, 1)};
    Text name = {0};
    for (int leg = 0, alike = 0; leg < subprocess->leg_count; leg++) {
        const int particle = leg ? products.items[leg - 1] : study->parent;
        alike = leg > 1 && particle == products.items[leg - 2] ? alike + 1 : 1;
        subprocess->symmetry_factor *= alike;
        subprocess->legs[leg] =
            (Leg){.particle = particle, .helicities = all_helicities(&particles[particle])};
        APPEND(arena, reaction.participants, (Participant){particle, leg, .decay = NO_DECAY});
        text_format(arena, &name, "%s%s%s", leg ? " " : "", particles[particle].name,
                    leg ? "" : " >");
    }
    subprocess->name = name.items;
    APPEND(arena, subprocess->reactions, reaction);
    vertex_table_extend(&study->arena, &study->table, subprocess->leg_count);
    return diagrams_find(arena, study->scratch, &study->table, subprocess);
}

/* A heavier particle's automatic width stays 0, since it may depend on this one. */
static void note_poles(DecayStudy *study, const Diagrams *diagrams, DecaySpace *space) {
    FOR_EACH (line, diagrams->lines) {
        if (line->kind != LINE_PROPAGATED)
            continue;
        const int width = study->table.model->particles.items[line->particle].width;
        const double mass = particle_mass(study->point, line->particle);
        if (mass < space->mass && point_auto_bodies(study->point, width))
            point_give_width(study->point, width,
                             study->source.width_of(study->source.context, width));
        space_add_pole(space, products_of(space, line->legs),
                       (VirtualPole){mass, fabs(point_parameter(study->point, width))});
    }
}

static const double *values_of(DecayStudy *study, const Diagrams *diagrams, Quadrature points) {
    return matrix_elements(&study->channel_arena, study->scratch, &study->backend, diagrams,
                           study->point, points);
}

/* Diagrams with longitudinal bosons grow with the energy, and may cancel against dropped ones. They
 * then belong to the same correction. So a channel fades out as the share of it that survives in
 * the sum of all diagrams falls from 1/2 to 1/4. */
static double fading(double survivors) {
    const double x = fmin(fmax(4 * survivors - 1, 0), 1);
    return x * x * (3 - 2 * x);
}

static bool has_propagators(const Diagrams *diagrams) {
    FOR_EACH (line, diagrams->lines)
        if (line->kind == LINE_PROPAGATED)
            return true;
    return false;
}

/* `all` has the dropped diagrams too; or it is null. A lone vertex may be no more than their gauge
 * partner, so it survives only as far as it makes up their sum. */
static double integrate(DecayStudy *study, const DecaySpace *space, const Diagrams *kept,
                        const Diagrams *all, bool is_rough) {
    const Quadrature points = quadrature_create(&study->channel_arena, space, is_rough);
    const double *values = values_of(study, kept, points);
    const double *whole = all ? values_of(study, all, points) : values;
    const bool is_contact = !has_propagators(kept);
    double sum = 0, survivors = 0;
    for (size_t k = 0; k < points.count; k++) {
        sum += points.weights[k] * values[k];
        const double most = is_contact ? values[k] * (values[k] / whole[k]) : values[k];
        survivors += points.weights[k] * fmin(most, whole[k]);
    }
    if (!isfinite(sum))
        fail(AMPLANE_ERROR_INPUT, "'%s' is not finite with these parameter values",
             kept->subprocess->name);
    return sum > 0 ? fading(survivors / sum) * sum / (2 * space->mass) : 0;
}

double partial_width(DecayStudy *study, DecayProducts products, double negligible) {
    arena_clear(&study->channel_arena);
    LineFilter filter = {
        study, .space = {particle_mass(study->point, study->parent), .bodies = products.count}};
    DecaySpace *space = &filter.space;
    for (int k = 0; k < products.count; k++)
        space->masses[k] = particle_mass(study->point, products.items[k]);
    const Diagrams kept =
        find_diagrams(study, products, (Selection){.admits = admits_line, .context = &filter});
    if (kept.closings.count == 0)
        return 0;
    note_poles(study, &kept, space);
    if (negligible > 0 && integrate(study, space, &kept, NULL, true) < negligible)
        return 0;
    if (!filter.has_dropped)
        return integrate(study, space, &kept, NULL, false);
    const Diagrams all = find_diagrams(study, products, (Selection){0});
    if (negligible > 0 && integrate(study, space, &kept, &all, true) < negligible)
        return 0;
    return integrate(study, space, &kept, &all, false);
}

#include "amplitude/plan.h"

#include "amplitude/currents.h"

#include <math.h>
#include <stdlib.h>

/* Eight gluons, or a quark pair and seven; nine massive vectors. Time and memory grow with the
 * product. */
enum { MAX_FLOWS = 5040, MAX_HELICITIES = 20000, MAX_AMPLITUDES = 2600000 };

void plan_check_size(const Model *model, const Subprocess *subprocess) {
    int octets = 0, triplets = 0;
    double helicities = 1;
    for (int leg = 0; leg < subprocess->leg_count; leg++) {
        const Particle *particle = &model->particles.items[subprocess->legs[leg].particle];
        if (particle->unsupported)
            fail(AMPLANE_ERROR_UNSUPPORTED, "'%s' needs the particle %s, and %s is not supported",
                 subprocess->name, particle->name, particle->unsupported);
        octets += particle->colour == 8;
        triplets += abs(particle->colour) == 3;
        helicities *= __builtin_popcount(subprocess->legs[leg].helicities);
    }
    /* The ways to link each colour to an anticolour with no closed string of octets. */
    int pairs = triplets / 2;
    double flows = pairs ? pairs : 1;
    for (int k = 2; k < octets + pairs; k++)
        flows *= k;
    if (flows > MAX_FLOWS)
        fail(AMPLANE_ERROR_LIMIT, "'%s' has %.0f colour flows; the limit is %d", subprocess->name,
             flows, MAX_FLOWS);
    if (helicities > MAX_HELICITIES)
        fail(AMPLANE_ERROR_LIMIT, "'%s' has %.0f helicity configurations; the limit is %d",
             subprocess->name, helicities, MAX_HELICITIES);
    if (flows * helicities > MAX_AMPLITUDES)
        fail(AMPLANE_ERROR_LIMIT,
             "'%s' has %.0f colour flows for each of %.0f helicities; the limit is %d in all",
             subprocess->name, flows, helicities, MAX_AMPLITUDES);
}

/* Roughly the bits that a leg adds to a current's states, tuned on the operation counts of many
 * processes. A massless fermion's helicity mostly follows from its partner's. */
static double weight_of(const Particle *particle) {
    bool massive = particle->mass != NO_PARAMETER;
    if (particle->spin == 2)
        return massive ? 1.6 : 0.3;
    return particle->spin == 1 ? 0.5 : massive ? 1.5 : 1;
}

void plan_weights(const Model *model, const Subprocess *subprocess, double *weights) {
    for (int leg = 0; leg < subprocess->leg_count; leg++)
        weights[leg] = weight_of(&model->particles.items[subprocess->legs[leg].particle]);
}

bool plan_assume_zero(Plan *plan, const Point *point, Atom atom) {
    FOR_EACH (known, plan->assumptions)
        if (known->atom.kind == atom.kind && known->atom.index == atom.index)
            return known->is_zero;
    Assumption assumption = {atom, atom_value(atom, point) == 0};
    APPEND(plan->graph.arena, plan->assumptions, assumption);
    return assumption.is_zero;
}

int plan_nonzero_parameter(Plan *plan, const Point *point, int parameter) {
    bool vanishes = parameter == NO_PARAMETER ||
                    plan_assume_zero(plan, point, (Atom){ATOM_PARAMETER, parameter});
    return vanishes ? NO_PARAMETER : parameter;
}

bool plan_serves(const Plan *plan, const Point *point) {
    FOR_EACH (known, plan->assumptions)
        if ((atom_value(known->atom, point) == 0) != known->is_zero)
            return false;
    return true;
}

static void describe_legs(Plan *plan, const Subprocess *subprocess, const Point *point) {
    const Model *model = point_model(point);
    plan->average = 1 / subprocess->symmetry_factor;
    for (int number = 0; number < plan->leg_count; number++) {
        Leg leg = subprocess->legs[number];
        const Particle *particle = &model->particles.items[leg.particle];
        if (number < plan->initial_count) {
            particle = &model->particles.items[particle->antiparticle];
            plan->average /= __builtin_popcount(leg.helicities) * abs(particle->colour);
        }

        plan->legs[number] = (PlanLeg){particle->spin, particle->colour,
                                       plan_nonzero_parameter(plan, point, particle->mass),
                                       leg.helicities, .is_reversed = particle->pdg < 0};
    }
}

Plan *plan_build(Arena *arena, Arena scratch[2], const Diagrams *diagrams, const Point *point,
                 PlanOptions options) {
    Plan *plan = NEW(arena, Plan, 1);
    *plan = (Plan){.leg_count = diagrams->subprocess->leg_count,
                   .initial_count = diagrams->subprocess->initial_count,
                   .options = options,
                   .graph = graph_create(arena, &scratch[1], point_model(point)),
                   .class_count = diagrams->class_count,
                   .products = diagrams->products};
    describe_legs(plan, diagrams->subprocess, point);
    currents_build(plan, &scratch[0], diagrams, point);
    plan->graph.scratch = NULL;
    return plan;
}

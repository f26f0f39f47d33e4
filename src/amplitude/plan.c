#include "amplitude/plan.h"

#include "amplitude/currents.h"

#include <stdlib.h>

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
    if (parameter != NO_PARAMETER && point_parameter_runs(point, parameter) & RUNS_WITH_SCALE)
        plan->cannot_scale = point_parameter_name(point, parameter);
    return vanishes ? NO_PARAMETER : parameter;
}

bool plan_serves(const Plan *plan, const Point *point) {
    FOR_EACH (known, plan->assumptions)
        if ((atom_value(known->atom, point) == 0) != known->is_zero)
            return false;
    return true;
}

bool plan_depends_on_frame(const Plan *plan) {
    bool is_polarised = false;
    for (int k = 0; k < plan->leg_count; k++)
        is_polarised |= plan->legs[k].mass != NO_PARAMETER &&
                        __builtin_popcount(plan->legs[k].helicities) != plan->legs[k].spin;
    FOR_EACH (node, plan->graph.nodes)
        is_polarised |= node->leaf.kind == NODE_RESONANT;
    return is_polarised;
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
    for (int leg = 0; diagrams->is_colourless && leg < plan->leg_count; leg++)
        plan->legs[leg].colour = 1;
    currents_build(plan, &scratch[0], diagrams, point);
    plan->graph.scratch = NULL;
    return plan;
}

#include "diagram_value.h"

#include <stdlib.h>

static const Particle *particle_at(const Valuer *valuer, int particle) {
    return &valuer->question->model->particles.items[particle];
}

static FourVector outgoing_momentum(const Valuer *valuer, LegBits legs) {
    FourVector sum = {{0}};
    for (int leg = 0; leg < valuer->question->leg_count; leg++)
        for (int mu = 0; mu < 4 && legs >> leg & 1; mu++)
            sum.at[mu] += (leg < valuer->question->initial_count ? -1 : 1) *
                          valuer->given.momenta[leg].at[mu];
    return sum;
}

static LegBits other_legs(const Valuer *valuer, LegBits legs) {
    return ~legs & ((1u << valuer->question->leg_count) - 1);
}

static Sparse colour_line(const Particle *particle, Label from) {
    Sparse line = sparse_unit(from, (Label){COLOUR, LOOSE_END}, abs(particle->colour));
    return particle->colour == 1 ? sparse_number(1) : line;
}

static DiagramValue external_value(const Valuer *valuer, int number) {
    const Question *question = valuer->question;
    const ExternalLeg *leg = &question->legs[number];
    const Particle *particle = particle_at(valuer, leg->particle);
    DiagramValue value = {.colour = colour_line(particle, (Label){LEG_COLOUR, number})};
    for (int state = 0; state < leg->state_count; state++) {
        Sparse marker = {.rank = 1, .labels = {{LEG_STATE, number}}};
        sparse_set(&marker, (Element){{state}, 1});
        Sparse wave =
            rule_external(particle->spin, point_parameter(question->point, particle->mass),
                          valuer->given.momenta[number], leg->helicities[state],
                          number < question->initial_count);
        value.spin = sparse_sum(value.spin, 1, sparse_product(marker, wave));
    }
    return value;
}

/* The vertex at the far end of a branch, with all its legs open. */
static DiagramValue vertex_value(Valuer *valuer, const Branch *branch) {
    const Model *model = valuer->question->model;
    uintptr_t key[1 + MAX_VERTEX_LEGS] = {(uintptr_t)branch->term};
    FourVector momenta[MAX_VERTEX_LEGS];
    for (int k = 0; k < branch->vertex->leg_count; k++) {
        key[1 + k] = branch->beyond[k] ? branch->beyond[k]->legs : other_legs(valuer, branch->legs);
        momenta[k] = outgoing_momentum(valuer, (LegBits)key[1 + k]);
    }
    bool is_new;
    int number = index_insert(&oracle_memory, &valuer->vertex_keys, key, sizeof key, &is_new);
    if (!is_new)
        return valuer->vertices.items[number];

    DiagramValue value = {.colour =
                              rule_structure(&model->colours.items[branch->term->colour], NULL)};
    FOR_EACH (term, branch->vertex->terms)
        if (terms_are_alike(model, term, branch->term))
            value.spin = sparse_sum(value.spin,
                                    rule_coupling(&model->couplings.items[term->coupling],
                                                  valuer->question->point, valuer->given.alpha_s),
                                    rule_structure(&model->lorentz.items[term->lorentz], momenta));
    APPEND(&oracle_memory, valuer->vertices, value);
    return value;
}

static DiagramValue joined(DiagramValue vertex, int leg, DiagramValue line) {
    return (DiagramValue){
        sparse_product(vertex.spin, sparse_renamed(line.spin, LOOSE_END, leg)),
        sparse_product(vertex.colour, sparse_renamed(line.colour, LOOSE_END, leg))};
}

/* A branch is the coefficient of its external fermions' anticommuting numbers, in ascending order.
 * Put in for the χ of the vertex, they come in the order of its legs. The χ that the line enters by
 * must come first of all, and stands here as the root's number 0. */
static int fermi_sign(const Valuer *valuer, const Branch *branch) {
    const Question *question = valuer->question;
    int order[ORACLE_LEGS], count = 0;
    for (int k = 0; k < branch->vertex->leg_count; k++) {
        if (!branch->beyond[k] && is_fermion(particle_at(valuer, branch->particle)))
            order[count++] = 0;
        for (int leg = 0; leg < question->leg_count && branch->beyond[k]; leg++)
            if (branch->beyond[k]->legs >> leg & 1 &&
                is_fermion(particle_at(valuer, question->legs[leg].particle)))
                order[count++] = leg;
    }
    return permutation_sign(order, count);
}

static DiagramValue propagator_value(const Valuer *valuer, const Branch *branch, int from) {
    const Question *question = valuer->question;
    const Particle *particle = particle_at(valuer, branch->particle);
    const bool is_tchannel = branch->legs % (1u << question->initial_count) != 0;
    Real width = point_parameter(question->point, particle->width);
    Complex mass = point_parameter(question->point, particle->mass);
    if (question->model->scheme == AMPLANE_WIDTHS_COMPLEX_MASS && mass != 0) {
        mass *= csqrtl(1 - I * cabsl(width / mass));
        width = 0;
    }
    return (DiagramValue){
        rule_propagator(particle->spin, mass,
                        is_tchannel && !valuer->given.has_tchannel_widths ? 0 : width,
                        outgoing_momentum(valuer, other_legs(valuer, branch->legs)), from),
        colour_line(particle, (Label){COLOUR, from})};
}

static DiagramValue branch_value(Valuer *valuer, const Branch *branch);

/* The vertex with all that lies beyond it. The leg that is still open becomes `entry`. */
static DiagramValue amputated_value(Valuer *valuer, const Branch *branch, int *entry) {
    DiagramValue value = vertex_value(valuer, branch);
    value.spin = sparse_product(sparse_number(fermi_sign(valuer, branch)), value.spin);
    for (int k = 0; k < branch->vertex->leg_count; k++)
        if (branch->beyond[k])
            value = joined(value, k + 1, branch_value(valuer, branch->beyond[k]));
        else
            *entry = k + 1;
    return value;
}

static DiagramValue branch_value(Valuer *valuer, const Branch *branch) {
    if (valuer->branches[branch->number])
        return *valuer->branches[branch->number];
    DiagramValue value;
    if (branch->vertex) {
        int entry = 0;
        value = amputated_value(valuer, branch, &entry);
        DiagramValue line = propagator_value(valuer, branch, entry);
        value = (DiagramValue){sparse_product(value.spin, line.spin),
                               sparse_product(value.colour, line.colour)};
    } else {
        value = external_value(valuer, __builtin_ctz(branch->legs));
    }
    valuer->branches[branch->number] = COPY(&oracle_memory, &value, 1);
    return value;
}

DiagramValue diagram_value(Valuer *valuer, const Branch *tree) {
    int entry = 0;
    DiagramValue value = amputated_value(valuer, tree, &entry);
    return joined(value, entry, external_value(valuer, 0));
}

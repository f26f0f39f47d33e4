#include "census.h"

#include <stdio.h>
#include <stdlib.h>

/* clang-format off */
#define KINDS(X) \
    X(DECAY) X(COLLISION) X(DECAY_CHAIN) X(SIX_LEGS) X(IDENTICAL_BOSONS) X(IDENTICAL_FERMIONS) \
    X(POLARISED_LEG) X(DEFAULT_ORDERS) X(SQUARED_ORDERS) X(SELECTION) X(SCALAR_LINE) \
    X(DIRAC_LINE) X(MAJORANA_LINE) X(MASSLESS_VECTOR_LINE) X(MASSIVE_VECTOR_LINE) \
    X(SPIN_3_HALVES_LEG) X(SPIN_3_HALVES_LINE) X(SPIN_2_LEG) X(SPIN_2_LINE) \
    X(MASSLESS_HIGHER_SPIN_LINE) \
    X(NEGATIVE_MASS) X(WIDTH) X(TRIPLET_LINE) X(OCTET_LINE) X(FIVE_LEG_VERTEX) \
    X(FOUR_FERMION_VERTEX) X(FERMION_NUMBER_VIOLATION) X(MOMENTUM) X(EPSILON) X(CONJUGATION) \
    X(COLOUR_T) X(COLOUR_F) X(COLOUR_D) X(COLOUR_T6) X(COLOUR_K6) X(COLOUR_EPSILON) \
    X(SEXTET_LINE) X(SEXTET_LEG) X(OPEN_EPSILON)
/* clang-format on */

#define AS_CONSTANT(kind) HAS_##kind,
#define AS_NAME(kind) #kind,
enum { KINDS(AS_CONSTANT) KIND_COUNT };
static const char *const NAMES[] = {KINDS(AS_NAME)};
_Static_assert(KIND_COUNT <= COUNT_OF((Census){0}.of_kind), "room for every kind");

static bool has_symbol(const Structure *structure, SymbolKind kind) {
    FOR_EACH (monomial, structure->monomials)
        FOR_EACH (symbol, monomial->symbols)
            if (symbol->kind == kind)
                return true;
    return false;
}

static void note_vertex(const Model *model, const Branch *branch, bool *has) {
    int fermions = 0, fermion_number = 0;
    for (int leg = 0; leg < branch->vertex->leg_count; leg++) {
        const Particle *particle = &model->particles.items[branch->vertex->particles[leg]];
        fermions += particle->spin % 2 == 0;
        if (particle->spin % 2 == 0 && particle->antiparticle != branch->vertex->particles[leg])
            fermion_number += particle->pdg > 0 ? 1 : -1;
    }
    const Structure *lorentz = &model->lorentz.items[branch->term->lorentz];
    const Structure *colour = &model->colours.items[branch->term->colour];
    has[HAS_FIVE_LEG_VERTEX] |= branch->vertex->leg_count == 5;
    has[HAS_FOUR_FERMION_VERTEX] |= fermions == 4;
    has[HAS_FERMION_NUMBER_VIOLATION] |= abs(fermion_number) == 2;
    has[HAS_MOMENTUM] |= has_symbol(lorentz, SYMBOL_MOMENTUM);
    has[HAS_EPSILON] |= has_symbol(lorentz, SYMBOL_EPSILON);
    has[HAS_CONJUGATION] |= has_symbol(lorentz, SYMBOL_C);
    has[HAS_COLOUR_T] |= has_symbol(colour, SYMBOL_T);
    has[HAS_COLOUR_F] |= has_symbol(colour, SYMBOL_F);
    has[HAS_COLOUR_D] |= has_symbol(colour, SYMBOL_D);
    has[HAS_COLOUR_T6] |= has_symbol(colour, SYMBOL_T6);
    has[HAS_COLOUR_K6] |= has_symbol(colour, SYMBOL_K6) || has_symbol(colour, SYMBOL_K6_BAR);
    has[HAS_COLOUR_EPSILON] |=
        has_symbol(colour, SYMBOL_COLOUR_EPSILON) || has_symbol(colour, SYMBOL_COLOUR_EPSILON_BAR);
}

static void note_propagator(const Question *question, int number, bool *has) {
    const Particle *particle = &question->model->particles.items[number];
    const double mass = point_parameter(question->point, particle->mass);
    has[HAS_SCALAR_LINE] |= particle->spin == 1;
    has[particle->antiparticle == number ? HAS_MAJORANA_LINE : HAS_DIRAC_LINE] |=
        particle->spin == 2;
    has[mass ? HAS_MASSIVE_VECTOR_LINE : HAS_MASSLESS_VECTOR_LINE] |= particle->spin == 3;
    has[HAS_SPIN_3_HALVES_LINE] |= particle->spin == 4;
    has[HAS_SPIN_2_LINE] |= particle->spin == 5;
    has[HAS_MASSLESS_HIGHER_SPIN_LINE] |= particle->spin > 3 && mass == 0;
    has[HAS_NEGATIVE_MASS] |= mass < 0;
    has[HAS_WIDTH] |= point_parameter(question->point, particle->width) != 0;
    has[HAS_TRIPLET_LINE] |= abs(particle->colour) == 3;
    has[HAS_SEXTET_LINE] |= abs(particle->colour) == 6;
    has[HAS_OCTET_LINE] |= particle->colour == 8;
}

static void note_branch(const Question *question, const Branch *branch, bool *has) {
    note_vertex(question->model, branch, has);
    for (int k = 0; k < branch->vertex->leg_count; k++)
        if (branch->beyond[k] && branch->beyond[k]->vertex) {
            note_propagator(question, branch->beyond[k]->particle, has);
            note_branch(question, branch->beyond[k], has);
        }
}

static void note_question(const Question *question, bool *has) {
    const Stage *core = question->stages.items;
    has[question->initial_count == 1 ? HAS_DECAY : HAS_COLLISION] = true;
    has[HAS_DECAY_CHAIN] = question->stages.count > 1;
    has[HAS_SIX_LEGS] = question->leg_count >= 6;
    has[HAS_DEFAULT_ORDERS] = core->conditions.count == 0;
    has[HAS_SELECTION] = core->absent.count || core->absent_in_s_channel.count;
    FOR_EACH (condition, core->conditions)
        has[HAS_SQUARED_ORDERS] |= condition->is_squared;
    int excess = 0; /* of colours over anticolours */
    for (int leg = 0; leg < question->leg_count; leg++) {
        const int colour = question->model->particles.items[question->legs[leg].particle].colour;
        has[HAS_SEXTET_LEG] |= abs(colour) == 6;
        excess += colour % 3 ? 0 : leg < question->initial_count ? -colour / 3 : colour / 3;
    }
    has[HAS_OPEN_EPSILON] = excess != 0;
    for (int leg = question->initial_count; leg < question->leg_count; leg++) {
        const int spin = question->model->particles.items[question->legs[leg].particle].spin;
        has[HAS_SPIN_3_HALVES_LEG] |= spin == 4;
        has[HAS_SPIN_2_LEG] |= spin == 5;
        has[HAS_POLARISED_LEG] |= spin > 1 && question->legs[leg].state_count == 1;
        for (int other = question->initial_count; other < leg; other++)
            has[spin % 2 == 0 ? HAS_IDENTICAL_FERMIONS : HAS_IDENTICAL_BOSONS] |=
                question->legs[other].particle == question->legs[leg].particle;
    }
}

void census_add(Census *census, const Question *question, Branches trees) {
    bool has[KIND_COUNT] = {false};
    note_question(question, has);
    FOR_EACH (tree, trees)
        note_branch(question, *tree, has);
    census->total++;
    for (int kind = 0; kind < KIND_COUNT; kind++)
        census->of_kind[kind] += has[kind];
}

void census_print(const Census *census) {
    printf("%d processes with a value other than 0 were compared. They had:\n", census->total);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        printf("%6d %-26s%s", census->of_kind[kind], NAMES[kind], kind % 3 == 2 ? "\n" : "");
    putchar('\n');
}

const char *census_lacks(const Census *census, int least) {
    for (int kind = 0; kind < KIND_COUNT; kind++)
        if (census->of_kind[kind] < least)
            return NAMES[kind];
    return NULL;
}

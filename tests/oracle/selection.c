#include "selection.h"

#include "sparse.h"

#include "support/integers.h"

#include <limits.h>

#define FOR_EACH_STAGE(stage, question)                                                            \
    for (int stage = 0; stage < (int)(question)->stages.count; stage++)

/* The innermost stage that has all these legs. */
static int stage_of(const Question *question, LegBits legs) {
    int innermost = 0;
    FOR_EACH_STAGE(stage, question)
    if ((legs & ~question->stages.items[stage].legs) == 0)
        innermost = stage;
    return innermost;
}

int power_in_stage(const Question *question, const Branch *tree, int stage, int order) {
    if (!tree || !tree->vertex)
        return 0;
    const Model *model = question->model;
    int power = 0;
    if (stage_of(question, tree->legs) == stage)
        FOR_EACH (entry, model->couplings.items[tree->term->coupling].powers)
            power += order == WEIGHTED ? entry->power * model->orders.items[entry->order].hierarchy
                     : order == entry->order ? entry->power
                                             : 0;
    for (int k = 0; k < tree->vertex->leg_count; k++)
        power += power_in_stage(question, tree->beyond[k], stage, order);
    return power;
}

static void list_internal_lines(const Branch *branch, Branches *lines) {
    for (int k = 0; k < branch->vertex->leg_count; k++)
        if (branch->beyond[k] && branch->beyond[k]->vertex) {
            APPEND(&oracle_memory, *lines, branch->beyond[k]);
            list_internal_lines(branch->beyond[k], lines);
        }
}

static bool has_right_lines(const Question *question, Branches lines, int number) {
    const Stage *stage = &question->stages.items[number];
    bool has_resonance = stage->parent < 0, has_wanted = stage->present_in_s_channel == NO_PARTICLE;
    FOR_EACH (line, lines) {
        const int particle = (*line)->particle;
        const int antiparticle = question->model->particles.items[particle].antiparticle;
        const bool is_s_channel = (*line)->legs % (1u << question->initial_count) == 0;
        if ((*line)->legs == stage->legs)
            has_resonance = particle == stage->resonance;
        if ((*line)->legs == stage->legs || stage_of(question, (*line)->legs) != number)
            continue;
        if (position_in(stage->absent, particle) >= 0 ||
            position_in(stage->absent, antiparticle) >= 0 ||
            (is_s_channel && position_in(stage->absent_in_s_channel, particle) >= 0))
            return false;
        has_wanted |= is_s_channel && particle == stage->present_in_s_channel;
    }
    return has_resonance && has_wanted;
}

static bool holds(const Condition *condition, int power) {
    return condition->least <= power && power <= condition->most;
}

static bool has_right_orders(const Question *question, const Branch *tree, int stage) {
    FOR_EACH (condition, question->stages.items[stage].conditions)
        if (!condition->is_squared &&
            !holds(condition, power_in_stage(question, tree, stage, condition->order)))
            return false;
    for (int order = 0; order < (int)question->model->orders.count; order++) {
        int limit = question->model->orders.items[order].limit;
        if (limit >= 0 && power_in_stage(question, tree, stage, order) > limit)
            return false;
    }
    return true;
}

/* The least hierarchy that suffices for all orders of one of the particle's couplings. */
static int level_of(const Model *model, int particle) {
    int least = INT_MAX;
    FOR_EACH (vertex, model->vertices)
        for (int leg = 0; leg < vertex->leg_count; leg++)
            FOR_EACH (term, vertex->terms) {
                int level = 0;
                FOR_EACH (entry, model->couplings.items[term->coupling].powers)
                    level = larger(level, model->orders.items[entry->order].hierarchy);
                least = vertex->particles[leg] == particle ? smaller(least, level) : least;
            }
    return least;
}

/* MadGraph's first try for the WEIGHTED order: the levels of all particles but the two lowest. */
static int first_try(const Question *question, int stage) {
    IntArray particles = {0};
    for (int leg = 0; leg < question->leg_count; leg++)
        if (question->legs[leg].stage == stage)
            APPEND(&oracle_memory, particles, question->legs[leg].particle);
    FOR_EACH_STAGE(other, question)
    if (other > 0 && (other == stage || question->stages.items[other].parent == stage))
        APPEND(&oracle_memory, particles, question->stages.items[other].resonance);
    int sum = 0, lowest = INT_MAX, second = INT_MAX;
    FOR_EACH (particle, particles) {
        const int level = level_of(question->model, *particle);
        if (level == INT_MAX) /* a random model may have vertices for its antiparticle alone */
            continue;
        sum += level;
        second = smaller(second, larger(lowest, level));
        lowest = smaller(lowest, level);
    }
    return second == INT_MAX ? 0 : sum - lowest - second;
}

static void keep_default_orders(const Question *question, Branches *trees, int stage) {
    int lowest = INT_MAX;
    FOR_EACH (tree, *trees)
        lowest = smaller(lowest, power_in_stage(question, *tree, stage, WEIGHTED));
    const int most = larger(lowest, first_try(question, stage));
    size_t kept = 0;
    FOR_EACH (tree, *trees)
        if (power_in_stage(question, *tree, stage, WEIGHTED) <= most)
            trees->items[kept++] = *tree;
    trees->count = kept;
}

void select_trees(const Question *question, Branches *trees) {
    size_t kept = 0;
    FOR_EACH (tree, *trees) {
        Branches lines = {0};
        list_internal_lines(*tree, &lines);
        bool is_right = true;
        FOR_EACH_STAGE(stage, question)
        is_right = is_right && has_right_lines(question, lines, stage) &&
                   has_right_orders(question, *tree, stage);
        if (is_right)
            trees->items[kept++] = *tree;
    }
    trees->count = kept;
    if (!kept || (question->initial_count == 1 && question->stages.count == 1))
        return;
    FOR_EACH_STAGE(stage, question)
    if (question->stages.items[stage].conditions.count == 0)
        keep_default_orders(question, trees, stage);
}

bool trees_interfere(const Question *question, const Branch *a, const Branch *b) {
    FOR_EACH (condition, question->stages.items[0].conditions)
        if (condition->is_squared &&
            !holds(condition, power_in_stage(question, a, 0, condition->order) +
                                  power_in_stage(question, b, 0, condition->order)))
            return false;
    return true;
}

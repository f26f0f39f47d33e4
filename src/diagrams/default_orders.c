#include "diagrams/default_orders.h"

#include "diagrams/diagrams.h"
#include "support/integers.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { GLUON = 21 };

/* A reaction on its own, its initial particles first. Unused places are zero. */
typedef struct {
    int count, initial_count;
    int particles[MAX_LEGS];
} BareReaction;

typedef struct {
    Arena *scratch;
    const VertexTable *table;
    const Selection *selection;
    ARRAY(BareReaction) reactions;

    int *levels;      /* by particle: the least hierarchy that suffices for one of its vertices */
    int most_per_leg; /* the highest WEIGHTED order of a vertex, over its legs less two */
    int gluon;        /* the particle that is taken out, or -1 */
    int gluon_weight;
} OrderSurvey;

static void survey_model(OrderSurvey *survey) {
    const Model *model = survey->table->model;
    survey->levels = NEW(survey->scratch, int, model->particles.count);
    for (size_t i = 0; i < model->particles.count; i++)
        survey->levels[i] = INT_MAX;
    int first_level = INT_MAX;
    FOR_EACH (vertex, model->vertices) {
        FOR_EACH (term, vertex->terms) {
            const Coupling *coupling = &model->couplings.items[term->coupling];
            int level = 0;
            FOR_EACH (power, coupling->powers) {
                const int hierarchy = model->orders.items[power->order].hierarchy;
                level = larger(level, hierarchy);
                first_level = smaller(first_level, hierarchy);
            }
            survey->most_per_leg =
                larger(survey->most_per_leg, coupling->weighted / (vertex->leg_count - 2));
            for (int i = 0; i < vertex->leg_count; i++)
                survey->levels[vertex->particles[i]] =
                    smaller(survey->levels[vertex->particles[i]], level);
        }
    }
    const int gluon = model_find_pdg(model, GLUON);
    survey->gluon = gluon >= 0 && survey->levels[gluon] <= first_level ? gluon : -1;
    FOR_EACH (order, model->orders)
        if (strcmp(order->name, "QCD") == 0)
            survey->gluon_weight = order->hierarchy;
}

static void collect(OrderSurvey *survey, Index *seen, const Subprocess *subprocess, int number,
                    int parent) {
    const Reaction *reaction = &subprocess->reactions.items[number];
    BareReaction legs = {0, subprocess->initial_count, {0}};
    if (number > 0)
        legs = (BareReaction){1, 1, {parent}};
    FOR_EACH (participant, reaction->participants) {
        legs.particles[legs.count++] = participant->particle;
        if (participant->decay != NO_DECAY)
            collect(survey, seen, subprocess, participant->decay, participant->particle);
    }
    bool is_new = false;
    if (reaction->selection == survey->selection)
        index_insert(survey->scratch, seen, &legs, sizeof legs, &is_new);
    if (is_new)
        APPEND(survey->scratch, survey->reactions, legs);
}

static int compare_integers(const void *a, const void *b) {
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

/* The sum of levels[first] to levels[end - 1], without particles that have no vertex. */
static int sum_of(const int *levels, int first, int end) {
    int sum = 0;
    for (int i = first; i < end; i++)
        sum += levels[i] == INT_MAX ? 0 : levels[i];
    return sum;
}

/* The levels of all legs but the two lowest. A required resonance counts twice, in place of two of
 * them, if that gives more. */
static int first_guess(const OrderSurvey *survey) {
    const int count = survey->reactions.items[0].count;
    int levels[MAX_LEGS];
    for (int i = 0; i < count; i++) {
        levels[i] = INT_MAX;
        FOR_EACH (legs, survey->reactions)
            levels[i] = smaller(levels[i], survey->levels[legs->particles[i]]);
    }
    qsort(levels, (size_t)count, sizeof *levels, compare_integers);

    int guess = 0, least = INT_MAX;
    FOR_EACH (alternative, survey->selection->required_s_channel) {
        int sum = 0;
        FOR_EACH (particle, *alternative)
            sum += 2 * sum_of(survey->levels, *particle, *particle + 1);
        if (sum < least) {
            least = sum;
            guess = sum + sum_of(levels, 2, count - 2 * (int)alternative->count);
        }
    }
    return larger(guess, sum_of(levels, 2, count));
}

static BareReaction without_gluons(const OrderSurvey *survey, const BareReaction *legs) {
    BareReaction rest = {0, legs->initial_count, {0}};
    for (int i = 0; i < legs->count; i++)
        if (i < legs->initial_count || legs->particles[i] != survey->gluon)
            rest.particles[rest.count++] = legs->particles[i];
    return rest;
}

static bool has_diagram(const OrderSurvey *survey, BareReaction legs, int weighted) {
    const Particle *first = &survey->table->model->particles.items[legs.particles[0]];
    if (legs.count < 3) /* a line that goes straight through counts as one */
        return legs.count == 2 && survey->selection->required_s_channel.count == 0 &&
               legs.particles[1] ==
                   (legs.initial_count == 2 ? first->antiparticle : legs.particles[0]);

    Constraint bound = {WEIGHTED_ORDER, AT_MOST, weighted, false};
    Selection selection = *survey->selection;
    selection.constraints.items = &bound;
    selection.constraints.count = 1;
    Participant participants[MAX_LEGS];
    Reaction reaction = {{participants, (size_t)legs.count, MAX_LEGS}, &selection};
    Subprocess subprocess = {.name = "the process without its gluons",
                             .leg_count = legs.count,
                             .initial_count = legs.initial_count,
                             .reactions = {&reaction, 1, 1}};
    for (int i = 0; i < legs.count; i++) {
        participants[i] = (Participant){legs.particles[i], i, NO_DECAY, 0};
        subprocess.legs[i].particle = legs.particles[i];
    }
    return diagrams_find(survey->scratch, survey->scratch, survey->table, &subprocess)
               .closings.count > 0;
}

static bool suffices(const OrderSurvey *survey, int weighted) {
    FOR_EACH (legs, survey->reactions) {
        const BareReaction rest = without_gluons(survey, legs);
        if (has_diagram(survey, rest, weighted - (legs->count - rest.count) * survey->gluon_weight))
            return true;
    }
    return false;
}

int default_weighted_order(Arena *scratch, const VertexTable *table, const ProcessLine *line,
                           const Selection *selection, int lowest) {
    OrderSurvey survey = {.scratch = scratch, .table = table, .selection = selection};
    survey_model(&survey);
    Index seen = {0};
    FOR_EACH (subprocess, line->candidates)
        collect(&survey, &seen, subprocess, 0, -1);

    bool has_gluons = false;
    FOR_EACH (legs, survey.reactions)
        has_gluons |= without_gluons(&survey, legs).count < legs->count;
    int low = larger(lowest, first_guess(&survey));
    if (!has_gluons || suffices(&survey, low))
        return low;
    int high = larger(low, (survey.reactions.items[0].count - 2) * survey.most_per_leg);
    while (high - low > 1) {
        const int middle = low + (high - low) / 2;
        *(suffices(&survey, middle) ? &high : &low) = middle;
    }
    return high;
}

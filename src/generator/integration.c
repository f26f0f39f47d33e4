#include "generator/integration.h"

#include "generator/page/chronicle.h"
#include "generator/pass.h"
#include "generator/training.h"

/* Where signs cancel, the accuracy is relative to no less than this share of the magnitude. */
static const double least_net_share = 0.05;

/* A relative error is hopeless if it is above this count over that of the matrix elements so far,
 * and above this share. */
static const double hopeless_points = 6e5, hopeless_error = 0.03;

/* Trials in all: by the bundles' shares to find the maximum, and by their efforts for the error. A
 * bundle gets the larger of its two parts. */
typedef struct {
    double for_maximum, for_error;
} TrialCounts;

static double trials_of(const Bundle *bundle, TrialCounts counts) {
    return fmax(counts.for_maximum * bundle->share, counts.for_error * bundle->effort);
}

/* The least `for_error` that would leave no more than this error; 0 if the passes so far do. */
static double trials_for_error(const Generation *generation, const Harvest *harvests,
                               double for_maximum, double error) {
    if (generation->result.error <= error)
        return 0;
    double low = 1, high = 1e18;
    while (high > 1.01 * low) {
        const TrialCounts counts = {for_maximum, sqrt(low * high)};
        double variance = 0;
        for (size_t index = 0; index < generation->bundles.count; index++) {
            const Harvest *harvest = &harvests[index];
            variance +=
                harvest->error * harvest->error *
                fmin(harvest->trials / trials_of(&generation->bundles.items[index], counts), 1);
        }
        *(variance > error * error ? &low : &high) = counts.for_error;
    }
    return high;
}

/* Updates the result from all passes so far, and returns what it takes. */
static TrialCounts assess(Generation *generation, const Harvest *harvests) {
    amplane_generator_result *result = &generation->result;
    size_t count = generation->bundles.count;
    double *shares = NEW(&generation->scratch, double, count);
    double magnitude = 0, excess = 0, hits_a_trial = 0;
    result->cross_section = result->error = 0;
    for (size_t index = 0; index < count; index++) {
        shares[index] = generation->bundles.items[index].share;
        result->cross_section += harvests[index].mean;
        result->error = hypot(result->error, harvests[index].error);
        magnitude += harvests[index].mean_magnitude;
        hits_a_trial += shares[index] * harvests[index].hits / harvests[index].trials;
    }
    if (magnitude == 0)
        return (TrialCounts){INFINITY, 0};
    generation->maximum =
        threshold_for_excess(harvests, shares, count, generation->options.overweight * magnitude);
    for (size_t index = 0; index < count; index++) {
        const Harvest *harvest = &harvests[index];
        double maximum = generation->maximum * shares[index];
        excess += harvest_excess(harvest, maximum);
        generation->bundles.items[index].yield =
            harvest->mean_magnitude * harvest->trials / (maximum * fmax(harvest->hits, 1));
    }

    /* Events have max(1, weight / maximum) of this, so that their mean is the cross section. */
    result->event_weight = magnitude - excess;
    result->overweight = excess / magnitude;
    result->efficiency = result->event_weight / generation->maximum / hits_a_trial;

    double scale = fmax(fabs(result->cross_section), least_net_share * magnitude);
    double for_maximum =
        events_for_maximum(generation) * generation->maximum / result->event_weight;
    return (TrialCounts){for_maximum, trials_for_error(generation, harvests, for_maximum,
                                                       generation->options.accuracy * scale)};
}

/* At a pole that the checks of the cuts do not know, more points only find larger weights. */
static void check_convergence(const Generation *generation, const Harvest *harvests) {
    const amplane_generator_result *result = &generation->result;
    double magnitude = 0;
    size_t worst = 0;
    for (size_t index = 0; index < generation->bundles.count; index++) {
        magnitude += harvests[index].mean_magnitude;
        worst = harvests[index].error > harvests[worst].error ? index : worst;
    }
    double error = result->error / magnitude, points = (double)result->integration_points;
    if (error > fmax(hopeless_points / points, hopeless_error) &&
        error > generation->options.accuracy)
        fail(AMPLANE_ERROR_INPUT,
             "the integral of '%s' does not converge: its error is %.0f%% after %.2g points. A "
             "propagator comes too near its pole, as a t-channel can with an unstable beam; cut "
             "that region away, or give the particle a width",
             bundle_outline(&generation->bundles.items[worst])->subprocess.name, 100 * error,
             points);
}

static amplane_contribution *line_of(amplane_contribution *lines, size_t *count,
                                     const Generation *generation, int32_t label) {
    for (size_t index = 0; index < *count; index++)
        if (lines[index].label == label)
            return &lines[index];
    const ProcessCommand *line = generation->commands.lines.items;
    while (line->label != label)
        line++;
    lines[*count] = (amplane_contribution){.name = line->legs, .label = label};
    return &lines[(*count)++];
}

void list_contributions(Generation *generation, const Harvest *harvests) {
    amplane_generator_result *result = &generation->result;
    size_t count = generation->bundles.count;
    amplane_contribution *parts = NEW(&generation->arena, amplane_contribution, count);
    amplane_contribution *lines = NEW(&generation->arena, amplane_contribution, count);
    result->line_count = 0;
    for (size_t index = 0; index < count; index++) {
        const Bundle *bundle = &generation->bundles.items[index];
        amplane_contribution *line = line_of(lines, &result->line_count, generation, bundle->label);
        parts[index] = (amplane_contribution){bundle_outline(bundle)->subprocess.name,
                                              harvests[index].mean, harvests[index].error,
                                              bundle->label, (int32_t)bundle->flavours.count};
        line->cross_section += parts[index].cross_section;
        line->error = hypot(line->error, parts[index].error);
        line->subprocesses += parts[index].subprocesses;
    }
    result->parts = parts;
    result->part_count = count;
    result->lines = lines;
}

/* One rare weight can make the need seem many times what further trials show it to be. */
static double next_count(double done, double needed) {
    enum { MOST_GROWTH = 3 };
    return needed <= done ? done : fmin(fmax(1.1 * needed, 1.25 * done), MOST_GROWTH * done);
}

/* Every channel gets about a page at least. */
static void run_up_to(Generation *generation, TrialCounts counts, double before, double after) {
    Quota *quotas = NEW(&generation->scratch, Quota, generation->bundles.count);
    for (size_t index = 0; index < generation->bundles.count; index++) {
        const Bundle *bundle = &generation->bundles.items[index];
        quotas[index].pages = pages_for(trials_of(bundle, counts)) +
                              (uint64_t)bundle->grids.active_count - bundle->next_page;
    }
    pass_run(generation, &(Pass){GOAL_INTEGRATION, STAGE_INTEGRATION, quotas,
                                 AMPLANE_PHASE_INTEGRATING, before, after});
    for (size_t index = 0; index < generation->bundles.count; index++)
        generation->result.integration_points += quotas[index].passed;
    arena_clear(&generation->scratch);
}

void generation_integrate(Generation *generation) {
    enum { FIRST_TRIALS = 1 << 14, MOST_FRUITLESS_TRIALS = 1 << 30 };
    if (generation->is_integrated)
        return;
    generation_train(generation);
    stage_begin(generation);
    generation->result.integration_points = 0;
    TrialCounts counts = {FIRST_TRIALS, FIRST_TRIALS}, needed = {INFINITY, 0};
    for (double progress = 0;;) {
        const double share =
            fmax(counts.for_maximum, counts.for_error) / fmax(needed.for_maximum, needed.for_error);
        const double next = fmax(progress, fmin(share, 0.99));
        run_up_to(generation, counts, progress, next);
        progress = next;

        const Harvest *harvests = read_books(generation);
        needed = assess(generation, harvests);
        if (needed.for_maximum <= counts.for_maximum && needed.for_error == 0) {
            list_contributions(generation, harvests);
            chronicle_add_spectrum(generation, harvests);
            break;
        }
        check_convergence(generation, harvests);
        if (isinf(needed.for_maximum) && counts.for_maximum > MOST_FRUITLESS_TRIALS)
            fail(AMPLANE_ERROR_INPUT, "too few points pass the cuts");
        const double for_maximum = next_count(counts.for_maximum, needed.for_maximum);
        /* Whatever the forecast says, an error that is too large gets more trials. */
        if (needed.for_error > 0 && for_maximum == counts.for_maximum)
            needed.for_error = fmax(needed.for_error, counts.for_error + 1);
        counts = (TrialCounts){for_maximum, next_count(counts.for_error, needed.for_error)};
    }
    arena_clear(&generation->scratch);
    generation->is_integrated = true;
}

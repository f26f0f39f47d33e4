#include "generator/training.h"

#include "generator/page/chronicle.h"
#include "generator/pass.h"
#include "generator/surrogate/schooling.h"

enum { FEWEST_PASSES = 6, MOST_PASSES = 24, PILOT_ATTEMPTS = 4 };

/* Training may take this share of what the integral and the events will cost. */
static const double budget = 0.4;
static const double growth = 1.5;
static const double pruning_power = 1.5; /* a lower one hides the channels that cover the tail */
static const double telling_hits = 1e5;  /* for each bundle in a pass */

/* The few largest weights of a small sample say little. So progress goes by a lower threshold, and
 * a bundle's size by a lower one still, and by its earlier sizes. */
static const double steady_excess = 0.01;
static const double size_excess = 0.05;
static const double size_memory = 0.5;

/* For work on each bundle, on all threads. */
typedef struct {
    Generation *generation;
    Harvest *harvests;
    double *sizes;
    int pass;
    EvidencePool cousins;
} Lesson;

static void read_book(void *context, size_t index, Hand *hand, Arena *scratch) {
    (void)scratch;
    const Lesson *lesson = context;
    const Generation *generation = lesson->generation;
    lesson->harvests[index] =
        book_read(&generation->bundles.items[index].book, &generation->store, &hand->kept);
}

Harvest *read_books(Generation *generation) {
    Harvest *harvests = NEW(&generation->scratch, Harvest, generation->bundles.count);
    crew_forget(generation->crew);
    crew_for_each(generation->crew, generation->bundles.count, read_book,
                  &(Lesson){generation, .harvests = harvests});
    for (size_t index = 0; index < generation->bundles.count; index++) {
        const Bundle *bundle = &generation->bundles.items[index];
        const Harvest *harvest = &harvests[index];
        if (harvest->not_finite > 2 + 1e-4 * harvest->hits)
            fail(AMPLANE_ERROR_INPUT, "the weights of '%s' are not finite at %.0f of %.0f points",
                 bundle_outline(bundle)->subprocess.name, harvest->not_finite,
                 harvest->not_finite + harvest->hits);
    }
    chronicle_add_pass(generation, harvests);
    return harvests;
}

static void run_training_pass(Generation *generation, int number, Quota *quotas, double before,
                              double after) {
    pass_run(generation, &(Pass){GOAL_TRAINING, STAGE_TRAINING + (uint32_t)number, quotas,
                                 AMPLANE_PHASE_TRAINING, before, after});
    for (size_t index = 0; index < generation->bundles.count; index++)
        generation->result.training_points += quotas[index].passed;
}

/* Beside bundles that have shown a few points there are some that have shown none, which would be
 * missed without a trace in the error. */
static void check_starvation(const Generation *generation, const Harvest *harvests,
                             const uint64_t *passed) {
    enum { FEWEST = 8 };
    double total = 0, starved = 0;
    size_t worst = 0;
    for (size_t index = 0; index < generation->bundles.count; index++) {
        total += harvests[index].mean_magnitude;
        if (passed[index] < FEWEST && harvests[index].hits > 0) {
            starved += harvests[index].mean_magnitude;
            worst = index;
        }
    }
    if (starved > 1e-3 * total)
        fail(AMPLANE_ERROR_INPUT, "too few points pass the cuts: %.0f of %.2g for '%s'",
             (double)passed[worst], harvests[worst].trials,
             bundle_outline(&generation->bundles.items[worst])->subprocess.name);
}

/* Finds the size of the weights. Tight cuts get more trials. */
static Harvest *run_pilot(Generation *generation) {
    enum { ENOUGH = 64 };
    size_t count = generation->bundles.count;
    uint64_t *passed = NEW(&generation->scratch, uint64_t, count);
    stage_begin(generation);
    for (int round = 0; round < PILOT_ATTEMPTS; round++) {
        Quota *quotas = NEW(&generation->scratch, Quota, count);
        for (size_t index = 0; index < count; index++) {
            uint64_t pages = 16 + (uint64_t)generation->bundles.items[index].grids.active_count;
            quotas[index].pages = passed[index] < ENOUGH ? pages << 4 * round : 0;
        }
        run_training_pass(generation, 0, quotas, 0, 0);
        for (size_t index = 0; index < count; index++)
            passed[index] += quotas[index].passed;
    }
    Harvest *harvests = read_books(generation);
    double hits = 0;
    for (size_t index = 0; index < count; index++)
        hits += harvests[index].hits;
    if (hits == 0)
        fail(AMPLANE_ERROR_INPUT, generation->result.training_points
                                      ? "the matrix element or the PDFs vanish at every point"
                                      : "no point passes the cuts");
    check_starvation(generation, harvests, passed);
    return harvests;
}

/* Sets the shares in proportion to `sizes`. Small bundles get more than that, since their sizes are
 * known least well and more of them costs little. */
static void share_out(Generation *generation, const double *sizes) {
    size_t count = generation->bundles.count;
    double sum = 0, roots = 0;
    for (size_t index = 0; index < count; index++) {
        sum += sizes[index];
        roots += sqrt(sizes[index]);
    }
    for (size_t index = 0; index < count && sum > 0; index++)
        generation->bundles.items[index].share =
            0.799 * sizes[index] / sum + 0.2 * sqrt(sizes[index]) / roots + 0.001 / (double)count;
}

/* Neyman's allocation. It rests on the training, since going by the integral's own points would
 * bias that. They are few, so the shares have a part in it. */
static void allot_efforts(Generation *generation, const Harvest *harvests) {
    double sum = 0;
    for (size_t index = 0; index < generation->bundles.count; index++) {
        Bundle *bundle = &generation->bundles.items[index];
        sum += bundle->effort = sqrt(trial_worth(bundle, &harvests[index]));
    }
    FOR_EACH (bundle, generation->bundles)
        bundle->effort = sum > 0 ? 0.9 * bundle->effort / sum + 0.1 * bundle->share : bundle->share;
}

static Forecast forecast(Generation *generation, const Harvest *harvests, double overweight) {
    size_t count = generation->bundles.count;
    double *shares = NEW(&generation->scratch, double, count);
    double magnitude = 0, variance = 0, cost = 0;
    for (size_t index = 0; index < count; index++) {
        const Harvest *harvest = &harvests[index];
        shares[index] = generation->bundles.items[index].share;
        magnitude += harvest->mean_magnitude;
        variance += harvest->error * harvest->error * harvest->trials / shares[index];
        cost += shares[index] * avoidable_cost_a_trial(&generation->bundles.items[index], harvest);
    }
    if (magnitude == 0)
        return (Forecast){0};
    double maximum = threshold_for_excess(harvests, shares, count, overweight * magnitude);
    double trials_an_event = maximum / magnitude;
    double for_integral = fmax(variance / pow(generation->options.accuracy * magnitude, 2),
                               events_for_maximum(generation) * trials_an_event);
    double trials = for_integral + (double)generation->options.train_for * trials_an_event;
    return (Forecast){magnitude, maximum, trials, trials * cost};
}

/* One rare weight can raise a pass's maximum several times. Tails fall about as the fourth power,
 * so that a threshold goes as the cube root of what is above it. */
static Forecast sober_forecast(Generation *generation, const Harvest *harvests) {
    const double overweight = generation->options.overweight;
    Forecast own = forecast(generation, harvests, overweight);
    if (overweight < steady_excess && overweight > 0)
        own.maximum = fmin(own.maximum, forecast(generation, harvests, steady_excess).maximum *
                                            cbrt(steady_excess / overweight));
    return own;
}

static double cost_of_pass(const Generation *generation, const Harvest *harvests) {
    double cost = 0;
    for (size_t index = 0; index < generation->bundles.count; index++)
        cost += harvests[index].trials *
                cost_a_trial(&generation->bundles.items[index], &harvests[index]);
    return cost;
}

/* Unweighting suffers more from the tail than the variance does, so the grids end on the cubes of
 * the weights. But at first a few points have all of those, and the more so the more legs. */
static double stress_power(const Bundle *bundle, int pass) {
    const Maps *maps = &bundle->description.maps;
    const double first = 2.0 / (maps->legs - maps->initial_legs), rise = 1.45;
    return fmin(first * pow(rise, pass - 1), 3);
}

static void learn_bundle(void *context, size_t index, Hand *hand, Arena *scratch) {
    (void)hand;
    const Lesson *lesson = context;
    Bundle *bundle = &lesson->generation->bundles.items[index];
    const Harvest *harvest = &lesson->harvests[index];
    if (lesson->pass > 0)
        grids_adapt(&bundle->grids, &lesson->generation->store, scratch, harvest->sample,
                    &lesson->cousins, bundle->book.power > pruning_power);
    bundle->book.power = stress_power(bundle, lesson->pass + 1);
    if (harvest->hits == 0)
        return;
    const double size =
        lesson->pass == 0
            ? sqrt(harvest->mean_square)
            : threshold_for_excess(harvest, &(double){1}, 1, size_excess * harvest->mean_magnitude);
    double *kept = &lesson->sizes[index];
    *kept =
        lesson->pass > 2 && *kept > 0 ? pow(*kept, size_memory) * pow(size, 1 - size_memory) : size;
    bundle->book.reference = sqrt(harvest->mean_square * harvest->trials / harvest->hits);
}

static void learn(Generation *generation, Harvest *harvests, double *sizes, int pass) {
    size_t count = generation->bundles.count;
    Lesson lesson = {generation, harvests, sizes, .pass = pass};
    for (size_t index = 0; index < count && pass > 0; index++)
        pool_add(&generation->scratch, &lesson.cousins, &generation->bundles.items[index].grids,
                 harvests[index].sample, KIN_COUSINS);
    crew_for_each(generation->crew, count, learn_bundle, &lesson);
    share_out(generation, lesson.sizes);
}

static void forget_bundle(void *context, size_t index, Hand *hand, Arena *scratch) {
    (void)hand;
    Generation *generation = context;
    grids_flatten(&generation->bundles.items[index].grids, &generation->store, scratch);
    generation->bundles.items[index].book.reference = 1;
    generation->bundles.items[index].sieve = (Sieve){0};
}

/* Each bundle gets its share of `hits`, and enough to tell its channels apart. A small one needs
 * only to show its size, and learns from its cousins. */
static Quota *plan_pass(Generation *generation, const Harvest *harvests, double hits, int pass) {
    Quota *quotas = NEW(&generation->scratch, Quota, generation->bundles.count);
    for (size_t index = 0; index < generation->bundles.count; index++) {
        const Bundle *bundle = &generation->bundles.items[index];
        const Harvest *harvest = &harvests[index];
        double least = (256 + 32 * bundle->grids.active_count) * fmin(40 * bundle->share, 1);
        double wanted = fmax(hits * bundle->share, fmax(least, 160));
        double each = trials_a_hit(bundle, harvest);
        /* One that found nothing in a pass would lose its share. */
        double for_some = 24 * fmin(each, 5e5);
        if (pass == 2) /* the first lesson brings most trials within the cuts */
            each = fmax(each / 4, fmin(each, 2));
        quotas[index].pages = pages_for(fmax(wanted * fmin(each, 1e3), for_some));
    }
    return quotas;
}

void generation_train(Generation *generation) {
    if (generation->is_trained)
        return;
    amplane_generator_result *result = &generation->result;
    /* After an interruption it starts afresh, so that the results do not depend on that. */
    result->training_points = 0;
    crew_for_each(generation->crew, generation->bundles.count, forget_bundle, generation);
    Harvest *harvests = run_pilot(generation);
    double *sizes = NEW(&generation->arena, double, generation->bundles.count);
    learn(generation, harvests, sizes, 0);
    double needs[MOST_PASSES + 1] = {0}; /* trials, at steady_excess */
    double hits = 500.0 * most_legs(generation), progress = 0;
    double spent = cost_of_pass(generation, harvests), latest = 0;
    Forecast rest = {.cost = INFINITY};
    double *margins = NULL;
    for (int pass = 1; pass <= MOST_PASSES; pass++, hits *= growth) {
        const double allowed = budget * rest.cost;
        /* In small passes a lack of progress may be noise, and they go on while they are cheap. */
        bool is_telling =
            hits > telling_hits * (double)generation->bundles.count || spent > allowed / 10;
        bool has_settled =
            pass > 2 * FEWEST_PASSES && needs[pass - 1] > 0.95 * needs[pass - 5] && is_telling;
        if (pass == FEWEST_PASSES + 1)
            margins = surrogates_begin(generation, &generation->arena, harvests, rest);
        if (margins)
            sieves_adjust(generation, margins, harvests);
        if (pass > FEWEST_PASSES && (spent + growth * latest / 2 > allowed || has_settled))
            break;
        Quota *planned = plan_pass(generation, harvests, hits, pass);
        double next = fmax(progress, fmin((spent + growth * latest) / allowed,
                                          (double)pass / (FEWEST_PASSES + 1)));
        stage_begin(generation);
        run_training_pass(generation, pass, planned, progress, fmin(next, 0.99));
        progress = fmin(next, 0.99);
        arena_clear(&generation->scratch);
        harvests = read_books(generation);
        spent += latest = cost_of_pass(generation, harvests);
        learn(generation, harvests, sizes, pass);
        needs[pass] = forecast(generation, harvests, steady_excess).trials;
        rest = sober_forecast(generation, harvests);
    }
    surrogates_finish(generation, margins, harvests, rest);
    allot_efforts(generation, harvests);
    crew_forget(generation->crew);
    arena_clear(&generation->scratch);
    generation->is_trained = true;
}

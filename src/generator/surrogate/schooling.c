#include "generator/surrogate/schooling.h"

#include "generator/pass.h"

/* For each leg; and for one point that the network sees, in its use and in its fit. */
static const double cost_of_a_draw = 800, cost_of_a_channel = 200;
static const double cost_of_an_estimate = 1.2e4, cost_of_a_step = 1.5e4;

/* The fit stays on the host, and a GPU does the work of so many times its cores. */
static const double gpu_advantage = 30;

/* A fit and its examples may each take the first share of what it would save. But a longer one only
 * narrows the margin, and slowly: so no more than the second share of what the points that pass
 * would cost at best. A second fit is for a wide margin alone. */
static const double share_of_saving = 0.15;
static const double share_of_rest = 0.12;
static const double wide_margin = 2.5;
static const double fewest_examples = 3e3;
static const double fewest_steps = 1e5;
static const double most_examples = 2.5e5, most_examples_in_all = 1.5e6;
static const double most_steps = 1.5e7, most_epochs = 100;

/* --- Costs --- */

static double channel_cost(const Bundle *bundle) {
    return cost_of_a_channel * bundle->description.maps.legs;
}

/* Of a point that has passed the cuts and any sieve. Diagrams' squares take some three |M|². */
static double point_cost(const Bundle *bundle) {
    const double operations = bundle_outline(bundle)->subprocess.operations;
    const ClusterTable *table = &bundle->clustering;
    return channel_cost(bundle) * (4 + bundle->grids.active_count) +
           operations * (table->group_count ? 3.5 : 1) +
           (table->diagram_count ? 3 * cost_of_a_draw * table->legs : 0);
}

static double sifting_cost(const Bundle *bundle) {
    return cost_of_an_estimate + 4 * channel_cost(bundle);
}

/* Of a trial before any sieve. About half of them pass the cuts. */
static double trial_cost(const Bundle *bundle, bool is_sifted) {
    return cost_of_a_draw * bundle->description.maps.legs + is_sifted * sifting_cost(bundle) / 2;
}

double cost_a_trial(const Bundle *bundle, const Harvest *harvest) {
    return trial_cost(bundle, bundle->sieve.threshold > 0) +
           point_cost(bundle) * harvest->hits / harvest->trials;
}

double avoidable_cost_a_trial(const Bundle *bundle, const Harvest *harvest) {
    return bundle->sieve.threshold > 0 ? trial_cost(bundle, true) : cost_a_trial(bundle, harvest);
}

/* The harvest may be from before the sieve. */
double trials_a_hit(const Bundle *bundle, const Harvest *harvest) {
    return harvest->hits > 0 ? fmax(harvest->trials / harvest->hits,
                                    bundle->sieve.threshold / harvest->mean_magnitude / 2)
                             : 1;
}

/* A sieve raises the weights under its threshold to about that. The harvest may be from before it.
 */
double trial_worth(const Bundle *bundle, const Harvest *harvest) {
    const double threshold = bundle->sieve.threshold, mean = harvest->mean_magnitude;
    const double passing =
        fmin(harvest->hits / harvest->trials, threshold > 0 ? mean / threshold : 1);
    const double variance =
        fmax(harvest->error * harvest->error * harvest->trials, mean * (threshold - mean));
    return variance / (trial_cost(bundle, threshold > 0) + passing * point_cost(bundle));
}

/* What a bundle's fit may take. It has none without examples. */
typedef struct {
    double examples, steps;
} Course;

static Course plan_course(const Generation *generation, const Bundle *bundle, double allowance) {
    const double hosts_share = generation->store.target == LANES_CUDA ? 1 / gpu_advantage : 1;
    const double steps = fmin(allowance * hosts_share / cost_of_a_step, most_steps);
    const double examples = fmin(fmin(allowance / point_cost(bundle), most_examples), steps / 25);
    if (!(allowance > 0 && steps >= fewest_steps && examples >= fewest_examples))
        return (Course){0};
    return (Course){examples, fmin(steps, most_epochs * examples)};
}

/* --- Examples --- */

typedef struct {
    Errand errand;
    Examples examples; /* in the arena of the thread that ran it */
} Excursion;

typedef struct {
    Generation *generation;
    const Course *courses;
    bool is_first;
    ARRAY(Excursion) excursions;
    atomic_size_t next;
    IntArray pupils; /* the bundles that have a course */
    Surrogate *fits; /* by pupil */
    double *margins; /* by bundle */
} SchoolTerm;

static void plan_excursions(SchoolTerm *term, size_t index, const Harvest *harvest) {
    Generation *generation = term->generation;
    const Bundle *bundle = &generation->bundles.items[index];
    const uint64_t most = errand_pages(generation, bundle);
    const uint64_t pages = pages_for(term->courses[index].examples * trials_a_hit(bundle, harvest));
    Errand errand = {
        .goal = GOAL_EXAMPLES, .stage = STAGE_EXAMPLES + !term->is_first, .bundle = index};
    for (; errand.first_page < pages; errand.first_page += errand.pages) {
        errand.pages = pages - errand.first_page < most ? pages - errand.first_page : most;
        APPEND(&generation->scratch, term->excursions, (Excursion){errand, {0}});
    }
}

static void gather_examples(void *context, Hand *hand) {
    SchoolTerm *term = context;
    for (size_t next;
         hand->worker && (next = atomic_fetch_add(&term->next, 1)) < term->excursions.count;) {
        Excursion *excursion = &term->excursions.items[next];
        Examples *found = &hand->worker->examples;
        found->count = 0;
        crew_run_errand(term->generation->crew, hand, &excursion->errand);
        excursion->examples =
            (Examples){COPY(&hand->kept, found->items, found->count), found->count, found->count};
    }
}

/* --- Fits --- */

/* So much of the overweight may come from estimates that are too low. */
static const double overweight_share = 0.3;

static void fit_pupil(void *context, size_t pupil, Hand *hand, Arena *scratch) {
    (void)hand;
    SchoolTerm *term = context;
    Generation *generation = term->generation;
    const size_t index = (size_t)term->pupils.items[pupil];
    const Bundle *bundle = &generation->bundles.items[index];
    Examples examples = {0};
    FOR_EACH (excursion, term->excursions)
        examples.capacity += excursion->errand.bundle == index ? excursion->examples.count : 0;
    examples.items = NEW(scratch, Example, examples.capacity);
    FOR_EACH (excursion, term->excursions)
        for (size_t k = 0; excursion->errand.bundle == index && k < excursion->examples.count; k++)
            examples.items[examples.count++] = excursion->examples.items[k];

    Surrogate *surrogate = &term->fits[pupil];
    if (term->is_first)
        surrogate->features = features_of_outline(bundle_outline(bundle));
    else
        *surrogate = *bundle->surrogate;
    const lanes_target target = generation->store.target;
    const FitPlan plan = {target == LANES_CUDA ? lanes_kernel_best_target(&descend_once) : target,
                          term->courses[index].steps,
                          term->is_first,
                          {generation_is_stopped, generation}};
    term->margins[index] = surrogate_fit(scratch, surrogate, examples, plan,
                                         overweight_share * generation->options.overweight);
}

void surrogate_install(Bundle *bundle, Store *store, const Surrogate *surrogate) {
    if (!bundle->surrogate) {
        bundle->stored_surrogate = store_allocate(store, sizeof *surrogate);
        bundle->surrogate = NEW(store->arena, Surrogate, 1);
    }
    *bundle->surrogate = *surrogate;
    store_transfer(store, bundle->stored_surrogate, surrogate, sizeof *surrogate, NULL);
}

/* Sets the margins of the bundles that have a course. */
static void hold_term(Generation *generation, Course *courses, const Harvest *harvests,
                      bool is_first, double *margins) {
    Arena *scratch = &generation->scratch;
    SchoolTerm term = {generation, courses, is_first, .margins = margins};
    double examples = 0;
    for (size_t index = 0; index < generation->bundles.count; index++)
        examples += courses[index].examples;
    for (size_t index = 0; index < generation->bundles.count; index++)
        if (courses[index].examples > 0 && harvests[index].hits > 0) {
            courses[index].examples *= fmin(most_examples_in_all / examples, 1);
            APPEND(scratch, term.pupils, (int)index);
            plan_excursions(&term, index, &harvests[index]);
        }
    if (term.pupils.count == 0)
        return;
    term.fits = NEW(scratch, Surrogate, term.pupils.count);
    crew_run(generation->crew, gather_examples, &term);
    FOR_EACH (excursion, term.excursions)
        generation->result.training_points += excursion->examples.count;
    crew_for_each(generation->crew, term.pupils.count, fit_pupil, &term);
    for (size_t pupil = 0; pupil < term.pupils.count; pupil++)
        surrogate_install(&generation->bundles.items[term.pupils.items[pupil]], &generation->store,
                          &term.fits[pupil]);
}

/* How many points a perfect sieve would let through, for the events and for the integral. */
static double least_points(const Generation *generation, const Harvest *harvest,
                           Forecast forecast) {
    const amplane_generator_options *options = &generation->options;
    return ((double)options->train_for + pow(options->accuracy, -2)) * harvest->mean_magnitude /
           forecast.magnitude;
}

/* A real sieve lets half as many again through as a perfect one. */
double *surrogates_begin(Generation *generation, Arena *arena, const Harvest *harvests,
                         Forecast forecast) {
    const size_t count = generation->bundles.count;
    Course *courses = NEW(&generation->scratch, Course, count);
    double *margins = NEW(arena, double, count);
    for (size_t index = 0; index < count; index++) {
        const Bundle *bundle = &generation->bundles.items[index];
        const Harvest *harvest = &harvests[index];
        const double points = forecast.trials * bundle->share * harvest->hits / harvest->trials;
        const double least = least_points(generation, harvest, forecast);
        const double saving =
            (points - 1.5 * least) * point_cost(bundle) - points * sifting_cost(bundle);
        if (point_cost(bundle) > 3 * sifting_cost(bundle))
            courses[index] = plan_course(
                generation, bundle,
                fmin(share_of_saving * saving, share_of_rest * least * point_cost(bundle)));
        margins[index] = INFINITY;
    }
    hold_term(generation, courses, harvests, true, margins);
    return margins;
}

/* --- Sieves --- */

/* The threshold at which the points that pass cost as much as sifting them does. */
static double balanced_threshold(const Bundle *bundle, const Harvest *harvest) {
    return harvest->mean_magnitude * point_cost(bundle) / trial_cost(bundle, true);
}

/* `blind_share` of the points that pass do so whatever their estimates, which bounds the weights.
 */
static Sieve sieve_at(double threshold, const Harvest *harvest, double blind_share) {
    return (Sieve){threshold, fmin(blind_share * harvest->mean_magnitude / threshold, 1)};
}

void sieves_adjust(Generation *generation, const double *margins, const Harvest *harvests) {
    for (size_t index = 0; index < generation->bundles.count; index++) {
        Bundle *bundle = &generation->bundles.items[index];
        const Harvest *harvest = &harvests[index];
        if (isinf(margins[index]) || harvest->hits == 0)
            continue;
        const double tail =
            threshold_for_excess(harvest, &(double){1}, 1, 0.01 * harvest->mean_magnitude);
        bundle->sieve = sieve_at(fmin(balanced_threshold(bundle, harvest), tail / 3), harvest, 0.3);
    }
}

/* Where the trials are the larger cost, a wider margin is nearly free. */
void surrogates_finish(Generation *generation, double *margins, const Harvest *harvests,
                       Forecast forecast) {
    Course *courses = NEW(&generation->scratch, Course, generation->bundles.count);
    for (size_t index = 0; index < generation->bundles.count; index++) {
        const Bundle *bundle = &generation->bundles.items[index];
        const double points =
            least_points(generation, &harvests[index], forecast) * (fmin(margins[index], 10) - 1);
        if (isfinite(margins[index]) && margins[index] > wide_margin)
            courses[index] =
                plan_course(generation, bundle, share_of_rest * points * point_cost(bundle));
    }
    hold_term(generation, courses, harvests, false, margins);
    for (size_t index = 0; index < generation->bundles.count; index++) {
        Bundle *bundle = &generation->bundles.items[index];
        const Harvest *harvest = &harvests[index];
        const double threshold = fmin(forecast.maximum * bundle->share / margins[index],
                                      6 * balanced_threshold(bundle, harvest));
        bundle->sieve =
            threshold > harvest->mean_magnitude ? sieve_at(threshold, harvest, 0.05) : (Sieve){0};
    }
}

#include "generator/journey.h"

#include "support/mix.h"

#include <amplane/evaluate.h>

#define LAUNCH(journey, kernel, rows, arguments)                                                   \
    check_lanes(lanes_launch_rows(&(kernel), (journey)->store->target, rows, &(arguments),         \
                                  sizeof(arguments), (journey)->worker->stream))

static void empty(const Journey *journey, PointTable *table) {
    store_zero(journey->store, table->count, sizeof *table->count, journey->worker->stream);
}

static void count_rows(const Journey *journey, PointTable *table) {
    int32_t count;
    store_transfer(journey->store, &count, table->count, sizeof count, journey->worker->stream);
    table->rows = (size_t)count;
}

static void exchange(PointTable *a, PointTable *b) {
    PointTable first = *a;
    *a = *b;
    *b = first;
}

/* --- Points --- */

static void draw(const Journey *journey, const Errand *errand, uint64_t skipped, uint64_t pages,
                 bool bounds_volumes) {
    Worker *worker = journey->worker;
    worker->trials.rows = pages * PAGE_POINTS;
    bool is_tallied = errand->goal == GOAL_TRAINING || errand->goal == GOAL_INTEGRATION;
    DrawArguments arguments = {
        .integrand = journey->bundle->integrand,
        .source = journey->source,
        .shift = mix(mix(journey->source.seed, errand->stage), errand->bundle),
        .first_page = errand->first_page + skipped,
        .first_trial = (int32_t)(skipped * PAGE_POINTS),
        .trials = worker->trials,
        .points = worker->points,
        .counts = is_tallied ? book_tally(&journey->bundle->book, false).counts : NULL,
        .keeps_hats = errand->goal == GOAL_TRAINING,
        .bounds_volumes = bounds_volumes,
    };
    empty(journey, &worker->points);
    LAUNCH(journey, draw_points, worker->trials.rows, arguments);
    count_rows(journey, &worker->points);
}

static void measure(const Journey *journey) {
    VolumeArguments arguments = {journey->bundle->integrand, journey->worker->points};
    LAUNCH(journey, find_volumes, arguments.points.rows, arguments);
}

void journey_draw(const Journey *journey, const Errand *errand, uint64_t pages) {
    draw(journey, errand, 0, pages, false);
    measure(journey);
}

/* Adds what passes to the worker's accepted points. */
static void sift(const Journey *journey, bool is_final) {
    Worker *worker = journey->worker;
    SiftArguments arguments = {journey->bundle->integrand, journey->source,        worker->points,
                               worker->accepted,           journey->bundle->sieve, is_final};
    LAUNCH(journey, sift_points, worker->points.rows, arguments);
    count_rows(journey, &worker->accepted);
}

static void estimate(const Journey *journey) {
    const PointTable *points = &journey->worker->points;
    EstimateArguments arguments = {
        journey->bundle->stored_surrogate,
        {points->cone[0], points->cone[1] - points->cone[0], 1, points->rows},
        .estimates = points->estimate};
    LAUNCH(journey, estimate_points, points->rows, arguments);
}

/* Training needs the hats of a point's trial, which the next draw would overwrite. */
uint64_t journey_sift(const Journey *journey, const Errand *errand) {
    Worker *worker = journey->worker;
    const uint64_t room = batch_pages(worker->generation, journey->bundle);
    uint64_t done = 0, filled = 0;
    empty(journey, &worker->accepted);
    do {
        uint64_t pages =
            errand->pages - done < room - filled ? errand->pages - done : room - filled;
        draw(journey, errand, done, pages, true);
        estimate(journey);
        sift(journey, false);
        done += pages;
        filled = (worker->accepted.rows + PAGE_POINTS - 1) / PAGE_POINTS;
    } while (done < errand->pages && 2 * filled < room && errand->goal != GOAL_TRAINING);
    exchange(&worker->points, &worker->accepted);
    measure(journey);
    empty(journey, &worker->accepted);
    sift(journey, true);
    exchange(&worker->points, &worker->accepted);
    return done;
}

void journey_keep(const Journey *journey, AcceptArguments arguments) {
    Worker *worker = journey->worker;
    arguments.integrand = journey->bundle->integrand;
    arguments.source = journey->source;
    arguments.points = worker->points;
    arguments.accepted = worker->accepted;
    empty(journey, &worker->accepted);
    LAUNCH(journey, accept_points, worker->points.rows, arguments);
    if (arguments.only_marks)
        return;
    exchange(&worker->points, &worker->accepted);
    count_rows(journey, &worker->points);
}

/* --- Weights --- */

static amplane_batch batch_of(const Journey *journey, const PointTable *points) {
    ptrdiff_t pitch = points->momenta[1] - points->momenta[0];
    return (amplane_batch){
        .size = sizeof(amplane_batch),
        .count = points->rows,
        .momenta = points->momenta[0],
        .event_stride = 1,
        .leg_stride = 4 * pitch,
        .component_stride = pitch,
        .memory =
            journey->store->target == LANES_CUDA ? AMPLANE_MEMORY_DEVICE : AMPLANE_MEMORY_HOST,
        .stream = journey->worker->stream,
        .subprocess = bundle_outline(journey->bundle)->number,
        .alpha_s = journey->worker->generation->has_running_coupling ? points->alpha_s : NULL,
        .scale = points->renormalisation_scale,
    };
}

static void run_engine(const Journey *journey, const amplane_batch *batch) {
    amplane_error error;
    if (amplane_evaluate(journey->worker->generation->process, batch, &error))
        rethrow(&error);
}

static void draw_diagrams(const Journey *journey) {
    Worker *worker = journey->worker;
    amplane_batch batch = batch_of(journey, &worker->points);
    batch.diagram_values = worker->wide_rows;
    batch.diagram_groups = journey->bundle->clustering.groups;
    batch.diagram_count = journey->bundle->clustering.group_count;
    if (batch.diagram_groups)
        run_engine(journey, &batch);
    DiagramArguments arguments = {journey->bundle->integrand, journey->source, worker->points,
                                  worker->wide_rows};
    LAUNCH(journey, choose_diagrams, worker->points.rows, arguments);
}

void journey_weigh(const Journey *journey, bool is_accepted, bool draws) {
    Worker *worker = journey->worker;
    WeighArguments arguments = {journey->bundle->integrand, journey->source, worker->points, draws,
                                is_accepted ? worker->histories : NULL};
    LAUNCH(journey, weigh_points, worker->points.rows, arguments);
    if (!journey->bundle->clustering.diagram_count)
        return;
    if (!is_accepted)
        draw_diagrams(journey);
    LAUNCH(journey, cluster_points, worker->points.rows, arguments);
}

void journey_evaluate(const Journey *journey, const PointTable *points, bool draws) {
    Worker *worker = journey->worker;
    const Bundle *bundle = journey->bundle;
    bool sums_spins = bundle->description.spin_factors != NULL;
    amplane_batch batch = batch_of(journey, points);
    batch.values = points->value;
    batch.helicity_values = sums_spins ? worker->wide_rows : NULL;
    if (draws) {
        batch.helicity_random = sums_spins ? NULL : points->helicity_random;
        batch.drawn_helicity = sums_spins ? NULL : points->helicity;
        batch.flow_random = points->flow_random;
        batch.drawn_flow = points->flow;
        batch.flow_masks = bundle->flow_masks;
        batch.flow_mask_count = bundle->flow_mask_count;
        batch.flow_mask_row = bundle->flow_mask_count > 1 ? points->clustered_diagram
                              : bundle->flow_masks        ? worker->zeros
                                                          : NULL;
    }
    run_engine(journey, &batch);
    SpinArguments arguments = {bundle->integrand, *points, worker->wide_rows, draws};
    if (sums_spins)
        LAUNCH(journey, sum_spins, points->rows, arguments);
}

void journey_tally(const Journey *journey, bool is_training) {
    Worker *worker = journey->worker;
    TallyArguments arguments = {journey->bundle->integrand, worker->trials, worker->points,
                                book_tally(&journey->bundle->book, is_training)};
    LAUNCH(journey, tally_points, worker->points.rows, arguments);
    store_wait(journey->store, worker->stream);
}

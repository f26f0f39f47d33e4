#include "generator/worker.h"

#include "generator/journey.h"
#include "support/integers.h"
#include "support/mix.h"

#include <string.h>

/* A CPU's tables should stay in its second-level cache, and a GPU needs its threads filled. */
enum { CPU_ROWS = 1 << 10, GPU_ROWS = 1 << 17, USUAL_ROW_WIDTH = 256 };

/* An item's number has its bundle's above those of the trial. */
enum { TRIAL_BITS = 44 };

static size_t batch_rows(const Generation *generation) {
    return generation->store.target == LANES_CUDA ? GPU_ROWS : CPU_ROWS;
}

/* How many numbers of wide_rows a point needs. */
static size_t row_width(const Bundle *bundle) {
    const ClusterTable *table = &bundle->clustering;
    return (size_t)larger(bundle->description.spin_factors ? bundle->description.helicity_count : 0,
                          table->group_count ? table->diagram_count : table->line_count);
}

uint64_t batch_pages(const Generation *generation, const Bundle *bundle) {
    size_t rows = batch_rows(generation), width = row_width(bundle);
    if (width > USUAL_ROW_WIDTH)
        rows = rows * USUAL_ROW_WIDTH / width;
    return rows > PAGE_POINTS ? rows / PAGE_POINTS : 1;
}

uint64_t errand_pages(const Generation *generation, const Bundle *bundle) {
    enum { SIFTED_BATCHES = 16 };
    return batch_pages(generation, bundle) * (bundle->sieve.threshold > 0 ? SIFTED_BATCHES : 1);
}

int most_legs(const Generation *generation) {
    int legs = 0;
    FOR_EACH (bundle, generation->bundles)
        legs = larger(legs, bundle->description.maps.legs);
    return legs;
}

void worker_open(Worker *worker, Generation *generation) {
    Store *store = &generation->store;
    lanes_memory memory = lanes_target_memory(store->target);
    /* Columns a power of two apart would compete for the same lines of the cache. */
    size_t rows = batch_rows(generation), capacity = rows + 16, wide_count = 0;
    worker->generation = generation;
    if (store->target == LANES_CUDA)
        check_lanes(lanes_stream_create(&worker->stream));
    check_lanes(TrialTable_allocate(&worker->trials, memory, capacity, 0));
    check_lanes(PointTable_allocate(&worker->points, memory, capacity, 0));
    check_lanes(PointTable_allocate(&worker->accepted, memory, capacity, 0));
    check_lanes(PointTable_allocate(&worker->host, LANES_HOST, capacity, 0));
    FOR_EACH (bundle, generation->bundles) {
        size_t count = batch_pages(generation, bundle) * PAGE_POINTS * row_width(bundle);
        wide_count = count > wide_count ? count : wide_count;
    }
    worker->wide_rows = store_allocate(store, wide_count * sizeof(double));
    if (generation->card->use_syst || generation->card->ickkw || generation->histograms) {
        worker->histories = store_allocate(store, rows * sizeof(EventHistory));
        worker->host_histories = store->target == LANES_CUDA
                                     ? NEW(&worker->arena, EventHistory, rows)
                                     : worker->histories;
    }
    worker->zeros = store_allocate(store, rows * sizeof *worker->zeros);
    if (generation->options.cut) {
        worker->verdicts = store_allocate(store, rows);
        worker->host_verdicts = NEW(&worker->arena, uint8_t, rows);
        worker->for_cut = arrays_create(&worker->arena, rows, most_legs(generation),
                                        generation->bundles.items->description.maps.initial_legs);
    }
}

void worker_close(Worker *worker) {
    TrialTable_free(&worker->trials);
    PointTable_free(&worker->points);
    PointTable_free(&worker->accepted);
    PointTable_free(&worker->host);
    lanes_stream_destroy(worker->stream);
    arena_clear(&worker->arena);
}

static void apply_users_cut(const Journey *journey, pthread_mutex_t *lock) {
    Worker *worker = journey->worker;
    const amplane_generator_options *options = &worker->generation->options;
    size_t count = worker->points.rows;
    rows_fetch(journey->store, &worker->host, &worker->points, journey->bundle, DETAIL_MOMENTA,
               worker->stream);
    worker->for_cut.legs = journey->bundle->description.maps.legs;
    for (size_t row = 0; row < count; row++) {
        Record record;
        record_fill(&record, journey->bundle, &worker->host, row, DETAIL_MOMENTA, 0);
        arrays_put(&worker->for_cut, row, &record);
    }
    amplane_events points = arrays_view(&worker->for_cut, count, DETAIL_MOMENTA);
    memset(worker->host_verdicts, 1, count);
    pthread_mutex_lock(lock);
    bool has_failed = atomic_load(&worker->generation->is_stopped) ||
                      options->cut(options->context, &points, worker->host_verdicts) != 0;
    pthread_mutex_unlock(lock);
    if (has_failed)
        fail(AMPLANE_ERROR_INPUT, "a callback stopped the work");
    store_transfer(journey->store, worker->verdicts, worker->host_verdicts, count, worker->stream);
    journey_keep(journey, (AcceptArguments){.verdicts = worker->verdicts});
}

/* Of a row that has been fetched. */
static uint64_t order_of(const Journey *journey, size_t row) {
    return mix(mix(journey->source.seed, journey->source.stream),
               journey->source.first_item + (uint64_t)journey->worker->host.trial[row]);
}

static void record(const Journey *journey, Detail detail) {
    Worker *worker = journey->worker;
    rows_fetch(journey->store, &worker->host, &worker->points, journey->bundle, detail,
               worker->stream);
    for (size_t row = 0; row < worker->host.rows; row++) {
        if (detail == DETAIL_EVENT && worker->host.excess[row] == 0)
            continue;
        APPEND(&worker->arena, worker->records, (Record){0});
        record_fill(&worker->records.items[worker->records.count - 1], journey->bundle,
                    &worker->host, row, detail, order_of(journey, row));
    }
}

static void record_points(const Journey *journey, double scale) {
    Worker *worker = journey->worker;
    size_t first = worker->records.count;
    record(journey, DETAIL_POINT);
    for (size_t index = first; index < worker->records.count; index++) {
        worker->records.items[index].weight *= scale;
        worker->records.items[index].volume *= scale;
    }
}

static void record_events(const Journey *journey) {
    Worker *worker = journey->worker;
    const PointTable *host = &worker->host;
    const bool has_power = worker->histories && worker->generation->has_running_coupling;
    if (has_power) {
        PointTable raised = worker->points;
        raised.alpha_s = raised.raised_alpha_s;
        raised.value = raised.value_magnitude = raised.raised_value;
        journey_evaluate(journey, &raised, false);
    }
    if (worker->host_histories != worker->histories)
        store_queue(journey->store, worker->host_histories, worker->histories,
                    worker->points.rows * sizeof(EventHistory), worker->stream);
    size_t first = worker->records.count;
    record(journey, DETAIL_EVENT);
    for (size_t row = 0; worker->histories && row < host->rows; row++) {
        Record *event = &worker->records.items[first + row];
        double ratio = has_power ? fabs(host->raised_value[row] / host->value[row]) : 1;
        event->history = worker->host_histories[row];
        history_complete(&event->history, log(ratio) / log(ALPHA_S_RAISE), event->alpha_s,
                         journey->bundle->flavours.items[host->flavour[row]].is_mirrored,
                         mix(event->order, 1));
    }
}

static void record_examples(const Journey *journey) {
    Worker *worker = journey->worker;
    const PointTable *points = &worker->points, *host = &worker->host;
    const Maps *maps = &journey->bundle->description.maps;
    const double *values =
        journey->bundle->description.spin_factors ? points->value_magnitude : points->value;
    const size_t bytes = points->rows * sizeof(double);
    store_queue(journey->store, host->value, values, bytes, worker->stream);
    store_queue(journey->store, host->factor_magnitude, points->factor_magnitude, bytes,
                worker->stream);
    rows_fetch(journey->store, &worker->host, points, journey->bundle, DETAIL_POINT,
               worker->stream);
    for (size_t row = 0; row < host->rows; row++) {
        Example example = {order_of(journey, row),
                           host->volume[row],
                           host->factor_magnitude[row] * fabs(host->value[row]),
                           {0}};
        for (int k = 3 * maps->initial_legs; k < 3 * maps->legs; k++)
            example.cone[k] = host->cone[k][row];
        if (example.volume > 0 && isfinite(example.magnitude))
            APPEND(&worker->arena, worker->examples, example);
    }
}

/* The draws make |M|² about twice as dear, so they wait for the verdict unless most points pass. */
static void unweight(const Journey *journey, double thinning) {
    Worker *worker = journey->worker;
    const bool draws_at_once = journey->bundle->yield * thinning > 0.45 && !worker->histories;
    journey_weigh(journey, false, draws_at_once);
    journey_evaluate(journey, &worker->points, draws_at_once);
    journey_keep(journey,
                 (AcceptArguments){.maximum = worker->generation->maximum * journey->bundle->share,
                                   .thinning = thinning,
                                   .only_marks = draws_at_once});
    if (worker->points.rows == 0)
        return;
    if (!draws_at_once) {
        journey_weigh(journey, true, true);
        journey_evaluate(journey, &worker->points, true);
    }
    record_events(journey);
}

static void reach_goal(const Journey *journey, const Errand *errand) {
    if (errand->goal == GOAL_EVENTS) {
        unweight(journey, errand->scale);
        return;
    }
    journey_weigh(journey, false, errand->goal == GOAL_POINTS);
    if (errand->goal == GOAL_POINTS) {
        record_points(journey, errand->scale);
        return;
    }
    journey_evaluate(journey, &journey->worker->points, false);
    if (errand->goal == GOAL_EXAMPLES)
        record_examples(journey);
    else
        journey_tally(journey, errand->goal == GOAL_TRAINING);
}

size_t worker_run(Worker *worker, const Errand *errand, pthread_mutex_t *lock) {
    Generation *generation = worker->generation;
    Journey journey = {worker,
                       &generation->store,
                       &generation->bundles.items[errand->bundle],
                       {.seed = generation->result.seed, .stream = errand->stage * STREAM_COUNT}};
    size_t passed = 0;
    for (Errand rest = *errand; rest.pages > 0;) {
        journey.source.first_item =
            ((uint64_t)errand->bundle << TRIAL_BITS) + rest.first_page * PAGE_POINTS;
        const uint64_t most = batch_pages(generation, journey.bundle);
        uint64_t pages = rest.pages < most ? rest.pages : most;
        if (journey.bundle->sieve.threshold > 0 && errand->goal != GOAL_POINTS)
            pages = journey_sift(&journey, &rest);
        else
            journey_draw(&journey, &rest, pages);
        rest.first_page += pages;
        rest.pages -= pages;
        if (generation->options.cut && worker->points.rows > 0)
            apply_users_cut(&journey, lock);
        passed += worker->points.rows;
        if (worker->points.rows > 0)
            reach_goal(&journey, errand);
    }
    return passed;
}

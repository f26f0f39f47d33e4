#include "generator/worker.h"

#include "support/integers.h"
#include "support/mix.h"

#include <amplane/evaluate.h>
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
                          table->square_count ? table->square_count : table->line_count);
}

uint64_t errand_pages(const Generation *generation, const Bundle *bundle) {
    size_t rows = batch_rows(generation), width = row_width(bundle);
    if (width > USUAL_ROW_WIDTH)
        rows = rows * USUAL_ROW_WIDTH / width;
    return rows > PAGE_POINTS ? rows / PAGE_POINTS : 1;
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
        size_t count = errand_pages(generation, bundle) * PAGE_POINTS * row_width(bundle);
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

/* An errand under way. */
typedef struct {
    Worker *worker;
    const Store *store;
    const Bundle *bundle;
    RandomSource source;
} Journey;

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

static void draw(const Journey *journey, const Errand *errand) {
    Worker *worker = journey->worker;
    worker->trials.rows = errand->pages * PAGE_POINTS;
    bool is_tallied = errand->goal == GOAL_TRAINING || errand->goal == GOAL_INTEGRATION;
    DrawArguments arguments = {
        .integrand = journey->bundle->integrand,
        .source = journey->source,
        .shift = mix(mix(journey->source.seed, errand->stage), errand->bundle),
        .first_page = errand->first_page,
        .trials = worker->trials,
        .points = worker->points,
        .counts = is_tallied ? book_tally(&journey->bundle->book, false).counts : NULL,
        .keeps_hats = errand->goal == GOAL_TRAINING,
    };
    empty(journey, &worker->points);
    LAUNCH(journey, draw_points, worker->trials.rows, arguments);
    count_rows(journey, &worker->points);
}

/* Leaves the accepted points in place of the others. */
static void keep(const Journey *journey, AcceptArguments arguments) {
    Worker *worker = journey->worker;
    arguments.integrand = journey->bundle->integrand;
    arguments.source = journey->source;
    arguments.points = worker->points;
    arguments.accepted = worker->accepted;
    empty(journey, &worker->accepted);
    LAUNCH(journey, accept_points, worker->points.rows, arguments);
    worker->accepted = arguments.points;
    worker->points = arguments.accepted;
    count_rows(journey, &worker->points);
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
    keep(journey, (AcceptArguments){.verdicts = worker->verdicts});
}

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
    if (journey->bundle->clustering.square_count)
        run_engine(journey, &batch);
    DiagramArguments arguments = {journey->bundle->integrand, journey->source, worker->points,
                                  worker->wide_rows};
    LAUNCH(journey, choose_diagrams, worker->points.rows, arguments);
}

/* Points that have been accepted need no volume, and have their diagrams. */
static void weigh(const Journey *journey, bool is_accepted, bool draws) {
    Worker *worker = journey->worker;
    WeighArguments arguments = {journey->bundle->integrand,
                                journey->source,
                                worker->trials.channel,
                                worker->points,
                                !is_accepted,
                                draws,
                                is_accepted ? worker->histories : NULL};
    LAUNCH(journey, weigh_points, worker->points.rows, arguments);
    if (!journey->bundle->clustering.diagram_count)
        return;
    if (!is_accepted)
        draw_diagrams(journey);
    LAUNCH(journey, cluster_points, worker->points.rows, arguments);
}

static void evaluate(const Journey *journey, const PointTable *points, bool draws) {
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

static void record(const Journey *journey, Detail detail) {
    Worker *worker = journey->worker;
    rows_fetch(journey->store, &worker->host, &worker->points, journey->bundle, detail,
               worker->stream);
    uint64_t key = mix(journey->source.seed, journey->source.stream);
    for (size_t row = 0; row < worker->host.rows; row++) {
        APPEND(&worker->arena, worker->records, (Record){0});
        record_fill(&worker->records.items[worker->records.count - 1], journey->bundle,
                    &worker->host, row, detail,
                    mix(key, journey->source.first_item + (uint64_t)worker->host.trial[row]));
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
        evaluate(journey, &raised, false);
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

static void tally(const Journey *journey, bool is_training) {
    Worker *worker = journey->worker;
    TallyArguments arguments = {journey->bundle->integrand, worker->trials, worker->points,
                                book_tally(&journey->bundle->book, is_training)};
    LAUNCH(journey, tally_points, worker->points.rows, arguments);
    store_wait(journey->store, worker->stream);
}

static void unweight(const Journey *journey, double thinning) {
    Worker *worker = journey->worker;
    double maximum = worker->generation->maximum * journey->bundle->share;
    keep(journey, (AcceptArguments){.maximum = maximum, .thinning = thinning});
    if (worker->points.rows == 0)
        return;
    weigh(journey, true, true);
    evaluate(journey, &worker->points, true);
    record_events(journey);
}

size_t worker_run(Worker *worker, const Errand *errand, pthread_mutex_t *lock) {
    Generation *generation = worker->generation;
    const Journey journey = {
        .worker = worker,
        .store = &generation->store,
        .bundle = &generation->bundles.items[errand->bundle],
        .source = {.seed = generation->result.seed,
                   .first_item =
                       ((uint64_t)errand->bundle << TRIAL_BITS) + errand->first_page * PAGE_POINTS,
                   .stream = errand->stage * STREAM_COUNT},
    };
    draw(&journey, errand);
    if (generation->options.cut && worker->points.rows > 0)
        apply_users_cut(&journey, lock);
    size_t passed = worker->points.rows;
    if (passed == 0)
        return 0;
    weigh(&journey, false, errand->goal == GOAL_POINTS);
    if (errand->goal == GOAL_POINTS) {
        record_points(&journey, errand->scale);
        return passed;
    }
    evaluate(&journey, &worker->points, false);
    if (errand->goal == GOAL_EVENTS)
        unweight(&journey, errand->scale);
    else
        tally(&journey, errand->goal == GOAL_TRAINING);
    return passed;
}

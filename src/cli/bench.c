/* amplane bench */
#include "cli/events.h"
#include "reweight/offload.h"
#include "text/escape.h"

#include <lanes/buffer.h>
#include <math.h>
#include <stdlib.h>

enum { MAX_EVENTS = 1 << 26, MIN_ITERATIONS = 3, MAX_ITERATIONS = 1 << 20 };

typedef struct {
    CliJob *job;
    Subprocesses subprocesses;
    amplane_options options;
    EventArrays events;
    amplane_batch host, device;
} Bench;

typedef struct {
    double best, median; /* events per second */
    size_t iterations;
} Rates;

/* Enough work to hide the cost of a call, and enough events to fill every lane. */
static size_t batch_size(const Bench *bench) {
    bool on_gpu = bench->options.backend == AMPLANE_BACKEND_CUDA;
    double operations = on_gpu ? 5e11 : 2e8;
    double least = on_gpu ? 0x1p12 : 0x1p5, most = on_gpu ? 0x1p22 : 0x1p14;
    double events = exp2(ceil(log2(operations / fmax(1, mean_operations(bench->job->process)))));
    events = fmin(fmax(events, least * (double)bench->subprocesses.count), most);
    return (size_t)events * (on_gpu ? 1 : (size_t)bench->options.threads);
}

static const double *random_numbers(Arena *arena, Random *random, size_t count) {
    double *numbers = NEW(arena, double, count);
    for (size_t index = 0; index < count; index++)
        numbers[index] = random_uniform(random);
    return numbers;
}

static void prepare_batch(Bench *bench) {
    CliJob *job = bench->job;
    size_t count = job->request.events ? job->request.events : batch_size(bench);
    RandomEvents generator = random_events_create(job, bench->subprocesses);
    bench->events = events_create(job, bench->subprocesses, count, true);
    random_events_fill(&generator, &bench->events, count);
    bench->host = events_batch(&bench->events);
    if (job->request.draw) {
        bench->host.helicity_random = random_numbers(&job->arena, &generator.random, count);
        bench->host.flow_random = random_numbers(&job->arena, &generator.random, count);
        bench->host.drawn_helicity = NEW(&job->arena, int32_t, count);
        bench->host.drawn_flow = NEW(&job->arena, int32_t, count);
    }
}

/* An untimed run with the checks on. Returns the share of events computed again in double. */
static double check_batch(Bench *bench) {
    CliJob *job = bench->job;
    amplane_batch batch = bench->host;
    batch.event_status = NEW(&job->arena, int32_t, batch.count);
    batch.recomputed = NEW(&job->arena, int32_t, batch.count);
    job_check(job, amplane_evaluate(job->process, &batch, &job->error));
    size_t recomputed = 0;
    for (size_t event = 0; event < batch.count; event++)
        recomputed += (size_t)batch.recomputed[event];
    return (double)recomputed / (double)batch.count;
}

static void run_on_host(Bench *bench) {
    job_check(bench->job, amplane_evaluate(bench->job->process, &bench->host, &bench->job->error));
}

static void check_device(lanes_status status) {
    if (status != LANES_OK)
        fail(AMPLANE_ERROR_DEVICE, "on the GPU: %s", lanes_status_message(status));
}

static void free_buffer(void *buffer) {
    lanes_buffer_free(buffer);
}

/* Null for null. */
static void *copy_to_device(Bench *bench, const void *array, size_t bytes_an_event) {
    if (!array)
        return NULL;
    lanes_buffer *buffer = NEW(&bench->job->arena, lanes_buffer, 1);
    job_defer(bench->job, free_buffer, buffer);
    check_device(
        lanes_buffer_allocate(buffer, LANES_DEVICE, bench->host.count * bytes_an_event, 0));
    check_device(lanes_device_copy(buffer->data, array, buffer->size, NULL));
    return buffer->data;
}

static void prepare_device_batch(Bench *bench) {
    const amplane_batch *host = &bench->host;
    check_device(lanes_device_set(bench->options.device));
    bench->device = (amplane_batch){
        .size = sizeof bench->device,
        .memory = AMPLANE_MEMORY_DEVICE,
        .momenta = copy_to_device(bench, host->momenta, (size_t)host->legs * sizeof(double[4])),
        .values = copy_to_device(bench, host->values, sizeof(double)),
        .helicity_random = copy_to_device(bench, host->helicity_random, sizeof(double)),
        .flow_random = copy_to_device(bench, host->flow_random, sizeof(double)),
        .drawn_helicity = copy_to_device(bench, host->drawn_helicity, sizeof(int32_t)),
        .drawn_flow = copy_to_device(bench, host->drawn_flow, sizeof(int32_t)),
    };
    check_device(lanes_stream_synchronize(NULL));
}

/* A batch on the device cannot be mixed, so each subprocess has a call that strides over its
 * events. The calls share the other arrays. */
static void run_on_device(Bench *bench) {
    size_t kinds = bench->subprocesses.count, width = 4 * (size_t)bench->events.legs;
    for (size_t kind = 0; kind < kinds && kind < bench->events.count; kind++) {
        amplane_batch batch = bench->device;
        batch.count = (bench->events.count - kind + kinds - 1) / kinds;
        batch.subprocess = (int32_t)kind;
        batch.momenta = (const double *)batch.momenta + kind * width;
        batch.event_stride = (ptrdiff_t)(kinds * width);
        batch.leg_stride = 4;
        batch.component_stride = 1;
        job_check(bench->job, amplane_evaluate(bench->job->process, &batch, &bench->job->error));
    }
    check_device(lanes_stream_synchronize(NULL));
}

static int compare_times(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static Rates measure(Bench *bench, void (*run)(Bench *bench)) {
    double seconds = bench->job->request.seconds > 0 ? bench->job->request.seconds : 1;
    ARRAY(double) times = {0};
    for (double deadline = seconds_now() + seconds;
         times.count < MIN_ITERATIONS ||
         (times.count < MAX_ITERATIONS && seconds_now() < deadline);) {
        double start = seconds_now();
        run(bench);
        APPEND(&bench->job->arena, times, fmax(seconds_now() - start, 1e-9));
    }
    qsort(times.items, times.count, sizeof *times.items, compare_times);
    double count = (double)bench->events.count;
    return (Rates){count / times.items[0], count / times.items[times.count / 2], times.count};
}

typedef struct {
    const char *key, *value;
    bool is_text;
} Result;

typedef ARRAY(Result) Results;

static void add_text(CliJob *job, Results *results, const char *key, const char *text) {
    APPEND(&job->arena, *results, (Result){key, text, true});
}

static void add_number(CliJob *job, Results *results, const char *key, double number) {
    const char *text = arena_format(&job->arena, number == floor(number) ? "%.0f" : "%.5g", number);
    APPEND(&job->arena, *results, (Result){key, text, false});
}

static void print_results(CliJob *job, Results results) {
    FOR_EACH (result, results) {
        if (!job->request.json)
            printf("%-29s %s\n", result->key, result->value);
        else
            printf("%s\"%s\": %s", result == results.items ? "{" : ", ", result->key,
                   result->is_text ? json_string(&job->arena, result->value) : result->value);
    }
    if (job->request.json)
        puts("}");
}

void run_bench(CliJob *job) {
    const CliRequest *request = &job->request;
    if (request->operands.count != 1)
        fail(AMPLANE_ERROR_ARGUMENT, "bench takes one process, in quotes");
    if (request->events > MAX_EVENTS)
        fail(AMPLANE_ERROR_LIMIT, "--events is above the limit of %d", MAX_EVENTS);

    const char *process = job_read_process(job, request->operands.items[0]);
    job_load_model(job);
    double start = seconds_now();
    job_create_process(job, process);
    double plan_seconds = seconds_now() - start;

    Bench bench = {.job = job, .subprocesses = job_subprocesses(job)};
    bench.options.size = sizeof bench.options;
    job_check(job, amplane_process_options(job->process, &bench.options, &job->error));
    prepare_batch(&bench);
    double recomputed = check_batch(&bench);
    Rates host = measure(&bench, run_on_host), rates = host;
    bool on_gpu = bench.options.backend == AMPLANE_BACKEND_CUDA;
    if (on_gpu) {
        prepare_device_batch(&bench);
        rates = measure(&bench, run_on_device);
    }
    bool is_single = bench.options.precision == AMPLANE_PRECISION_SINGLE;

    Results results = {0};
    add_text(job, &results, "process", request->operands.items[0]);
    add_text(job, &results, "backend", amplane_backend_name(bench.options.backend));
    add_text(job, &results, "precision", precision_name(bench.options.precision));
    add_number(job, &results, "threads", bench.options.threads);
    add_number(job, &results, "events", (double)bench.events.count);
    add_number(job, &results, "iterations", (double)rates.iterations);
    add_number(job, &results, "plan_seconds", plan_seconds);
    add_number(job, &results, "events_per_second", rates.best);
    add_number(job, &results, "median_events_per_second", rates.median);
    if (on_gpu) {
        add_number(job, &results, "host_events_per_second", host.best);
        add_number(job, &results, "host_median_events_per_second", host.median);
    }
    if (is_single)
        add_number(job, &results, "recomputed_share", recomputed);
    print_results(job, results);
}

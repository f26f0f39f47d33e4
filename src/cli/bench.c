/* amplane bench */
#include "cli/events.h"
#include "lhe/offload.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { MAX_EVENTS = 1 << 26, MIN_ITERATIONS = 3, MAX_ITERATIONS = 1 << 20 };

typedef struct {
    Job *job;
    Subprocesses subprocesses;
    amplane_options options;
    Events events;
    amplane_batch host;
} Bench;

typedef struct {
    double best, median; /* events per second */
    size_t iterations;
} Rates;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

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
    Job *job = bench->job;
    size_t count = job->request.events ? job->request.events : batch_size(bench);
    Generator generator = generator_create(job, bench->subprocesses);
    bench->events = events_create(job, bench->subprocesses, count);
    generator_fill(&generator, &bench->events, count);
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
    Job *job = bench->job;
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

static int compare_times(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static Rates measure(Bench *bench, void (*run)(Bench *bench)) {
    double seconds = bench->job->request.seconds > 0 ? bench->job->request.seconds : 1;
    ARRAY(double) times = {0};
    for (double deadline = now() + seconds;
         times.count < MIN_ITERATIONS || (times.count < MAX_ITERATIONS && now() < deadline);) {
        double start = now();
        run(bench);
        APPEND(&bench->job->arena, times, fmax(now() - start, 1e-9));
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

static void add_text(Job *job, Results *results, const char *key, const char *text) {
    APPEND(&job->arena, *results, (Result){key, text, true});
}

static void add_number(Job *job, Results *results, const char *key, double number) {
    const char *text = arena_format(&job->arena, number == floor(number) ? "%.0f" : "%.5g", number);
    APPEND(&job->arena, *results, (Result){key, text, false});
}

static void print_results(Job *job, Results results) {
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

void run_bench(Job *job) {
    const Request *request = &job->request;
    if (request->operands.count != 1)
        fail(AMPLANE_ERROR_ARGUMENT, "bench takes one process, in quotes");
    if (request->events > MAX_EVENTS)
        fail(AMPLANE_ERROR_LIMIT, "--events is above the limit of %d", MAX_EVENTS);

    job_load_model(job);
    double start = now();
    job_create_process(job, request->operands.items[0]);
    double plan_seconds = now() - start;

    Bench bench = {.job = job, .subprocesses = job_subprocesses(job)};
    bench.options.size = sizeof bench.options;
    job_check(job, amplane_process_options(job->process, &bench.options, &job->error));
    prepare_batch(&bench);
    double recomputed = check_batch(&bench);
    Rates host = measure(&bench, run_on_host), rates = host;
    bool on_gpu = bench.options.backend == AMPLANE_BACKEND_CUDA;
    bool is_single = bench.options.precision == AMPLANE_PRECISION_SINGLE;

    Results results = {0};
    add_text(job, &results, "process", request->operands.items[0]);
    add_text(job, &results, "backend", amplane_backend_name(bench.options.backend));
    add_text(job, &results, "precision", is_single ? "single" : "double");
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

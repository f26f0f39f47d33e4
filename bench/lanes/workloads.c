/* Races the workloads, once all contenders are seen to give the same results. */
#include "workloads.h"
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Columns lie this much further apart than their length, and so not a multiple of 4 kB. */
enum { GAP = 48, MOST_JETS = 12, COLUMNS = LAYERS + 2 + RESULTS + 2 * MOST_JETS + 1 };

static double random_unit(void) {
    return (rand() + 0.5) / (RAND_MAX + 1.0);
}

/* Points the arguments at their columns in `data`. */
static workload_args lay_out(double *data, size_t rows) {
    const size_t pitch = rows + GAP;
    workload_args args = {.rows = rows, .seed = 2026};
    for (int k = 0; k < RESULTS; k++, data += pitch)
        args.result[k] = data;
    for (int k = 0; k < LAYERS; k++, data += pitch)
        args.hit[k] = data;
    args.scattering = data, args.argument = data + pitch;
    args.offsets = (const uint32_t *)(data + 2 * pitch);
    args.px = data + 3 * pitch, args.py = args.px + MOST_JETS * pitch;
    return args;
}

/* The hits of a track are scattered around a line, and an event has from 0 to MOST_JETS jets. */
static void fill(workload_args args) {
    uint32_t jets = 0;
    for (size_t row = 0; row < args.rows; row++) {
        double slope = random_unit();
        for (int k = 0; k < LAYERS; k++)
            ((double *)args.hit[k])[row] = 1 + slope * k + 0.3 * random_unit();
        ((double *)args.scattering)[row] = 1e-3 * random_unit();
        ((double *)args.argument)[row] = 0.5 * random_unit();
        for (int k = rand() % (MOST_JETS + 1); k > 0; k--, jets++)
            ((double *)args.px)[jets] = 50 * random_unit(),
                     ((double *)args.py)[jets] = 50 * random_unit();
        ((uint32_t *)args.offsets)[row + 1] = jets;
    }
}

static lanes_buffer create_columns(lanes_target target, size_t rows) {
    lanes_buffer host = allocate(LANES_SCALAR, COLUMNS * (rows + GAP) * sizeof(double), 0);
    fill(lay_out(host.data, rows));
    lanes_buffer columns = allocate(target, host.size, 0);
    check(lanes_buffer_copy(columns, host, NULL));
    lanes_buffer_free(&host);
    return columns;
}

static lanes_buffer results_of(lanes_target target, const contender *c, workload_args args) {
    lanes_buffer results = allocate(LANES_SCALAR, RESULTS * (args.rows + GAP) * sizeof(double), 0);
    lanes_buffer columns = {args.result[0], results.size, lanes_target_memory(target), NULL};
    check(lanes_buffer_copy(columns, results, NULL));
    c->run(target, c->job);
    check(lanes_buffer_copy(results, columns, NULL));
    return results;
}

static void compare(lanes_target target, const contender *contenders, size_t count,
                    workload_args args) {
    lanes_buffer wanted = results_of(target, contenders, args);
    for (const contender *c = contenders + 1; c < contenders + count; c++) {
        if (!c->run)
            continue;
        lanes_buffer got = results_of(target, c, args);
        const double *a = wanted.data, *b = got.data;
        for (size_t i = 0; i < got.size / sizeof(double); i++)
            if (!(fabs(a[i] - b[i]) <= 1e-11 * (1 + fabs(a[i])))) {
                fprintf(stderr, "bench_lanes: %s gives %.17g for %.17g\n", c->name, b[i], a[i]);
                exit(EXIT_FAILURE);
            }
        lanes_buffer_free(&got);
    }
    lanes_buffer_free(&wanted);
}

static workload_runner *const *rivals_for(lanes_target target) {
    switch (target) {
#ifdef WITH_HIGHWAY
    case LANES_AVX2: return workloads_highway_avx2;
    case LANES_AVX512: return workloads_highway_avx512;
#endif
#ifdef WITH_CUDA
    case LANES_CUDA: return workloads_cuda;
#endif
    default: return NULL;
    }
}

static void race_workload(lanes_target target, const char *title, workload which,
                          workload_args args) {
#define AS_KERNELS(name) {&name##_on_lanes, &name##_in_c},
    static const lanes_kernel *const kernels[][2] = {WORKLOADS(AS_KERNELS)};
    const bool gpu = target == LANES_CUDA, along_rows = !gpu && which == WORKLOAD_jagged;
    const bool has_rival = rivals_for(target) && (gpu || args.function < HIGHWAY_FUNCTION_COUNT);
    contender contenders[] = {
        {"lanes", run_rows, .job = ROWS_JOB(*kernels[which][0], args.rows, args)},
        {"lanes, along rows", along_rows ? run_rows : NULL,
         .job = ROWS_JOB(jagged_along_rows, args.rows, args)},
        {gpu ? "plain CUDA" : "Highway", has_rival ? rivals_for(target)[which] : NULL,
         .job = &args},
        {"plain C", gpu ? NULL : run_rows, .job = ROWS_JOB(*kernels[which][1], args.rows, args)},
    };
    const size_t items = args.rows * (which == WORKLOAD_functions ? CALLS : 1);
    compare(target, contenders, COUNT_OF(contenders), args);
    race(target, contenders, COUNT_OF(contenders), gpu ? 10 : 100, gpu || items < 10000 ? 10 : 1);
    report(title, contenders, COUNT_OF(contenders), items);
}

/* On a CPU the columns stay in the cache. */
static void bench_workload(lanes_target target, const char *title, workload which,
                           size_t cpu_rows) {
    const size_t rows = target == LANES_CUDA ? 1 << 22 : cpu_rows;
    lanes_buffer columns = create_columns(target, rows);
    race_workload(target, title, which, lay_out(columns.data, rows));
    lanes_buffer_free(&columns);
}

void bench_kalman(lanes_target target) {
    bench_workload(target, "Kalman filter, 8 layers: time a track", WORKLOAD_kalman, 1 << 11);
}

void bench_philox(lanes_target target) {
    bench_workload(target, "Philox: time a pair of uniform doubles", WORKLOAD_philox, 1 << 11);
}

void bench_integrand(lanes_target target) {
    bench_workload(target, "Monte Carlo integrand: time a point", WORKLOAD_integrand, 1 << 11);
}

/* With too many rows for the branch predictor to learn their lengths. */
void bench_jagged(lanes_target target) {
    bench_workload(target, "jagged rows of 0 to 12 jets: time a row", WORKLOAD_jagged, 1 << 16);
}

void bench_functions(lanes_target target) {
#define AS_TITLE(name, highway) #name ": time a value",
    static const char *const titles[] = {UNARY_FUNCTIONS(AS_TITLE) BINARY_FUNCTIONS(AS_TITLE)};
    const size_t rows = target == LANES_CUDA ? 1 << 21 : 1 << 11;
    lanes_buffer columns = create_columns(target, rows);
    workload_args args = lay_out(columns.data, rows);
    for (; args.function < FUNCTION_COUNT; args.function++)
        race_workload(target, titles[args.function], WORKLOAD_functions, args);
    lanes_buffer_free(&columns);
}

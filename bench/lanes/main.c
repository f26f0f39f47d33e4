/* Usage: bench_lanes TARGET [BENCHMARK...] */
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void check(lanes_status status) {
    if (status == LANES_OK)
        return;
    fprintf(stderr, "bench_lanes: %s\n", lanes_status_message(status));
    exit(EXIT_FAILURE);
}

lanes_buffer allocate(lanes_target target, size_t bytes, unsigned char fill) {
    lanes_buffer buffer;
    check(lanes_buffer_allocate(&buffer, lanes_target_memory(target), bytes, 0));
    if (target == LANES_CUDA)
        check(lanes_device_fill(buffer.data, fill, bytes, NULL));
    else
        memset(buffer.data, fill, bytes);
    return buffer;
}

void run_rows(lanes_target target, const void *job) {
    const rows_job *rows = job;
    check(lanes_launch_rows(rows->kernel, target, rows->rows, rows->args, rows->args_size, NULL));
}

/* On a CPU it is the thread's own time, which other processes disturb less. */
static double now(lanes_target target) {
    if (target == LANES_CUDA)
        check(lanes_stream_synchronize(NULL));
    struct timespec time;
    clock_gettime(target == LANES_CUDA ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void race(lanes_target target, contender *contenders, size_t count, int rounds, int repeats) {
    for (int round = 0; round < rounds; round++)
        for (contender *c = contenders; c < contenders + count; c++) {
            if (!c->run)
                continue;
            if (c->prepare)
                c->prepare(target, c->job);
            double start = now(target);
            for (int i = 0; i < repeats; i++)
                c->run(target, c->job);
            double seconds = (now(target) - start) / repeats;
            c->seconds = round == 0 ? seconds : fmin(c->seconds, seconds);
        }
}

void report(const char *title, const contender *contenders, size_t count, size_t items) {
    puts(title);
    for (const contender *c = contenders; c < contenders + count; c++)
        if (c->run)
            printf("  %-28s %10.4g ns %7.3f\n", c->name, 1e9 * c->seconds / (double)items,
                   c->seconds / contenders->seconds);
}

static const struct {
    const char *name;
    void (*run)(lanes_target target);
} benchmarks[] = {{"axpy", bench_axpy},
                  {"tracks", bench_tracks},
                  {"kalman", bench_kalman},
                  {"philox", bench_philox},
                  {"integrand", bench_integrand},
                  {"jagged", bench_jagged},
                  {"functions", bench_functions},
                  {"transpose-doubles", bench_transpose_doubles},
                  {"transpose-floats", bench_transpose_floats},
                  {"transpose-narrowing", bench_transpose_narrowing},
                  {"complex", bench_complex},
                  {"checks", bench_checks},
                  {"matmul", bench_matmul},
                  {"launch", bench_launch}};

static bool run_named(lanes_target target, const char *name) {
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(benchmarks); i++)
        if (!name || strcmp(name, benchmarks[i].name) == 0) {
            benchmarks[i].run(target);
            found = true;
        }
    return found;
}

int main(int argc, char **argv) {
    lanes_target target;
    bool valid = argc >= 2 && lanes_target_parse(argv[1], &target) == LANES_OK;
    for (int i = 2; valid && (i == 2 || i < argc); i++)
        valid = run_named(target, argv[i]);
    if (valid)
        return EXIT_SUCCESS;
    fputs("usage: bench_lanes TARGET [BENCHMARK...]\nbenchmarks:", stderr);
    for (size_t i = 0; i < COUNT_OF(benchmarks); i++)
        fprintf(stderr, " %s", benchmarks[i].name);
    fputc('\n', stderr);
    return EXIT_FAILURE;
}

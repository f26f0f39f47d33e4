/* Timing, and the benchmarks that main.c runs. */
#ifndef BENCH_H
#define BENCH_H

#include <lanes/buffer.h>
#include <lanes/launch.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* One way to do a job. `prepare`, if there is one, is called before each run and not timed. */
typedef struct {
    const char *name;
    void (*run)(lanes_target target, const void *job);
    void (*prepare)(lanes_target target, const void *job);
    const void *job;
    double seconds; /* the result: the best time of a run */
} contender;

/* Times the contenders in turn, `rounds` times over, so that a disturbance falls on all alike. A
 * timing is of `repeats` runs. One without a `run` is left out. */
void race(lanes_target target, contender *contenders, size_t count, int rounds, int repeats);

/* Prints the time of each for an item, and its ratio to the first. */
void report(const char *title, const contender *contenders, size_t count, size_t items);

/* Exits unless the status is LANES_OK. */
void check(lanes_status status);

/* Memory of the target, every byte of which is `fill`. */
lanes_buffer allocate(lanes_target target, size_t bytes, unsigned char fill);

/* A launch over rows, as the `job` of run_rows. */
typedef struct {
    const lanes_kernel *kernel;
    size_t rows;
    const void *args;
    size_t args_size;
} rows_job;

#define ROWS_JOB(kernel, rows, args) (&(rows_job){&(kernel), rows, &(args), sizeof(args)})
void run_rows(lanes_target target, const void *job);

void bench_axpy(lanes_target target);
void bench_tracks(lanes_target target);
void bench_kalman(lanes_target target);
void bench_philox(lanes_target target);
void bench_integrand(lanes_target target);
void bench_jagged(lanes_target target);
void bench_functions(lanes_target target);
void bench_transpose_doubles(lanes_target target);
void bench_transpose_floats(lanes_target target);
void bench_transpose_narrowing(lanes_target target);
void bench_complex(lanes_target target);
void bench_checks(lanes_target target);
void bench_matmul(lanes_target target);
void bench_launch(lanes_target target);

#endif

/* What aligned complex numbers, checks, the matrix product and a launch cost or gain. */
#include "probes.h"
#include "axpy.h"
#include "bench.h"

static void race_squares(lanes_target target, const char *title, size_t count, int terms) {
    lanes_buffer in = allocate(target, (count + terms * TERM_STRIDE) * sizeof(lanes_cdouble), 0);
    lanes_buffer out = allocate(target, count * sizeof(lanes_cdouble), 0);
    squares_args args = {count, terms, in.data, out.data};
    contender contenders[] = {
        {"aligned", run_rows, .job = ROWS_JOB(squares_aligned, count, args)},
        {"unaligned", run_rows, .job = ROWS_JOB(squares_unaligned, count, args)},
    };
    race(target, contenders, COUNT_OF(contenders), 10, 5);
    report(title, contenders, COUNT_OF(contenders), count * (size_t)terms);
    lanes_buffer_free(&in);
    lanes_buffer_free(&out);
}

void bench_complex(lanes_target target) {
    if (target != LANES_CUDA)
        return;
    race_squares(target, "complex, from memory: time a number", 1 << 25, 1);
    race_squares(target, "complex, from cache: time a number", 1 << 22, 64);
}

void bench_checks(lanes_target target) {
    enum { TABLE = 1024 };
    const size_t count = target == LANES_CUDA ? 1 << 25 : 1 << 14;
    lanes_buffer table = allocate(target, TABLE * sizeof(double), 0);
    lanes_buffer out = allocate(target, count * sizeof(double), 0);
    lanes_buffer index = allocate(target, count * sizeof(uint32_t), 0);
    lanes_buffer host = allocate(LANES_SCALAR, index.size, 0);
    for (size_t i = 0; i < count; i++)
        ((uint32_t *)host.data)[i] = i * 389 % TABLE;
    check(lanes_buffer_copy(index, host, NULL));

    look_up_args args = {LANES_BUFFER_SPAN(doubles, out), LANES_BUFFER_SPAN(doubles, table),
                         LANES_BUFFER_SPAN(indices, index)};
    contender contenders[] = {
        {"pointers", run_rows, .job = ROWS_JOB(look_up_pointers, count, args)},
        {"spans", run_rows, .job = ROWS_JOB(look_up_spans, count, args)},
        {"spans with checks", run_rows, .job = ROWS_JOB(look_up_spans_checked, count, args)},
    };
    race(target, contenders, COUNT_OF(contenders), 50, 10);
    report("out[i] = table[index[i]]: time a row", contenders, COUNT_OF(contenders), count);
    lanes_buffer_free(&table), lanes_buffer_free(&out);
    lanes_buffer_free(&index), lanes_buffer_free(&host);
}

typedef struct {
    const lanes_kernel *kernel;
    const lanes_config *config;
    const void *args;
    size_t args_size;
} team_job;

static void run_teams(lanes_target target, const void *pointer) {
    (void)target;
    const team_job *job = pointer;
    check(lanes_launch(job->kernel, job->config, job->args, job->args_size));
}

void bench_matmul(lanes_target target) {
    const bool cuda = target == LANES_CUDA;
    lanes_buffer matrix = allocate(target, ORDER * ORDER * sizeof(double), 0);
    lanes_buffer sink = allocate(target, LANES_MAX_WIDTH * sizeof(double), 0);
    matmul_args args = {matrix.data, sink.data, .repeats = 100};
    lanes_config config = {target, .teams = cuda ? 8192 : 1, .groups = 48,
                           .width = cuda ? 8 : repeat_matmul.variant[target]->width,
                           .scratch_slots = 2 * ORDER * COLUMNS};
    contender contenders[] = {
        {"lanes_matmul", run_teams,
         .job = &(team_job){&repeat_matmul, &config, &args, sizeof args}},
        {"without tensor cores", cuda ? run_teams : NULL,
         .job = &(team_job){&repeat_matmul_by_groups, &config, &args, sizeof args}},
    };
    race(target, contenders, COUNT_OF(contenders), 20, 1);
    report("48 x 48 by 48 x 8: time a product in one lane", contenders, COUNT_OF(contenders),
           (size_t)config.teams * config.width * (size_t)args.repeats);
    lanes_buffer_free(&matrix);
    lanes_buffer_free(&sink);
}

static void run_directly(lanes_target target, const void *args) {
    axpy.variant[target]->run(args, 0, 1, NULL);
}

void bench_launch(lanes_target target) {
    axpy_args nothing = {0};
    lanes_config config = {target, .teams = 1};
    contender contenders[] = {
        {"lanes_launch", run_teams, .job = &(team_job){&axpy, &config, &nothing, sizeof nothing}},
        {"the variant's run", target == LANES_CUDA ? NULL : run_directly, .job = &nothing},
    };
    race(target, contenders, COUNT_OF(contenders), 20, 2000);
    report("an empty kernel: time a launch", contenders, COUNT_OF(contenders), 1);
}

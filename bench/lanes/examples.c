/* The examples' kernels against Highway or plain CUDA, and against arrays of structs. */
#include "bench.h"
#include "rivals.h"

#include <math.h>

LANES_DECLARE_KERNEL(propagate_checked);

static rival rival_for(lanes_target target) {
    switch (target) {
#ifdef WITH_HIGHWAY
    case LANES_AVX2: return highway_avx2;
    case LANES_AVX512: return highway_avx512;
#endif
#ifdef WITH_CUDA
    case LANES_CUDA: return plain_cuda;
#endif
    default: return (rival){NULL, NULL, NULL};
    }
}

static void race_axpy(lanes_target target, const char *title, size_t count, int rounds,
                      int repeats) {
    /* The gap keeps x[i] and y[i] from being a multiple of 4 kB apart. */
    const size_t gap = 256;
    lanes_buffer buffer = allocate(target, (2 * count + gap) * sizeof(double), 0);
    axpy_args columns = {count, 2, buffer.data, (double *)buffer.data + count + gap};
    axpy_structs_args structs = {count, 2, buffer.data};
    contender contenders[] = {
        {"lanes", run_rows, .job = ROWS_JOB(axpy, count, columns)},
        {rival_for(target).name, rival_for(target).axpy, .job = &columns},
        {"array of structs", run_rows, .job = ROWS_JOB(axpy_structs, count, structs)},
    };
    race(target, contenders, COUNT_OF(contenders), rounds, repeats);
    report(title, contenders, COUNT_OF(contenders), count);
    lanes_buffer_free(&buffer);
}

void bench_axpy(lanes_target target) {
    if (target != LANES_CUDA)
        race_axpy(target, "axpy, 16384 rows: time a row", 1 << 14, 300, 20);
    race_axpy(target, "axpy, 2^25 rows: time a row", 1 << 25, 10, target == LANES_CUDA ? 20 : 1);
}

/* What each run starts from, and what it works on. */
static struct {
    tracks initial, table;
    lanes_buffer initial_structs, structs;
} state;

static void restore_tracks(lanes_target target, const void *job) {
    (void)target, (void)job;
    check(tracks_copy(&state.table, state.initial, NULL));
    check(lanes_buffer_copy(state.structs, state.initial_structs, NULL));
}

/* Sorted by polar angle, with 0.5 to 10 GeV. */
static tracks_row initial_track(size_t i, size_t count) {
    double z = (2 * (double)i + 1) / (double)count - 1, r = sqrt(1 - z * z), phi = 2.4 * (double)i;
    return (tracks_row){.direction = {r * cos(phi), r * sin(phi), z},
                        .charge_over_momentum = (i % 2 ? 2.0 : -2.0) / (double)(1 + i % 20)};
}

static void create_tracks(lanes_target target, size_t count) {
    tracks host;
    lanes_buffer structs = allocate(LANES_SCALAR, count * sizeof(tracks_row), 0);
    check(tracks_allocate(&host, LANES_HOST, count, 0));
    for (size_t i = 0; i < count; i++)
        tracks_set(host, i, ((tracks_row *)structs.data)[i] = initial_track(i, count));

    check(tracks_allocate(&state.initial, lanes_target_memory(target), count, 0));
    check(tracks_allocate(&state.table, lanes_target_memory(target), count, 0));
    state.initial_structs = allocate(target, structs.size, 0);
    state.structs = allocate(target, structs.size, 0);
    check(tracks_copy(&state.initial, host, NULL));
    check(lanes_buffer_copy(state.initial_structs, structs, NULL));
    tracks_free(&host);
    lanes_buffer_free(&structs);
}

static int32_t count_escaped(lanes_target target, const contender *c) {
    int32_t escaped;
    restore_tracks(target, NULL);
    c->run(target, c->job);
    lanes_buffer from = {state.table.escaped, sizeof escaped, lanes_target_memory(target), NULL};
    check(lanes_buffer_copy((lanes_buffer){.data = &escaped, .size = sizeof escaped}, from, NULL));
    return escaped;
}

void bench_tracks(lanes_target target) {
    const size_t count = target == LANES_CUDA ? 1 << 22 : 1 << 10;
    create_tracks(target, count);
    propagate_args args = {state.table, {1.1, 2.8, 3.8, 0.02}, .step = 0.02, .max_steps = 100};
    propagate_structs_args structs = {state.structs.data, args};
    contender contenders[] = {
        {"lanes", run_rows, restore_tracks, .job = ROWS_JOB(propagate, count, args)},
        {rival_for(target).name, rival_for(target).propagate, restore_tracks, .job = &args},
        {"array of structs", run_rows, restore_tracks,
         .job = ROWS_JOB(propagate_structs, count, structs)},
        {"lanes with checks", run_rows, restore_tracks,
         .job = ROWS_JOB(propagate_checked, count, args)},
    };
    for (const contender *c = contenders + 1; c < contenders + COUNT_OF(contenders); c++)
        if (c->run && count_escaped(target, c) != count_escaped(target, contenders)) {
            fprintf(stderr, "bench_lanes: %s gives another result\n", c->name);
            exit(EXIT_FAILURE);
        }
    race(target, contenders, COUNT_OF(contenders), target == LANES_CUDA ? 20 : 200, 1);
    report("tracks, up to 100 steps: time a track", contenders, COUNT_OF(contenders), count);
    tracks_free(&state.initial), tracks_free(&state.table);
    lanes_buffer_free(&state.initial_structs), lanes_buffer_free(&state.structs);
}

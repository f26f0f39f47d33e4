/* Transposes against a plain copy that moves as many bytes, read and written together. */
#include "bench.h"

#include <lanes/transpose.h>

#include <stdio.h>

typedef struct {
    lanes_buffer to, from;
    lanes_format to_format, from_format;
    size_t records, members;
} job;

static size_t bytes_moved(const job *j) {
    return j->records * j->members * (j->to_format.scalar_size + j->from_format.scalar_size);
}

static void run_transpose(lanes_target target, const void *pointer) {
    const job *j = pointer;
    check(lanes_transpose(target, j->to.data, j->to_format, j->from.data, j->from_format,
                          j->records, j->members, NULL));
}

static void run_copy(lanes_target target, const void *pointer) {
    (void)target;
    const job *j = pointer;
    lanes_buffer from = j->from;
    from.size = bytes_moved(j) / 2;
    check(lanes_buffer_copy(j->to, from, NULL));
}

/* A page of 1 stands for an array of structs, and one of 0 for a struct of arrays. */
typedef struct {
    const char *name;
    size_t from_page, to_page;
} direction;

static lanes_format format_of(size_t page, const job *j, size_t scalar_size) {
    if (page > 1)
        return (lanes_format){LANES_PAGED, page, scalar_size};
    return page ? (lanes_format){LANES_AOS, j->members, scalar_size}
                : (lanes_format){LANES_SOA, j->records, scalar_size};
}

/* Prints the transpose's share of the copy's speed, and returns the latter in bytes a second. */
static double compare(lanes_target target, job j, direction way, size_t from_size, size_t to_size) {
    j.records = j.from.size / (from_size > to_size ? from_size : to_size) / j.members / 32 * 32;
    j.from_format = format_of(way.from_page, &j, from_size);
    j.to_format = format_of(way.to_page, &j, to_size);
    contender contenders[] = {{"copy", run_copy, .job = &j},
                              {"transpose", run_transpose, .job = &j}};
    race(target, contenders, COUNT_OF(contenders), 4, target == LANES_CUDA ? 5 : 1);
    printf(" %4.0f%%", 100 * contenders[0].seconds / contenders[1].seconds);
    return (double)bytes_moved(&j) / contenders[0].seconds;
}

static void tabulate(lanes_target target, size_t from_size, size_t to_size) {
    const size_t bytes = target == LANES_CUDA ? 1000000000 : 500000000;
    const size_t members[] = {3, 4, 16, 21, 100};
    const direction ways[] = {{"AoS to SoA", 1, 0},          {"SoA to AoS", 0, 1},
                              {"AoS to pages of 4", 1, 4},   {"pages of 4 to AoS", 4, 1},
                              {"AoS to pages of 32", 1, 32}, {"pages of 32 to AoS", 32, 1},
                              {"SoA to pages of 32", 0, 32}};
    job j = {.to = allocate(target, bytes, 1), .from = allocate(target, bytes, 0x3f)};
    printf("transposes of %zu MB: share of a copy's speed\n%-38s", bytes / 1000000, "  members");
    for (size_t m = 0; m < COUNT_OF(members); m++)
        printf(" %5zu", members[m]);
    puts("   copy");
    for (const direction *way = ways; way < ways + COUNT_OF(ways); way++) {
        printf("  f%zu to f%zu, %-24s", 8 * from_size, 8 * to_size, way->name);
        double speed = 0;
        for (size_t m = 0; m < COUNT_OF(members); m++) {
            j.members = members[m];
            speed = compare(target, j, *way, from_size, to_size);
        }
        printf(" %6.0f GB/s\n", 1e-9 * speed);
        fflush(stdout);
    }
    lanes_buffer_free(&j.to);
    lanes_buffer_free(&j.from);
}

void bench_transpose_doubles(lanes_target target) {
    tabulate(target, sizeof(double), sizeof(double));
}

void bench_transpose_floats(lanes_target target) {
    tabulate(target, sizeof(float), sizeof(float));
}

void bench_transpose_narrowing(lanes_target target) {
    tabulate(target, sizeof(double), sizeof(float));
}

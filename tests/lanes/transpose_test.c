#include "harness.h"

#include "../../src/lanes/transpose/plan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

typedef struct {
    lanes_format to, from;
    size_t records, members;
    size_t skew; /* elements by which both arrays miss their natural alignment */
} transposition;

/* As <lanes/transpose.h> defines it. */
static size_t position(lanes_format format, size_t members, size_t r, size_t m) {
    size_t s = format.stride;
    switch (format.order) {
    case LANES_AOS: return r * s + m;
    case LANES_SOA: return m * s + r;
    default: return (r / s * members + m) * s + r % s;
    }
}

/* Fills the first `written` records, the last valid one repeating; the rest is a pattern. */
static char *make_array(const transposition *t, lanes_format format, size_t written,
                        size_t *bytes) {
    EXPECT_OK(lanes_format_size(format, t->records, t->members, bytes));
    *bytes += t->skew * format.scalar_size;
    char *array = memset(malloc(*bytes + 1), 0x55, *bytes);
    for (size_t r = 0; r < written; r++)
        for (size_t m = 0; m < t->members; m++) {
            double x = (double)((r < t->records ? r : t->records - 1) * t->members + m) + 0.1;
            if (t->from.scalar_size == sizeof(float))
                x = (float)x;
            size_t at = t->skew + position(format, t->members, r, m);
            if (format.scalar_size == sizeof(float))
                ((float *)array)[at] = (float)x;
            else
                ((double *)array)[at] = x;
        }
    return array;
}

typedef enum { AS_USUAL, STREAMED, BY_TILES } manner;

static lanes_status transpose(const transposition *t, char *to, const char *from, manner how) {
    if (t->skew)
        to += t->skew * t->to.scalar_size, from += t->skew * t->from.scalar_size;
    if (how == AS_USUAL || t->records == 0)
        return lanes_transpose(test_target(), to, t->to, from, t->from, t->records, t->members,
                               NULL);
    transpose_job job = lanes_transpose_job(to, t->to, from, t->from, t->records, t->members);
    return how == STREAMED
               ? lanes_transpose_by_vectors(test_target(), &job, t->to.scalar_size, true)
               : lanes_transpose_by_tiles(LANES_SCALAR, &job, t->to.scalar_size, NULL);
}

/* A CPU also streams the array, however small. The scalar target also runs the GPU's kernel, so
 * that its indexing is tested without a GPU. */
static void check(transposition t) {
    const char *const manners[] = {"", " streamed", " by tiles"};
    const lanes_target target = test_target();
    const manner last = target == LANES_CUDA     ? AS_USUAL
                        : target == LANES_SCALAR ? BY_TILES
                                                 : STREAMED;
    size_t page = t.to.order == LANES_PAGED ? t.to.stride : 1, from_bytes, bytes;
    char *from = make_array(&t, t.from, t.records, &from_bytes);
    char *wanted = make_array(&t, t.to, (t.records + page - 1) / page * page, &bytes);
    for (manner how = AS_USUAL; how <= last; how++) {
        char *got = make_array(&t, t.to, 0, &bytes), *to = upload(got, bytes);
        EXPECT_OK(transpose(&t, to, upload(from, from_bytes), how));
        download(got, to, bytes);
        EXPECT_THAT(memcmp(got, wanted, bytes) == 0,
                    "%zu x %zu from {%d, %zu, %zu} to {%d, %zu, %zu}, skew %zu%s", t.records,
                    t.members, t.from.order, t.from.stride, t.from.scalar_size, t.to.order,
                    t.to.stride, t.to.scalar_size, t.skew, manners[how]);
        free(got);
        release_uploads();
    }
    free(from), free(wanted);
}

enum { LAYOUTS = 11 };

static lanes_format layout(unsigned which, size_t records, size_t members, bool doubles) {
    const size_t strides[LAYOUTS] = {members, members + 3, records, records + 5, 1,   3,
                                     4,       6,           16,      40,          5000};
    lanes_order order = which < 2 ? LANES_AOS : which < 4 ? LANES_SOA : LANES_PAGED;
    return (lanes_format){order, strides[which], doubles ? sizeof(double) : sizeof(float)};
}

static size_t pick(const size_t *choices, size_t count) {
    return choices[(size_t)(random_unit() * (double)count)];
}

static void every_pair_of_layouts(void) {
    const size_t records[] = {0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 32, 40, 80, 133, 700, 4200};
    const size_t members[] = {1, 2, 3, 4, 5, 7, 16, 20, 33, 70};
    for (unsigned pair = 0; pair < LAYOUTS * LAYOUTS; pair++)
        for (unsigned trial = 0; trial < 12; trial++) {
            size_t r = pick(records, COUNT_OF(records)), m = pick(members, COUNT_OF(members));
            check((transposition){layout(pair / LAYOUTS, r, m, trial & 1),
                                  layout(pair % LAYOUTS, r, m, trial & 2), r, m, trial / 4 % 2});
        }
}

static void last_page_at_every_count(void) {
    for (unsigned page = 2; page <= 32; page *= 2)
        for (unsigned k = 0; k < EDGE_COUNTS; k++) {
            lanes_format fortran = {LANES_AOS, 16, sizeof(double)};
            lanes_format paged = {LANES_PAGED, page, sizeof(float)};
            check((transposition){paged, fortran, edge_count(k, page), 16, 0});
            check((transposition){fortran, paged, edge_count(k, page), 16, 0});
        }
}

/* A GPU's tile has fewer records the wider they are, and splits the widest. */
static void wide_records(void) {
    const size_t members[] = {32, 63, 100, 128, 257, 600, 1016, 1017, 2100};
    for (unsigned pair = 0; pair < (LAYOUTS - 1) * (LAYOUTS - 1); pair++) {
        size_t m = members[pair % COUNT_OF(members)], r = 40000 / m + 1;
        check((transposition){layout(pair / (LAYOUTS - 1), r, m, random_unit() < 0.5),
                              layout(pair % (LAYOUTS - 1), r, m, random_unit() < 0.5), r, m,
                              pair / 2 % 2});
    }
}

/* Several tiles, in layouts that let a CPU stream straight from registers, or nearly do. */
static void aligned_and_not(void) {
    const size_t members[] = {1, 2, 3, 4, 5, 6, 7, 16, 21, 33, 130, 521};
    const size_t pages[] = {2, 4, 8, 16, 48, 12, 272, 1008}, skews[] = {0, 0, 0, 1, 2, 4, 7};
    for (unsigned trial = 0; trial < 6 * 9 * COUNT_OF(members); trial++) {
        const size_t m = members[trial / 9 % COUNT_OF(members)];
        const size_t r = (m < 100 ? 14000 / m : 300) + (size_t)(40 * random_unit());
        lanes_format formats[2];
        for (unsigned side = 0; side < 2; side++) {
            const lanes_order order = (lanes_order)(side ? trial % 3 : trial / 3 % 3);
            const size_t gap = random_unit() < 0.25;
            const size_t stride = order == LANES_AOS   ? m + gap
                                  : order == LANES_SOA ? (r + 15) / 16 * 16 + gap
                                                       : pick(pages, COUNT_OF(pages));
            formats[side] =
                (lanes_format){order, stride, random_unit() < 0.5 ? sizeof(double) : sizeof(float)};
        }
        check((transposition){formats[0], formats[1], r, m, pick(skews, COUNT_OF(skews))});
    }
}

/* A CPU takes about 16 long columns four at a time, and pulls the last four back. */
static void columns_to_narrow_pages(void) {
    const size_t records = 3333, pages[] = {8, 16, 32};
    for (size_t members = 13; members <= 18; members++)
        for (unsigned trial = 0; trial < 4 * COUNT_OF(pages); trial++) {
            const lanes_format to = {LANES_PAGED, pages[trial / 4], trial & 1 ? 8 : 4};
            const lanes_format from = {LANES_SOA, records, trial & 2 ? 8 : 4};
            check((transposition){to, from, records, members, 0});
        }
}

/* The end of a source's page leaves as much of one tile as the end of a result's leaves of the
 * next, but they lie differently on the stage. */
static void tiles_that_look_alike(void) {
    const size_t cases[][3] = {{255, 1276, 8}, {255, 1786, 8}, {510, 3062, 4}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        const lanes_format to = {LANES_PAGED, cases[k][0], cases[k][2]};
        const lanes_format from = {LANES_PAGED, cases[k][1], cases[k][2]};
        check((transposition){to, from, from.stride + 1200, 16, 0});
    }
}

/* Results of over 4 MB, which a CPU streams past its caches. */
static void large_arrays(void) {
    const size_t members[] = {1, 2, 3, 16, 21, 70, 300};
    for (unsigned trial = 0; trial < 3 * LAYOUTS; trial++) {
        unsigned to = trial % LAYOUTS, from = (to + 2 + 3 * (trial / LAYOUTS)) % LAYOUTS;
        bool doubles = trial % 3 != 0;
        size_t m = members[trial % COUNT_OF(members)], r = (doubles ? 530000 : 1060000) / m + 1;
        check((transposition){layout(to, r, m, doubles), layout(from, r, m, trial % 2), r, m,
                              trial / 2 % 2});
    }
}

static void bad_arguments_are_refused(void) {
    const lanes_format good = {LANES_AOS, 4, 8};
    const lanes_format bad[] = {{LANES_AOS, 3, 8},
                                {LANES_SOA, 1, 8},
                                {LANES_PAGED, 0, 8},
                                {LANES_AOS, 4, 2},
                                {(lanes_order)3, 4, 8}};
    const lanes_target target = test_target();
    double a[8], b[8];
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        EXPECT_STATUS(lanes_transpose(target, a, bad[i], b, good, 2, 4, NULL),
                      LANES_ERROR_ARGUMENT);
        EXPECT_STATUS(lanes_transpose(target, a, good, b, bad[i], 2, 4, NULL),
                      LANES_ERROR_ARGUMENT);
    }
    EXPECT_STATUS(lanes_transpose(target, NULL, good, b, good, 2, 4, NULL), LANES_ERROR_ARGUMENT);
    EXPECT_STATUS(lanes_transpose(target, a, good, a, good, 2, 4, NULL), LANES_ERROR_ARGUMENT);
    EXPECT_STATUS(lanes_transpose(target, (char *)a + 4, good, b, good, 1, 4, NULL),
                  LANES_ERROR_ALIGNMENT);
    EXPECT_STATUS(lanes_transpose(target, a, good, b, good, SIZE_MAX / 16, 4, NULL),
                  LANES_ERROR_OVERFLOW);
    EXPECT_STATUS(lanes_transpose(LANES_TARGET_COUNT, a, good, b, good, 2, 4, NULL),
                  LANES_ERROR_TARGET);

    size_t bytes = 0;
    const lanes_format paged = {LANES_PAGED, 4, 4};
    EXPECT(lanes_format_size(paged, 5, 16, &bytes) == LANES_OK && bytes == 2 * 4 * 16 * 4);
    EXPECT(lanes_format_size(paged, 8, 16, &bytes) == LANES_OK && bytes == 2 * 4 * 16 * 4);
    EXPECT_STATUS(lanes_format_size(paged, SIZE_MAX, 1, &bytes), LANES_ERROR_OVERFLOW);
}

/* Address space that is mostly never touched. Its data is NULL if the machine has too little. */
static lanes_buffer reserve(size_t bytes) {
    lanes_buffer buffer = {.size = bytes};
    if (test_target() == LANES_CUDA) {
        lanes_buffer_allocate(&buffer, LANES_DEVICE, bytes, 0);
    } else {
        const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
        void *mapping = mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
        buffer.data = mapping == MAP_FAILED ? NULL : mapping;
    }
    return buffer;
}

static void offsets_beyond_32_bits(void) {
    enum { MEMBERS = 2 };
    const size_t stride = ((size_t)1 << 32) + 1;
    const float records[MEMBERS] = {1, 2};
    const lanes_format dense = {LANES_AOS, MEMBERS, 4}, sparse = {LANES_SOA, stride, 4};
    lanes_buffer space = reserve((stride + 1) * sizeof(float));
    float *far = space.data;
    if (!far) {
        puts("not run: offsets_beyond_32_bits needs 16 GB of address space");
        return;
    }
    float got[MEMBERS] = {0}, *back = upload(got, sizeof got);
    EXPECT_OK(lanes_transpose(test_target(), far, sparse, upload(records, sizeof records), dense, 1,
                              MEMBERS, NULL));
    download(got, far + stride, sizeof(float));
    EXPECT(got[0] == 2);
    EXPECT_OK(lanes_transpose(test_target(), back, dense, far, sparse, 1, MEMBERS, NULL));
    download(got, back, sizeof got);
    EXPECT(got[0] == 1 && got[1] == 2);
    if (space.memory == LANES_HOST)
        munmap(space.data, space.size);
    lanes_buffer_free(&space);
}

int main(int argc, char **argv) {
    const test_case tests[] = {
        TEST(every_pair_of_layouts), TEST(last_page_at_every_count),  TEST(wide_records),
        TEST(aligned_and_not),       TEST(columns_to_narrow_pages),   TEST(tiles_that_look_alike),
        TEST(large_arrays),          TEST(bad_arguments_are_refused), TEST(offsets_beyond_32_bits)};
    return run_tests(argc, argv, tests, COUNT_OF(tests));
}

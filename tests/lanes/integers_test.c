#include "integers.h"
#include "ops_tests.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static uint64_t random_bits(void) {
    uint64_t high = (uint64_t)(random_unit() * 0x1p32);
    return high << 32 | (uint64_t)(random_unit() * 0x1p32);
}

static uint64_t rotated(uint64_t x, uint64_t n, unsigned width) {
    uint64_t result = 0;
    for (unsigned bit = 0; bit < width; bit++)
        result |= (x >> bit & 1) << (bit + n) % width;
    return result;
}

static uint64_t encoding(real x) {
    uint64_t bits = 0;
    memcpy(&bits, &x, sizeof x);
    return bits;
}

#define AS_CASE(name, K, T, lanes, scalars)                                                        \
    case INTEGER_##K##_##name: {                                                                   \
        T a = (T)first, b = (T)second;                                                             \
        (void)a, (void)b;                                                                          \
        return (uint64_t)(scalars);                                                                \
    }
static uint64_t reference(integer_op op, uint64_t first, uint64_t second) {
    switch (op) {
        INTEGER_OPS(AS_CASE)
    default: abort();
    }
}

#define AS_NAME(name, K, ...) #K "_" #name,
static const char *const names[] = {INTEGER_OPS(AS_NAME)};

void integer_operations(void) {
    enum { COUNT = 301 };
    const uint64_t special[] = {0,          1,         31,         32,
                                64,         INT32_MAX, 1u << 31,   UINT32_MAX,
                                1ull << 32, INT64_MAX, 1ull << 63, UINT64_MAX};
    const size_t specials = COUNT_OF(special);
    uint64_t a[COUNT], b[COUNT], result[COUNT];
    for (size_t row = 0; row < COUNT; row++) {
        a[row] = row < specials * specials ? special[row % specials] : random_bits();
        b[row] = row < specials * specials ? special[row / specials] : random_bits();
    }
    integer_args args = {0, COUNT, upload(a, sizeof a), upload(b, sizeof b), upload(a, sizeof a)};
    for (; args.op < INTEGER_OP_COUNT; args.op++) {
        RUN(integers, args, .teams = 2, .groups = 3);
        download(result, args.result, sizeof result);
        for (size_t row = 0; row < COUNT; row++)
            EXPECT_THAT(result[row] == reference(args.op, a[row], b[row]),
                        "%s of %" PRIx64 " and %" PRIx64 ": got %" PRIx64, names[args.op], a[row],
                        b[row], result[row]);
    }
}

#define CHOOSE(K, T, ...) g->of_##K.x[i] = (T)random_bits();

static void choose_group(integer_group *g, unsigned width) {
    for (unsigned i = 0; i < width; i++) {
        unsigned other = (unsigned)(random_unit() * (i + 1));
        g->permutation[i] = g->permutation[other];
        g->permutation[other] = (int32_t)i;
        g->truth[i] = random_unit() < 0.6;
        INTEGER_TYPES(CHOOSE, )
    }
}

#define PREDICT(K, T, ...)                                                                         \
    for (unsigned i = 0; i < width; i++) {                                                         \
        __typeof__(g->of_##K) *r = &g->of_##K;                                                     \
        int32_t to = g->permutation[i];                                                            \
        r->set[i] = i == width / 2 ? 99 : r->x[i];                                                 \
        r->shuffle[i] = r->gather[i] = r->x[to];                                                   \
        r->scatter[to] = r->strided[2 * (width - 1 - i)] = r->x[i];                                \
        if (g->truth[i]) {                                                                         \
            r->gather_if[i] = r->x[to];                                                            \
            r->scatter_if[to] = r->compress[r->compressed++] = r->x[i];                            \
            r->bins[to % 2] = (T)((uint64_t)r->bins[to % 2] + (uint64_t)r->x[i]);                  \
        }                                                                                          \
        r->get = r->x[width / 2];                                                                  \
        r->sum += r->x[i] / 32;                                                                    \
        r->min = i == 0 || r->x[i] < r->min ? r->x[i] : r->min;                                    \
        r->max = i == 0 || r->x[i] > r->max ? r->x[i] : r->max;                                    \
        r->old_total = r->x[0];                                                                    \
        r->total = r->x[0] + 1;                                                                    \
    }

static void predict(integer_group *g, unsigned width) {
    INTEGER_TYPES(PREDICT, )
}

#define COMPARE(K, T, ...) EXPECT(!memcmp(&got[k].of_##K, &groups[k].of_##K, sizeof got->of_##K));

void integers_across_lanes(void) {
    enum { GROUPS = 3 };
    static integer_group groups[GROUPS], got[GROUPS];
    unsigned width = test_width(&integer_groups), used = test_target() == LANES_CUDA ? GROUPS : 1;
    for (int trial = 0; trial < 20; trial++) {
        memset(groups, 0, sizeof groups);
        for (unsigned k = 0; k < used; k++)
            choose_group(&groups[k], width);
        integer_group_args args = {upload(groups, sizeof groups)};
        RUN(integer_groups, args, .teams = 1, .groups = GROUPS);
        download(got, args.group, sizeof got);
        for (unsigned k = 0; k < used; k++) {
            predict(&groups[k], width);
            INTEGER_TYPES(COMPARE, )
        }
    }
}

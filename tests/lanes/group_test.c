#include "group.h"
#include "ops_tests.h"

#include <stdlib.h>
#include <string.h>

static int32_t random_below(unsigned n) {
    return (int32_t)(n * random_unit());
}

static void choose_input(group_input *in, unsigned group, unsigned n) {
    *in = (group_input){.chosen = random_below(n), .idle = group % 7 == 5};
    for (unsigned i = 0; i < n; i++) {
        in->x[i + 1] = (real)(random_unit() - 0.5);
        in->ints[i] = random_below(2000) - 1000;
        in->truth[i] = group % 4 == 0 ? 1 : group % 4 == 1 ? 0 : random_below(2);
        in->anywhere[i] = random_below(200) - 100;
        int32_t other = random_below(i + 1);
        in->permutation[i] = in->permutation[other];
        in->permutation[other] = (int32_t)i;
    }
}

static real sum_by_halves(const real *x, unsigned n) {
    real sums[LANES];
    memcpy(sums, x, sizeof sums);
    for (unsigned half = n / 2; half > 0; half /= 2)
        for (unsigned i = 0; i < half; i++)
            sums[i] += sums[i + half];
    return sums[0];
}

static void expect_lane(group_result *out, const group_input *in, unsigned i, unsigned n) {
    const real *x = in->x + 1;
    const int32_t *ints = in->ints, to = in->permutation[i];
    const bool m = in->truth[i], chosen = (int32_t)i == in->chosen;
    const unsigned source = (unsigned)in->anywhere[i] % n;
    out->index[i] = (int32_t)i;
    out->set[i] = chosen ? 99 : x[i];
    out->int_set[i] = chosen ? 99 : ints[i];
    out->shuffle[i] = x[source];
    out->int_shuffle[i] = ints[source];
    out->min = i == 0 || x[i] < out->min ? x[i] : out->min;
    out->max = i == 0 || x[i] > out->max ? x[i] : out->max;
    out->int_min = i == 0 || ints[i] < out->int_min ? ints[i] : out->int_min;
    out->int_max = i == 0 || ints[i] > out->int_max ? ints[i] : out->int_max;
    out->int_sum += ints[i];
    out->storage_last[i] = x[n - 1];
    out->storage_back[i] = out->unaligned[i + 1] = out->streamed[i] = out->scatter[to] = x[i];
    out->gather[i] = out->after_sync[i] = x[to];
    for (int k = 0; k < 4; k++)
        out->gather4[k][i] = x[to / 2 + k];
    out->int_gather[i] = ints[to];
    out->int_scatter[to] = ints[i];
    out->gather_if[i] = m ? x[to] : 0;
    out->int_gather_if[i] = m ? ints[to] : 0;
    out->each[i] = m && (int32_t)i < in->chosen ? 2 * x[i] : x[i];
    out->each_count += m && (int32_t)i < in->chosen;
    if (m) {
        out->lowest = out->lowest < 0 ? (int32_t)i : out->lowest;
        out->bits = (int32_t)((uint32_t)out->bits | 1u << i);
        out->scatter_if[to] = out->compress[out->count_true] = x[i];
        out->int_scatter_if[to] = out->int_compress[out->count_true++] = ints[i];
    }
}

static void expect_group(group_result *out, const group_input *in, unsigned n) {
    out->bits = out->count_true = out->int_sum = 0;
    out->lowest = -1;
    for (unsigned i = 0; i < n; i++)
        expect_lane(out, in, i, n);
    out->width = (int32_t)n;
    out->any = out->count_true > 0;
    out->all = out->count_true == (int32_t)n;
    out->compressed = out->int_compressed = out->count_true;
    out->get = in->x[1 + in->chosen];
    out->int_get = in->ints[in->chosen];
    out->sum = sum_by_halves(in->x + 1, n);
}

static void expect_same_bytes(const void *got, const void *wanted, size_t size, const char *what) {
    size_t at = 0;
    while (at < size && ((const char *)got)[at] == ((const char *)wanted)[at])
        at++;
    EXPECT_THAT(at == size, "%s differs at byte %zu", what, at);
}

/* On CUDA the groups of a team take every place in a warp, and for N below 32 leave one partial. */
void operations_across_lanes(void) {
    enum { GROUPS = 70 };
    static group_input inputs[GROUPS];
    static group_result results[GROUPS], wanted[GROUPS];
    const unsigned n = test_width(&across_lanes);
    const unsigned groups = test_target() != LANES_CUDA ? 1 : n <= 8 ? 35 : 7;
    for (unsigned group = 0; group < GROUPS; group++)
        choose_input(&inputs[group], group, n);
    memset(wanted, 0x55, sizeof wanted);

    group_args args = {upload(inputs, sizeof inputs), upload(wanted, sizeof wanted)};
    RUN(across_lanes, args, .teams = GROUPS / groups, .groups = groups);
    download(results, args.results, sizeof results);
    for (unsigned group = 0; group < GROUPS; group++) {
        if (!inputs[group].idle)
            expect_group(&wanted[group], &inputs[group], n);
        expect_same_bytes(&results[group], &wanted[group], sizeof(group_result), "group_result");
    }
}

/* One of the record_arrays. Member k of record r is at r * stride + k, and its value is value(). */
typedef struct {
    const char *name;
    char type; /* 'd', 'f' or 'i' */
    size_t members;
    ptrdiff_t stride;
    size_t records;
    char *uploaded;
} array;

enum { MOST_ELEMENTS = 8 * LANES };

static int32_t value(size_t record, size_t member) {
    return (int32_t)(10 * record + member + 1);
}

static size_t element_size(const array *a) {
    return a->type == 'd' ? sizeof(double) : sizeof(float);
}

/* With a negative stride, record 0 comes last. */
static size_t position(const array *a, size_t record) {
    return (a->stride < 0 ? a->records - 1 - record : record) * (size_t)labs(a->stride);
}

static size_t extent(const array *a) {
    return a->records ? (a->records - 1) * (size_t)labs(a->stride) + a->members : 0;
}

static void write_records(const array *a, char *bytes, size_t records) {
    memset(bytes, 0x55, MOST_ELEMENTS * sizeof(double));
    for (size_t r = 0; r < records; r++)
        for (size_t k = 0; k < a->members; k++) {
            int32_t i = value(r, k);
            double d = i;
            float f = (float)i;
            memcpy(bytes + (position(a, r) + k) * element_size(a),
                   a->type == 'd'   ? (void *)&d
                   : a->type == 'f' ? (void *)&f
                                    : &i,
                   element_size(a));
        }
}

/* Returns where record 0 is. */
static void *upload_array(array *a, bool filled) {
    char bytes[MOST_ELEMENTS * sizeof(double)];
    write_records(a, bytes, filled ? a->records : 0);
    a->uploaded = upload(bytes, extent(a) * element_size(a));
    return a->records ? a->uploaded + position(a, 0) * element_size(a) : NULL;
}

enum { ARRAYS = 7 };

static record_arrays upload_arrays(array a[ARRAYS], bool filled) {
    return (record_arrays){upload_array(&a[0], filled), upload_array(&a[1], filled),
                           upload_array(&a[2], filled), upload_array(&a[3], filled),
                           upload_array(&a[4], filled), upload_array(&a[5], filled),
                           upload_array(&a[6], filled)};
}

static void check_stored(const array *a, size_t stored) {
    char got[MOST_ELEMENTS * sizeof(double)], wanted[sizeof got];
    download(got, a->uploaded, extent(a) * element_size(a));
    write_records(a, wanted, stored);
    expect_same_bytes(got, wanted, extent(a) * element_size(a), a->name);
}

static void check_loaded(const loaded_lanes *got, size_t count, unsigned n) {
    for (size_t i = 0; i < n; i++) {
        real wanted[4] = {0};
        for (size_t k = 0; count && k < 4; k++)
            wanted[k] = (real)value(i < count ? i : count - 1, k);
        EXPECT(got->first_n[i] == (i < count));
        EXPECT(got->reals[i] == wanted[0] && got->ints[i] == (int32_t)wanted[0]);
        EXPECT(got->doubles[i] == wanted[0] && got->floats[i] == wanted[0]);
        EXPECT(got->re[i] == wanted[0] && got->im[i] == wanted[1]);
        for (size_t k = 0; k < 4; k++)
            EXPECT(got->double_quads[k][i] == wanted[k] && got->float_quads[k][i] == wanted[k]);
    }
}

static void check_partial_access(size_t count, ptrdiff_t stride, ptrdiff_t quad_stride) {
    const unsigned n = test_width(&partial_access);
    const size_t records = count < n + 1 ? count : n + 1;
    const char own = sizeof(real) == sizeof(double) ? 'd' : 'f';
    array arrays[ARRAYS] = {{"reals", own, 1, 1, records, NULL},
                            {"pairs", own, 2, 2, records, NULL},
                            {"doubles", 'd', 1, stride, records, NULL},
                            {"double_quads", 'd', 4, quad_stride, records, NULL},
                            {"floats", 'f', 1, stride, records, NULL},
                            {"float_quads", 'f', 4, quad_stride, records, NULL},
                            {"ints", 'i', 1, stride, records, NULL}};
    loaded_lanes loaded = {0};
    partial_args args = {.count = count, .stride = stride, .quad_stride = quad_stride};
    args.from = upload_arrays(arrays, true);
    args.to = upload_arrays(arrays, false);
    args.loaded = upload(&loaded, sizeof loaded);
    RUN(partial_access, args, .teams = 1, .groups = 1);

    download(&loaded, args.loaded, sizeof loaded);
    check_loaded(&loaded, count, n);
    for (size_t k = 0; k < ARRAYS; k++)
        check_stored(&arrays[k], count < n ? count : n);
    release_uploads();
}

void partial_and_strided_access(void) {
    for (unsigned k = 0; k <= EDGE_COUNTS; k++) {
        size_t count =
            k < EDGE_COUNTS ? edge_count(k, test_width(&partial_access)) : SIZE_MAX / 2 + 1;
        check_partial_access(count, 1, 4);
        check_partial_access(count, 3, 7);
        check_partial_access(count, -2, -5);
    }
}

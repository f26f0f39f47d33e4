#include "indexed.h"
#include "ops_tests.h"

#include <float.h>
#include <pthread.h>

void sorted_tables_are_searched(void) {
    enum { COUNT = 101, MOST = 35 };
    real x[COUNT] = {NAN, INFINITY, -INFINITY}, table[MOST];
    int32_t int_table[MOST], found[COUNT] = {0}, int_found[COUNT], square[COUNT];
    for (size_t i = 3; i < COUNT; i++)
        x[i] = (real)i / 2 - 10;
    for (size_t i = 0; i < MOST; i++) /* with repeats */
        table[i] = (real)(int_table[i] = i ? int_table[i - 1] + (int32_t)(3 * random_unit()) : -4);
    for (size_t entries = 0; entries <= MOST; entries++) {
        search_args args = {COUNT,
                            entries,
                            upload(x, sizeof x),
                            upload(table, entries * sizeof *table),
                            upload(int_table, entries * sizeof *int_table),
                            upload(found, sizeof found),
                            upload(found, sizeof found),
                            upload(found, sizeof found)};
        RUN(search_tables, args, .teams = 2, .groups = 3);
        download(found, args.found, sizeof found);
        download(int_found, args.int_found, sizeof found);
        download(square, args.square, sizeof found);
        for (size_t i = 0; i < COUNT; i++) {
            int32_t wanted = 0;
            while ((size_t)wanted < entries && !(x[i] < table[wanted]))
                wanted++;
            EXPECT(found[i] == wanted && (!isfinite(x[i]) || int_found[i] == wanted));
            EXPECT(square[i] == wanted % 4 * (wanted % 4) + wanted % 2 * 16 + 4);
        }
        release_uploads();
    }
}

void spans_are_gathered_from(void) {
    enum { COUNT = 71 };
    int32_t index[COUNT];
    real from[COUNT], got[4][COUNT] = {{0}};
    uint64_t counts[3] = {0};
    for (int32_t i = 0; i < COUNT; i++)
        index[i] = i * 13 % COUNT, from[i] = (real)(i + 1);
    real *out = upload(got, sizeof got), *scattered = out + 2 * (size_t)COUNT;
    gather_args args = {COUNT,
                        upload(index, sizeof index),
                        LANES_SPAN(const_real_span, upload(from, sizeof from), COUNT),
                        out,
                        out + COUNT,
                        LANES_SPAN(real_span, scattered, COUNT),
                        LANES_SPAN(real_span, scattered + COUNT, COUNT),
                        LANES_SPAN(count_span, upload(counts, sizeof counts), 3)};
    RUN(gather_spans, args, .teams = 2, .groups = 3);
    download(got, out, sizeof got);
    download(counts, args.counts.data, sizeof counts);
    for (int32_t i = 0; i < COUNT; i++) {
        EXPECT(got[0][i] == from[index[i]] && got[1][i] == (index[i] % 2 ? 0 : from[index[i]]));
        EXPECT(got[2][i] == -from[i] && got[3][i] == (i % 2 ? 0 : from[i]));
    }
    EXPECT(counts[0] == 18ull << 40 && counts[1] == 0 && counts[2] == 18ull << 40);
}

enum { THREADS = 4 };

typedef struct {
    const histogram_args *args;
    unsigned team;
} share;

static void *fill_share(void *pointer) {
    const share *s = pointer;
    fill_histogram.variant[test_target()]->run(s->args, s->team, THREADS, NULL);
    return NULL;
}

static void fill_in_parallel(const histogram_args *args) {
    pthread_t threads[THREADS];
    share shares[THREADS];
    for (unsigned k = 0; k < THREADS; k++) {
        shares[k] = (share){args, k};
        EXPECT(pthread_create(&threads[k], NULL, fill_share, &shares[k]) == 0);
    }
    for (unsigned k = 0; k < THREADS; k++)
        pthread_join(threads[k], NULL);
}

/* The weights are integers of up to 100 bits, times 2^-40, which 128 bits add exactly. */
void histograms_are_exact(void) {
    enum { COUNT = 20001, BINS = 5 };
    static int32_t bin[COUNT];
    static real weight[COUNT];
    __int128_t exact[BINS] = {0};
    for (size_t i = 0; i < COUNT; i++) {
        bin[i] = (int32_t)((BINS - 1) * random_unit());
        real whole = (real)ldexp(floor(0x1p53 * (random_unit() - 0.5)), (int)(48 * random_unit()));
        exact[bin[i]] += (__int128_t)whole;
        weight[i] = whole * 0x1p-40f;
    }
    histogram_args args = {COUNT, .bin = upload(bin, sizeof bin),
                           .weight = upload(weight, sizeof weight)};
    for (unsigned teams = 1; teams < 50; teams *= 7) {
        lanes_sum bins[BINS];
        memset(bins, 0, sizeof bins);
        args.bins = LANES_SPAN(sum_span, upload(bins, sizeof bins), BINS);
        if (teams == 1 && test_target() != LANES_CUDA)
            fill_in_parallel(&args);
        else
            RUN(fill_histogram, args, .teams = teams, .groups = teams % 5);
        download(bins, args.bins.data, sizeof bins);
        for (size_t k = 0; k < BINS; k++)
            EXPECT(lanes_sum_value(&bins[k]) == (double)exact[k] * 0x1p-40);
    }
}

static void check_sum(const double *terms, size_t count, double wanted) {
    static const lanes_sum empty[2];
    double values[2] = {0};
    sum_args args = {count, upload(terms, count * sizeof *terms), upload(empty, sizeof empty),
                     upload(values, sizeof values)};
    RUN(add_terms, args, .teams = 1, .groups = 1);
    download(values, args.values, sizeof values);
    EXPECT_THAT(isnan(wanted) ? isnan(values[0]) && isnan(values[1])
                              : values[0] == wanted && values[1] == 2 * wanted,
                "got %a and twice %a, expected %a", values[0], values[1] / 2, wanted);
    release_uploads();
}

void sums_are_correctly_rounded(void) {
    const double least = 0x1p-1074, half = 0x1p-53, ones = 0x1.fffffffffffffp0;
    const struct {
        double terms[5], sum;
    } cases[] = {{{0, -0.0}, 0},
                 {{DBL_MAX, DBL_MAX, least, -DBL_MAX, -DBL_MAX}, least},
                 {{DBL_MIN, -least}, DBL_MIN - least},
                 {{1, half}, 1}, /* a tie, and then what breaks it from near and far */
                 {{1, half, 0x1p-70}, 1 + 2 * half},
                 {{1, half, least}, 1 + 2 * half},
                 {{-1, -3 * half, least}, -1 - 2 * half},
                 {{1, -least}, 1},
                 {{ones, ones * 0x1p53, ones * 0x1p106, ones * 0x1p159, 0x1p-52}, 0x1p160},
                 {{DBL_MAX, 0x1p969}, DBL_MAX},
                 {{DBL_MAX, 0x1p970}, INFINITY},
                 {{1, INFINITY, INFINITY}, INFINITY},
                 {{1, -INFINITY}, -INFINITY},
                 {{INFINITY, -INFINITY}, NAN},
                 {{1, NAN}, NAN}};
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        check_sum(cases[k].terms, COUNT_OF(cases[k].terms), cases[k].sum);
    for (int exponent = -1074; exponent < 1020; exponent += 29) { /* the hardware rounds one sum */
        double terms[2] = {ldexp(random_unit(), exponent),
                           ldexp(random_unit() - 0.5, exponent - (int)(60 * random_unit()))};
        check_sum(terms, 2, terms[0] + terms[1]);
    }
}

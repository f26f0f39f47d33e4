#include "ops_tests.h"
#include "team.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 20011 };

/* The values are small integers, so their sums are exact in any order. */
static rows_args upload_rows(size_t count) {
    static real x[MOST_ROWS];
    static const int32_t zeros[MOST_ROWS];
    static const row_totals totals;
    for (size_t row = 0; row < count; row++)
        x[row] = (real)(row * row % 7);
    return (rows_args){.count = count,
                       .x = upload(x, count * sizeof *x),
                       .visits = upload(zeros, count * sizeof *zeros),
                       .odd_rows = upload(zeros, count * sizeof *zeros),
                       .totals = upload(&totals, sizeof totals)};
}

static int by_value(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

static void check_rows(rows_args args) {
    static int32_t visits[MOST_ROWS], odd_rows[MOST_ROWS];
    row_totals got, wanted = {0};
    download(visits, args.visits, args.count * sizeof *visits);
    download(odd_rows, args.odd_rows, args.count * sizeof *odd_rows);
    download(&got, args.totals, sizeof got);
    qsort(odd_rows, (size_t)got.kept, sizeof *odd_rows, by_value);
    for (size_t row = 0; row < args.count; row++) {
        size_t x = row * row % 7;
        EXPECT_THAT(visits[row] == 1, "row %zu of %zu: %d visits", row, args.count, visits[row]);
        wanted.sum += (real)x;
        wanted.bins[row % BINS] += (real)x;
        if (x % 2)
            EXPECT(odd_rows[wanted.kept++] == (int32_t)row);
    }
    EXPECT(got.sum == wanted.sum && got.kept == wanted.kept);
    for (int bin = 0; bin < BINS; bin++)
        EXPECT(got.bins[bin] == wanted.bins[bin]);
    release_uploads();
}

void rows_are_visited_once(void) {
    for (unsigned k = 0; k <= EDGE_COUNTS; k++) {
        size_t count = k < EDGE_COUNTS ? edge_count(k, test_width(&visit_rows)) : 1000;
        for (unsigned teams = 1; teams < 50; teams *= 7) {
            rows_args args = upload_rows(count);
            RUN(visit_rows, args, .teams = teams, .groups = 3);
            check_rows(args);
        }
        rows_args args = upload_rows(count);
        EXPECT_OK(lanes_launch_rows(&visit_rows, test_target(), count, &args, sizeof args, NULL));
        check_rows(args);
    }
}

void break_leaves_the_row_loop(void) {
    const unsigned n = test_width(&visit_rows);
    int32_t visits[LANES_MAX_WIDTH + 1];
    rows_args args = upload_rows(n + 1);
    args.stop_early = true;
    RUN(visit_rows, args, .teams = 1, .groups = 1);
    download(visits, args.visits, (n + 1) * sizeof *visits);
    EXPECT(visits[n - 1] == 1 && visits[n] == 0);
}

enum { THREADS = 4 };

static void check_equal_shares(void) {
    enum { SHARE = LANES_MAX_WIDTH };
    int32_t visits[THREADS * SHARE];
    rows_args args = upload_rows(COUNT_OF(visits));
    visit_rows.variant[test_target()]->run(&args, THREADS - 1, THREADS, NULL);
    download(visits, args.visits, sizeof visits);
    for (size_t row = 0; row < COUNT_OF(visits); row++)
        EXPECT(visits[row] == (row / SHARE == THREADS - 1));
}

typedef struct {
    pthread_t thread;
    const rows_args *args;
    unsigned team;
} worker;

static void *run_team(void *pointer) {
    const worker *self = pointer;
    visit_rows.variant[test_target()]->run(self->args, self->team, THREADS, NULL);
    return NULL;
}

void teams_run_in_parallel(void) {
    rows_args args = upload_rows(MOST_ROWS);
    if (test_target() == LANES_CUDA) {
        RUN(visit_rows, args, .teams = 40);
    } else {
        check_equal_shares();
        worker workers[THREADS];
        for (unsigned team = 0; team < THREADS; team++) {
            workers[team] = (worker){.args = &args, .team = team};
            EXPECT(pthread_create(&workers[team].thread, NULL, run_team, &workers[team]) == 0);
        }
        for (unsigned team = 0; team < THREADS; team++)
            pthread_join(workers[team].thread, NULL);
    }
    check_rows(args);
}

enum { TEAMS = 3 };

static lanes_config team_config(const lanes_kernel *kernel, size_t slots) {
    return (lanes_config){.target = test_target(),
                          .teams = TEAMS,
                          .width = test_width(kernel),
                          .scratch_slots = slots};
}

static void *allocate_scratch(const lanes_kernel *kernel, size_t slots) {
    size_t bytes = 0;
    lanes_config config = team_config(kernel, slots);
    EXPECT_OK(lanes_scratch_size(kernel, &config, &bytes));
    bytes *= test_target() == LANES_CUDA ? TEAMS : 1;
    void *zeros = calloc(bytes + 1, 1), *scratch = upload(zeros, bytes);
    free(zeros);
    return scratch;
}

static void check_scratch(scratch_kind kind, bool own_buffer, unsigned slots, unsigned groups) {
    const size_t n = test_width(&reverse_scratch), count = TEAMS * slots * n;
    real *reversed = calloc(count, sizeof *reversed);
    scratch_args args = {kind, slots, upload(reversed, count * sizeof *reversed)};
    RUN(reverse_scratch, args, .teams = TEAMS, .groups = groups, .scratch_slots = slots,
        .scratch = own_buffer ? allocate_scratch(&reverse_scratch, slots) : NULL);
    download(reversed, args.reversed, count * sizeof *reversed);
    for (size_t i = 0; i < count; i++) {
        size_t team = i / n / slots, slot = slots - 1 - i / n % slots;
        EXPECT(reversed[i] == (real)((team * slots + slot) * n + i % n));
    }
    free(reversed);
    release_uploads();
}

void scratch_is_shared_by_groups(void) {
    /* Above the 48 kB that CUDA grants unasked, and below the 64 kB of the smallest device. */
    const unsigned many = 60000 / sizeof(real) / test_width(&reverse_scratch);
    check_scratch(SHARED_SCRATCH, false, 1, 1);
    check_scratch(SHARED_SCRATCH, false, many, 0);
    check_scratch(GLOBAL_SCRATCH, true, 37, 5);
    check_scratch(ANY_SCRATCH, false, 40, 6);
    check_scratch(ANY_SCRATCH, true, 40, 6);
}

static void check_fetch(fetch_args args, unsigned groups, bool own_buffer) {
    enum { MOST = 2 * LANES_MAX_WIDTH * 40 };
    static double data[MOST], fetched[TEAMS * MOST];
    const size_t n = test_width(&fetch_records), count = TEAMS * args.members * n;
    const size_t slots = args.members * sizeof(double) / sizeof(real);
    const size_t size = (args.count - 1) * (size_t)args.record_stride +
                        (args.members - 1) * (size_t)args.member_stride + 1;
    for (size_t i = 0; i < size; i++)
        data[i] = (double)i + 0.1;
    args.data = upload(data, size * sizeof *data);
    args.fetched = upload(memset(fetched, 0, sizeof fetched), count * sizeof *fetched);
    RUN(fetch_records, args, .teams = TEAMS, .groups = groups, .scratch_slots = slots,
        .scratch = own_buffer ? allocate_scratch(&fetch_records, slots) : NULL);
    download(fetched, args.fetched, count * sizeof *fetched);
    for (size_t i = 0; i < count; i++) {
        size_t record = i % n < args.count ? i % n : args.count - 1, member = i / n % args.members;
        EXPECT_THAT(
            fetched[i] ==
                data[record * (size_t)args.record_stride + member * (size_t)args.member_stride],
            "member %zu of %u, lane %zu of %u", member, args.members, i % n, args.count);
    }
    release_uploads();
}

void records_are_fetched(void) {
    const unsigned n = test_width(&fetch_records), counts[] = {1, n / 2 + 1, n};
    for (unsigned members = 1; members < 40; members += 9)
        for (size_t k = 0; k < COUNT_OF(counts); k++) {
            fetch_args rows = {NULL, members + k, 1, members, counts[k], NULL};
            fetch_args columns = {NULL, 1, counts[k] + k, members, counts[k], NULL};
            check_fetch(rows, 8, false);
            check_fetch(rows, 3, k == 1);
            check_fetch(columns, 5, k == 2);
        }
}

static real *small_integers(size_t rows, size_t columns, size_t lanes) {
    real *x = malloc((rows * (columns + 1) * lanes + 1) * sizeof *x);
    for (size_t i = 0; i < rows * (columns + 1) * lanes; i++)
        x[i] = i / lanes % (columns + 1) == columns ? NAN : (real)(int)(19 * random_unit() - 9);
    return x;
}

/* The spare elements are NaN, so reading one spoils the product, and writing one shows. */
static void check_product(unsigned m, unsigned n, unsigned k, unsigned groups, bool own_buffer) {
    const size_t lanes = test_width(&multiply), row = (n + 1) * lanes, slots = (k + m) * (n + 1);
    real *a = small_integers(m, k, 1), *b = small_integers(TEAMS * k, n, lanes);
    real *c = small_integers(TEAMS * m, n, lanes);
    product_args args = {m,
                         n,
                         k,
                         upload(a, m * (k + 1) * sizeof *a),
                         upload(b, (TEAMS * k * row + 1) * sizeof *b),
                         upload(c, (TEAMS * m * row + 1) * sizeof *c)};
    RUN(multiply, args, .teams = TEAMS, .groups = groups, .scratch_slots = slots,
        .scratch = own_buffer ? allocate_scratch(&multiply, slots) : NULL);
    download(c, args.c, TEAMS * m * row * sizeof *c);
    for (size_t at = 0; at < TEAMS * m * row; at++) {
        size_t team = at / row / m, i = at / row % m, column = at % row;
        real sum = 0;
        for (size_t l = 0; l < k; l++)
            sum += a[i * (k + 1) + l] * b[(team * k + l) * row + column];
        EXPECT_THAT(column >= n * lanes ? isnan(c[at]) : c[at] == sum,
                    "%u x %u x %u, row %zu, column %zu: %g for %g", m, n, k, i, column, c[at], sum);
    }
    free(a), free(b), free(c);
    release_uploads();
}

void matrix_product(void) {
    const unsigned shapes[][3] = {{1, 1, 1},  {0, 2, 3}, {3, 0, 2},   {2, 3, 0},
                                  {16, 4, 8}, {6, 2, 6}, {17, 5, 13}, {33, 1, 24}};
    const unsigned warp = LANES_MAX_WIDTH / test_width(&multiply);
    for (size_t s = 0; s < COUNT_OF(shapes); s++) {
        check_product(shapes[s][0], shapes[s][1], shapes[s][2], 1, false);
        check_product(shapes[s][0], shapes[s][1], shapes[s][2], 2 * warp + 1, false);
        check_product(shapes[s][0], shapes[s][1], shapes[s][2], 4 * warp, true);
    }
}

static lanes_status try_launch(lanes_config config) {
    scratch_args args = {0};
    return lanes_launch(&reverse_scratch, &config, &args, sizeof args);
}

static void check_cuda_shapes(lanes_config good) {
    lanes_config config = good;
    const unsigned bad_widths[] = {3, 24, 64};
    for (size_t i = 0; i < COUNT_OF(bad_widths); i++) {
        config.width = bad_widths[i];
        EXPECT_STATUS(try_launch(config), LANES_ERROR_SHAPE);
    }
    config = good, config.groups = SCRATCH_THREADS / good.width + 1;
    EXPECT_STATUS(try_launch(config), LANES_ERROR_SHAPE);

    int teams = -1;
    config = good, config.scratch_slots = 1 << 20;
    EXPECT_STATUS(try_launch(config), LANES_ERROR_SHAPE);
    EXPECT(lanes_occupancy(&reverse_scratch, &config, &teams) == LANES_OK && teams == 0);

    for (config = good; config.scratch_slots < 20; config.scratch_slots++) {
        size_t bytes = 0;
        EXPECT_OK(lanes_scratch_size(&reverse_scratch, &config, &bytes));
        EXPECT(bytes / good.width % 32 == 16);
    }
    for (config = good, config.scratch_spread = 1; config.scratch_spread <= 256;
         config.scratch_spread++) {
        const size_t spread = config.scratch_spread;
        size_t bytes = 0;
        lanes_status status = lanes_scratch_size(&reverse_scratch, &config, &bytes);
        if (spread >= 2 * sizeof(real) && spread <= 128 && (spread & (spread - 1)) == 0)
            EXPECT(status == LANES_OK && bytes / good.width % (2 * spread) == spread);
        else
            EXPECT_STATUS(status, LANES_ERROR_ARGUMENT);
    }
}

void whole_values_are_moved(void) {
    const size_t n = test_width(&move_whole);
    const uint32_t words[] = {1, 2, 3, 4, 5, 6, 7, 8};
    real parts[2 * LANES_MAX_WIDTH] = {0};
    uint32_t sum = 0;
    move_args args = {upload(words, sizeof words), upload(parts, sizeof parts),
                      upload(&sum, sizeof sum)};
    RUN(move_whole, args, .teams = 1, .groups = 1, .scratch_slots = 4);
    download(parts, args.parts, sizeof parts);
    download(&sum, args.sum, sizeof sum);
    EXPECT(sum == 8765);
    for (size_t lane = 0; lane < n; lane++)
        EXPECT(parts[lane] == (real)lane && parts[n + lane] == (real)lane + 100);
}

void bad_launches_are_refused(void) {
    const lanes_config good = team_config(&reverse_scratch, 1);
    lanes_config config = good;
    scratch_args args = {0};
    EXPECT_STATUS(lanes_launch(NULL, &good, &args, sizeof args), LANES_ERROR_ARGUMENT);
    EXPECT_STATUS(lanes_launch(&reverse_scratch, NULL, &args, sizeof args), LANES_ERROR_ARGUMENT);
    EXPECT_STATUS(lanes_launch(&reverse_scratch, &good, NULL, sizeof args), LANES_ERROR_ARGUMENT);
    EXPECT_STATUS(lanes_launch(&reverse_scratch, &good, &args, 1), LANES_ERROR_SIZE);
    config.scratch = (char *)allocate_scratch(&reverse_scratch, 2) + 8;
    EXPECT_STATUS(try_launch(config), LANES_ERROR_ALIGNMENT);
    config = good, config.scratch_slots = SIZE_MAX / 2;
    EXPECT_STATUS(try_launch(config), LANES_ERROR_OVERFLOW);
    for (config = good, config.target = 0; config.target <= LANES_TARGET_COUNT; config.target++)
        if (config.target != LANES_CUDA && !lanes_target_is_usable(config.target))
            EXPECT_STATUS(try_launch(config), LANES_ERROR_TARGET);
    if (test_target() == LANES_CUDA)
        check_cuda_shapes(good);

    int teams = 0;
    EXPECT(lanes_occupancy(&reverse_scratch, &good, &teams) == LANES_OK && teams >= 1);
    EXPECT_OK(try_launch(good));
    synchronize();
}

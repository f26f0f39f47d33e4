/* Each channel by itself: the volume of phase space, and its own inverse. */
#include "generator/phase_space/grids.h"
#include "phase_space_kernel.h"
#include "run_harness.h"

enum { MOST_POINTS = 4096 };

typedef struct {
    const char *process;
    BeamPair beams; /* zero for a decay */
} Case;

/* clang-format off */
#define FIXED {700, 400, {false, false}}
#define FIRST_PDF {900, 500, {true, false}}
#define SECOND_PDF {900, 500, {false, true}}
#define TWO_PDFS {1500, 600, {true, true}}
#define DECAY {0, 0, {false, false}}
/* clang-format on */

static const Case small_cases[] = {
    {"z > e+ e-", DECAY},       {"t > b w+", DECAY},        {"t > b e+ ve", DECAY},
    {"e+ e- > w+ w-", FIXED},   {"t t~ > z h", FIXED},      {"e+ e- > t t~ h", FIXED},
    {"u d~ > w+", FIRST_PDF},   {"u d~ > w+", SECOND_PDF},  {"u d~ > w+", TWO_PDFS},
    {"g b > t w-", FIRST_PDF},  {"g b > t w-", SECOND_PDF}, {"g g > t t~", TWO_PDFS},
    {"u u~ > e+ e-", TWO_PDFS},
};

static const Case large_cases[] = {
    {"h > e+ e- mu+ mu-", DECAY},
    {"e+ e- > ve ve~ h", FIXED},
    {"e+ e- > a a a", FIXED},
    {"e+ e- > ve ve~ h h / z", FIXED},
    {"e- u > e- u g", SECOND_PDF},
    {"u e- > d ve h", FIRST_PDF},
    {"g u > e+ e- u", TWO_PDFS},
    {"g g > t t~ h", TWO_PDFS},
    {"u u~ > z z z z / h", TWO_PDFS},
    {"u c > u c h / w+ w-", TWO_PDFS},
    {"e+ e- > z z, z > mu+ mu- a, z > ve ve~", FIXED},
    {"u u~ > w+ w-, w+ > e+ ve a, w- > e- ve~", {220, 150, {true, true}}},
};

/* --- The volume, without the maps --- */

static double two_body_volume(double s, double a, double b) {
    return sqrt(fmax((s - (a + b) * (a + b)) * (s - (a - b) * (a - b)), 0)) / (8 * M_PI * s);
}

static double threshold_of(const double *masses, int count) {
    return count ? masses[0] + threshold_of(masses + 1, count - 1) : 0;
}

/* The midpoint rule in an angle, which smooths the ends. Returns node k, and gives its weight. */
enum { NODES = 48 };
static double node_of(int k, double least, double most, double *weight) {
    double angle = M_PI * (k + 0.5) / NODES;
    *weight = (most - least) * sin(angle) * M_PI / (2 * NODES);
    return least + (most - least) * (1 - cos(angle)) / 2;
}

/* The last leg is split off until two are left, or only massless ones. */
static double volume_at(double s, const double *masses, int n) {
    if (threshold_of(masses, n) == 0)
        return pow(M_PI / 2, n - 1) * pow(s, n - 2) * pow(2 * M_PI, 4 - 3 * n) /
               (tgamma(n) * tgamma(n - 1));
    if (n == 2)
        return two_body_volume(s, masses[0], masses[1]);
    double sum = 0, weight;
    for (int k = 0; k < NODES; k++) {
        double mass = node_of(k, threshold_of(masses, n - 1), sqrt(s) - masses[n - 1], &weight);
        sum += weight * mass / M_PI * two_body_volume(s, mass, masses[n - 1]) *
               volume_at(mass * mass, masses, n - 1);
    }
    return sum;
}

/* The integral of dx_a dx_b dΦ. */
static double known_volume(const Maps *maps) {
    const double *masses = maps->masses + maps->initial_legs;
    int n = maps->legs - maps->initial_legs, pdfs = maps->beams.has_pdf[0] + maps->beams.has_pdf[1];
    double s = maps->beams.plus * maps->beams.minus, least = pow(threshold_of(masses, n), 2) / s;
    if (n == 1)
        return 2 * M_PI / s * pow(-log(least), pdfs - 1);
    if (pdfs == 0 || least == 0)
        return volume_at(s, masses, n) / pow(n - 1, pdfs);
    double sum = 0, weight;
    for (int k = 0; k < NODES; k++) {
        double tau = node_of(k, least, 1, &weight);
        sum += weight * pow(-log(tau), pdfs - 1) * volume_at(tau * s, masses, n);
    }
    return sum;
}

/* --- The maps --- */

typedef struct {
    const char *name;
    Store *store;
    Grids grids, other;
    ChannelArguments arguments;
    double *results;
} Bench;

static void close_store(void *store) {
    store_close(store);
}

/* The maps take their bounds from the cuts of `bounds`, and points must pass those of `cuts`.
 * Either is a list of settings, or null for no cut at all. */
static Bench bench_of(Case which, const char *bounds, const char *cuts) {
    amplane_model *model = load("sm", NULL);
    set(model, "WZ", 15); /* so that a flat grid sees the tails */
    set(model, "WW", 15);
    set(model, "WH", 15);
    TestRun run = planned_run(model, which.process);
    const Outline *outline = run.outlines.items;
    const amplane_subprocess *subprocess = &outline->subprocess;
    Cuts *compiled = ZEROS(Cuts, 2);
    for (int k = 0; k < 2; k++) {
        memcpy(compiled[k].masses, subprocess->masses, (size_t)subprocess->legs * sizeof(double));
        compiled[k].final_set = final_set(outline_kinematics(outline));
        if (!(k ? cuts : bounds))
            continue;
        assert_ok(read_run(&run, NULL, k ? cuts : bounds, &error));
        cuts_compile(&compiled[k], run.card, outline);
    }
    if (subprocess->initial_legs == 1)
        which.beams.plus = which.beams.minus = subprocess->masses[0];

    Store *store = ZEROS(Store, 1);
    store->arena = run.arena;
    free_later(close_store, store);
    assert_int_equal(lanes_target_parse(amplane_backend_name(backend), &store->target), LANES_OK);
    Poles poles = poles_of(run.arena, outline, compiled, which.beams);
    ChannelSet set = channels_build(run.arena, &poles, topologies_find(run.arena, &poles));
    Bench bench = {which.process, store, grids_create(store, &poles, set),
                   grids_create(store, &poles, set),
                   .results = ZEROS(double, DRAWN_COLUMNS *MOST_POINTS)};
    grids_flatten(&bench.grids, store, run.arena);
    grids_flatten(&bench.other, store, run.arena);
    bench.arguments = (ChannelArguments){
        .maps = store_copy(store, &bench.grids.maps, sizeof(Maps)),
        .cuts = store_copy(store, compiled + 1, sizeof *compiled),
        .results = store_allocate(store, sizeof(double[DRAWN_COLUMNS][MOST_POINTS]))};
    return bench;
}

static void publish(const Bench *bench, Grids *grids) {
    grids_resume(grids, bench->store, bench->store->arena);
}

static double drawn(const Bench *bench, int column, size_t row) {
    return bench->results[(size_t)column * bench->arguments.count + row];
}

static void draw(Bench *bench, int channel, size_t count) {
    ChannelArguments *arguments = &bench->arguments;
    arguments->channel = channel;
    arguments->count = count;
    arguments->seed++;
    check_lanes(lanes_launch_rows(&draw_from_channel, bench->store->target, count, arguments,
                                  sizeof *arguments, NULL));
    store_transfer(bench->store, bench->results, arguments->results,
                   (size_t)(DRAWN_HATS + bench->grids.maps.most_axes) * count * sizeof(double),
                   NULL);
}

/* Rounding can put a point on the very edge outside its channel. */
static double weight_of(const Bench *bench, size_t row) {
    if (drawn(bench, DRAWN_PASSES, row) == 0)
        return 0;
    if (!(drawn(bench, DRAWN_IMBALANCE, row) < 1e-9))
        fail_msg("channel %d of '%s' draws a point with an imbalance of %g",
                 bench->arguments.channel, bench->name, drawn(bench, DRAWN_IMBALANCE, row));
    return drawn(bench, DRAWN_DENSITY, row) == 0 ? 0 : 1 / drawn(bench, DRAWN_DENSITY, row);
}

/* Moves the hats' shares to the volume that they have drawn, which is far from flat. */
static void fit_grids(Bench *bench) {
    Grids *grids = &bench->grids;
    for (int round = 0; round < 3; round++) {
        double *sums = ZEROS(double, grids->set.curves.count *KNOTS);
        for (int channel = 0; channel < grids->maps.channel_count; channel++) {
            draw(bench, channel, MOST_POINTS);
            for (size_t row = 0; row < bench->arguments.count; row++) {
                double weight = weight_of(bench, row);
                for (int axis = 0; weight > 0 && axis < grids->maps.most_axes; axis++)
                    if (drawn(bench, DRAWN_HATS + axis, row) >= 0)
                        sums[(int)drawn(bench, DRAWN_HATS + axis, row)] += weight;
            }
        }
        FOR_EACH (axis, grids->set.axes) {
            int first = axis->first * KNOTS, end = first + axis->count * KNOTS;
            double total = 0;
            for (int hat = first; hat < end; hat++)
                total += sums[hat];
            for (int hat = first; total > 0 && hat < end; hat++)
                grids->hat_shares[hat] = (grids->hat_shares[hat] + sums[hat] / total) / 2;
        }
        publish(bench, grids);
    }
}

typedef struct {
    double value, variance;
} Estimate;

static Estimate volume_by_channel(Bench *bench, int channel, int batches) {
    double sum = 0, squares = 0, count = batches * MOST_POINTS;
    for (int batch = 0; batch < batches; batch++) {
        draw(bench, channel, MOST_POINTS);
        for (size_t row = 0; row < MOST_POINTS; row++) {
            double weight = weight_of(bench, row);
            sum += weight;
            squares += weight * weight;
        }
    }
    return (Estimate){sum / count, fmax(squares - sum * sum / count, 0) / (count * count)};
}

static void compare(const Bench *bench, const char *what, Estimate found, Estimate known,
                    double most_error) {
    const double quadrature = 3e-4;
    double ratio = found.value / known.value;
    double error = sqrt(found.variance + known.variance) / known.value;
    if (!(fabs(ratio - 1) < 4.5 * error + quadrature && error < most_error))
        fail_msg("%s of '%s': %.5f +- %.5f of the volume", what, bench->name, ratio, error);
}

/* Each channel, and then their mean, which is sharper. A `known` value of 0 is not compared. */
static Estimate check_volume(Bench *bench, Estimate known, int batches, double most_error) {
    Estimate mean = {0, 0};
    int channels = bench->grids.maps.channel_count;
    for (int channel = 0; channel < channels; channel++) {
        Estimate found = volume_by_channel(bench, channel, batches);
        if (known.value != 0)
            compare(bench, format("channel %d", channel), found, known, most_error);
        mean.value += found.value / channels;
        mean.variance += found.variance / (channels * channels);
    }
    if (known.value != 0)
        compare(bench, "all channels", mean, known, most_error);
    return mean;
}

static void flat_and_fitted_grids_give_the_volume(void **state) {
    (void)state;
    for (size_t k = 0; k < COUNT_OF(small_cases); k++) {
        Bench bench = bench_of(small_cases[k], NULL, NULL);
        Estimate known = {known_volume(&bench.grids.maps), 0};
        check_volume(&bench, known, 4, 0.05);
        fit_grids(&bench);
        check_volume(&bench, known, 4, 0.015);
    }
}

static void channels_of_many_legs_give_the_volume(void **state) {
    (void)state;
    for (size_t k = 0; is_last_backend && k < COUNT_OF(large_cases); k++) {
        Bench bench = bench_of(large_cases[k], NULL, NULL);
        fit_grids(&bench);
        check_volume(&bench, (Estimate){known_volume(&bench.grids.maps), 0}, 4, 0.1);
    }
}

/* Maps that know nothing of the cuts give the volume within them. */
static void bounds_from_the_cuts_lose_no_volume(void **state) {
    (void)state;
    static const struct {
        Case which;
        const char *cuts;
    } cases[] = {
        {{"g u > e+ e- u", TWO_PDFS}, "ptj=60;ptjmax=250;etaj=1.5;ptl=30;mmll=80;mmllmax=400"},
        {{"u u~ > a a", TWO_PDFS}, "pta=100;etaa=0.8"},
        {{"e+ e- > mu+ mu- a", FIXED}, "pta=50;ptl=40;drll=1.5;mmllmax=400"},
    };
    for (size_t k = 0; is_last_backend && k < COUNT_OF(cases); k++) {
        Bench free = bench_of(cases[k].which, NULL, cases[k].cuts);
        Bench bounded = bench_of(cases[k].which, cases[k].cuts, cases[k].cuts);
        fit_grids(&free);
        fit_grids(&bounded);
        check_volume(&bounded, check_volume(&free, (Estimate){0, 0}, 8, 0), 4, 0.03);
    }
}

/* Leaves each axis one inner hat, and in `other` that hat's curve, flat. */
static void choose_hats(Bench *bench) {
    FOR_EACH (axis, bench->grids.set.axes) {
        int curve = axis->first + random_below(axis->count);
        int chosen = curve * KNOTS + KNOTS / 4 + random_below(KNOTS / 2);
        for (int hat = axis->first * KNOTS; hat < (axis->first + axis->count) * KNOTS; hat++) {
            bool is_outer = hat % KNOTS == 0 || hat % KNOTS == KNOTS - 1;
            bench->grids.hat_shares[hat] = hat == chosen;
            bench->other.hat_shares[hat] =
                hat / KNOTS == curve ? (is_outer ? 0.5 : 1) / (KNOTS - 1) : 0;
        }
    }
    publish(bench, &bench->grids);
    publish(bench, &bench->other);
}

/* The density is not 0 only if the inverse finds each variable within its hat again. Over the flat
 * one it is KNOTS - 1 times the hat's height h there, for each axis, and ln h is -1/2 ± 1/2.
 * Returns whether that could be checked, which takes a channel that loses none of its points. */
static bool check_inverse(Bench *bench, int channel) {
    enum { POINTS = 256 };
    draw(bench, channel, POINTS);
    double sum = 0;
    int passed = 0, axes = 0;
    for (size_t row = 0; row < POINTS; row++) {
        if (drawn(bench, DRAWN_PASSES, row) == 0)
            continue;
        assert_true(weight_of(bench, row) > 0);
        for (axes = 0;
             axes < bench->grids.maps.most_axes && drawn(bench, DRAWN_HATS + axes, row) >= 0;
             axes++)
            assert_true(bench->grids.hat_shares[(int)drawn(bench, DRAWN_HATS + axes, row)] == 1);
        double height = drawn(bench, DRAWN_DENSITY, row) / drawn(bench, DRAWN_OTHER_DENSITY, row) /
                        pow(KNOTS - 1, axes);
        assert_true(height < 1 + 1e-9);
        sum += log(height);
        passed++;
    }
    if (passed == POINTS)
        assert_within(sum / POINTS, -axes / 2.0, 4.5 * sqrt(axes / (4.0 * POINTS)) + 1e-9);
    return passed == POINTS;
}

static void check_inverses(const Case *cases, size_t count) {
    for (size_t k = 0; k < count; k++) {
        Bench bench = bench_of(cases[k], NULL, NULL);
        bench.arguments.other = store_copy(bench.store, &bench.other.maps, sizeof(Maps));
        int channels = bench.grids.maps.channel_count, checked = 0;
        for (int round = 0; round < 8; round++) {
            choose_hats(&bench);
            for (int channel = 0; channel < channels; channel++)
                checked += check_inverse(&bench, channel);
        }
        if (checked < channels)
            fail_msg("only %d draws of the %d channels of '%s' keep all points", checked, channels,
                     bench.name);
    }
}

static void each_channel_inverts_itself(void **state) {
    (void)state;
    check_inverses(small_cases, COUNT_OF(small_cases));
    check_inverses(large_cases, COUNT_OF(large_cases));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(flat_and_fitted_grids_give_the_volume),
        TEST(channels_of_many_legs_give_the_volume),
        TEST(bounds_from_the_cuts_lose_no_volume),
        TEST(each_channel_inverts_itself),
    };
    return RUN_TESTS(argc, argv, tests);
}

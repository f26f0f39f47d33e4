/* The generator's statistics, and the promises of its interface. */
#include "generation_harness.h"

#include <dirent.h>
#include <stdio.h>
#include <unistd.h>

typedef amplane_generator_options Options;

/* Two lines of unequal legs, with several bundles, mirrors, channels and a peak. */
#define TWO_LINES "generate p p > e+ e- @4; add process g u > e+ e- u @9"

static void pulls_have_a_width_of_one(void **state) {
    (void)state;
    enum { SEEDS = 100 };
    if (!is_last_backend)
        return;
    const amplane_model *model = load("sm", NULL);
    /* Within |cos θ| < c, the total has the factor (3c + c³) / 4. */
    const double c = tanh(0.7), known = MUON_PAIR_PICOBARN * c * (3 + c * c) / 4;
    double sum = 0, squares = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        amplane_generator_result result =
            result_of(new_generator(model, MUON_PAIR, "etal=0.7", (Options){.seed = seed}));
        double pull = (result.cross_section - known) / result.error;
        sum += pull;
        squares += pull * pull;
    }
    assert_within(sum / SEEDS, 0, 0.35);
    assert_within(sqrt(squares / SEEDS), 1, 0.2);
}

static void assert_same_events(Collisions first, Collisions second) {
    assert_int_equal(first.count, second.count);
    assert_true(first.count > 0 &&
                memcmp(first.items, second.items, first.count * sizeof *first.items) == 0);
}

static void events_depend_on_the_seed_alone(void **state) {
    (void)state;
    const char *process = is_last_backend ? TWO_LINES : "u u~ > e+ e-";
    Options options = {.events = 1000, .accuracy = 0.05};
    amplane_generator *source = new_generator(NULL, process, "", options);
    Collisions events = events_of(source);
    assert_same_events(events, events_of(source));

    options.engine = &(amplane_options){.threads = 5};
    amplane_generator *threaded = new_generator(NULL, process, "", options);
    assert_same_events(events, events_of(threaded));
    assert_true(result_of(source).cross_section == result_of(threaded).cross_section);
    assert_true(result_of(source).error == result_of(threaded).error);

    options.seed = 2;
    Collisions others = events_of(new_generator(NULL, process, "", options));
    FOR_EACH (other, others)
        FOR_EACH (event, events)
            if (event->momenta[2][1] == other->momenta[2][1])
                fail_msg("%s", "two seeds share an event");
}

static double share_of_line(const Collision *events, size_t count, int32_t label) {
    double share = 0;
    for (size_t k = 0; k < count; k++)
        share += (events[k].label == label) / (double)count;
    return share;
}

/* Each stretch of the sample has the lines in their shares, with a binomial's scatter. */
static void lines_add_up_and_any_part_of_a_sample_is_fair(void **state) {
    (void)state;
    enum { STRETCH = 50, STRETCHES = 200 };
    if (!is_last_backend)
        return;
    amplane_generator *source = new_generator(NULL, TWO_LINES, "ickkw=0;xqcut=0",
                                              (Options){.events = (int64_t)STRETCH * STRETCHES});
    amplane_generator_result result = result_of(source);
    assert_int_equal(result.line_count, 2);
    double parts = 0;
    for (size_t k = 0; k < result.part_count; k++)
        parts += result.parts[k].cross_section;
    assert_close(parts, result.cross_section, 1e-12);
    for (int k = 0; k < 2; k++) {
        amplane_generator_result alone = integral_of(NULL, k ? "g u > e+ e- u" : "p p > e+ e-", "");
        assert_int_equal(result.lines[k].label, k ? 9 : 4);
        assert_within(result.lines[k].cross_section, alone.cross_section,
                      4 * hypot(result.lines[k].error, alone.error));
    }

    Collisions events = events_of(source);
    FOR_EACH (event, events)
        assert_int_equal(event->pdg[4], event->label == 9 ? 2 : 0);
    double share = result.lines[1].cross_section / result.cross_section, squares = 0;
    double variance = share * (1 - share);
    for (size_t count = 100; count <= events.count; count *= 10)
        assert_within(share_of_line(events.items, count, 9), share,
                      4 * sqrt(variance / (double)count));
    for (size_t k = 0; k < STRETCHES; k++)
        squares += pow(share_of_line(events.items + k * STRETCH, STRETCH, 9) - share, 2);
    assert_within(squares / STRETCHES / (variance / STRETCH), 1, 0.4);
}

static void overweights_have_the_share_asked_and_keep_the_mean(void **state) {
    (void)state;
    static const double shares[] = {0, 0.02, 0.3};
    for (size_t k = 0; is_last_backend && k < COUNT_OF(shares); k++) {
        amplane_generator *source = new_generator(
            NULL, "p p > e+ e-", "", (Options){.events = 20000, .overweight = shares[k]});
        Collisions events = events_of(source);
        amplane_generator_result result = result_of(source);
        Mean weight = {0};
        uint64_t above = 0;
        FOR_EACH (event, events) {
            assert_true(event->weight >= result.event_weight);
            above += event->weight > result.event_weight;
            mean_add(&weight, 1, event->weight);
        }
        double mean = weight.values / weight.weights, asked = k ? shares[k] : 0.001;
        assert_within(mean, result.cross_section,
                      4 * hypot(mean_error(weight), sqrt(asked) * result.error));
        assert_close(result.overweight, 1 - result.event_weight / mean, 1e-6);
        assert_close(result.overweight, asked, k ? 0.2 : 0.5);
        assert_int_equal(result.overweight_events, above);
        assert_int_equal(result.events, events.count);
    }
}

/* Keeps the third leg forward, and only with `pdg` from the first beam unless that is 0. */
static int keep_forward(void *pdg, const amplane_events *points, uint8_t *keep) {
    const int32_t wanted = *(const int32_t *)pdg;
    for (size_t row = 0; row < points->count; row++) {
        size_t first = row * (size_t)points->legs;
        keep[row] =
            points->momenta[4 * (first + 2) + 3] > 0 && (!wanted || points->pdg[first] == wanted);
    }
    return points->weight != NULL;
}

static void the_users_cut_sees_the_laboratory_and_the_flavours(void **state) {
    (void)state;
    int32_t pdg = 0;
    Options options = {.events = 500, .accuracy = 0.005, .cut = keep_forward, .context = &pdg};
    options.engine = &(amplane_options){.threads = 3};
    assert_integral(result_of(new_generator(NULL, MUON_PAIR, NO_LEPTON_CUTS, options)),
                    MUON_PAIR_PICOBARN / 2, 0);

    if (!is_last_backend)
        return;

    /* With the u~ first, it is a mirrored subprocess. */
    int32_t antiquark = -2;
    options.context = &antiquark;
    amplane_generator *source = new_generator(NULL, "p p > e+ e-", "", options);
    Collisions events = events_of(source);
    FOR_EACH (event, events)
        assert_true(event->pdg[0] == -2 && event->momenta[2][3] > 0);
    assert_same_integral(result_of(source),
                         result_of(new_generator(NULL, "u~ u > e+ e-", "", options)));
}

static Collisions points_of(amplane_generator *source, uint64_t trials, uint32_t stream) {
    Collisions points = room_for(2 * trials);
    assert_ok(amplane_generator_points(source, trials, stream, collect, &points, &error));
    return points;
}

static void points_have_the_volume_of_phase_space(void **state) {
    (void)state;
    amplane_generator *source = new_generator(NULL, "t > b e+ ve", "", (Options){0});
    Collisions points = points_of(source, 9000, 3);
    assert_same_events(points, points_of(source, 9000, 3));
    assert_true(points.items->volume != points_of(source, 9000, 4).items->volume);
    assert_int_equal(points_of(source, 0, 0).count, 0);
    FOR_EACH (point, points)
        assert_close(point->weight, point->volume / (2 * 173), 1e-12);

    double volume = 0;
    points = points_of(new_generator(NULL, MUON_PAIR, NO_LEPTON_CUTS, (Options){0}), 9000, 0);
    FOR_EACH (point, points)
        volume += point->volume;
    assert_close(volume, 1 / (8 * M_PI), 0.01);
}

/* The engine takes a subprocess's own order of the beams, whichever way they point. */
static double square_at(const amplane_process *process, Collision *point) {
    amplane_subprocess subprocess = describe(process, (size_t)point->subprocess);
    Events one = copy_events((Events){1, subprocess.legs, point->momenta});
    for (int leg = 0; point->pdg[0] != subprocess.pdg[0] && leg < 2; leg++)
        memcpy(one.momenta[leg], point->momenta[1 - leg], sizeof(Momentum));
    amplane_batch batch = batch_of(one);
    batch.subprocess = point->subprocess;
    batch.alpha_s = &point->alpha_s;
    assert_ok(amplane_evaluate(process, &batch, &error));
    return *(double *)batch.values;
}

static void points_times_the_matrix_element_give_the_cross_section(void **state) {
    (void)state;
    if (!is_last_backend)
        return;
    amplane_generator *source = new_generator(NULL, "p p > t t~", "", (Options){0});
    Collisions points = points_of(source, 9000, 0);
    double sum = 0;
    FOR_EACH (point, points)
        sum += point->weight * square_at(amplane_generator_process(source), point);
    assert_close(sum, result_of(source).cross_section, 0.015);
}

typedef struct {
    amplane_generator_phase stop_in;
    int calls_left; /* in that phase */
    bool is_stopped;
} Watch;

static int note_progress(void *context, amplane_generator_phase phase, double share) {
    Watch *watch = context;
    watch->is_stopped |= phase == watch->stop_in && --watch->calls_left == 0;
    return !(share >= 0 && share <= 1);
}

static int is_stopped(void *watch) {
    return ((const Watch *)watch)->is_stopped;
}

static int count_entries(const char *folder) {
    DIR *listing = opendir(folder);
    int count = -2;
    while (listing && readdir(listing))
        count++;
    if (listing)
        closedir(listing);
    return count;
}

static void an_interruption_leaves_no_file_and_changes_no_result(void **state) {
    (void)state;
    char *folder = mkdtemp(format("/tmp/amplane-test-XXXXXX"));
    assert_non_null(folder);
    const char *path = format("%s/events.lhe", folder);
    Watch watch = {0};
    amplane_options engine = {.is_interrupted = is_stopped, .context = &watch};
    Options options = {.events = 12000, .accuracy = 0.002};
    Collisions events = events_of(new_generator(NULL, "p p > w+", "", options));
    options.engine = &engine, options.on_progress = note_progress, options.context = &watch;
    amplane_generator *source = new_generator(NULL, "p p > w+", "", options);
    for (int phase = AMPLANE_PHASE_TRAINING; phase <= AMPLANE_PHASE_GENERATING; phase++) {
        watch = (Watch){.stop_in = (amplane_generator_phase)phase, .calls_left = phase ? 1 : 5};
        assert_error(amplane_generator_write(source, path, &error), AMPLANE_ERROR_INTERRUPTED, "");
        assert_int_equal(count_entries(folder), 0);
    }
    watch = (Watch){0};
    assert_same_events(events, events_of(source));
    assert_int_equal(rmdir(folder), 0);
}

static int give_up(void *context, const amplane_events *events) {
    (void)context, (void)events;
    return 1;
}

static int fail_to_cut(void *context, const amplane_events *points, uint8_t *keep) {
    keep[0] = 0;
    return give_up(context, points);
}

static int drop_all(void *context, const amplane_events *points, uint8_t *keep) {
    (void)context;
    memset(keep, 0, points->count);
    return 0;
}

static void what_cannot_be_done_is_refused(void **state) {
    (void)state;
    static const struct {
        const char *process, *settings;
        amplane_status status;
        const char *cause;
    } cases[] = {
        {"e+ e- > t t~", "ebeam1=173;ebeam2=173", AMPLANE_ERROR_INPUT, "needs over 346 GeV"},
        {"p p > e+ e-", "mmll=14000", AMPLANE_ERROR_INPUT, "needs over 14000 GeV"},
        {"mu- > e- ve~ vm", "", AMPLANE_ERROR_INPUT, "a particle without a mass"},
        {"e+ e- > z", "", AMPLANE_ERROR_INPUT, "let the particle decay"},
        {"t t~ > z h", "lpp1=1;lpp2=1", AMPLANE_ERROR_INPUT, "has no t"},
        {"u u~ > g g", "ptj=0;etaj=-1", AMPLANE_ERROR_INPUT, "set ptj above 0"},
        {"p p > e+ e- [QCD]", "", AMPLANE_ERROR_UNSUPPORTED, "loop corrections"},
    };
    const amplane_model *model = load("sm", NULL);
    amplane_generator *made;
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        assert_error(
            try_generator(model, cases[k].process, cases[k].settings, (Options){0}, &made, &error),
            cases[k].status, cases[k].cause);
        assert_null(made);
    }
    const Options wrong[] = {{.events = -2},
                             {.overweight = 0.6},
                             {.overweight = NAN},
                             {.accuracy = -1},
                             {.engine = &(amplane_options){.threads = 5000}}};
    for (size_t k = 0; k < COUNT_OF(wrong); k++)
        assert_error(try_generator(model, MUON_PAIR, "", wrong[k], &made, &error),
                     AMPLANE_ERROR_ARGUMENT, "");

    made = new_generator(model, MUON_PAIR, "", (Options){.events = 1});
    assert_error(amplane_generator_run(made, NULL, NULL, &error), AMPLANE_ERROR_ARGUMENT, "null");
    assert_error(amplane_generator_run(made, give_up, NULL, &error), AMPLANE_ERROR_INPUT,
                 "callback");
    assert_int_equal(events_of(made).count, 1);
    made = new_generator(model, MUON_PAIR, "", (Options){.cut = fail_to_cut});
    assert_error(amplane_generator_integrate(made, NULL, &error), AMPLANE_ERROR_INPUT, "callback");
    if (!is_last_backend)
        return;
    made = new_generator(model, MUON_PAIR, "", (Options){.cut = drop_all});
    assert_error(amplane_generator_integrate(made, NULL, &error), AMPLANE_ERROR_INPUT,
                 "no point passes");
}

/* The maps know nothing of this window, and a few points in a million fall into it. */
static void cuts_that_starve_the_training_are_refused(void **state) {
    (void)state;
    if (!is_last_backend)
        return;
    amplane_generator *source = new_generator(NULL, "e+ e- > u u~; e+ e- > d d~",
                                              "htjmin=400;htjmax=400.001;ptj=0", (Options){0});
    assert_error(amplane_generator_integrate(source, NULL, &error), AMPLANE_ERROR_INPUT,
                 "the cuts");
}

/* The Z can decay into the final electron and one on its mass shell, which the beam absorbs. */
static void a_pole_in_a_t_channel_is_given_up(void **state) {
    (void)state;
    if (!is_last_backend)
        return;
    amplane_generator *source =
        new_generator(NULL, "z e- > e- z", "lpp1=0;lpp2=0;" NO_LEPTON_CUTS, (Options){0});
    assert_error(amplane_generator_integrate(source, NULL, &error), AMPLANE_ERROR_INPUT,
                 "'z e- > e- z' does not converge");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(pulls_have_a_width_of_one),
        TEST(events_depend_on_the_seed_alone),
        TEST(lines_add_up_and_any_part_of_a_sample_is_fair),
        TEST(overweights_have_the_share_asked_and_keep_the_mean),
        TEST(the_users_cut_sees_the_laboratory_and_the_flavours),
        TEST(points_have_the_volume_of_phase_space),
        TEST(points_times_the_matrix_element_give_the_cross_section),
        TEST(an_interruption_leaves_no_file_and_changes_no_result),
        TEST(what_cannot_be_done_is_refused),
        TEST(cuts_that_starve_the_training_are_refused),
        TEST(a_pole_in_a_t_channel_is_given_up),
    };
    return RUN_TESTS(argc, argv, tests);
}

/* T-channel widths, vetoed peaks, and how options are resolved. */
#include "harness.h"

static const amplane_options NO_TCHANNEL_WIDTHS = {.tchannel_widths = AMPLANE_TCHANNEL_WIDTHS_ZERO};

/* In each, a particle occurs in only one kind of channel, so the model can drop its width. */
static void only_tchannel_lines_lose_their_widths(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"g g > t t~", "WT"},       {"e+ e- > ve ve~", "WW"}, {"u d > u d QCD=0", "WW", "WZ"},
        {"e+ e- > ve ve~ h", "WW"}, {"e+ e- > mu+ mu-"},      {"t > b e+ ve"}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        amplane_model *model = load("sm", "sm_wide.dat");
        const amplane_process *zero = create_with(model, cases[k][0], NO_TCHANNEL_WIDTHS);
        const amplane_process *keep = create_with(model, cases[k][0], (amplane_options){0});
        Events event = random_events(describe(zero, 0), 1);
        double value = *values_of(zero, event);
        assert_int_equal(fabs(*values_of(keep, event) / value - 1) > 1e-8, cases[k][1] != NULL);
        for (int j = 1; j < 3 && cases[k][j]; j++)
            set(model, cases[k][j], 0);
        assert_close(value, *values_of(rebind(keep, model), event), 1e-12);
    }
}

static double value_at(const amplane_process *process, Events event, const int8_t *helicities) {
    amplane_batch batch = batch_of(event);
    batch.helicities = helicities;
    assert_ok(amplane_evaluate(process, &batch, &error));
    return *batch.values;
}

/* In Bhabha scattering the Z is in both channels, and helicities tell them apart. */
static void one_particle_in_both_channels(void **state) {
    (void)state;
    static const int8_t annihilation[] = {1, -1, -1, 1}, exchange[] = {1, 1, 1, 1};
    amplane_model *model = load("sm", NULL);
    const amplane_process *zero = create_with(model, "e+ e- > e+ e-", NO_TCHANNEL_WIDTHS);
    const amplane_process *keep = create_with(model, "e+ e- > e+ e-", (amplane_options){0});
    set(model, "WZ", 0);
    Events event = random_events_at(describe(zero, 0), 1, 90);
    assert_close(value_at(zero, event, annihilation), value_at(keep, event, annihilation), 1e-12);
    assert_close(value_at(zero, event, exchange), value_at(rebind(keep, model), event, exchange),
                 1e-12);
}

/* Within its window a vetoed line is as good as left out, and elsewhere it is whole. */
static void a_single_dollar_zeroes_the_peak(void **state) {
    (void)state;
    static const struct {
        const char *legs, *particle;
        double mass, width;
    } cases[] = {{"e+ e- > e+ e-", "z", 91.188, 2.441404}, {"b w+ > b w+ QED=2", "t", 173, 1.4915}};
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        FOR_EACH_PRECISION (precision) {
            const amplane_options options = {.precision = precision, .bwcutoff = 5};
            const char *text = format("%s $ %s", cases[k].legs, cases[k].particle);
            const amplane_process *vetoed = create_with(NULL, text, options);
            const amplane_process *whole = create(text, precision);
            const amplane_process *rest =
                create(format("%s $$ %s", cases[k].legs, cases[k].particle), precision);
            const amplane_subprocess legs = describe(whole, 0);
            for (size_t j = 0; j < 5; j++) {
                const double widths = (double[]){-5.1, -4.9, 0, 4.9, 5.1}[j];
                Events event = random_events_at(legs, 1, cases[k].mass + widths * cases[k].width);
                assert_close(*values_of(vetoed, event),
                             *values_of(fabs(widths) < 5 ? rest : whole, event),
                             tolerance_of(precision));
            }
        }
}

static void options_are_resolved(void **state) {
    (void)state;
    amplane_process *process;
    amplane_options options = {.size = sizeof options};
    assert_ok(amplane_process_create(load("sm", NULL), "g g > g g", NULL, &process, &error));
    assert_ok(amplane_process_options(free_process_later(process), &options, &error));
    assert_in_range(options.backend, AMPLANE_BACKEND_SCALAR, AMPLANE_BACKEND_NEON);
    assert_int_equal(options.threads, 1);
    process = create_with(NULL, "g g > g g", (amplane_options){.threads = AMPLANE_ALL_CORES});
    assert_ok(amplane_process_options(process, &options, &error));
    assert_int_equal(options.backend, backend);
    assert_true(options.threads >= 1);
}

/* Up and down quarks get one program, and their own numbers. */
static void alike_plans_share_a_program_on_any_threads(void **state) {
    (void)state;
    const char *text = "p p > e+ e- j j";
    const amplane_process *serial = create_with(NULL, text, (amplane_options){0});
    const amplane_process *threaded =
        create_with(NULL, text, (amplane_options){.planning_threads = 4});
    size_t shared = 0;
    for (size_t index = 0; index < amplane_process_subprocess_count(serial); index++) {
        const amplane_subprocess own = describe(serial, index);
        for (size_t other = 0; other < index; other++)
            shared += describe(serial, other).plan != own.plan &&
                      describe(serial, other).contributes == own.contributes;
        const Events events = random_events(own, 1);
        double values[2];
        for (int k = 0; k < 2; k++) {
            const amplane_batch batch = {.size = sizeof batch,
                                         .count = 1,
                                         .momenta = events.momenta,
                                         .values = &values[k],
                                         .subprocess = (int32_t)index};
            assert_ok(amplane_evaluate(k ? threaded : serial, &batch, &error));
        }
        assert_true(values[0] == values[1]);
        assert_close(values[0],
                     *values_of(create_with(NULL, own.name, (amplane_options){0}), events), 1e-12);
    }
    assert_true(shared > 0);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(only_tchannel_lines_lose_their_widths), TEST(one_particle_in_both_channels),
        TEST(a_single_dollar_zeroes_the_peak), TEST(options_are_resolved),
        TEST(alike_plans_share_a_program_on_any_threads)};
    return RUN_TESTS(argc, argv, tests);
}

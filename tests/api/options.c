/* The options that change the value: t-channel widths, and projection onto the mass shells. */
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

/* Keeps the directions, and √s unless one leg's mass sets it. */
static void change_masses(Events event, int initial, double factor, const double *model_masses) {
    double masses[MOST_LEGS], energy = 0;
    for (int leg = 0; leg < event.legs; leg++) {
        masses[leg] = factor * model_masses[leg] + 2;
        energy += leg < initial ? event.momenta[leg][0] : 0;
    }
    energy *= initial == 1 || event.legs == 3 ? 1.1 : 1;
    int counts[] = {initial, event.legs - initial};
    for (int side = 0, first = 0; side < 2; first += counts[side++])
        if (counts[side] == 1)
            event.momenta[first][0] = energy;
        else
            assert_true(
                scale_onto_shell(counts[side], event.momenta + first, masses + first, energy));
}

static void projection_finds_the_event_on_shell(void **state) {
    (void)state;
    static const char *const texts[] = {"g g > t t~ g", "b b~ > ta+ ta-", "w+ w- > z h",
                                        "t > b e+ ve",  "h > b b~",       "b b~ > h"};
    for (size_t k = 0; k < COUNT_OF(texts); k++)
        FOR_EACH_PRECISION (precision) {
            amplane_options options = {.precision = precision,
                                       .off_shell = AMPLANE_OFF_SHELL_PROJECT};
            const amplane_process *process = create_with(NULL, texts[k], options);
            amplane_subprocess s = describe(process, 0);
            Events on = random_events(s, 11), off = copy_events(on);
            for (size_t j = 0; j < on.count; j++) {
                change_masses((Events){1, s.legs, event_at(off, j)}, s.initial_legs,
                              0.1 * (double)j, s.masses);
                const double *velocity = random_velocity();
                boost_from_rest(velocity, s.legs, event_at(on, j));
                boost_from_rest(velocity, s.legs, event_at(off, j));
            }
            const double *expected = values_of(create(texts[k], AMPLANE_PRECISION_DOUBLE), on);
            const double *projected = values_of(process, off), *unmoved = values_of(process, on);
            for (size_t j = 0; j < on.count; j++) {
                assert_close(projected[j], expected[j], tolerance_of(precision));
                assert_close(unmoved[j], expected[j], tolerance_of(precision));
            }
        }
}

static void projection_needs_enough_energy(void **state) {
    (void)state;
    const amplane_process *process =
        create_with(NULL, "g g > t t~", (amplane_options){.off_shell = AMPLANE_OFF_SHELL_PROJECT});
    Events event = random_events_at(describe(create("g g > g g", 0), 0), 1, 300);
    assert_true(isnan(*values_of(process, event)));
    amplane_batch batch = batch_of(event);
    batch.event_status = ZEROS(int32_t, 1);
    assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_EVENT,
                 "the legs cannot be put on their mass shells at √s = 300 GeV");
    assert_int_equal(*batch.event_status, AMPLANE_EVENT_OFF_SHELL);
}

static void keep_passes_the_checks_off_shell(void **state) {
    (void)state;
    const amplane_process *process =
        create_with(NULL, "g g > t t~", (amplane_options){.off_shell = AMPLANE_OFF_SHELL_KEEP});
    Events event = random_events(describe(create("g g > g g", 0), 0), 1);
    amplane_batch batch = batch_of(event);
    batch.event_status = ZEROS(int32_t, 1);
    assert_ok(amplane_evaluate(process, &batch, &error));
    assert_true(*batch.values == *values_of(create("g g > t t~", 0), event));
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

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(only_tchannel_lines_lose_their_widths), TEST(one_particle_in_both_channels),
        TEST(projection_finds_the_event_on_shell),   TEST(projection_needs_enough_energy),
        TEST(keep_passes_the_checks_off_shell),      TEST(options_are_resolved)};
    return RUN_TESTS(argc, argv, tests);
}

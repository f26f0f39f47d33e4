/* Momenta that are not exact: rounded ones, those with other masses, and noise on a leg at rest. */
#include "harness.h"

#include <stdio.h>

static const amplane_options PROJECT = {.off_shell = AMPLANE_OFF_SHELL_PROJECT};
static const amplane_options KEEP = {.off_shell = AMPLANE_OFF_SHELL_KEEP};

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
                                        "z > b b~ g",   "h > b b~",       "b b~ > h"};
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
    const amplane_process *process = create_with(NULL, "g g > t t~", PROJECT);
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
    const amplane_process *process = create_with(NULL, "g g > t t~", KEEP);
    Events event = random_events(describe(create("g g > g g", 0), 0), 1);
    amplane_batch batch = batch_of(event);
    batch.event_status = ZEROS(int32_t, 1);
    assert_ok(amplane_evaluate(process, &batch, &error));
    assert_true(*batch.values == *values_of(create("g g > t t~", 0), event));
}

/* A particle of this mass that decays into two others, or a leg if `products` is null. */
typedef struct Cascade {
    double mass;
    const struct Cascade *products;
} Cascade;

#define DECAY(mass, ...)                                                                           \
    {                                                                                              \
        mass, (const Cascade[]) {                                                                  \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define LEG(mass)                                                                                  \
    { mass, NULL }

/* Fills in its legs, in its rest frame, and returns their number. The angles do not depend on the
 * masses, of which the legs' are multiplied by `factor`. */
static int decay(Cascade parent, double factor, Momentum *legs) {
    double masses[3] = {parent.mass};
    for (int k = 0; k < 2; k++)
        masses[k + 1] = parent.products[k].mass * (parent.products[k].products ? 1 : factor);
    Momentum p[3];
    rambo_generate(&generator, (Kinematics){3, 1, masses}, parent.mass, p);
    int count = 0;
    for (int k = 0; k < 2; k++) {
        memcpy(legs[count], p[k + 1], sizeof *p);
        int own = parent.products[k].products ? decay(parent.products[k], factor, legs + count) : 1;
        if (own > 1)
            boost_from_rest(p[k + 1], own, legs + count);
        count += own;
    }
    return count;
}

/* Collisions of massless beams along z. The same arguments give the same angles. */
static Events cascades(Cascade cascade, int legs, double factor) {
    Events events = {20, legs, ZEROS(Momentum, 20 * legs)};
    generator = (Random){0};
    for (size_t k = 0; k < events.count; k++) {
        Momentum *p = event_at(events, k);
        p[0][0] = p[0][3] = p[1][0] = cascade.mass / 2;
        p[1][3] = -p[0][3];
        assert_int_equal(2 + decay(cascade, factor, p + 2), legs);
        double rapidity = 4 * random_uniform(&generator) - 2;
        boost_from_rest((Momentum){cosh(rapidity), 0, 0, sinh(rapidity)}, legs, p);
    }
    return events;
}

static void assert_all_close(const double *values, const double *expected, size_t count,
                             double tolerance) {
    for (size_t k = 0; k < count; k++)
        assert_close(values[k], expected[k], tolerance);
}

static void check_cascade(const char *text, Cascade cascade, double factor) {
    const amplane_process *exact = create(text, AMPLANE_PRECISION_DOUBLE);
    int legs = describe(exact, 0).legs;
    Events on = cascades(cascade, legs, 1), off = cascades(cascade, legs, factor);
    FOR_EACH_PRECISION (precision) {
        amplane_options options = {.precision = precision, .off_shell = AMPLANE_OFF_SHELL_PROJECT};
        assert_all_close(values_of(create_with(NULL, text, options), off), values_of(exact, on),
                         on.count, precision ? 3e-4 : 1e-7);
    }
}

#define B LEG(4.7)
#define W(mass) DECAY(mass, LEG(0), LEG(0))

static void resonances_keep_their_masses(void **state) {
    (void)state;
    const Cascade zh = DECAY(400, LEG(91.188), DECAY(125.002, B, B));
    check_cascade("u u~ > z h, h > b b~", zh, 0.99);
    check_cascade("u u~ > z b b~ QED=3", zh, 0.99);

    /* A chain's resonances count however far off their peaks they are. */
    check_cascade("u u~ > z h, h > b b~", (Cascade)DECAY(400, LEG(91.188), DECAY(60, B, B)), 0);
    const Cascade tops = DECAY(900, DECAY(172, B, W(81)), DECAY(174, B, W(77)));
    check_cascade("g g > t t~, (t > b w+, w+ > e+ ve), (t~ > b~ w-, w- > d u~)", tops, 0);
    check_cascade("g g > b e+ ve b~ d u~ QED=4 QCD=2 / z a h", tops, 0);

    /* A pole that no chain names, inside one that it does, and with a choice of partners. */
    check_cascade("u u~ > z h, z > e+ e-, h > z b b~",
                  (Cascade)DECAY(500, W(90), DECAY(250, LEG(91.188), DECAY(91, B, B))), 0.9);
    check_cascade("e+ e- > b b~ b b~ QCD=0",
                  (Cascade)DECAY(500, DECAY(92, B, B), DECAY(125.001, B, B)), 0);
}

/* The virtual Z is lighter than the model's b quarks. */
static void a_resonance_that_is_too_light_gives_way(void **state) {
    (void)state;
    const amplane_process *process = create_with(NULL, "u u~ > z z, z > e+ e-, z > b b~", PROJECT);
    amplane_batch batch = batch_of(cascades((Cascade)DECAY(400, W(91), W(5)), 6, 1));
    batch.event_status = ZEROS(int32_t, batch.count);
    assert_ok(amplane_evaluate(process, &batch, &error));
}

static Events rounded(Events events, int digits) {
    events = copy_events(events);
    for (size_t k = 0; k < events.count * (size_t)events.legs * 4; k++) {
        char text[32];
        snprintf(text, sizeof text, "%.*e", digits - 1, events.momenta[k / 4][k % 4]);
        events.momenta[k / 4][k % 4] = strtod(text, NULL);
    }
    return events;
}

static void check_rounding(const char *text, Events exact, double tolerance) {
    const amplane_process *process = create(text, AMPLANE_PRECISION_DOUBLE);
    const double *expected = values_of(process, exact);
    for (int digits = 8; digits <= 11; digits += 3) {
        Events events = rounded(exact, digits);
        amplane_batch checked = batch_of(events);
        checked.event_status = ZEROS(int32_t, events.count);
        assert_ok(amplane_evaluate(process, &checked, &error));
        assert_all_close(checked.values, expected, events.count, tolerance);
        assert_memory_equal(values_of(process, events), checked.values,
                            events.count * sizeof *expected);
    }
}

/* As they are, these momenta give errors from 1% to 700%. */
static void rounding_is_not_magnified(void **state) {
    (void)state;
    static const char *const texts[] = {"w+ w- > w+ w-", "e+ e- > w+ w-", "e+ e- > w+ w- z",
                                        "u d > u d w+ w- QCD=0", "w+ w- > w+ w- z z"};
    for (size_t k = 0; k < COUNT_OF(texts); k++) {
        const amplane_process *process = create_with(NULL, texts[k], PROJECT);
        Events exact = random_events_at(describe(process, 0), 50, 1e5);
        for (size_t j = 0; j < exact.count; j += 2)
            boost_from_rest(random_velocity(), exact.legs, event_at(exact, j));
        check_rounding(texts[k], exact, 1e-4);
        assert_memory_equal(values_of(create(texts[k], 0), exact),
                            values_of(create_with(NULL, texts[k], KEEP), exact),
                            exact.count * sizeof(double));
        assert_all_close(values_of(process, rounded(exact, 8)), values_of(process, exact),
                         exact.count, 1e-4);
    }
    check_rounding("u u~ > w+ w-, w+ > e+ ve, w- > d u~",
                   cascades((Cascade)DECAY(1e5, W(80), W(81)), 6, 1), 1e-3);
}

static void an_exact_event_ignores_rounded_neighbours(void **state) {
    (void)state;
    FOR_EACH_PRECISION (precision) {
        const amplane_process *process = create("u u~ > w+ w- g", precision);
        Events exact = random_events(describe(process, 0), 41), mixed = rounded(exact, 8);
        const double *expected[] = {values_of(process, exact), values_of(process, mixed)};
        for (size_t k = 0; k < exact.count; k += 2)
            memcpy(event_at(mixed, k), event_at(exact, k), 5 * sizeof(Momentum));
        const double *values = values_of(process, mixed);
        for (size_t k = 0; k < exact.count; k++)
            assert_true(values[k] == expected[k % 2][k]);
    }
}

static double *helicity_values_of(const amplane_process *process, Events event) {
    amplane_batch batch = batch_of(event);
    batch.helicity_values = ZEROS(double, describe(process, 0).helicity_count);
    assert_ok(amplane_evaluate(process, &batch, &error));
    return batch.helicity_values;
}

static void assert_same_helicities(const amplane_process *process, Events event, Events noisy,
                                   double tolerance) {
    const double *expected = helicity_values_of(process, event);
    const double *values = helicity_values_of(process, noisy);
    double margin = tolerance * *values_of(process, event);
    for (int row = 0; row < describe(process, 0).helicity_count; row++)
        assert_within(values[row], expected[row], margin);
}

static void check_noise(const char *text, Events event, int leg) {
    const amplane_process *plain = create(text, 0), *keeping = create_with(NULL, text, KEEP);
    for (int k = 0; k < 6; k++) {
        Events noisy = copy_events(event);
        noisy.momenta[leg][1 + k / 2] += k % 2 ? 1e-12 : -1e-14;
        assert_same_helicities(plain, event, noisy, 1e-10);
        assert_same_helicities(keeping, event, noisy, 1e-10);
        noisy.momenta[leg][1 + k / 2] -= 1e-6;
        assert_same_helicities(plain, event, noisy, 1e-6);
    }
    assert_same_helicities(plain, event, rounded(event, 8), 1e-5);
}

static void noise_turns_no_spin_axis(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int leg;
    } cases[] = {{"z > e+ e-", 0},     {"t > b w+", 0},      {"t > b w+", 2},   {"u d~ > w+", 2},
                 {"u d~ > t b~ z", 2}, {"u d~ > t b~ z", 4}, {"w+ g > t b~", 0}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        Events event = random_events(describe(create(cases[k].text, 0), 0), 1);
        double *p = event.momenta[cases[k].leg];
        boost_to_rest((Momentum){p[0], p[1], p[2], p[3]}, event.legs, event.momenta);
        p[1] = p[2] = p[3] = 0;
        check_noise(cases[k].text, event, cases[k].leg);
    }
}

static void noise_across_the_beam_changes_nothing(void **state) {
    (void)state;
    static const char *const texts[] = {"g u > z u", "w+ z > w+ h", "b w+ > t g"};
    for (size_t k = 0; k < COUNT_OF(texts); k++) {
        Events event = random_events(describe(create(texts[k], 0), 0), 1);
        check_noise(texts[k], event, 0);
        check_noise(texts[k], event, 1);
    }
}

/* "legs:pdg" of each, with "t" or "!" after a t-channel or a required one. */
static void assert_propagators(const amplane_process *process, size_t index, const char *expected) {
    size_t count = describe(process, index).propagator_count, length = 1;
    amplane_propagator p = {.size = sizeof p};
    for (size_t k = 0; k < count; k++) {
        assert_ok(amplane_process_propagator(process, index, k, &p, &error));
        const char *text = format(" %x:%d%s ", p.legs, p.pdg,
                                  p.is_required    ? "!"
                                  : p.is_s_channel ? ""
                                                   : "t");
        if (!strstr(expected, text))
            fail_msg("'%s' is not in '%s'", text, expected);
        length += strlen(text) - 1;
    }
    assert_int_equal(length, strlen(expected));
    assert_error(amplane_process_propagator(process, index, count, &p, &error),
                 AMPLANE_ERROR_ARGUMENT, "there is no propagator");
}

static void propagators_are_listed(void **state) {
    (void)state;
    assert_propagators(create("e+ e- > w+ w-", 0), 0, " c:22 c:23 a:-12t ");
    assert_propagators(create("u u~ > z h, h > b b~", 0), 0, " 18:25! 1c:23 ");
    assert_propagators(create("t~ > b~ e- ve~", 0), 0, " c:-24 ");

    /* These share a plan. */
    amplane_model *model = load("sm", NULL);
    const amplane_process *flavours = create_with(model, "u g > u g; c g > c g", KEEP);
    assert_propagators(flavours, 0, " c:2 a:21t 6:2t ");
    assert_propagators(flavours, 1, " c:4 a:21t 6:4t ");

    const amplane_process *top = create_with(model, "t > b e+ ve", KEEP);
    set(model, "WW", 3);
    amplane_propagator w = {.size = sizeof w};
    assert_ok(amplane_process_propagator(rebind(top, model), 0, 0, &w, &error));
    assert_within(w.mass, 80.419, 1e-3);
    assert_true(w.width == 3);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(projection_finds_the_event_on_shell),       TEST(projection_needs_enough_energy),
        TEST(keep_passes_the_checks_off_shell),          TEST(resonances_keep_their_masses),
        TEST(a_resonance_that_is_too_light_gives_way),   TEST(rounding_is_not_magnified),
        TEST(an_exact_event_ignores_rounded_neighbours), TEST(noise_turns_no_spin_axis),
        TEST(noise_across_the_beam_changes_nothing),     TEST(propagators_are_listed)};
    return RUN_TESTS(argc, argv, tests);
}

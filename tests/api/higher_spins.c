/* Spins 2 and 3/2 against closed formulas and symmetries. */
#include "harness.h"

#include <math.h>

static const double SCALE = 2000, MY = 400, WY = 8, MR = 60, MN = 150;

static amplane_model *gravity(void) {
    return load(source_path("tests/data/models/toy_gravity"), NULL);
}

static amplane_process *plan(const amplane_model *model, const char *text) {
    return create_with(model, text, (amplane_options){0});
}

static double cosine_between(const double *p, const double *q) {
    return (p[1] * q[1] + p[2] * q[2] + p[3] * q[3]) / (p[0] * q[0]);
}

/* The currents are conserved and traceless, so the mass enters through the denominator alone. */
static void graviton_exchange_has_its_angular_distribution(void **state) {
    (void)state;
    const double energy = 410, s = energy * energy;
    FOR_EACH_PRECISION (precision)
        for (int is_massive = 0; is_massive < 2; is_massive++) {
            const amplane_process *process =
                create_with(gravity(), is_massive ? "e+ e- > y > mu+ mu-" : "e+ e- > y0 > mu+ mu-",
                            (amplane_options){.precision = precision});
            const Events events = random_events_at(describe(process, 0), 9, energy);
            const double *values = values_of(process, events);
            const double d = is_massive ? hypot(s - MY * MY, MY * WY) : s;
            for (size_t k = 0; k < events.count; k++) {
                const double c = cosine_between(event_at(events, k)[0], event_at(events, k)[2]);
                assert_close(values[k],
                             pow(s / SCALE, 4) * (1 - 3 * c * c + 4 * pow(c, 4)) / (64 * d * d),
                             tolerance_of(precision));
            }
        }
}

/* |M|² is 16πM Γ over the velocity. */
static void decays_have_their_widths(void **state) {
    (void)state;
    const double r = MR * MR / (MN * MN);
    const struct {
        const char *text;
        double value;
    } cases[] = {
        {"y > e+ e-", pow(MY * MY / SCALE, 2) / 10},
        {"y > a a", pow(MY * MY / SCALE, 2) / 5},
        {"n1 > r a", pow(MN * MN * MN * (1 - r) / (SCALE * MR), 2) * (1 + 3 * r) / 3},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        FOR_EACH_PRECISION (precision) {
            const amplane_process *process =
                create_with(gravity(), cases[k].text, (amplane_options){.precision = precision});
            const Events events = random_events(describe(process, 0), 5);
            const double *values = values_of(process, events);
            for (size_t event = 0; event < events.count; event++)
                assert_close(values[event], cases[k].value, tolerance_of(precision));
        }
}

/* A boost changes a massless leg's state by a gauge transformation. */
static void ward_identities_hold(void **state) {
    (void)state;
    const amplane_model *model = gravity();
    assert_true(gauge_violation(model, "e+ e- > y a", 3) < 1e-24);
    assert_true(gauge_violation(model, "e+ e- > y0 a a GR=1", 4) < 1e-24);
    static const char *const texts[] = {"e+ e- > y0 a", "e+ e- > y0 a a GR=1", "y0 e- > a e-",
                                        "e+ e- > y a", "e+ e- > n1 r GR=1"};
    for (size_t k = 0; k < COUNT_OF(texts); k++) {
        const amplane_process *process = plan(model, texts[k]);
        const Events event = random_events(describe(process, 0), 1);
        const double value = *values_of(process, event);
        assert_true(value > 0);
        boost_from_rest(random_velocity(), event.legs, event.momenta);
        assert_close(*values_of(process, event), value, 1e-10);
    }
}

/* The supercurrent of massless particles is conserved and has no trace with γ. */
static void a_light_gravitino_propagates_as_a_massless_one(void **state) {
    (void)state;
    amplane_model *model = gravity();
    set(model, "MN", 0);
    set(model, "MR", 0.05);
    const amplane_process *light = plan(model, "a n1 > r > a n1");
    const Events event = random_events(describe(light, 0), 1);
    assert_close(*values_of(plan(model, "a n1 > r0 > a n1"), event), *values_of(light, event),
                 1e-6);
}

static double value_for(const amplane_process *process, Events event, int leg, int8_t helicity) {
    int8_t given[MOST_LEGS];
    memset(given, AMPLANE_HELICITY_SUM, sizeof given);
    given[leg] = helicity;
    amplane_batch batch = batch_of(event);
    batch.helicities = given;
    assert_ok(amplane_evaluate(process, &batch, &error));
    return *batch.values;
}

static void polarised_legs_are_given_helicities(void **state) {
    (void)state;
    const amplane_model *model = gravity();
    const amplane_process *tensor = plan(model, "e+ e- > y a");
    Events event = random_events(describe(tensor, 0), 1);
    for (int8_t h = -2; h <= 2; h++)
        assert_close(
            *values_of(plan(model, format(h ? "e+ e- > y{%+d} a" : "e+ e- > y{%d} a", h)), event),
            value_for(tensor, event, 2, h), 1e-12);
    assert_string_equal(describe(plan(model, "e+ e- > y{2,L,0} a"), 0).name, "e+ e- > y{0-1+2} a");

    const amplane_process *fermion = plan(model, "e+ e- > r n1");
    event = random_events(describe(fermion, 0), 1);
    for (int8_t h = -3; h <= 3; h += 2)
        assert_close(*values_of(plan(model, format("e+ e- > r{%+d} n1", h)), event),
                     value_for(fermion, event, 2, h), 1e-12);
    amplane_batch batch = batch_of(event);
    batch.helicities = (int8_t[]){1, -1, 2, 1};
    batch.event_status = ZEROS(int32_t, 1);
    amplane_evaluate(fermion, &batch, NULL);
    assert_int_equal(*batch.event_status, AMPLANE_EVENT_BAD_HELICITY);

    amplane_process *none;
    assert_error(amplane_process_create(model, "e+ e- > r{2} n1", NULL, &none, &error),
                 AMPLANE_ERROR_INPUT, "is no polarisation");
    assert_error(amplane_process_create(model, "e+ e- > y0{1} a", NULL, &none, &error),
                 AMPLANE_ERROR_INPUT, "is massless");
    assert_error(amplane_process_create(model, "e+ e- > y{2} a, y > mu+ mu-", NULL, &none, &error),
                 AMPLANE_ERROR_UNSUPPORTED, "cannot be polarised");
}

/* At rest, the state m decays to the helicities + and - along (θ, φ) with d²(m, 2; θ) e^(imφ). */
static void a_gravitons_density_matrix_is_wigners(void **state) {
    (void)state;
    const amplane_process *process = plan(gravity(), "y > a{R} a{L}");
    const Events events = random_events(describe(process, 0), 6);
    amplane_batch batch = batch_of(events);
    batch.spin_density = ZEROS(double, events.count * 50);
    batch.spin_leg_count = 1;
    batch.spin_state_count = 5;
    assert_ok(amplane_evaluate(process, &batch, &error));
    for (size_t k = 0; k < events.count; k++) {
        const double *p = event_at(events, k)[1];
        const double c = p[3] / p[0], s = sqrt(1 - c * c), phi = atan2(p[2], p[1]);
        const double d[] = {(1 + c) * (1 + c) / 4, (1 + c) * s / 2, sqrt(6) / 4 * s * s,
                            (1 - c) * s / 2, (1 - c) * (1 - c) / 4};
        for (int element = 0; element < 25; element++) {
            const int row = element / 5, column = element % 5;
            const double *rho = batch.spin_density + 50 * k + 2 * (size_t)element;
            const double size = batch.values[k] * d[row] * d[column];
            assert_within(rho[0], size * cos((column - row) * phi), 1e-12 * batch.values[k]);
            assert_within(rho[1], size * sin((column - row) * phi), 1e-12 * batch.values[k]);
        }
    }
}

static void other_results_are_refused_by_name(void **state) {
    (void)state;
    const amplane_process *process = plan(gravity(), "n1 > r a");
    amplane_batch batch = batch_of(random_events(describe(process, 0), 1));
    batch.spin_density = ZEROS(double, 32);
    batch.spin_legs[0] = batch.spin_leg_count = 1;
    batch.spin_state_count = 4;
    assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_ARGUMENT, "has spin 3/2");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(graviton_exchange_has_its_angular_distribution),
                                       TEST(decays_have_their_widths),
                                       TEST(ward_identities_hold),
                                       TEST(a_light_gravitino_propagates_as_a_massless_one),
                                       TEST(polarised_legs_are_given_helicities),
                                       TEST(a_gravitons_density_matrix_is_wigners),
                                       TEST(other_results_are_refused_by_name)};
    return RUN_TESTS(argc, argv, tests);
}

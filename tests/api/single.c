/* Single precision: its errors, its range, and the events that it leaves to double. */
#include "harness.h"

typedef struct {
    double inexact, recomputed; /* shares of the events; the first are wrong by over 1e-4 */
    double worst, of_sum;       /* relative errors */
} Errors;

static Errors errors_at(const char *text, Events events) {
    size_t count = events.count;
    const amplane_process *exact = create(text, AMPLANE_PRECISION_DOUBLE);
    const amplane_process *single = create(text, AMPLANE_PRECISION_SINGLE);
    const double *expected = values_of(exact, events);
    amplane_batch batch = batch_of(events);
    batch.recomputed = ZEROS(int32_t, count);
    assert_ok(amplane_evaluate(single, &batch, &error));
    assert_memory_equal(values_of(single, events), batch.values, count * sizeof(double));

    Errors errors = {0};
    double sum = 0, difference = 0;
    for (size_t k = 0; k < count; k++) {
        assert_true(isfinite(batch.values[k]));
        assert_true(!batch.recomputed[k] || batch.values[k] == expected[k]);
        double relative = fabs(batch.values[k] / expected[k] - 1);
        errors.inexact += (relative > 1e-4) / (double)count;
        errors.recomputed += batch.recomputed[k] / (double)count;
        errors.worst = fmax(errors.worst, relative);
        sum += expected[k];
        difference += batch.values[k] - expected[k];
    }
    errors.of_sum = fabs(difference / sum);
    return errors;
}

static Errors errors_of(const char *text, double energy, size_t count) {
    return errors_at(text, random_events_at(describe(create(text, 0), 0), count, energy));
}

/* Massless legs, each split off in turn, with invariants and angles spread over many decades. */
static Events soft_and_collinear(int legs, size_t count) {
    Events events = {count, legs, ZEROS(Momentum, count * (size_t)legs)};
    for (size_t k = 0; k < count; k++) {
        Momentum *p = event_at(events, k), rest = {1500, 0, 0, 0};
        memcpy(p, (Momentum[]){{750, 0, 0, 750}, {750, 0, 0, -750}}, 2 * sizeof *p);
        for (int leg = 2; leg < legs - 1; leg++) {
            double mass = mass_of(rest), share = pow(1e-3, random_uniform(&generator));
            double left = leg == legs - 2 ? 0 : mass * (random_below(2) ? share : 1 - share);
            double size = (mass - left) * (mass + left) / (2 * mass);
            double polar = M_PI * pow(1e-3, random_uniform(&generator));
            double azimuth = 2 * M_PI * random_uniform(&generator), across = size * sin(polar);
            Momentum two[2] = {
                {size, across * cos(azimuth), across * sin(azimuth), size * cos(polar)}};
            for (int mu = 0; mu < 4; mu++)
                two[1][mu] = (mu ? 0 : mass) - two[0][mu];
            boost_from_rest(rest, 2, two);
            memcpy(p[leg], two, sizeof two);
            memcpy(rest, two[1], sizeof rest);
        }
    }
    return events;
}

static void uncut_events(void **state) {
    (void)state;
    static const char *const texts[] = {"g g > t t~ g g", "u d~ > e+ ve g g",
                                        "u d > u d w+ w- QCD=0"};
    for (size_t k = 0; k < COUNT_OF(texts); k++) {
        Errors errors = errors_of(texts[k], 1500, 3000);
        assert_within(errors.inexact, 0, 1e-3);
        assert_within(errors.of_sum, 0, 1e-4);
        assert_true(k > 1 || errors.recomputed < 0.02);
    }
}

/* Diagrams with longitudinal vectors grow as E⁴ and cancel. */
static void cancellation_is_noticed(void **state) {
    (void)state;
    static const char *const texts[] = {"w+ w- > w+ w-", "e+ e- > w+ w- z", "w+ w- > t t~",
                                        "z z > h h",     "w+ w- > z h",     "e+ e- > z h h",
                                        "u d~ > t b~ h"};
    for (size_t k = 0; k < COUNT_OF(texts); k++)
        for (int energy = 1000; energy <= 100000; energy *= 10) {
            Errors errors = errors_of(texts[k], energy, 300);
            assert_within(errors.worst, 0, 1e-3);
            assert_true(k > 0 || energy < 100000 || errors.recomputed > 0.9);
        }
}

static void no_overflow_or_underflow(void **state) {
    (void)state;
    static const char *const texts[] = {"g g > g g g", "u u~ > e+ e- g g g g"};
    static const double energies[] = {1, 1e5};
    for (size_t k = 0; k < COUNT_OF(texts); k++)
        for (size_t j = 0; j < COUNT_OF(energies); j++) {
            Errors errors = errors_of(texts[k], energies[j], 32);
            assert_within(errors.worst, 0, 1e-4);
            assert_within(errors.recomputed, 0, 0.1);
        }
}

static void past_the_range_of_floats(void **state) {
    (void)state;
    assert_within(errors_of("u u~ > g g g g", 1e-12, 20).worst, 0, 1e-4);
    assert_within(errors_of("u u~ > g g g g", 1e12, 20).worst, 0, 1e-4);
    assert_within(errors_of("ve e- > ve e-", 1e-9, 20).worst, 0, 1e-4);
}

static void interference_near_its_zeros(void **state) {
    (void)state;
    assert_within(errors_of("u u~ > u u~ g QED^2==2", 300, 3000).worst, 0, 1e-3);
}

/* Half of the promised 1e-3, since a larger sample would reach further into the tail. */
static void the_bound_holds_at_the_edges(void **state) {
    (void)state;
    static const char *const texts[] = {"u u~ > u u~ QED^2==2", "u u~ > u u~ g QED^2==2",
                                        "e+ e- > e- u ve~ d~", "u d~ > e+ a ve", "g g > g g g"};
    for (size_t k = 0; k < COUNT_OF(texts); k++) {
        Events events = soft_and_collinear(describe(create(texts[k], 0), 0).legs, 3000);
        assert_within(errors_at(texts[k], events).worst, 0, 5e-4);
    }
}

/* No helicity tells these currents apart, and their s- and t-channel terms cancel. */
static void scalars_cancel_too(void **state) {
    (void)state;
    assert_within(errors_of("h h > h h h", 1e5, 20000).worst, 0, 2e-4);
}

static void double_precision_recomputes_nothing(void **state) {
    (void)state;
    const amplane_process *process = create("w+ w- > w+ w-", AMPLANE_PRECISION_DOUBLE);
    amplane_batch batch = batch_of(random_events_at(describe(process, 0), 1, 1e5));
    batch.recomputed = &(int32_t){1};
    assert_ok(amplane_evaluate(process, &batch, &error));
    assert_int_equal(*batch.recomputed, 0);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(uncut_events),
                                       TEST(cancellation_is_noticed),
                                       TEST(no_overflow_or_underflow),
                                       TEST(past_the_range_of_floats),
                                       TEST(interference_near_its_zeros),
                                       TEST(the_bound_holds_at_the_edges),
                                       TEST(scalars_cancel_too),
                                       TEST(double_precision_recomputes_nothing)};
    return RUN_TESTS(argc, argv, tests);
}

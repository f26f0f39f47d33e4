/* Form factors and custom propagators. */
#include "harness.h"

#include <amplane/terms.h>

#include <complex.h>
#include <math.h>

static const double SCALE = 300, C = 0.7, M = 200, W = 5;

static amplane_model *toy(void) {
    return load(source_path("tests/data/models/toy_formulas"), NULL);
}

static double square_of_sum(const double *p, const double *q, double sign) {
    return 2 * sign * (p[0] * q[0] - p[1] * q[1] - p[2] * q[2] - p[3] * q[3]);
}

/* The form factor is (1 - 2q²/Scale²)⁻², for a q that is timelike in one and spacelike in the
 * other.
 */
static void a_dipole_multiplies_the_pointlike_value(void **state) {
    (void)state;
    FOR_EACH_PRECISION (precision)
        for (int is_crossed = 0; is_crossed < 2; is_crossed++) {
            const amplane_process *process = create_with(
                toy(), is_crossed ? "e- mu- > e- mu- / z z1 z2 z3 y y1" : "e- e+ > a > mu- mu+",
                (amplane_options){.precision = precision});
            const Events events = random_events(describe(process, 0), 21);
            const double *values = values_of(process, events);
            for (size_t k = 0; k < events.count; k++) {
                Momentum *p = event_at(events, k);
                const double s = square_of_sum(p[0], p[1], 1), t = square_of_sum(p[0], p[2], -1);
                const double q2 = is_crossed ? t : s, other = is_crossed ? s : t, u = -s - t;
                assert_close(values[k],
                             2 * (other * other + u * u) / (q2 * q2) *
                                 pow(1 - 2 * q2 / (SCALE * SCALE), -4),
                             tolerance_of(precision));
            }
        }
}

/* Also on their branch cuts. The vertex adds 1 + 2i, so that phases count. */
static void functions_are_those_of_c(void **state) {
    (void)state;
    static const double complex points[] = {-3, -0.4, 0.4, 3, 1.5 + 0.3 * I, -0.6 - 2 * I};
    amplane_model *model = toy();
    const amplane_process *process = create_with(model, "h > s s", (amplane_options){0});
    const Events event = random_events(describe(process, 0), 1);
    for (size_t k = 0; k < COUNT_OF(points); k++) {
        const double complex x = points[k];
        const double complex values[] = {csqrt(x),
                                         cexp(x),
                                         clog(x),
                                         csin(x),
                                         ccos(x),
                                         ctan(x),
                                         casin(x),
                                         cacos(x),
                                         catan(x),
                                         csinh(x),
                                         ccosh(x),
                                         ctanh(x),
                                         casinh(x),
                                         cacosh(x),
                                         catanh(x),
                                         cpow(x, -3),
                                         cpow(x, 1.5),
                                         cpow(x, C),
                                         cabs(x),
                                         conj(x),
                                         cimag(x),
                                         carg(x),
                                         creal(x) > 1 ? x : 2};
        set(model, "Scale", M * M / 2 / creal(x));
        set(model, "eta", cimag(x));
        for (size_t which = 0; which < COUNT_OF(values); which++) {
            set(model, "which", (double)which);
            const double expected = pow(cabs(values[which] + 1 + 2 * I), 2) / 2;
            const double value = *values_of(rebind(process, model), event);
            if (!(fabs(value - expected) <= 1e-12 * expected))
                fail_msg("function %zu at point %zu gives %.17g, not %.17g", which, k, value,
                         expected);
        }
    }
}

/* For particles and antiparticles, in both channels, with and without t-channel widths. */
static void the_usual_formulas_give_the_usual_propagators(void **state) {
    (void)state;
    static const char *const all[] = {"f", "r", "z", "y", "f1", "r1", "z1", "y1"};
    static const char *const texts[] = {"e- s > e- s", "e+ s > e+ s a", "e+ e- > mu+ mu- a",
                                        "e- mu- > e- mu-"};
    const amplane_model *model = toy();
    for (size_t k = 0; k < 4 * COUNT_OF(texts); k++)
        for (size_t line = k / 8 * 2; line < k / 8 * 2 + 2; line++) {
            const amplane_options options = {.precision = k % 2, .tchannel_widths = k / 2 % 2};
            const amplane_process *twins[2];
            for (size_t twin = 0; twin < 2; twin++) {
                const char *text = format("%s / z2 z3 h", texts[k / 4]);
                for (size_t other = 0; other < COUNT_OF(all); other++)
                    text = other == line + 4 * twin ? text : format("%s %s", text, all[other]);
                twins[twin] = create_with(model, text, options);
            }
            const Events events = random_events(describe(twins[0], 0), 3);
            const double *usual = values_of(twins[0], events),
                         *custom = values_of(twins[1], events);
            for (size_t event = 0; event < events.count; event++)
                assert_close(custom[event], usual[event], tolerance_of(options.precision));
        }
}

static const char WITH_SHIFT[] = "e+ e- > mu+ mu- / a z1 z3 y y1";

/* Even for a width that leaves the multiplied-out square of the denominator no digit. */
static void a_linearised_width_has_a_double_pole(void **state) {
    (void)state;
    for (int is_narrow = 0; is_narrow < 2; is_narrow++) {
        const double width = is_narrow ? 1e-6 : W, energy = M + width;
        amplane_model *model = toy();
        set(model, "W", width);
        const amplane_process *plain =
            create_with(model, "e+ e- > z > mu+ mu-", (amplane_options){0});
        const Events event = random_events_at(describe(plain, 0), 1, energy);
        const double complex d = (energy - M) * (energy + M) + I * M * width;
        assert_close(*values_of(create_with(model, WITH_SHIFT, (amplane_options){0}), event),
                     *values_of(plain, event) * pow(cabs(1 - I * M * 3 * C / d), 2),
                     is_narrow ? 1e-6 : 1e-12);
    }
}

static void a_propagators_parameters_follow_each_events_alpha_s(void **state) {
    (void)state;
    amplane_model *model = toy();
    const amplane_process *process = create_with(model, WITH_SHIFT, (amplane_options){0});
    const Events event = random_events_at(describe(process, 0), 1, M + W);
    amplane_batch batch = batch_of(event);
    batch.alpha_s = &(double){0.2};
    assert_ok(amplane_evaluate(process, &batch, &error));
    set(model, "c", C * 2.5 / 3);
    assert_close(*batch.values, *values_of(rebind(process, model), event), 1e-12);
}

static amplane_batch batch_varying(const amplane_process *process, const char *name) {
    amplane_batch batch = batch_of(random_events_at(describe(process, 0), 1, M + 2 * W));
    int32_t *input = ZEROS(int32_t, 1);
    assert_ok(amplane_process_find_input(process, name, input, &error));
    batch.inputs = input;
    batch.input_count = 1;
    return batch;
}

static void the_shift_of_a_width_is_expanded_exactly(void **state) {
    (void)state;
    amplane_model *model = toy();
    for (int from_zero = 0; from_zero < 2; from_zero++) {
        const double c = from_zero ? 0 : C;
        set(model, "c", c);
        const amplane_process *process = create_with(model, WITH_SHIFT, (amplane_options){0});
        amplane_batch batch = batch_varying(process, "c");
        const double *terms = batch.polynomial = ZEROS(double, 3);
        batch.gradient = ZEROS(double, 1);
        assert_ok(amplane_evaluate(process, &batch, &error));
        assert_close(*batch.gradient, terms[1] + 2 * c * terms[2], 1e-12);
        for (int other = -1; other <= 1; other++) {
            set(model, "c", other);
            amplane_batch plain = batch;
            plain.polynomial = NULL;
            assert_ok(amplane_evaluate(rebind(process, model), &plain, &error));
            assert_close(terms[0] + other * (terms[1] + other * terms[2]), *plain.values, 1e-12);
            assert_close(terms[1] + 2 * other * terms[2], *plain.gradient, 1e-12);
        }
    }
}

static void what_has_no_expansion_is_refused_by_name(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {WITH_SHIFT, "aS", "aS changes the custom propagator of z2"},
        {WITH_SHIFT, "W", "W changes the custom propagator of z2"},
        {"e+ e- > a > mu+ mu-", "Scale", "Scale changes the form factor in Soft"}};
    amplane_model *model = toy();
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        const amplane_process *process = create_with(model, cases[k][0], (amplane_options){0});
        amplane_batch batch = batch_varying(process, cases[k][1]);
        batch.gradient = ZEROS(double, 1);
        assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_UNSUPPORTED,
                     cases[k][2]);
        batch.gradient = NULL;
        batch.momentum_gradient = ZEROS(double, 16);
        assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_UNSUPPORTED,
                     "not supported with a form factor or a custom propagator");
    }
    amplane_process *none;
    assert_error(amplane_process_create(model, "e+ e- > z3 > mu+ mu-", NULL, &none, &error),
                 AMPLANE_ERROR_INPUT, "needs the propagator of z3");
    assert_error(
        amplane_process_create(model, "e+ e- > z1{0} a, z1 > mu+ mu-", NULL, &none, &error),
        AMPLANE_ERROR_UNSUPPORTED, "polarising a custom propagator");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(a_dipole_multiplies_the_pointlike_value),
                                       TEST(functions_are_those_of_c),
                                       TEST(the_usual_formulas_give_the_usual_propagators),
                                       TEST(a_linearised_width_has_a_double_pole),
                                       TEST(a_propagators_parameters_follow_each_events_alpha_s),
                                       TEST(the_shift_of_a_width_is_expanded_exactly),
                                       TEST(what_has_no_expansion_is_refused_by_name)};
    return RUN_TESTS(argc, argv, tests);
}

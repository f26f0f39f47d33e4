/* The complex-mass scheme. MadGraph's values are among the reference files. */
#include "harness.h"

#include <amplane/terms.h>
#include <complex.h>

static amplane_model *load_complex(const char *name, const char *card) {
    return load_in_scheme(name, card, AMPLANE_WIDTHS_COMPLEX_MASS);
}

static double complex value_of(const amplane_model *model, const char *name) {
    amplane_parameter parameter = {.size = sizeof parameter};
    assert_ok(amplane_model_find_parameter(model, name, &parameter, &error));
    return parameter.real + I * parameter.imaginary;
}

/* All external legs are stable. */
static void keeps_the_ward_identity_that_fixed_widths_break(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int leg;
    } cases[] = {
        {"c b~ > ta+ vt a", 4}, {"b b~ > ta+ vt ta- vt~ a", 6}, {"g g > b ta+ vt b~ e- ve~", 0}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        const char *text = cases[k].text;
        assert_true(gauge_violation(load("sm-full", NULL), text, cases[k].leg) > 1e-14);
        amplane_model *model = load_complex("sm-full", NULL);
        set(model, "WTau", 0);
        assert_true(gauge_violation(model, text, cases[k].leg) < 1e-22);
    }
}

static void changes_the_inputs(void **state) {
    (void)state;
    amplane_model *model = load_complex("sm", NULL);
    assert_close(creal(value_of(model, "MW")), 80.419, 1e-15);
    set(model, "MW", 80);
    const double complex w = 80 * (80 - 2.0476 * I), z = 91.188 * (91.188 - 2.441404 * I);
    assert_within(cabs(value_of(model, "sw2") - (1 - w / z)), 0, 1e-15);
    assert_within(
        cabs(value_of(model, "yt") * value_of(model, "vev") - csqrt(2 * 173 * (173 - 1.4915 * I))),
        0, 1e-12);
    assert_error(amplane_model_set(model, "Gf", 1e-5, &error), AMPLANE_ERROR_INPUT,
                 "with complex masses: it is derived");
    assert_error(amplane_model_set(model, "yukawa 6", 170, &error), AMPLANE_ERROR_INPUT, "derived");

    /* Its card means the same masses with fixed widths. */
    char card[4096];
    amplane_model_write_card(model, card, sizeof card);
    amplane_model *fixed = load("sm", NULL);
    assert_ok(amplane_model_parse_card(fixed, card, "card", &error));
    assert_null(amplane_model_warning(fixed, 0));
    assert_close(creal(value_of(fixed, "MW")), 80.0, 1e-13);
}

static void without_widths_it_is_the_fixed_scheme(void **state) {
    (void)state;
    const char *text = "e+ e- > t t~ h";
    amplane_model *model = load_complex("sm", NULL), *fixed = load("sm", "sm_nowidth.dat");
    uint8_t origins[100];
    assert_ok(amplane_model_transfer(model, fixed, origins, amplane_model_parameter_count(model),
                                     &error));
    set(fixed, "ymt", creal(value_of(fixed, "MT")));
    const amplane_process *process = create_with(model, text, (amplane_options){0});
    Events event = random_events(describe(process, 0), 1);
    assert_close(*values_of(process, event),
                 *values_of(create_with(fixed, text, (amplane_options){0}), event), 1e-11);
}

static void polynomials_are_exact_or_refused(void **state) {
    (void)state;
    amplane_model *model = load_complex("toy_eft", "toy_eft.dat");
    const amplane_process *process =
        create_with(model, "e+ e- > t t~ h NP<=1", (amplane_options){0});
    Events event = random_events(describe(process, 0), 1);
    int32_t input;
    double terms[3];
    amplane_batch batch = batch_of(event);
    batch.inputs = &input, batch.input_count = 1, batch.polynomial = terms;
    assert_ok(amplane_process_find_input(process, "cD", &input, &error));
    assert_ok(amplane_evaluate(process, &batch, &error));
    set(model, "cD", 3);
    assert_close(terms[0] + 3 * terms[1] + 9 * terms[2], *values_of(rebind(process, model), event),
                 1e-11);
    assert_ok(amplane_process_find_input(process, "WZ", &input, &error));
    assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_UNSUPPORTED, "WZ");
}

static void tchannel_widths_cannot_be_dropped(void **state) {
    (void)state;
    amplane_process *process;
    const amplane_options options = {sizeof options,
                                     .tchannel_widths = AMPLANE_TCHANNEL_WIDTHS_ZERO};
    assert_error(
        amplane_process_create(load_complex("sm", NULL), "g g > t t~", &options, &process, &error),
        AMPLANE_ERROR_ARGUMENT, "t-channels");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(keeps_the_ward_identity_that_fixed_widths_break), TEST(changes_the_inputs),
        TEST(without_widths_it_is_the_fixed_scheme), TEST(polynomials_are_exact_or_refused),
        TEST(tchannel_widths_cannot_be_dropped)};
    return RUN_TESTS(argc, argv, tests);
}

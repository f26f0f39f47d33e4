/* Automatic widths follow the parameters wherever they are used. */
#include "widths/support.h"

#include <pthread.h>
#include <string.h>

#define OK(call) assert_int_equal(call, AMPLANE_OK)

static const char drell_yan[] = "e+ e- > mu+ mu-";
static const double momenta[4][4] = {
    {45, 0, 0, 45}, {45, 0, 0, -45}, {45, 27, 0, 36}, {45, -27, 0, -36}};

/* Frees the process. */
static double evaluate(amplane_process *process) {
    double value;
    const amplane_batch batch = {
        .size = sizeof batch, .count = 1, .momenta = momenta, .values = &value};
    OK(amplane_evaluate(process, &batch, NULL));
    amplane_process_free(process);
    return value;
}

static amplane_process *plan(const amplane_model *model, const char *text) {
    amplane_process *process;
    amplane_error error;
    if (amplane_process_create(model, text, NULL, &process, &error))
        fail_msg("%s", error.message);
    return process;
}

static void follow(amplane_width_scheme scheme) {
    amplane_model *model, *numeric;
    OK(amplane_model_load_in_scheme("sm", scheme, &model, NULL));
    OK(amplane_model_copy(model, &numeric, NULL));
    OK(amplane_model_parse_card(model, "DECAY 23 Auto\nDECAY 24 auto", "card", NULL));
    amplane_process *first = plan(model, drell_yan), *rebound;
    assert_near(value_of(model, "WZ"), 2.4417555, 1e-6);

    OK(amplane_model_set(model, "MZ", 93, NULL));
    OK(amplane_process_rebind(first, model, &rebound, NULL));
    OK(amplane_model_set(numeric, "MZ", 93, NULL));
    const double z = decays_of(numeric, 23, 0).width, w = decays_of(numeric, 24, 0).width;
    OK(amplane_model_set(numeric, "WZ", z, NULL));
    OK(amplane_model_set(numeric, "WW", w, NULL));
    assert_true(fabs(z - 2.4417555) > 0.1);
    const double expected = evaluate(plan(numeric, drell_yan));
    assert_near(evaluate(rebound), expected, 1e-13);
    assert_near(evaluate(plan(model, drell_yan)), expected, 1e-13);
    amplane_process_free(first);
    amplane_model_free(numeric);
    amplane_model_free(model);
}

static void processes_follow_the_parameters(void **state) {
    (void)state;
    follow(AMPLANE_WIDTHS_FIXED);
    follow(AMPLANE_WIDTHS_COMPLEX_MASS);
}

static void a_number_or_freezing_ends_it(void **state) {
    (void)state;
    amplane_model *model = model_with("sm", ""), *frozen, *numeric;
    OK(amplane_model_set_auto(model, "decay all", 2, NULL));
    assert_near(value_of(model, "WH"), 0.00564952693911588, 1e-12);
    const double before = value_of(model, "WT");
    OK(amplane_model_copy(model, &frozen, NULL));
    OK(amplane_model_copy(model, &numeric, NULL));
    OK(amplane_model_freeze_widths(frozen, NULL));
    OK(amplane_model_set(numeric, "width t", 1.25, NULL));
    amplane_model *all[] = {model, frozen, numeric};
    char card[4000];
    for (int k = 0; k < 3; k++) {
        OK(amplane_model_set(all[k], "MT", 181.66, NULL));
        const double after[] = {decays_of(all[k], 6, 0).width, before, 1.25};
        assert_true(after[0] > 1.1 * before && value_of(all[k], "WT") == after[k]);
        assert_true(amplane_model_write_card(all[k], card, sizeof card) < sizeof card);
        assert_int_equal(strstr(card, "# WT\n  1.000000000e+00  2  24  5\n") != NULL, k < 2);
        amplane_model_free(all[k]);
    }
}

/* The Higgs's decay through a W needs the W's width. */
static void lighter_particles_come_first(void **state) {
    (void)state;
    amplane_model *model = model_with("sm", "MH 160 WW 9"), *numeric = model_with("sm", "MH 160");
    OK(amplane_model_set_auto(model, "WH", 0, NULL));
    OK(amplane_model_set_auto(model, "WW", 0, NULL));
    OK(amplane_model_set(numeric, "WW", decays_of(numeric, 24, 0).width, NULL));
    assert_true(value_of(model, "WH") == decays_of(numeric, 25, 0).width);
    amplane_model_free(numeric);
    amplane_model_free(model);
}

static void another_model_inherits_it(void **state) {
    (void)state;
    amplane_model *source = model_with("sm", ""), *model = model_with("sm-no_b_mass", "");
    uint8_t origins[200];
    OK(amplane_model_set_auto(source, "WT", 0, NULL));
    OK(amplane_model_transfer(model, source, origins, amplane_model_parameter_count(model), NULL));
    assert_true(value_of(model, "WT") == decays_of(model, 6, 0).width);
    assert_true(value_of(model, "WT") > value_of(source, "WT"));
    amplane_model_free(source);
    amplane_model_free(model);
}

static amplane_status differentiate(const amplane_process *process, const char *name,
                                    amplane_error *error) {
    int32_t input;
    double slope;
    OK(amplane_process_find_input(process, name, &input, NULL));
    const amplane_batch batch = {.size = sizeof batch,
                                 .count = 1,
                                 .momenta = momenta,
                                 .inputs = &input,
                                 .input_count = 1,
                                 .gradient = &slope};
    return amplane_evaluate(process, &batch, error);
}

static void terms_refuse_what_moves_a_width(void **state) {
    (void)state;
    amplane_model *model = model_with("sm", "");
    OK(amplane_model_set_auto(model, "decay all", 0, NULL));
    amplane_process *process = plan(model, drell_yan);
    amplane_error error;
    OK(differentiate(process, "WZ", NULL));
    OK(differentiate(process, "MT", NULL));
    assert_int_equal(differentiate(process, "MB", &error), AMPLANE_ERROR_UNSUPPORTED);
    assert_non_null(strstr(error.message, "MB moves the automatic width WZ"));
    amplane_process_free(process);

    process = plan(model, "t t~ > b b~ QCD=0 / z a w+");
    int32_t inputs[2], degree;
    OK(amplane_process_find_input(process, "ymt", &inputs[0], NULL));
    OK(amplane_process_find_input(process, "ymb", &inputs[1], NULL));
    OK(amplane_process_polynomial_degree(process, inputs, 1, &degree, NULL));
    assert_int_equal(amplane_process_polynomial_degree(process, inputs, 2, &degree, &error),
                     AMPLANE_ERROR_UNSUPPORTED);
    assert_non_null(strstr(error.message, "ymb moves the automatic width WH"));
    amplane_process_free(process);
    amplane_model_free(model);
}

static void a_failure_stops_only_what_needs_the_width(void **state) {
    (void)state;
    amplane_model *model = model_with("sm", "ymb 1e200");
    OK(amplane_model_set_auto(model, "decay all", 0, NULL));
    assert_true(isnan(value_of(model, "WH")));
    assert_true(isfinite(evaluate(plan(model, drell_yan))));
    amplane_process *process;
    amplane_error error;
    assert_int_equal(amplane_process_create(model, "t t~ > z z", NULL, &process, &error),
                     AMPLANE_ERROR_INPUT);
    assert_non_null(strstr(error.message, "the automatic width WH: 'h > b b~' is not finite"));

    assert_int_equal(amplane_model_set_auto(model, "MT", 0, NULL), AMPLANE_ERROR_INPUT);
    assert_int_equal(amplane_model_set_auto(model, "decay 15", 0, NULL), AMPLANE_ERROR_INPUT);
    assert_int_equal(amplane_model_set_auto(model, "WT", 5, NULL), AMPLANE_ERROR_ARGUMENT);
    amplane_model_free(model);
}

typedef struct {
    const amplane_model *model;
    amplane_particle higgs;
} Reading;

static void *read_higgs(void *context) {
    Reading *reading = context;
    amplane_model_find_particle(reading->model, 25, &reading->higgs, NULL);
    return NULL;
}

static void threads_may_share_a_model(void **state) {
    (void)state;
    enum { THREADS = 4 };
    amplane_model *model = model_with("sm", "");
    OK(amplane_model_set_auto(model, "decay all", 0, NULL));
    pthread_t threads[THREADS];
    Reading readings[THREADS];
    for (int k = 0; k < THREADS; k++) {
        readings[k] = (Reading){model, {.size = sizeof(amplane_particle)}};
        assert_int_equal(pthread_create(&threads[k], NULL, read_higgs, &readings[k]), 0);
    }
    for (int k = 0; k < THREADS; k++)
        pthread_join(threads[k], NULL);
    for (int k = 0; k < THREADS; k++)
        assert_true(readings[k].higgs.width == decays_of(model, 25, 0).width);
    amplane_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(processes_follow_the_parameters),
        cmocka_unit_test(a_number_or_freezing_ends_it),
        cmocka_unit_test(lighter_particles_come_first),
        cmocka_unit_test(another_model_inherits_it),
        cmocka_unit_test(terms_refuse_what_moves_a_width),
        cmocka_unit_test(a_failure_stops_only_what_needs_the_width),
        cmocka_unit_test(threads_may_share_a_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

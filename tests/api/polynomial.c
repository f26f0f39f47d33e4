/* Polynomials in parameters, against the values at other parameter points. */
#include "reference_file.h"

#include "api/terms.h"

#include <glob.h>

typedef struct {
    int32_t count, inputs[512];
    double values[512]; /* in the model */
} Inputs;

static void add_input(Inputs *list, const amplane_model *model, const amplane_process *process,
                      const char *name) {
    amplane_parameter parameter = {.size = sizeof parameter};
    assert_ok(amplane_model_find_parameter(model, name, &parameter, &error));
    assert_ok(amplane_process_find_input(process, name, &list->inputs[list->count], &error));
    list->values[list->count++] = parameter.real;
}

static Inputs *inputs_of(const amplane_model *model, const amplane_process *process,
                         const char *names) {
    Inputs *list = ZEROS(Inputs, 1);
    for (char *left = format("%s", names), *name; (name = strsep(&left, " "));)
        add_input(list, model, process, name);
    return list;
}

static amplane_batch batch_for(Events events, const Inputs *list, int32_t degree) {
    amplane_batch batch = batch_of(events);
    batch.inputs = list->inputs;
    batch.input_count = list->count;
    batch.polynomial_degree = degree;
    batch.polynomial =
        ZEROS(double, events.count *amplane_polynomial_size(list->count, degree ? degree : 2));
    return batch;
}

/* Takes the coefficients of the products of `degree` factors up to number `last`. */
static double sum_terms(const double **coefficients, const double *values, int last, int degree) {
    if (degree == 0)
        return *(*coefficients)++;
    double sum = 0;
    for (int k = 0; k <= last; k++)
        sum += (k ? values[k - 1] : 1) * sum_terms(coefficients, values, k, degree - 1);
    return sum;
}

static void check_polynomial(const char *model_name, const char *card, const char *text,
                             const char *names, int32_t expected_degree) {
    amplane_model *model = load(model_name, card);
    const amplane_process *process = create_with(model, text, (amplane_options){0});
    Inputs *list = inputs_of(model, process, names);
    int32_t degree = 0;
    assert_ok(
        amplane_process_polynomial_degree(process, list->inputs, list->count, &degree, &error));
    assert_int_equal(degree, expected_degree);

    Events events = random_events(describe(process, 0), 11);
    amplane_batch batch = batch_for(events, list, degree);
    double *alpha_s = random_numbers(events.count);
    batch.alpha_s = alpha_s;
    assert_ok(amplane_evaluate(process, &batch, &error));
    for (int trial = 0; trial < 4; trial++) {
        amplane_batch plain = batch_of(events);
        plain.alpha_s = alpha_s;
        assert_ok(amplane_evaluate(rebind(process, model), &plain, &error));
        const double *coefficients = batch.polynomial;
        for (size_t event = 0; event < events.count; event++) {
            assert_close(sum_terms(&coefficients, list->values, list->count, degree),
                         plain.values[event], 1e-10);
            if (trial == 0)
                assert_close(batch.values[event], plain.values[event], 1e-12);
        }
        char *left = format("%s", names);
        for (int k = 0; k < list->count; k++) {
            list->values[k] *= 4 * *random_numbers(1) - 2;
            set(model, strsep(&left, " "), list->values[k]);
        }
    }
}

static void polynomials_give_the_values_anywhere(void **state) {
    (void)state;
    const char *all = "cB cD cDi cF cX";
    check_polynomial("toy_eft", "toy_eft.dat", "g g > t t~ g NP<=1", all, 2);
    check_polynomial("toy_eft", "toy_eft.dat", "g g > t t~ g NP^2==1", all, 2);
    check_polynomial("toy_eft", "toy_eft.dat", "u t > u t g NP<=1", "cF cD", 2);
    check_polynomial("toy_eft", "toy_eft.dat", "e+ e- > z h, h > e+ e- a @0 NP=1", all, 2);
    check_polynomial("toy_eft", "toy_eft.dat", "g g > t t~ NP<=2", all, 4);
    check_polynomial("toy_eft", "toy_eft.dat", "e+ e- > t t~ h NP<=2", "cDi cB cD", 4);
    check_polynomial("sm", NULL, "g g > t t~ h h", "ymt ymb", 4);
    check_polynomial("sm", NULL, "g g > t t~", "ymtau", 2);
}

/* |M|² = a ymt², so one entry of the lower triangle over (1, ymb, ymt) is not zero. */
static void mixed_batches_have_the_lower_triangle(void **state) {
    (void)state;
    FOR_EACH_PRECISION (precision) {
        const amplane_process *process = create("g g > t t~ h; u u~ > t t~ h", precision);
        const Inputs *list = inputs_of(load("sm", NULL), process, "ymb ymt");
        Events events = random_events(describe(process, 0), 70);
        int32_t *pdg = ZEROS(int32_t, 5 * events.count);
        for (size_t event = 0; event < events.count; event++)
            memcpy(pdg + 5 * event, describe(process, event % 3 == 0).pdg, 5 * sizeof *pdg);
        amplane_batch batch = batch_for(events, list, 0);
        batch.pdg = pdg;
        batch.legs = 5;
        batch.gradient = ZEROS(double, 2 * events.count);
        assert_ok(amplane_evaluate(process, &batch, &error));
        for (size_t event = 0; event < events.count; event++) {
            const double value = batch.values[event], ymt = list->values[1];
            for (size_t k = 0; k < 5; k++)
                assert_true(batch.polynomial[6 * event + k] == 0);
            assert_close(batch.polynomial[6 * event + 5] * ymt * ymt, value,
                         tolerance_of(precision));
            assert_true(batch.gradient[2 * event] == 0);
            assert_close(batch.gradient[2 * event + 1] * ymt / 2, value, tolerance_of(precision));
        }
    }
}

/* Only the label has the Higgs boson's pole. */
static void a_labels_pole_is_singular(void **state) {
    (void)state;
    amplane_model *model = load("sm", NULL);
    set(model, "ymt", 0);
    set(model, "WH", 0);
    set(model, "MH", 1000);
    set(model, "MT", 300);
    set(model, "MB", 300);
    const amplane_process *process = create_with(model, "b b~ > t t~ QED=2", (amplane_options){0});
    Momentum momenta[] = {{500, 0, 0, 400}, {500, 0, 0, -400}, {500, 400, 0, 0}, {500, -400, 0, 0}};
    const Events event = {1, 4, momenta};
    assert_true(isfinite(*values_of(process, event)));
    for (int is_gradient = 0; is_gradient < 2; is_gradient++) {
        amplane_batch batch = batch_for(event, inputs_of(model, process, "ymt"), 0);
        batch.event_status = ZEROS(int32_t, 1);
        batch.gradient = is_gradient ? batch.polynomial : NULL;
        batch.polynomial = is_gradient ? NULL : batch.polynomial;
        assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_EVENT, "");
        assert_int_equal(*batch.event_status, AMPLANE_EVENT_SINGULAR);
    }
}

static const Plan *last_plan(const amplane_process *process) {
    return atomic_load(&process->bindings->inquiries)->plan;
}

/* The last point lacks a width, and needs other plans. */
static void rebinding_keeps_the_plans_and_changes_the_numbers(void **state) {
    (void)state;
    enum { MOST_RESULTS = 512 };
    const char *text = "u u~ > e+ ve b t~ QCD=0";
    amplane_model *model = load("sm", NULL);
    const amplane_process *first = create_with(model, text, (amplane_options){0});
    const Events event = random_events(describe(first, 0), 1);
    const Plan *plans[3];
    for (int point = 0; point < 3; point++) {
        set(model, "WT", 1.5 + point);
        set(model, "MZ", 91 + 3 * point);
        set(model, "WW", 2 - point);
        const amplane_process *both[] = {rebind(first, model),
                                         create_with(model, text, (amplane_options){0})};
        for (int kind = 0; kind < 3; kind++) {
            double results[2][MOST_RESULTS] = {{0}};
            for (int k = 0; k < 2; k++) {
                const Inputs *list = inputs_of(model, both[k], kind ? "ymt" : "MZ WT WZ");
                amplane_batch batch = batch_for(event, list, 0);
                batch.polynomial = NULL;
                *(kind == 0   ? &batch.gradient
                  : kind == 1 ? &batch.polynomial
                              : &batch.diagram_values) = results[k];
                assert_ok(amplane_evaluate(both[k], &batch, &error));
            }
            assert_true(results[0][0] != 0);
            for (int n = 0; n < MOST_RESULTS; n++)
                assert_close(results[0][n], results[1][n], 1e-12);
            if (point == 0)
                plans[kind] = last_plan(both[0]);
            assert_true((last_plan(both[0]) == plans[kind]) == (point < 2));
        }
    }
}

static void check_refusal(const char *text, const char *names, amplane_status status,
                          const char *part) {
    const amplane_process *process = create(text, AMPLANE_PRECISION_DOUBLE);
    amplane_batch batch = batch_for(random_events(describe(process, 0), 1),
                                    inputs_of(load("sm", NULL), process, names), 0);
    assert_error(amplane_evaluate(process, &batch, &error), status, part);
}

static void what_is_no_polynomial_is_refused(void **state) {
    (void)state;
    const amplane_status unsupported = AMPLANE_ERROR_UNSUPPORTED;
    check_refusal("g g > t t~", "MT", unsupported, "MT changes the mass MT of an external leg");
    check_refusal("g g > t t~", "WT", unsupported, "WT changes the width WT in the denominator");
    check_refusal("g g > t t~", "aS", unsupported, "is no polynomial in aS");
    check_refusal("e+ e- > a a", "aEWM1", unsupported, "is no polynomial in aEWM1");
    check_refusal("g g > t t~ h h", "ymt", AMPLANE_ERROR_ARGUMENT, "has degree 4");
    check_refusal("g g > t t~ h", "ymt ymt", AMPLANE_ERROR_ARGUMENT, "ymt twice");

    const amplane_process *process = create("g g > t t~", AMPLANE_PRECISION_DOUBLE);
    int32_t input = -1, degree;
    assert_error(amplane_process_polynomial_degree(process, &input, 1, &degree, &error),
                 AMPLANE_ERROR_ARGUMENT, "no input");
    assert_error(amplane_process_find_input(process, "MW", &input, &error), AMPLANE_ERROR_INPUT,
                 "derived");
    assert_int_equal(amplane_polynomial_size(20, 2), 231);
    assert_int_equal(amplane_polynomial_size(INT32_MAX, INT32_MAX), 0);
}

/* In every Wilson coefficient that the process depends on. */
static void check_smeft_file(const char *path) {
    const amplane_model *model = model_of_file(path);
    const char *text = read_text(path);
    const amplane_process *process =
        create_with(model, header_value(text, "process"), (amplane_options){0});
    const size_t count = amplane_model_parameter_count(model);
    uint8_t *depends = ZEROS(uint8_t, count);
    assert_ok(amplane_process_dependencies(process, depends, count, &error));
    Inputs *list = ZEROS(Inputs, 1);
    for (size_t k = 0; k < count; k++) {
        amplane_parameter parameter = {.size = sizeof parameter};
        assert_ok(amplane_model_parameter(model, k, &parameter, &error));
        if (depends[k] && parameter.name[0] == 'c')
            add_input(list, model, process, parameter.name);
    }
    assert_true(list->count > 0);

    while (*text == '#')
        text = strchr(text, '\n') + 1;
    Events event = random_events(describe(process, 0), 1);
    amplane_batch batch = batch_for(event, list, 0);
    while (text[strspn(text, " \n")]) {
        double expected;
        for (int leg = 0; leg < event.legs; leg++)
            read_numbers(&text, 4, event.momenta[leg]);
        read_numbers(&text, 1, &expected);
        assert_ok(amplane_evaluate(process, &batch, &error));
        const double *coefficients = batch.polynomial;
        assert_close(sum_terms(&coefficients, list->values, list->count, 2), expected, 1e-10);
    }
}

static void free_paths(void *paths) {
    globfree(paths);
}

static void smeft_polynomials_are_madgraphs(void **state) {
    (void)state;
    amplane_model *model = NULL;
    glob_t *paths = ZEROS(glob_t, 1);
    if (!is_last_backend ||
        amplane_model_load("SMEFTsim_topU3l_MwScheme_UFO", &model, NULL) != AMPLANE_OK)
        skip();
    amplane_model_free(model);
    if (glob(source_path("../shared/reference/smeft/*.ref"), 0, NULL, paths) != 0)
        skip();
    free_later(free_paths, paths);
    for (char **path = paths->gl_pathv; *path; path++)
        check_smeft_file(*path);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(polynomials_give_the_values_anywhere),
                                       TEST(mixed_batches_have_the_lower_triangle),
                                       TEST(a_labels_pole_is_singular),
                                       TEST(rebinding_keeps_the_plans_and_changes_the_numbers),
                                       TEST(what_is_no_polynomial_is_refused),
                                       TEST(smeft_polynomials_are_madgraphs)};
    return RUN_TESTS(argc, argv, tests);
}

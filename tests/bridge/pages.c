/* setup/pages.f and rules.mk, built and run with the mock's Fortran. */
#include "bridge/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAKE "make -C " MOCK_P " FC='" GFORTRAN "' "
#define RUN "(cd " MOCK_P "/G1 && ../madevent) < input"

enum { LEGS = 5, WARP = 4 };

static Reference reference;
static const char *untouched;

/* `own` is what the mock's matrix element gives. */
static void write_input(const char *settings, const double *own) {
    FILE *file = fopen("input", "w");
    assert_non_null(file);
    fprintf(file, "&settings %s /\n", settings);
    for (int point = 0; point < POINTS; point++) {
        for (int index = 0; index < 4 * LEGS; index++)
            fprintf(file, "%.17g ", reference.momenta[point * 4 * LEGS + index]);
        fprintf(file, "%.17g\n", own[point]);
    }
    fclose(file);
}

static const char *run(const char *settings, const double *own, double values[POINTS]) {
    write_input(settings, own);
    const char *log = succeed(RUN).out;
    assert_holds(log, "values");
    char *next = strstr(log, "values") + strlen("values");
    for (int point = 0; point < POINTS; point++)
        values[point] = strtod(next, &next);
    return log;
}

/* The mock's integrand holds the event's alpha_s, its 1-x and its factorisation scale. */
static double state_factor(int point, bool is_mirrored) {
    const double x = (point + 1) / (is_mirrored ? 100.0 : 10.0);
    return pow(1 + x, 3) * (point + 1) * x;
}

static const char *assert_integrand(const char *settings, const double *own, int first_mirrored) {
    double values[POINTS];
    const char *log = run(settings, own, values);
    for (int point = 0; point < POINTS; point++)
        assert_near(values[point], own[point] * state_factor(point, point >= first_mirrored),
                    1e-10);
    return log;
}

static void gives_each_event_its_own_state(void **state) {
    (void)state;
    const char *log = assert_integrand("", reference.values, WARP);
    assert_holds(log, "g g > ul ul~ g on ");
    assert_holds(log, "for        8 events");
    assert_integrand("frame_id = 8", reference.values, WARP);
    assert_holds(assert_integrand("fbridge_mode = -1", reference.values, WARP), "compared 8\n");
    assert_null(
        strstr(assert_integrand("fbridge_mode = 0", reference.values, WARP), "Amplane MEs"));
}

static void serves_a_page_of_one(void **state) {
    (void)state;
    write_input("events = 1", reference.values);
    refuse(1, RUN, "cannot run pages of this size");
    succeed("cp -p mock-dir/Source/vector.inc . && sed -i 's/[48]/1/g' mock-dir/Source/vector.inc "
            "&& " MAKE);
    assert_holds(assert_integrand("events = 1", reference.values, POINTS), "Amplane MEs");
    succeed("cp vector.inc mock-dir/Source && " MAKE);
}

/* The second warp's configuration allows flow 3 alone, and the graph of the clustering flow 1. */
static void draws_flows_by_configuration_or_clustering(void **state) {
    (void)state;
    double values[POINTS];
    const char *log = run("multi_channel = t", reference.values, values);
    assert_holds(log, "flow 3\nflow 3\nflow 3\nflow 3\nvalues");
    for (int point = 0; point < POINTS; point++)
        assert_true(values[point] > 0 &&
                    values[point] < reference.values[point] * state_factor(point, point >= WARP));

    double by_propagators[POINTS];
    run("multi_channel = t, sde_strat = 2", reference.values, by_propagators);
    assert_true(fabs(by_propagators[0] / values[0] - 1) > 1e-3);

    log = run("multi_channel = t, ickkw = 1", reference.values, values);
    assert_holds(log, "flow 1\nflow 1\nflow 1\nflow 1\nflow 1\nflow 1\nflow 1\nvalues");
    assert_true(values[2] == 0);
}

static void follows_the_run_cards_polarisation(void **state) {
    (void)state;
    enum { ALL = AMPLANE_HELICITY_SUM };
    int8_t helicities[POINTS][LEGS];
    for (int point = 0; point < POINTS; point++) /* the second warp swaps the gluons */
        memcpy(helicities[point],
               (int8_t[]){point < WARP ? ALL : -1, point < WARP ? -1 : ALL, ALL, ALL, ALL}, LEGS);
    double own[POINTS];
    amplane_process *process =
        create_process(DATA "/models/toy_susy", "toy_susy.dat", "g g > ul ul~ g");
    const amplane_batch batch = {.size = sizeof batch,
                                 .count = POINTS,
                                 .momenta = reference.momenta,
                                 .helicities = *helicities,
                                 .values = own};
    assert_int_equal(amplane_evaluate(process, &batch, NULL), AMPLANE_OK);
    amplane_process_free(process);
    for (int point = 0; point < POINTS; point++)
        own[point] *= 2;

    assert_integrand("pol = 1, -2, mirror = 1", own, POINTS);
    write_input("pol = 1, -2", own);
    refuse(1, RUN, "polarisation of the other");
}

static void stops_unless_the_fortran_agrees(void **state) {
    (void)state;
    double own[POINTS], values[POINTS];
    for (int point = 0; point < POINTS; point++)
        own[point] = 1.001 * reference.values[point];
    write_input("", own);
    refuse(1, RUN, "set cudacpp_backend = fortran");
    write_input("small_width_treatment = 0.5", reference.values);
    refuse(1, RUN, "and that of matrix1.f");

    memcpy(own + WARP, reference.values + WARP, WARP * sizeof *own);
    run("", own, values);
}

static void stops_at_a_small_width_that_is_no_input(void **state) {
    (void)state;
    write_input("small_width_treatment = 0.5", reference.values);
    succeed("echo propagator Mul G 3 5 >> " MOCK_P "/process.amplane");
    refuse(1, RUN, "cannot raise the width G");
    succeed("amplane madevent mock-dir");
}

static void is_moved_and_undone(void **state) {
    (void)state;
    write_input("", reference.values);
    succeed(MAKE "madevent_cuda_link && grep -x 'backend cuda' " MOCK_P "/process.amplane");
    succeed(MAKE "madevent_cpp512y_link && mv mock-dir moved");
    succeed("MG5AMC_CARD_PATH=moved/Cards moved/SubProcesses/P1_gg_ululxg/madevent < input");
    succeed("mv moved mock-dir && " MAKE "madevent_fortran && cd " MOCK_P
            "/G1 && ../madevent_fortran < \"$OLDPWD/input\"");
    succeed("amplane madevent --undo mock-dir && rm " MOCK_P "/*.o");
    assert_string_equal(succeed(LISTING).out, untouched);
}

static int build_mock(void **state) {
    (void)state;
    reference = read_reference("ufo/susy_gg_ululxg", LEGS);
    make_mock();
    untouched = succeed(LISTING).out;
    succeed("amplane madevent mock-dir && " MAKE);
    return 0;
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {cmocka_unit_test(gives_each_event_its_own_state),
                                       cmocka_unit_test(serves_a_page_of_one),
                                       cmocka_unit_test(draws_flows_by_configuration_or_clustering),
                                       cmocka_unit_test(follows_the_run_cards_polarisation),
                                       cmocka_unit_test(stops_unless_the_fortran_agrees),
                                       cmocka_unit_test(stops_at_a_small_width_that_is_no_input),
                                       cmocka_unit_test(is_moved_and_undone)};
    if (!*GFORTRAN)
        return 77;
    shell_begin(arguments);
    return shell_end(cmocka_run_group_tests(tests, build_mock, NULL));
}

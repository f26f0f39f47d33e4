/* What Amplane cannot do is refused by name, and only where a process needs it. */
#include "support.h"

static void test_a_feature_is_refused_once_its_coupling_is_set(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"kTensor", "e+ e- > e+ e-", "spin 3"},
        {"kPropagator", "e+ e- > e+ e-",
         "the propagator of zp, and the form factor fortranContact"},
        {"kFormFactor", "u u~ > e+ e-", "the form factor fortranDipole, which has no formula"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        amplane_model *model = load(MODELS "toy_exotic");
        amplane_error error;
        assert_int_equal(try_process(model, cases[i][1], NULL), AMPLANE_OK);
        assert_int_equal(amplane_model_set(model, cases[i][0], 0.1, NULL), AMPLANE_OK);
        assert_int_equal(try_process(model, cases[i][1], &error), AMPLANE_ERROR_UNSUPPORTED);
        assert_contains(error.message, cases[i][2]);
        assert_int_equal(try_process(model, "u u~ > a g", NULL), AMPLANE_OK);
        amplane_model_free(model);
    }
}

static void test_an_unsupported_leg_is_always_refused(void **state) {
    (void)state;
    amplane_model *model = load(MODELS "toy_exotic");
    amplane_error error;
    assert_int_equal(try_process(model, "e+ e- > y a", &error), AMPLANE_ERROR_UNSUPPORTED);
    assert_contains(error.message, "spin 3");
    amplane_model_free(model);
}

static void test_a_faulty_coupling_stops_only_the_processes_that_need_it(void **state) {
    (void)state;
    const char *const restrictions[] = {
        NULL, "block sminputs\n3 .1\nblock in\n1 2\n2 3\nblock mass\n25 5"};
    for (size_t i = 0; i < COUNT_OF(restrictions); i++) {
        amplane_model *model = load_with(
            (Additions){.couplings = "C = Coupling('C', 'x*nope', {'QED': 2})",
                        .vertices = "Vertex('V', [s, s, s], ['1'], [One], {(0, 0): I})\n"
                                    "Vertex('W', [s, s, s, s], ['1'], [One], {(0, 0): C})",
                        .restriction = restrictions[i]});
        amplane_error error;
        assert_int_equal(try_process(model, "s > s s", NULL), AMPLANE_OK);
        assert_int_equal(try_process(model, "s s > s s", &error), AMPLANE_ERROR_INPUT);
        assert_contains(error.message, "couplings.py:2: unknown parameter 'nope'");
        amplane_model_free(model);
    }
}

/* x runs in proportion to y², and y to itself. The vertex s s s has x, and h s s has z. */
static amplane_model *load_running(const char *init) {
    return load_with((Additions){
        .parameters = "z = Parameter('z', 'external', 'real', 4, '', 'IN', [3])",
        .particles = "h = Particle(35, 'h', 'h', 1, 1, Param.M, Param.ZERO, '', '', 0)",
        .couplings = "X = Coupling('X', 'x', {'QED': 1}); Z = Coupling('Z', 'z', {'QED': 1})",
        .vertices = "Vertex('V', [s, s, s], ['1'], [One], {(0, 0): X})\n"
                    "Vertex('W', [h, s, s], ['1'], [One], {(0, 0): Z})",
        .running = "Running('R', [[P.x, P.y, P.y, P.aS], [P.y, P.y, P.aS]], '1/cmath.pi')",
        .init = init});
}

static void test_nonlinear_running_is_refused_where_it_matters(void **state) {
    (void)state;
    const struct {
        double x, y, z;
        const char *process;
        bool is_refused;
    } cases[] = {
        {2, 3, 4, "s s > s s", true},  {0, 3, 4, "s s > s s", true}, {2, 0, 4, "s s > s s", false},
        {2, 3, 4, "s s > h h", false}, {2, 3, 4, "s s > s h", true}, {2, 3, 0, "s s > s h", false},
    };
    amplane_model *model = load_running("from .running import all_running_elements");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(amplane_model_set(model, "x", cases[i].x, NULL) ||
                     amplane_model_set(model, "y", cases[i].y, NULL) ||
                     amplane_model_set(model, "z", cases[i].z, NULL));
        amplane_error error;
        assert_int_equal(try_process(model, cases[i].process, &error),
                         cases[i].is_refused ? AMPLANE_ERROR_UNSUPPORTED : AMPLANE_OK);
        if (cases[i].is_refused)
            assert_contains(error.message, "depends on x, which running.py");
    }
    amplane_model_free(model);
    model = load_running("from . import particles");
    assert_int_equal(try_process(model, "s s > s s", NULL), AMPLANE_OK);
    amplane_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_feature_is_refused_once_its_coupling_is_set),
        cmocka_unit_test(test_an_unsupported_leg_is_always_refused),
        cmocka_unit_test(test_a_faulty_coupling_stops_only_the_processes_that_need_it),
        cmocka_unit_test(test_nonlinear_running_is_refused_where_it_matters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

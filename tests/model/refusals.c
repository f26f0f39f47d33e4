/* What Amplane cannot do is refused by name, and only where a process needs it. */
#include "support.h"

static void test_a_feature_is_refused_once_its_coupling_is_set(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"kTensor", "e+ e- > e+ e-", "spin 2"},
        {"kGravitino", "e+ e- > el+ el-", "spin 3/2"},
        {"kSextet", "u u > u u", "a colour sextet"},
        {"kEpsilon", "u d > u d", "a colour epsilon"},
        {"kPropagator", "e+ e- > e+ e-", "a custom propagator"},
        {"kFormFactor", "u u~ > e+ e-", "the form factor Dipole"},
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
    assert_contains(error.message, "spin 2");
    amplane_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_feature_is_refused_once_its_coupling_is_set),
        cmocka_unit_test(test_an_unsupported_leg_is_always_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

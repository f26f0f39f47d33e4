/* The inputs that a process can depend on. */
#include "support.h"

#include <amplane/process.h>

static const char *dependencies(const amplane_model *model, const char *text,
                                amplane_tchannel_widths widths) {
    const amplane_options options = {.size = sizeof options, .tchannel_widths = widths};
    amplane_process *process;
    assert_int_equal(amplane_process_create(model, text, &options, &process, NULL), AMPLANE_OK);
    uint8_t depends[100];
    const size_t count = amplane_model_parameter_count(model);
    assert_int_equal(amplane_process_dependencies(process, depends, count - 1, NULL),
                     AMPLANE_ERROR_ARGUMENT);
    assert_int_equal(amplane_process_dependencies(process, depends, count, NULL), AMPLANE_OK);
    amplane_process_free(process);
    const char *names = "";
    for (size_t k = 0; k < count; k++) {
        amplane_parameter input = {.size = sizeof input};
        assert_int_equal(amplane_model_parameter(model, k, &input, NULL), AMPLANE_OK);
        if (depends[k])
            names = format("%s%s%s", names, *names ? " " : "", input.name);
    }
    return names;
}

static void test_couplings_masses_and_inner_widths_count(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"g g > g g", "aS"},
        {"u u~ > t t~", "aS MT"},
        {"g g > t t~", "aS MT WT"},
        {"e+ e- > mu+ mu- / z", "aEWM1"},
        {"e+ e- > mu+ mu-", "aEWM1 Gf MZ WZ"},
        {"u u~ > g g; b b~ > h", "aEWM1 Gf aS MB MZ MH ymb"},
    };
    amplane_model *model = load("sm");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(dependencies(model, cases[i][0], AMPLANE_TCHANNEL_WIDTHS_KEEP),
                            cases[i][1]);
    assert_string_equal(dependencies(model, "g g > t t~", AMPLANE_TCHANNEL_WIDTHS_ZERO), "aS MT");
    amplane_model_free(model);
}

static void test_a_coupling_that_is_zero_counts(void **state) {
    (void)state;
    amplane_model *model = load(MODELS "toy_eft");
    assert_int_equal(amplane_model_set(model, "cD", 0, NULL), AMPLANE_OK);
    assert_int_equal(amplane_model_set(model, "cDi", 0, NULL), AMPLANE_OK);
    assert_string_equal(dependencies(model, "u u~ > t t~ NP<=1", AMPLANE_TCHANNEL_WIDTHS_KEEP),
                        "aS MT Lam cD cDi cF cX");
    assert_string_equal(dependencies(model, "u u~ > t t~ NP=0", AMPLANE_TCHANNEL_WIDTHS_KEEP),
                        "aS MT");
    amplane_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_couplings_masses_and_inner_widths_count),
        cmocka_unit_test(test_a_coupling_that_is_zero_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

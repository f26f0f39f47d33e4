/* The built-in model's parameters and restrictions, and the handle's interface. Its vertices are
 * tested through MadGraph's matrix elements. */
#include "support.h"

#include <amplane/evaluate.h>
#include <math.h>

static void test_defaults_are_those_of_madgraphs_cards(void **state) {
    (void)state;
    const char *const cases[][2] = {{"sm", "sm"},
                                    {"sm-default", "sm"},
                                    {"sm-no_b_mass", "sm_no_b_mass"},
                                    {"sm-lepton_masses", "sm_lepton_masses"},
                                    {"sm-ckm", "sm_ckm"},
                                    {"sm-full", "sm_full"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        amplane_model *model = load(cases[i][0]);
        char defaults[8192], from_card[sizeof defaults];
        amplane_model_write_card(model, defaults, sizeof defaults);
        const char *path = format("%s/tests/data/reference/cards/%s.dat", SOURCE_DIR, cases[i][1]);
        assert_int_equal(amplane_model_read_card(model, path, NULL), AMPLANE_OK);
        amplane_model_write_card(model, from_card, sizeof from_card);
        assert_string_equal(defaults, from_card);
        assert_int_equal(warning_count(model), 0);
        amplane_model_free(model);
    }
}

static void test_derived_parameters(void **state) {
    (void)state;
    amplane_model *model = load("sm-ckm");
    assert_close(parameter(model, "MW").real, 80.419002445756163);
    assert_close(parameter(model, "vev").real, 1 / sqrt(sqrt(2) * 1.16639e-5));
    assert_close(point_alpha_s(model_point(model)), 0.118);
    assert_close(parameter(model, "CKM1x3").imaginary, -0.808 * pow(0.2253, 3) * 0.341);
    amplane_model_free(model);
}

static void test_restrictions_remove_vertices(void **state) {
    (void)state;
    const struct {
        const char *name, *kept, *removed;
    } cases[] = {
        {"sm", "b~ b h", "c~ c h"},
        {"sm", "d~ u w-", "s~ u w-"},
        {"sm-no_b_mass", "ta+ ta- h", "b~ b h"},
        {"sm-no_tau_mass", "b~ b h", "ta+ ta- h"},
        {"sm-no_masses", "t~ t h", "b~ b h"},
        {"sm-c_mass", "c~ c h", "mu+ mu- h"},
        {"sm-lepton_masses", "e+ e- h", "c~ c h"},
        {"sm-ckm", "u~ b w+", "e+ e- h"},
        {"sm-zeromass_ckm", "u~ b w+", "b~ b h"},
        {"sm-ckm_no_b_mass", "u~ b w+", "b~ b h"},
        {"sm-ckm_no_b_mass", "ta+ ta- h", "mu+ mu- h"},
        {"sm-ckm_lepton_masses", "u~ b w+", "c~ c h"},
        {"sm-ckm_lepton_masses_no_b_mass", "e+ e- h", "b~ b h"},
        {"sm-lepton_masses_no_b_mass", "e+ e- h", "u~ b w+"},
        {"sm-no_widths", "b~ b h", "c~ c h"},
        {"sm-full", "c~ c h", "ve~ ve a"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        amplane_model *model = load(cases[i].name);
        assert_non_null(find_vertex(model, cases[i].kept));
        assert_null(find_vertex(model, cases[i].removed));
        amplane_model_free(model);
    }
}

/* The value is MadGraph's, with CMS's restriction file. */
static void test_the_restriction_that_cms_uses(void **state) {
    (void)state;
    amplane_model *model = load("sm-ckm_no_b_mass");
    assert_true(parameter(model, "WTau").real == 2.27e-12);
    const double e = parameter(model, "MW").real / 2;
    const double momenta[3][4] = {{2 * e, 0, 0, 0}, {e, 0, 0, e}, {e, 0, 0, -e}};
    double value;
    amplane_process *process;
    const amplane_batch batch = {
        .size = sizeof batch, .count = 1, .momenta = momenta, .values = &value};
    assert_int_equal(amplane_process_create(model, "w+ > u b~", NULL, &process, NULL), AMPLANE_OK);
    assert_int_equal(amplane_evaluate(process, &batch, NULL), AMPLANE_OK);
    assert_true(fabs(value / 3.150583711821e-02 - 1) < 1e-12);
    amplane_process_free(process);
    amplane_model_free(model);
}

static void test_set_takes_names_and_entries(void **state) {
    (void)state;
    const char *const cases[][2] = {{"MT", "MT"},      {"mdl_mt", "MT"},    {"MASS  06", "MT"},
                                    {"Width 6", "WT"}, {"decay\t23", "WZ"}, {"as", "aS"}};
    amplane_model *model = load("sm");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(amplane_model_set(model, cases[i][0], 0.5 + i, NULL), AMPLANE_OK);
        assert_true(parameter(model, cases[i][1]).real == 0.5 + i);
    }
    assert_int_equal(amplane_model_set(model, "Gf", 1.2e-5, NULL), AMPLANE_OK);
    assert_close(parameter(model, "vev").real, 1 / sqrt(sqrt(2) * 1.2e-5));
    assert_string_equal(parameter(model, "MW").entry, "mass 24");
    amplane_model_free(model);
}

static void test_set_refuses(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"MW", "it is derived by the model"},       {"mass 24", "it is derived by the model"},
        {"MC", "fixed by the model's restriction"}, {"mass 1", "it is fixed by the model"},
        {"ymtop", "the nearest is 'ymt'"},          {"mass 99", "no card entry 'mass 99'"},
    };
    amplane_model *model = load("sm");
    amplane_error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(amplane_model_set(model, cases[i][0], 1, &error), AMPLANE_ERROR_INPUT);
        assert_contains(error.message, cases[i][1]);
    }
    assert_int_equal(amplane_model_set(model, "MT", NAN, &error), AMPLANE_ERROR_INPUT);
    assert_int_equal(amplane_model_set(model, NULL, 1, &error), AMPLANE_ERROR_ARGUMENT);
    assert_true(parameter(model, "MT").real == 173);
    amplane_model_free(model);
}

static void test_a_copy_is_apart_and_outlives_its_source(void **state) {
    (void)state;
    amplane_model *model = load("sm"), *copy;
    assert_int_equal(amplane_model_set(model, "MH", 130, NULL), AMPLANE_OK);
    assert_int_equal(amplane_model_copy(model, &copy, NULL), AMPLANE_OK);
    assert_int_equal(amplane_model_set(model, "MH", 140, NULL), AMPLANE_OK);
    amplane_model_free(model);
    assert_true(parameter(copy, "MH").real == 130);
    amplane_model_free(copy);
}

static void test_particles(void **state) {
    (void)state;
    amplane_model *model = load("sm");
    amplane_particle particle = {.size = sizeof particle};
    assert_int_equal(amplane_model_particle_count(model), 30);
    assert_int_equal(amplane_model_find_particle(model, -6, &particle, NULL), AMPLANE_OK);
    assert_string_equal(particle.name, "t~");
    assert_string_equal(particle.antiname, "t");
    assert_true(particle.mass == 173 && particle.width == 1.4915 && particle.charge == -2.0 / 3);
    assert_true(particle.spin == 2 && particle.colour == -3);
    assert_int_equal(amplane_model_find_particle(model, -21, &particle, NULL), AMPLANE_ERROR_INPUT);
    assert_int_equal(amplane_model_particle(model, 30, &particle, NULL), AMPLANE_ERROR_ARGUMENT);
    amplane_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_defaults_are_those_of_madgraphs_cards),
        cmocka_unit_test(test_derived_parameters),
        cmocka_unit_test(test_restrictions_remove_vertices),
        cmocka_unit_test(test_the_restriction_that_cms_uses),
        cmocka_unit_test(test_set_takes_names_and_entries),
        cmocka_unit_test(test_set_refuses),
        cmocka_unit_test(test_a_copy_is_apart_and_outlives_its_source),
        cmocka_unit_test(test_particles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

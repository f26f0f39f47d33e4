/* MadGraph's rules for restrictions. */
#include "support.h"

static const char *restriction(const char *x, const char *y, const char *mass) {
    return format("block sminputs\n3 0.1\nblock in\n1 %s\n2 %s\nblock mass\n25 %s\n", x, y, mass);
}

/* The vertices s s s and s s s s, with these couplings. */
static amplane_model *load_couplings(const char *card, const char *cubic, const char *quartic,
                                     int quartic_order) {
    return load_with((Additions){.couplings = format("B = Coupling('GC_2', '%s', {'QED': 1})\n"
                                                     "A = Coupling('GC_10', '%s', {'QED': %d})",
                                                     cubic, quartic, quartic_order),
                                 .vertices = "Vertex('V', [s, s, s], ['1'], [One], {(0, 0): B})\n"
                                             "Vertex('W', [s, s, s, s], ['1'], [One], {(0, 0): A})",
                                 .restriction = card});
}

static double complex cubic_coupling(const amplane_model *model) {
    const Vertex *vertex = find_vertex(model, "s s s");
    return vertex ? coupling_value(model, vertex->terms.items) : 0;
}

static void test_zeros_and_ones_are_fixed(void **state) {
    (void)state;
    amplane_model *model = load(MODELS "toy_susy");
    assert_int_equal(parameter(model, "ye").kind, AMPLANE_PARAMETER_FIXED);
    assert_int_equal(parameter(model, "unit").kind, AMPLANE_PARAMETER_FIXED);
    assert_true(parameter(model, "unit").real == 1);
    assert_null(find_vertex(model, "e+ e- h"));
    assert_int_equal(find_vertex(model, "x1+ e- sve~")->terms.count, 1);
    const Model *structure = structure_of(model);
    assert_int_equal(structure->particles.items[model_find_pdg(structure, 11)].mass, NO_PARAMETER);

    assert_int_equal(parameter(model, "beta").kind, AMPLANE_PARAMETER_INPUT);
    assert_int_equal(parameter(model, "RN2x2").kind, AMPLANE_PARAMETER_INPUT);
    assert_true(parameter(model, "beta").real == 0 && parameter(model, "RN2x2").real == 1);
    amplane_model_free(model);
}

static void test_equal_inputs_are_tied(void **state) {
    (void)state;
    amplane_model *model = load(MODELS "toy_susy");
    assert_int_equal(amplane_model_parse_card(model,
                                              "block nmix\n1 2 0.25\n2 1 0.9\n"
                                              "decay 1000002 3\ndecay 1000021 4",
                                              "card", NULL),
                     AMPLANE_OK);
    assert_true(parameter(model, "RN2x1").real == -0.25);
    assert_contains(amplane_model_warning(model, 0), "card:3: 'nmix 2 1' = 0.9 is ignored");
    assert_true(parameter(model, "Wul").real == 3 && parameter(model, "Wgo").real == 4);
    const Model *structure = structure_of(model);
    assert_int_equal(structure->particles.items[model_find_pdg(structure, 1000002)].mass,
                     structure->particles.items[model_find_pdg(structure, 2000002)].mass);
    amplane_model_free(model);
}

static void test_full_restricts_nothing(void **state) {
    (void)state;
    amplane_model *model = load(MODELS "toy_susy-full");
    assert_true(parameter(model, "Mur").real == 540);
    assert_int_equal(parameter(model, "ye").kind, AMPLANE_PARAMETER_INPUT);
    assert_non_null(find_vertex(model, "e+ e- h"));
    amplane_model_free(model);
}

static void test_a_mass_of_one_stays_free(void **state) {
    (void)state;
    amplane_model *model = load_with((Additions){.restriction = restriction("2", "3", "1")});
    assert_int_equal(amplane_model_set(model, "M", 4, NULL), AMPLANE_OK);
    amplane_model_free(model);
}

static void test_derived_values_and_branches_are_fixed(void **state) {
    (void)state;
    amplane_model *model = load_with((Additions){
        .parameters = "Parameter('gap', 'internal', 'real', 'x + y - M', '')\n"
                      "Parameter('larger', 'internal', 'real', 'x if x > y else y', '')",
        .restriction = restriction("2", "3", "5")});
    assert_int_equal(amplane_model_set(model, "x", 7, NULL), AMPLANE_OK);
    assert_true(parameter(model, "gap").real == 0);
    assert_true(parameter(model, "larger").real == 3);
    amplane_model_free(model);
}

static void test_equal_couplings_follow_the_first_name(void **state) {
    (void)state;
    for (int order = 1; order <= 2; order++) {
        amplane_model *model =
            load_couplings(restriction("2", "3", "5"), "1j*(x + y)", "-1j*M", order);
        assert_int_equal(amplane_model_set(model, "M", 8, NULL), AMPLANE_OK);
        assert_close(cubic_coupling(model), order == 1 ? 8 * I : 5 * I);
        amplane_model_free(model);
    }
}

static void test_noise_is_zero_unless_true_couplings_are_tiny(void **state) {
    (void)state;
    amplane_model *model = load_couplings(restriction("2", "3", "5"), "1e-15*x", "y", 1);
    assert_null(find_vertex(model, "s s s"));
    amplane_model_free(model);
    model = load_couplings(restriction("2", "3", "5"), "1e-15*x", "1e-12*y", 1);
    assert_close(cubic_coupling(model), 2e-15);
    amplane_model_free(model);
}

static void test_defaults(void **state) {
    (void)state;
    amplane_model *model =
        load_with((Additions){.restriction = restriction("2.123456789", "3", "5")});
    assert_true(parameter(model, "x").real == 2.123457);
    amplane_model_free(model);
    model = load_with((Additions){.restriction = restriction("2", "0", "5"),
                                  .defaults = restriction("0", "4", "6")});
    assert_true(parameter(model, "x").real == 0 && parameter(model, "y").real == 0);
    assert_int_equal(parameter(model, "x").kind, AMPLANE_PARAMETER_INPUT);
    amplane_model_free(model);
}

static void test_a_default_card_comes_last_and_keeps_its_digits(void **state) {
    (void)state;
    amplane_model *model = load_with((Additions){.restriction = restriction("2", "3", "5"),
                                                 .defaults = restriction("7", "8", "9"),
                                                 .default_card = "block in\n1 0.123456789"});
    assert_true(parameter(model, "x").real == 0.123456789 && parameter(model, "y").real == 8);
    amplane_model_free(model);
}

/* As sina in the Higgs Characterisation model, whose restrictions have cosa = 1.02. */
static void test_a_real_parameter_that_is_imaginary_there_stays_free(void **state) {
    (void)state;
    amplane_model *model = load_with(
        (Additions){.parameters = "Parameter('sine', 'internal', 'real', 'sqrt(1 - x**2)', '')",
                    .couplings = "C = Coupling('C', 'sine', {'QED': 1})",
                    .vertices = "Vertex('V', [s, s, s], ['1'], [One], {(0, 0): C})",
                    .restriction = restriction("1.02", "3", "5")});
    assert_true(cubic_coupling(model) == 0);
    assert_int_equal(amplane_model_set(model, "x", 0.6, NULL), AMPLANE_OK);
    assert_close(cubic_coupling(model), 0.8);
    amplane_model_free(model);
}

static void test_a_default_width_can_be_automatic(void **state) {
    (void)state;
    amplane_model *model = load_with(
        (Additions){.parameters = "W = Parameter('W', 'external', 'real', 1, '', 'DECAY', [25])",
                    .particles = "s.width = Param.W",
                    .vertices = "Vertex('V', [s, s, s], ['1'], [One], {(0, 0): I})",
                    .restriction = format("%sdecay 25 Auto", restriction("2", "3", "5"))});
    for (int has_card = 0; has_card < 2; has_card++) {
        assert_int_equal(parameter(model, "W").auto_bodies, AMPLANE_MAX_BODIES);
        assert_true(parameter(model, "W").real == 0);
        assert_int_equal(try_process(model, "s s > s s", NULL), AMPLANE_OK);
        assert_int_equal(amplane_model_parse_card(model, "block mass", "card", NULL), AMPLANE_OK);
    }
    assert_int_equal(amplane_model_set(model, "W", 0.1, NULL), AMPLANE_OK);
    assert_int_equal(try_process(model, "s s > s s", NULL), AMPLANE_OK);
    amplane_model_free(model);
}

static void test_an_incomplete_restriction_is_refused(void **state) {
    (void)state;
    assert_refused((Additions){.restriction = "block sminputs\n3 0.1\n"}, AMPLANE_ERROR_INPUT,
                   "restrict_default.dat lacks 'in 1' (x)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_zeros_and_ones_are_fixed),
        cmocka_unit_test(test_equal_inputs_are_tied),
        cmocka_unit_test(test_full_restricts_nothing),
        cmocka_unit_test(test_a_mass_of_one_stays_free),
        cmocka_unit_test(test_derived_values_and_branches_are_fixed),
        cmocka_unit_test(test_equal_couplings_follow_the_first_name),
        cmocka_unit_test(test_noise_is_zero_unless_true_couplings_are_tiny),
        cmocka_unit_test(test_defaults),
        cmocka_unit_test(test_a_default_card_comes_last_and_keeps_its_digits),
        cmocka_unit_test(test_a_real_parameter_that_is_imaginary_there_stays_free),
        cmocka_unit_test(test_a_default_width_can_be_automatic),
        cmocka_unit_test(test_an_incomplete_restriction_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

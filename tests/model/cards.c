/* Reading and writing SLHA cards. */
#include "support.h"

#include <string.h>

static void read_text(amplane_model *model, const char *text) {
    amplane_error error;
    if (amplane_model_parse_card(model, text, "card", &error))
        fail_msg("%s", error.message);
}

static void test_spellings(void **state) {
    (void)state;
    const char *const cards[] = {
        "Block mass\n 6 1.705000e+02 # MT\nDECAY 6 1.25 # WT\n",
        "BLOCK MASS\r\n\t6\t170.5\r\n\r\ndecay\t6\t1.25",
        "block mass\r6 170.5\rdecay 6 1.25\r",
        "\xEF\xBB\xBF"
        "Block Mass Q=4.64e+02\n+06 +1.705D+02#MT\nDECAY 6 .125d1\n",
        "block mass\n6 1.705+002\ndecay 6 12.5-001\n",
        "block mass\n6 170.5\ndecay 6 12.5e\xE2\x88\x92"
        "1\n",
        "My card, version 2\n\nBlock mass\n6 170.5\n6 170.50\nBlock decay\n6 1.25\n",
        "DECAY 6 1.25\n 1.0e+00 2 5 24\nBlock spinfo\n 1 a program\nBlock mass\n6 170.5\n99 3\n"
        "Block QNUMBERS 82\n 1 0\nXSECTION 1.3e4 2212 2212 2 6 -6\n0 0 0 1 1 0 800 code 1.0\n",
        "<header>\nblock mass\n6 0\n<slha>\n<![CDATA[\nblock mass\n6 170.5\ndecay 6 1.25\n]]>\n"
        "</slha>\n6500 = ebeam1\n",
    };
    for (size_t i = 0; i < COUNT_OF(cards); i++) {
        amplane_model *model = load("sm");
        read_text(model, cards[i]);
        assert_true(parameter(model, "MT").real == 170.5 && parameter(model, "WT").real == 1.25);
        assert_int_equal(warning_count(model), 0);
        amplane_model_free(model);
    }
}

static void test_a_malformed_card_changes_nothing(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"block mass\n25 1\n6 heavy", "card:3: the value of 'mass 6' is not a finite number"},
        {"block mass\n6 nan", "card:2: the value"},
        {"block mass\n6 1e999", "card:2: the value"},
        {"block mass\n6 1.7e", "card:2: the value"},
        {"block mass\n6 172,5", "decimal point"},
        {"block mass\n6", "card:2: malformed entry in block mass"},
        {"block mass\n6 172 5", "card:2: malformed entry"},
        {"block mass\n6.0 172", "card:2: malformed entry"},
        {"block mass\nMT = 172", "card:2: malformed entry"},
        {"decay 6", "card:1: malformed entry in block decay"},
        {"decay 6 1\nblok mass\n6 172", "card:2: expected BLOCK or DECAY, not 'blok'"},
        {"6 172\nblock mass", "card:1: expected BLOCK or DECAY"},
        {"block\n", "card:1: a block has no name"},
        {"block mass\n6 172\n6 173", "card:3: 'mass 6' has another value on line 2"},
        {"block mass\n25 1\nDECAY 6 Auto@NLO", "card:3: 'decay 6' is Auto@NLO"},
        {"# nothing\n", "card is not a parameter card"},
    };
    amplane_model *model = load("sm");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        amplane_error error = {0};
        assert_int_not_equal(amplane_model_parse_card(model, cases[i][0], "card", &error),
                             AMPLANE_OK);
        assert_contains(error.message, cases[i][1]);
        assert_true(parameter(model, "MH").real == 125);
    }
    amplane_model_free(model);
}

static void test_unreadable_files(void **state) {
    (void)state;
    const char *const cases[][2] = {{SOURCE_DIR "/none.dat", "cannot open"},
                                    {SOURCE_DIR, "cannot read"},
                                    {"/dev/zero", "is not plain text"}};
    amplane_model *model = load("sm");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        amplane_error error;
        assert_int_equal(amplane_model_read_card(model, cases[i][0], &error), AMPLANE_ERROR_INPUT);
        assert_contains(error.message, cases[i][1]);
    }
    amplane_model_free(model);
}

static void test_ignored_entries_warn_if_they_differ(void **state) {
    (void)state;
    amplane_model *model = load("sm");
    read_text(model, "block mass\n24 80.419\n4 0\n1 0");
    assert_int_equal(warning_count(model), 0);
    read_text(model, "block mass\n24 80.4\n4 1.5\ndecay 5 0.3\ndecay 15 auto");
    assert_int_equal(warning_count(model), 4);
    assert_contains(amplane_model_warning(model, 1), "'decay 15' = Auto is ignored: it is fixed");
    assert_contains(amplane_model_warning(model, 0),
                    "card:3: 'mass 4' = 1.5 is ignored: it is fixed");
    assert_contains(amplane_model_warning(model, 2), "derived by the model, and MW = 80.41900245");
    assert_contains(amplane_model_warning(model, 3), "fixed by the model, and 0 is used");
    assert_int_equal(parameter(model, "MC").card_position, 2);
    assert_int_equal(parameter(model, "MT").card_position, 0);
    amplane_model_free(model);
}

typedef struct {
    const amplane_model *model;
    Arena arena;
    StringArray warnings;
} Use;

static void use_w_mass_and_gs(void *context) {
    Use *use = context;
    const Model *structure = structure_of(use->model);
    int mass = structure->particles.items[model_find_pdg(structure, 24)].mass;
    const Dependencies used = {.parameters = {&mass, 1, 1}, .gs = true};
    point_warn_of_defaults(model_point(use->model), &used, &use->arena, &use->warnings);
}

static void test_missing_inputs_warn_if_needed(void **state) {
    (void)state;
    amplane_model *model = load("sm");
    Use use = {.model = model};
    assert_int_equal(attempt(use_w_mass_and_gs, &use, NULL), AMPLANE_OK);
    assert_int_equal(use.warnings.count, 0);

    assert_int_equal(amplane_model_set(model, "Gf", 2e-5, NULL), AMPLANE_OK);
    read_text(model, "block sminputs\n1 128");
    assert_true(parameter(model, "Gf").real == 1.16639e-5);
    assert_int_equal(amplane_model_set(model, "MZ", 91, NULL), AMPLANE_OK);
    assert_int_equal(attempt(use_w_mass_and_gs, &use, NULL), AMPLANE_OK);
    assert_int_equal(use.warnings.count, 2);
    assert_string_equal(use.warnings.items[0],
                        "card lacks 'sminputs 2': using the default Gf = 1.16639e-05");
    assert_contains(use.warnings.items[1], "aS = 0.118");
    arena_clear(&use.arena);
    amplane_model_free(model);
}

static void test_a_written_card_gives_the_same_bits(void **state) {
    (void)state;
    amplane_model *model = load(MODELS "toy_susy"), *other = load(MODELS "toy_susy");
    assert_int_equal(amplane_model_set(model, "nmix 1 2", 1.0 / 3, NULL), AMPLANE_OK);
    char card[8192], start[10];
    const size_t length = amplane_model_write_card(model, card, sizeof card);
    assert_int_equal(length, strlen(card));
    assert_int_equal(amplane_model_write_card(model, start, sizeof start), length);
    assert_int_equal(strlen(start), sizeof start - 1);
    read_text(other, card);
    assert_int_equal(warning_count(other), 0);
    for (size_t i = 0; i < amplane_model_parameter_count(model); i++) {
        amplane_parameter original = {.size = sizeof original};
        assert_int_equal(amplane_model_parameter(model, i, &original, NULL), AMPLANE_OK);
        assert_true(parameter(other, original.name).real == original.real);
    }
    amplane_model_free(model);
    amplane_model_free(other);
}

static void test_slha1_and_slha2(void **state) {
    (void)state;
    amplane_model *model = load_with((Additions){
        .parameters = "Parameter('RRu3x3', 'external', 'real', 0.5, '', 'USQMIX', [3, 3])\n"
                      "Parameter('alp', 'external', 'real', 0.5, '', 'FRALPHA', [1])"});
    amplane_error error;
    assert_int_equal(amplane_model_parse_card(model, "block stopmix\n1 1 0.7", "card", &error),
                     AMPLANE_ERROR_INPUT);
    assert_contains(error.message, "card is an SLHA1 card, but the model takes SLHA2");
    read_text(model, "block stopmix\n1 1 0.7\nblock usqmix\n3 3 0.7\nblock alpha\n-0.11");
    assert_true(parameter(model, "RRu3x3").real == 0.7 && parameter(model, "alp").real == -0.11);
    amplane_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_spellings),
        cmocka_unit_test(test_a_malformed_card_changes_nothing),
        cmocka_unit_test(test_unreadable_files),
        cmocka_unit_test(test_ignored_entries_warn_if_they_differ),
        cmocka_unit_test(test_missing_inputs_warn_if_needed),
        cmocka_unit_test(test_a_written_card_gives_the_same_bits),
        cmocka_unit_test(test_slha1_and_slha2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

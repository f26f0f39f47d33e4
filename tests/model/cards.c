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
        .parameters = "Parameter('R11', 'external', 'real', 0.5, '', 'USQMIX', [1, 1])\n"
                      "Parameter('R12', 'external', 'real', 0.5, '', 'USQMIX', [1, 2])\n"
                      "Parameter('R33', 'external', 'real', 0.5, '', 'USQMIX', [3, 3])\n"
                      "Parameter('R63', 'external', 'real', 0.5, '', 'USQMIX', [6, 3])\n"
                      "Parameter('V22', 'external', 'real', 0.5, '', 'VCKM', [2, 2])\n"
                      "Parameter('T11', 'external', 'real', 0.5, '', 'TU', [1, 1])\n"
                      "Parameter('T33', 'external', 'real', 0.5, '', 'TU', [3, 3])\n"
                      "Parameter('U22', 'external', 'real', 0.5, '', 'MSU2', [2, 2])\n"
                      "Parameter('MT', 'external', 'real', 0.5, '', 'MASS', [6])\n"
                      "Parameter('alp', 'external', 'real', 0.5, '', 'FRALPHA', [1])"});
    read_text(model, "BLOCK SMINPUTS\n6 173.5\nBlock stopmix # stops\n1 1 0.6\n1 2 0.8\n2 1 -0.8\n"
                     "2 2 0.6\nBlock alpha\n -0.11 # no index\nBlock au Q= 4.6e2\n1 1 -700\n"
                     "3 3 -500\nBlock yu Q= 4.6e2\n3 3 0.5\nBlock msoft Q=460\n45 30\n");
    static const struct {
        const char *name;
        double value;
    } expected[] = {{"R11", 1}, {"R12", 0},    {"R33", 0.6}, {"R63", -0.8}, {"V22", 1},
                    {"T11", 0}, {"T33", -250}, {"U22", 900}, {"MT", 173.5}, {"alp", -0.11}};
    for (size_t k = 0; k < COUNT_OF(expected); k++)
        assert_true(parameter(model, expected[k].name).real == expected[k].value);

    /* A written card has both forms, and SLHA2's counts. */
    char card[4000];
    assert_false(amplane_model_set(model, "R33", 0.7, NULL) ||
                 amplane_model_set(model, "alp", 0.2, NULL));
    amplane_model_write_card(model, card, sizeof card);
    read_text(model, card);
    assert_true(parameter(model, "R33").real == 0.7 && parameter(model, "alp").real == 0.2);
    amplane_model_free(model);
}

static void test_what_the_model_lacks_is_handed_on(void **state) {
    (void)state;
    static const char *const kept[] = {"Block MODSEL\n 1 1 # mSUGRA\n",
                                       "Block QNUMBERS 55 # Zp\n 1 0\n",
                                       "DECAY 55 1.5\n 1.0 2 11 -11\n"};
    amplane_model *model;
    assert_int_equal(amplane_model_load("sm", &model, NULL), AMPLANE_OK);
    read_text(model,
              format("title\n%sBlock mass\n 55 700\n 6 170\n%s%s", kept[0], kept[1], kept[2]));
    char card[4000], again[sizeof card];
    amplane_model_write_card(model, card, sizeof card);
    for (size_t k = 0; k < COUNT_OF(kept); k++)
        assert_contains(card, kept[k]);
    assert_contains(card, "\n 55 700\n\n");
    assert_true(strstr(card, " 55 700") < strstr(card, "Block yukawa"));
    assert_null(strstr(card, "title"));
    read_text(model, card);
    amplane_model_write_card(model, again, sizeof again);
    assert_string_equal(again, card);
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
        cmocka_unit_test(test_what_the_model_lacks_is_handed_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

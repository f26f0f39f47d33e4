/* What a run card asks of the systematics module. */
#include "run_harness.h"

#include "generator/run/systematics.h"

#define CARD "3 = dynamical_scale_choice\n"
#define USUAL "['--mur=0.5,1,2', '--muf=0.5,1,2', '--pdf=errorset']"

static void is_on_where_madgraph_varies_a_card(void **state) {
    (void)state;
    const struct {
        const char *card, *settings;
        bool is_on;
    } cases[] = {{NULL, "", false},
                 {NULL, "use_syst=T", true},
                 {NULL, "systematics_arguments=--mur=2", true},
                 {CARD, "", true},
                 {CARD "F = use_syst", "systematics_arguments=--mur=2", true},
                 {CARD, "use_syst=F;systematics_arguments=--mur=2", false},
                 {CARD "0 = lpp1\n0 = lpp2", "", false},
                 {CARD "F = use_syst\n['--nonsense'] = systematics_arguments", "", false}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        TestRun run = planned_run(NULL, "u u~ > z z");
        assert_ok(read_run(&run, cases[k].card, cases[k].settings, &error));
        assert_int_equal(run.card->use_syst, cases[k].is_on);
        assert_int_equal(run.warnings.count, 0);
    }
}

static void spellings_become_one_list(void **state) {
    (void)state;
    const char *older = "['--mur=0.5,2', '--muf=0.5,2', '--alps=1', '--together=mur,muf,alps,dyn', "
                        "'--pdf=CT10.LHgrid@0,CT10.LHgrid@1,303600']";
#define OLDER CARD "0.5 2 = sys_scalefact\nCT10.LHgrid 2 && 303600 = sys_pdf\n"
    const char *const cases[][3] = {
        {CARD "True = use_syst", "", USUAL},
        {CARD USUAL " = systematics_arguments ! a = b", "", USUAL},
        {CARD "\"--mur=0.5,1,2\", \"--muf=0.5,1,2\",\"--pdf=errorset\" = systematics_arguments", "",
         USUAL},
        {NULL, "systematics_arguments=--MUR 0.5, 1, 2\t--muf='0.5,1,2' --pdf=errorset", USUAL},
        {NULL, "systematics_arguments=--weight_info='a b'", "['--weight_info=a%(s)sb']"},
        {NULL, "use_syst=T;ickkw=1;xqcut=20",
         "['--mur=0.5,1,2', '--muf=0.5,1,2', '--pdf=errorset', '--alps=0.5,1,2']"},
        {OLDER, "", USUAL},
        {OLDER "SysCalc = systematics_program", "", older},
        {OLDER "[''] = systematics_arguments", "", older},
        {OLDER, "sys_alpsfact=None", older}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        TestRun run = planned_run(NULL, "u u~ > z g");
        assert_ok(read_run(&run, cases[k][0], cases[k][1], &error));
        assert_string_equal(run.card->systematics_arguments, cases[k][2]);
        assert_ok(read_run(&run, run_card_text(run.arena, run.card), "", &error));
        assert_string_equal(run.card->systematics_arguments, cases[k][2]);
    }
}

static void refusals_name_the_argument(void **state) {
    (void)state;
    const char *const cases[][2] = {{"--mur=0", "--mur takes factors"},
                                    {"--muf=", "--muf needs a value"},
                                    {"--dyn=5", "--dyn takes"},
                                    {"--pdf=CT10@x", "a member must be"},
                                    {"--pdf=$DEFAULT_PDF_SETS", "'$DEFAULT_PDF_SETS'"},
                                    {"--together=mur,mur", "each once"},
                                    {"--start_id=-1", "--start_id must be"},
                                    {"--weight_format=%(mu)s", "'%(mu)s' is no field"},
                                    {"--weight_info=%n", "is no field"}};
    TestRun run = planned_run(NULL, "u u~ > z z");
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        assert_error(read_run(&run, NULL, format("systematics_arguments=%s", cases[k][0]), &error),
                     AMPLANE_ERROR_INPUT, cases[k][1]);
    assert_error(
        read_run(&run, CARD "['--only_beam=1'] = systematics_arguments", "", &error),
        AMPLANE_ERROR_UNSUPPORTED,
        ":2: systematics_arguments = ['--only_beam=1'] is not supported: --only_beam is none");
    assert_error(read_run(&run, CARD "mine = systematics_program", "", &error), AMPLANE_ERROR_INPUT,
                 "systematics_program = mine");
}

static void patterns_are_pythons(void **state) {
    (void)state;
    TestRun run = planned_run(NULL, "u u~ > z z");
    const char *pattern =
        "%(mur)s_%(muf)s_%(alps).2f_%(dyn)03d_%(pdf)i_%(id)s%(s)s%(mur)5g%%%(muf).1e";
    assert_string_equal(weight_text(run.arena, pattern, (double[]){0.5, 2, 1, -1, 303601, 7}),
                        "0.5_2.0_1.00_-01_303601_7   0.5%2.0e+00");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(is_on_where_madgraph_varies_a_card), TEST(spellings_become_one_list),
        TEST(refusals_name_the_argument), TEST(patterns_are_pythons)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

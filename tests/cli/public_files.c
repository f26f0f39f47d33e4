/* Public event files of six generators, where ../shared/lhe has them. */
#include "cli/shell.h"

#include <string.h>

/* A second argument selects the samples that need the UFO model SMEFTsim. */
static bool takes_smeft;

static void madgraphs_weights_are_matched(void **state) {
    (void)state;
    const char *const names[] = {"sm_ttxh",        "sm_ttxh_summed",
                                 "sm_wpz_decayed", "sm_wpz_decayed_summed",
                                 "smeft_ttx",      "smeft_ttx_summed"};
    for (size_t index = takes_smeft ? 4 : 0; index < (takes_smeft ? 6 : 4); index++) {
        const char *stem = text_of("$SHARED/lhe/madgraph/%s", names[index]);
        succeed(text_of("amplane reweight \"%s.lhe.gz\" \"%s.reweight_card.dat\" -o out.lhe %s",
                        stem, stem, strstr(stem, "summed") ? "" : "--helicity event"));
        assert_weights("out.lhe", text_of("%s.weights.txt", stem),
                       strstr(stem, "decayed") ? 5e-6 : 2e-7);
    }
}

static void madtrexs_weights_are_matched(void **state) {
    (void)state;
    const char *const names[] = {"ee_mumu",  "nobm_pp_ttW", "gg_tt",  "gg_ttg",    "gg_ttgg",
                                 "gg_ttggg", "gg_tt01g",    "gq_ttq", "pp_tt012j", "smeft_gg_tttt"};
    for (size_t index = takes_smeft ? 9 : 0; index < (takes_smeft ? 10 : 9); index++) {
        const char *file = text_of("\"$SHARED/lhe/madtrex/%s.lhe.gz\"", names[index]);
        succeed(text_of("amplane reweight %s \"$SHARED/lhe/madtrex/reweight_card.dat\" -o out.lhe "
                        "--helicity sum --frame lab --off-shell keep --replace-weights",
                        file));
        assert_numbers(succeed("awk '/^<wgt/ { print $3 }' out.lhe").out,
                       succeed(text_of("gzip -dc %s | awk '/^<wgt/ { print $3 }'", file)).out,
                       1e-6);
    }
}

static void an_nlo_sample_keeps_its_new_physics(void **state) {
    (void)state;
    const char *stem = "$SHARED/lhe/madgraph/smeft_ttx";
    succeed(text_of("gzip -dc \"%s.lhe.gz\" | sed 's/^generate.*/generate p p > t t~ QCD=2 NP <= 1 "
                    "[QCD]/' | amplane reweight - \"%s.reweight_card.dat\" -o out.lhe "
                    "--helicity event",
                    stem, stem));
    assert_weights("out.lhe", text_of("%s.weights.txt", stem), 2e-7);
}

/* The sample has five coefficients that are not zero, and its first weight sets them all to zero.
 */
static void the_constant_term_is_madgraphs_standard_model(void **state) {
    (void)state;
    const char *stem = "$SHARED/lhe/madgraph/smeft_ttx_summed";
    const Result table =
        succeed(text_of("amplane reweight \"%s.lhe.gz\" --polynomial all -o out.lhe", stem));
    assert_holds(table.out, "cG*ctGRe ");
    assert_holds(table.err, "LambdaSMEFT keeps its value");
    assert_numbers(succeed("awk '/^<wgt id=.constant.>/ { print $3 }' out.lhe").out,
                   succeed(text_of("awk 'NR > 1 { print $1 }' \"%s.weights.txt\"", stem)).out,
                   2e-7);
}

static void other_generators_files_are_evaluated_and_kept(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"mg5-2.0.0-nlo-wbj", ""},   {"mg5-2.2.1-z-fxfx", ""},
        {"mg5-2.2.1-z-mlm", ""},     {"mg5-3.5.8-jj", ""},
        {"powheg-trijet", ""},       {"powheg-w", "--model sm-ckm"},
        {"powheg-zj-weights", ""},   {"pythia-6.413-ttbar", "--model sm-ckm"},
        {"sherpa-3.0.1-eejets", ""}, {"pythia-8.314-dibosons", "--model sm-ckm"},
        {"whizard-3.1-eeww", ""},
    };
    write_file("card", "launch --rwgt_name=new\nset WZ 3");
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        const char *flags = cases[index][1];
        const char *count = succeed(text_of("gzip -dc \"$SHARED/lhe/%s.lhe.gz\" | tee in.lhe | "
                                            "grep -c '</event>'",
                                            cases[index][0]))
                                .out;
        if (*flags)
            refuse(1, "amplane eval in.lhe", flags);
        succeed(
            text_of("amplane eval in.lhe %s >values && amplane reweight in.lhe card -o out.lhe %s",
                    flags, flags));
        assert_string_equal(succeed("awk '$1 > 0' values | wc -l").out, count);
        assert_string_equal(succeed("grep -c \"<wgt id='new'\" out.lhe").out, count);
        refuse(1, "diff in.lhe out.lhe | grep -v '<LesHouchesEvents' | grep '^<' >&2", "");
    }
    refuse(1, "amplane eval \"$SHARED/lhe/gibuu.lhe.gz\"", "event 1: it has no incoming particle");
}

int main(int count, char **arguments) {
    takes_smeft = count > 2;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(madgraphs_weights_are_matched),
        cmocka_unit_test(madtrexs_weights_are_matched),
        cmocka_unit_test(other_generators_files_are_evaluated_and_kept),
    };
    const struct CMUnitTest smeft_tests[] = {
        cmocka_unit_test(madgraphs_weights_are_matched),
        cmocka_unit_test(madtrexs_weights_are_matched),
        cmocka_unit_test(an_nlo_sample_keeps_its_new_physics),
        cmocka_unit_test(the_constant_term_is_madgraphs_standard_model),
    };
    shell_begin(arguments);
    if (shell("test -d \"$SHARED/lhe\"").status != 0 ||
        (takes_smeft &&
         strstr(shell("amplane info --model SMEFTsim_topU3l_MwScheme_UFO").err, "unknown model")))
        return shell_end(77);
    return shell_end(takes_smeft ? cmocka_run_group_tests(smeft_tests, NULL, NULL)
                                 : cmocka_run_group_tests(tests, NULL, NULL));
}

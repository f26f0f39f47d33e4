#include "run_harness.h"

#include <amplane/generate.h>

#define CHOICE "3 = dynamical_scale_choice\n"

static void defaults_follow_the_process(void **state) {
    (void)state;
    const struct {
        const char *process;
        int lpp[2];
        double ebeam[2], polbeam;
        int maxjetflavor;
        const char *pdlabel;
    } cases[] = {
        {"p p > t t~", {1, 1}, {6500, 6500}, 0, 4, "nn23lo1"},
        {"g b > t w-", {1, 1}, {6500, 6500}, 0, 5, "nn23lo1"},
        {"e+ e- > z h", {0, 0}, {500, 500}, 0, 4, "none"},
        {"e- p > e- j", {0, 1}, {1000, 6500}, 0, 4, "nn23lo1"},
        {"vm~ e- > vm~ e-", {0, 0}, {1000, 500}, 100, 4, "none"},
        {"t > b w+", {0, 0}, {86.5, 86.5}, 0, 4, "none"},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        TestRun run = planned_run(NULL, cases[k].process);
        assert_ok(read_run(&run, NULL, "", &error));
        const RunCard *card = run.card;
        for (int beam = 0; beam < 2; beam++)
            assert_true(card->lpp[beam] == cases[k].lpp[beam] &&
                        card->ebeam[beam] == cases[k].ebeam[beam]);
        assert_true(card->polbeam[0] == cases[k].polbeam);
        assert_int_equal(card->maxjetflavor, cases[k].maxjetflavor);
        assert_string_equal(card->pdlabel, cases[k].pdlabel);
        assert_true(card->nevents == 10000 && card->event_norm == NORM_AVERAGE);
        assert_int_equal(card->dynamical_scale_choice, -1);
        bool is_decay = k == COUNT_OF(cases) - 1;
        assert_true(card->pt[CLASS_JET].min == (is_decay ? 0 : 20));
        assert_true(card->eta[CLASS_LEPTON].max == (is_decay ? -1 : 2.5));
        assert_int_equal(run.warnings.count, 0);
    }
}

static void missing_entries_ignore_the_process(void **state) {
    (void)state;
    TestRun run = planned_run(NULL, "e+ e- > mu+ mu-");
    assert_ok(read_run(&run, CHOICE, "", &error));
    assert_true(run.card->lpp[0] == 1 && run.card->ebeam[1] == 6500);
    assert_int_equal(run.card->event_norm, NORM_SUM);
}

static void lines_that_differ_by_jets_are_matched(void **state) {
    (void)state;
    static const struct {
        const char *process;
        int ickkw, choice;
    } cases[] = {{"p p > z; p p > z j j", 1, -1},
                 {"p p > z; p p > z a", 0, -1},
                 {"p p > z j; p p > w+ j", 0, -1},
                 {"u u~ > u u~ QCD^2==2", 0, 3}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        TestRun run = planned_run(NULL, cases[k].process);
        assert_ok(read_run(&run, NULL, "", &error));
        assert_int_equal(run.card->ickkw, cases[k].ickkw);
        assert_int_equal(run.card->dynamical_scale_choice, cases[k].choice);
        assert_true(run.card->pt[CLASS_JET].min == (cases[k].ickkw ? 30 : 20));
        assert_int_equal(run.warnings.count, 0);
    }
}

static void xqcut_replaces_the_cuts_on_jets(void **state) {
    (void)state;
    TestRun run = planned_run(NULL, "u u~ > e+ e- g g");
    assert_ok(read_run(&run, NULL, "xqcut=15", &error));
    const RunCard *card = run.card;
    assert_true(card->pt[CLASS_JET].min == 15 && card->mm[CLASS_JET].min == 15);
    assert_true(card->dr[CLASS_JET][CLASS_JET].min == 0 &&
                card->dr[CLASS_JET][CLASS_LEPTON].min == 0);
    assert_ok(read_run(&run, NULL, "xqcut=15;auto_ptj_mjj=F;ptj=40;mmjj=5", &error));
    assert_true(run.card->pt[CLASS_JET].min == 0 && run.card->mm[CLASS_JET].min == 5);
    assert_non_null(strstr(run.warnings.items[run.warnings.count - 1], "ptj becomes 0"));
}

static void spellings(void **state) {
    (void)state;
    TestRun run = planned_run(NULL, "u u~ > z z");
    assert_ok(read_run(
        &run,
        "\xef\xbb\xbfMy card\r\n# 1 = ptb\r\n\t2\t=\tDynamical_Scale_Choice\t! a = b\r\n"
        " 50k = nevents\n -7 = iseed\n 'LHAPDF' = pdlabel\n 2.63d5 = lhaid\n"
        " 13600/2 = ebeam1\n 1D5 = ptjmax # none\n .true. = cut_decays\n F = isoEM\n"
        " [3, 4] = me_frame\n {'6': 500.0, 25:1d2,} = pt_min_pdg\n \"Unity\" = event_norm\n"
        " \xe2\x88\x92"
        "1 = lpp2\n ptl = 7\n 1 = ptj\n 2 = ptj\n auto = pta\n = custom_fcts\n"
        " None = bias_module\n $TAG = run_tag\n ['--mur=0.5,1,2'] = systematics_arguments",
        "", &error));
    const RunCard *card = run.card;
    assert_true(card->dynamical_scale_choice == 2 && card->nevents == 50000 && card->iseed == 7);
    assert_string_equal(card->pdlabel, "lhapdf");
    assert_true(card->lhaid == 263000 && card->ebeam[0] == 6800 && card->lpp[1] == -1);
    assert_true(card->cut_decays && !card->isoem && card->me_frame == 12 &&
                card->event_norm == NORM_UNITY);
    assert_true(card->pt[CLASS_JET].min == 2 && card->pt[CLASS_JET].max == 1e5);
    assert_true(card->pt[CLASS_BOTTOM].min == 0 && card->pt[CLASS_LEPTON].min == 7 &&
                card->pt[CLASS_PHOTON].min == 10);
    assert_true(card->pt_pdg.min.count == 2 && card->pt_pdg.min.items[1].pdg == 25 &&
                card->pt_pdg.min.items[1].value == 100);
    assert_int_equal(run.warnings.count, 0);
}

static void settings(void **state) {
    (void)state;
    TestRun run = planned_run(NULL, "u u~ > z z");
    const char *card =
        CHOICE "$DEFAULT_PDF_SETS = lhaid\n T = fixed_fac_scale\n F = fixed_fac_scale2\n";
    assert_error(read_run(&run, card, "", &error), AMPLANE_ERROR_INPUT,
                 ":2: lhaid = $DEFAULT_PDF_SETS is a placeholder");
    assert_ok(read_run(&run, card, "LHAID = 261000;lhc=13.6;pt_min_pdg=23:40", &error));
    assert_string_equal(run.card->pdlabel, "lhapdf");
    assert_true(run.card->lhaid == 261000 && run.card->ebeam[1] == 6800 &&
                run.card->pt_pdg.min.items->value == 40);
    assert_true(run.card->fixed_fac_scale[0] && !run.card->fixed_fac_scale[1]);
    assert_ok(read_run(&run, NULL, "pdlabel=nn23lo1;lhaid=1;gridrun=T;gseed=9", &error));
    assert_string_equal(run.card->pdlabel, "nn23lo1");
    assert_true(run.card->iseed == 9);
    assert_error(read_run(&run, NULL, "ptjmn=3", &error), AMPLANE_ERROR_INPUT,
                 "'ptjmn' is no entry of the run card; the nearest is 'ptj");
    assert_error(read_run(&run, NULL, "ptj", &error), AMPLANE_ERROR_INPUT, "NAME=VALUE");
    assert_true(amplane_is_run_setting("PTJ") && amplane_is_run_setting("nhel") &&
                amplane_is_run_setting("ebeam"));
    assert_false(amplane_is_run_setting("MT") || amplane_is_run_setting(NULL));
}

static void check_warning(TestRun *run, const char *card, const char *settings, const char *part) {
    assert_ok(read_run(run, card, settings, &error));
    assert_int_equal(run->warnings.count, 1);
    if (!strstr(run->warnings.items[0], part))
        fail_msg("%s", run->warnings.items[0]);
}

static void warnings(void **state) {
    (void)state;
    TestRun run = planned_run(NULL, "u u~ > z z");
    check_warning(&run, CHOICE "3 = dynamic_scale_choice", "",
                  ":2: 'dynamic_scale_choice' is no entry of the run card and is ignored; the "
                  "nearest is 'dynamical_scale_choice'");
    check_warning(&run, CHOICE "30 ptj", "", "VALUE = NAME");
    check_warning(&run, NULL, "scale=100", "unless fixed_ren_scale");
}

static void wrong_values(void **state) {
    (void)state;
    TestRun run = planned_run(NULL, "u u~ > z a");
    const char *const wrong[] = {"ptj=0,4",
                                 "ptj=",
                                 "ptj=nan",
                                 "ptj=1/0",
                                 "ptj=20 GeV",
                                 "nevents=1.5",
                                 "nevents=-1",
                                 "iseed=18446744073709551616",
                                 "cut_decays=maybe",
                                 "event_norm=bias",
                                 "bwcutoff=0",
                                 "scalefact=-1",
                                 "me_frame=0",
                                 "me_frame=5",
                                 "me_frame=4",
                                 "pt_min_pdg={-6: 1}",
                                 "pt_min_pdg={6: 1,5, 25: 2,5}",
                                 "pt_min_pdg={6}",
                                 "maxjetflavor=7",
                                 "dynamical_scale_choice=5",

                                 "polbeam1=101",
                                 "pdlabel=none",
                                 "fixed_scale=0",
                                 "ptj1min=5",
                                 "ptl1min=5",
                                 "htjmin=5",
                                 "ihtmin=5",
                                 "mmnl=5"};
    for (size_t k = 0; k < COUNT_OF(wrong); k++) {
        int length = (int)strcspn(wrong[k], "=");
        assert_error(read_run(&run, NULL, wrong[k], &error), AMPLANE_ERROR_INPUT,
                     format("%.*s = %s", length, wrong[k], wrong[k] + length + 1));
    }
    assert_error(read_run(&run, "BLOCK MASS\n 6 173\n", "", &error), AMPLANE_ERROR_INPUT,
                 "no run card");
    assert_error(read_run(&run, CHOICE "HERWIG6 = parton_shower", "", &error),
                 AMPLANE_ERROR_UNSUPPORTED, "next-to-leading");
    assert_error(read_run(&run, format("%2000000s", CHOICE), "", &error), AMPLANE_ERROR_LIMIT, "");
}

static void refusals_are_only_for_what_would_change_the_result(void **state) {
    (void)state;
    const struct {
        const char *process, *settings, *refused;
    } cases[] = {
        {"u u~ > z g", "dynamical_scale_choice=0;fixed_scale=91", NULL},
        {"u u~ > z g", "dynamical_scale_choice=0", "your own code"},
        {"e+ e- > t t~", "dynamical_scale_choice=0", NULL},
        {"e+ e- > t t~ g", "dynamical_scale_choice=0", "your own code"},
        {"t > b w+ g", "dynamical_scale_choice=-1;lpp=3;ebeam=0", NULL},
        {"t > b w+ g", "dynamical_scale_choice=5", NULL},
        {"u u~ > z g", "ickkw=2", "ickkw = 2"},
        {"u u~ > z g", "ickkw=1;xqcut=20", NULL},
        {"u u~ > z g", "ktscheme=2", "ktscheme = 2"},
        {"u u~ > z g", "ktdurham=20", "ktdurham = 20"},
        {"u u~ > z g", "ptlund=20", "ptlund = 20"},
        {"u u~ > z", "xqcut=20;ktdurham=20;ptlund=20;gridpack=T;nhel=1", NULL},
        {"u u~ > z", "bias_module=ptj_bias", "bias_module = ptj_bias"},
        {"u u~ > z", "custom_fcts=['cuts.f']", "custom_fcts"},
        {"u u~ > z", "custom_fcts=[];boost_event=False;time_of_flight=0", NULL},
        {"u u~ > z", "boost_event=lambda p: p.status==-1", "boost_event"},
        {"a a > w+ w-", "lpp2=2", "lpp2 = 2"},
        {"e+ e- > z h", "lpp1=-3", "lpp1 = -3"},
        {"u u~ > z", "ebeam2=0.938", "ebeam2 = 0.938"},
        {"u u~ > z", "polbeam2=50", "polbeam2 = 50"},
        {"u u~ > z", "nb_proton1=82", "nb_proton1 = 82"},
        {"u u~ > z", "nb_neutron2=1", "nb_neutron2 = 1"},
        {"u u~ > z", "mass_ion1=195", "mass_ion1 = 195"},
        {"u u~ > z", "pdlabel2=lhapdf", "same PDFs"},
        {"e- u > e- u", "pdlabel1=none;pdlabel2=lhapdf;polbeam1=-80", NULL},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        TestRun run = planned_run(NULL, cases[k].process);
        if (cases[k].refused)
            assert_error(read_run(&run, NULL, cases[k].settings, &error), AMPLANE_ERROR_UNSUPPORTED,
                         cases[k].refused);
        else
            assert_ok(read_run(&run, NULL, cases[k].settings, &error));
    }
}

static void the_written_card_reads_back(void **state) {
    (void)state;
    TestRun run = planned_run(NULL, "u u~ > z z");
    assert_ok(read_run(&run, NULL,
                       "ptj=1/3;me_frame=3,4;eta_max_pdg={23: 2.4};mxx_only_part_antipart={23: T}",
                       &error));
    run.card->iseed = UINT64_MAX;
    const char *text = run_card_text(run.arena, run.card);
    assert_ok(read_run(&run, text, "", &error));
    assert_true(run.card->iseed == UINT64_MAX && run.card->pt[CLASS_JET].min == 1. / 3 &&
                run.card->me_frame == 12);
    assert_true(run.card->eta_pdg.max.items->value == 2.4 &&
                run.card->mxx_only_part_antipart.items->value == 1);
    assert_string_equal(run_card_text(run.arena, run.card), text);
    assert_int_equal(run.warnings.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(defaults_follow_the_process),
        TEST(missing_entries_ignore_the_process),
        TEST(lines_that_differ_by_jets_are_matched),
        TEST(xqcut_replaces_the_cuts_on_jets),
        TEST(spellings),
        TEST(settings),
        TEST(warnings),
        TEST(wrong_values),
        TEST(refusals_are_only_for_what_would_change_the_result),
        TEST(the_written_card_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

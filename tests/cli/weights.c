/* reweight: the default weights follow what the sample was generated with. */
#include "cli/shell.h"

#include <string.h>

#define CASES "$DATA/weights/"
#define MODELS "AMPLANE_MODEL_PATH=\"$DATA/models:.\" "

/* The new weights that a card gives. */
static const char *reweighted(const char *events, const char *card) {
    write_file("card", card);
    return succeed(text_of(MODELS "amplane reweight %s card -o out.lhe >&2 && "
                                  "awk '/^<wgt/ { print $3 }' out.lhe",
                           events))
        .out;
}

static void default_weights_are_right(void **state) {
    (void)state;
    const char *const names[] = {"drell_yan", "nlo_zjj",         "madspin_ttxh", "two_to_one",
                                 "mu_r",      "label_redefined", "same_legs",    "polarised_beams"};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        const char *stem = text_of(CASES "%s", names[index]);
        succeed(text_of(MODELS "amplane reweight \"%s.lhe\" \"%s.card\" -o out.lhe", stem, stem));
        assert_weights("out.lhe", text_of("%s.weights", stem), 1e-5);
    }
    succeed("amplane reweight \"" CASES "two_to_one.lhe\" \"" CASES "two_to_one.card\" -o out.lhe "
            "--helicity event");
    assert_weights("out.lhe", CASES "two_to_one.weights", 1e-5);
}

/* Each event has the weight 1, and the photon's line does not depend on the Z width. */
static void labels_tell_lines_with_the_same_legs_apart(void **state) {
    (void)state;
    const char *events = "\"" CASES "same_legs.lhe\"", *own = reweighted(events, "set WZ 2.1");
    assert_true(strncmp(own, "+1.0000000000e+00\n", 18) == 0);
    assert_numbers(reweighted(events, "change process u u~ > e+ e- / z @2\n"
                                      "change process u u~ > e+ e- / a @1 --add\nset WZ 2.1"),
                   own, 1e-10);
    succeed(text_of("sed 's/^\\(generate\\|add process\\).*/& @7/' %s >one.lhe", events));
    reweighted("one.lhe", "launch --rwgt_name=narrow_z\nset WZ 2.1");
    assert_weights("out.lhe", CASES "same_legs.weights", 1e-6);
}

/* |M|² goes as ymt² here, so one coefficient gives the weight anywhere. */
static void a_polynomial_gives_the_weights_of_a_card(void **state) {
    (void)state;
    const char *events = "\"$DATA/lhe/sm_ttxh.lhe\"", *expected = reweighted(events, "set ymt 100");
    const Result table =
        succeed(text_of("amplane reweight %s --polynomial ymb,ymt -o terms.lhe", events));
    assert_holds(table.out, "ymb*ymt ");
    assert_null(strstr(table.err, "collapses"));
    assert_numbers(
        succeed("awk '/^<wgt id=.ymt\\*ymt/ { printf \"%.12e\\n\", 1e4 * $3 }' terms.lhe").out,
        expected, 1e-9);
    assert_numbers(succeed("awk '/^<wgt/ && $3 != 0 { print $2 }' terms.lhe | sort -u | wc -l").out,
                   "1", 0);
    refuse(1, text_of("amplane reweight %s --polynomial WT -o terms.lhe", events), "the width WT");
    refuse(1, text_of("amplane reweight %s --polynomial all -o terms.lhe", events),
           "name the inputs");
    refuse(2, text_of("amplane reweight %s card --polynomial ymt -o terms.lhe", events),
           "the place of");
}

static void real_emission_keeps_the_borns_selection(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"p p > z j j \\/ w+ QCD^2<=0 [QCD]",
         "p p > z j j / w+ QCD^2<=0; p p > z j j j / w+ QCD^2<=2"},
        {"p p > z j j $$ w+ w- aS = 0 [real=QCD] @4",
         "p p > z j j $$ w+ w- aS=0; p p > z j j j $$ w+ w- aS=1"},
        {"p p > z j [QCD] @0\\nadd process p p > z j j QCD=0 [QCD] @1",
         "p p > z j j QCD=0; p p > z j j j QCD=1"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        succeed(text_of("sed 's/^generate.*/generate %s/' \"" CASES "nlo_zjj.lhe\" >in.lhe",
                        cases[index][0]));
        assert_numbers(succeed("amplane eval in.lhe").out,
                       succeed(text_of("amplane eval in.lhe --process '%s'", cases[index][1])).out,
                       1e-10);
    }
}

/* Events on the pole stand for the integral over the peak, which has one power of the width less.
 */
static void decays_on_the_pole_scale_as_a_branching_ratio(void **state) {
    (void)state;
    succeed("sed 's/^set seed.*/set spinmode onshell/' \"" CASES "madspin_ttxh.lhe\" >pole.lhe");
    reweighted("\"" CASES "madspin_ttxh.lhe\" --set WH=0.005", "set WH 0.01");
    const char *doubled = succeed("awk '/^<wgt/ { printf \"%.12g\\n\", 2 * $3 }' out.lhe").out;
    assert_numbers(reweighted("pole.lhe --set WH=0.005", "set WH 0.01"), doubled, 1e-6);
    refuse(1, "echo set MH 126 | amplane reweight pole.lhe - -o out.lhe", "moves the mass");
}

/* Two events of e+ e- > t t~ with weights of 1, in which every spin is `spin`. */
static void write_top_pairs(const char *header, const char *attributes, const char *spin) {
    const char *event = text_of("<event%s>\n5 1 1 100 0.0078 0.118\n"
                                "-11 -1 0 0 0 0 0 0 430 430 0 0 %s\n"
                                "11 -1 0 0 0 0 0 0 -430 430 0 0 %s\n"
                                "23 2 1 2 0 0 0 0 0 860 860 0 %s\n",
                                attributes, spin, spin, spin);
    const char *tops = "%s6 1 3 3 0 0 %s 430 172 0 %s\n-6 1 3 3 0 0 %s 430 172 0 %s\n</event>\n";
    write_file("in.lhe",
               text_of("<LesHouchesEvents version=\"3.0\">\n<header>%s</header>\n<init>\n"
                       "-11 11 430 430 0 0 0 0 3 1\n1 1 1 1\n</init>\n%s%s</LesHouchesEvents>\n",
                       header,
                       text_of(tops, event, "236.46090586 0 315.28120781", spin,
                               "-236.46090586 0 -315.28120781", spin),
                       text_of(tops, event, "0 315.28120781 -236.46090586", spin,
                               "0 -315.28120781 236.46090586", spin)));
}

#define WITHOUT_NEW_PHYSICS "--set cB=0 --set cD=0 --set cDi=0 --set cF=0 --set cX=0"

static void an_inferred_process_has_one_insertion_of_new_physics(void **state) {
    (void)state;
    write_top_pairs("", "", "9");
    const char *events = "in.lhe --model toy_eft " WITHOUT_NEW_PHYSICS;
    const char *weights = reweighted(events, "set cF 1");
    assert_null(strstr(weights, "1.0000000000e+00"));
    assert_numbers(weights,
                   reweighted(text_of("%s --process 'e+ e- > t t~ NP<=1'", events), "set cF 1"),
                   1e-9);
}

static void a_placeholder_is_no_helicity(void **state) {
    (void)state;
    write_top_pairs("", "", "1.");
    assert_string_equal(reweighted("in.lhe --set MT=172 --helicity event", "set MZ 95"),
                        reweighted("in.lhe --set MT=172", "set MZ 95"));
}

static void sherpas_trials_count_in_the_cross_section(void **state) {
    (void)state;
    write_top_pairs("", " trials='4'", "9");
    write_file("card", "launch");
    const char *json = succeed("amplane reweight in.lhe card -o out.lhe --set MT=172 --json").out;
    assert_numbers(text_of("%.17g %.17g", json_number(json, "cross_section"),
                           json_number(json, "cross_section_error")),
                   "0.25 0.153093108923949", 1e-12); /* √(p (1 - p) / 8) for p = 2/8 */
}

#define TOY_BANNER "<MG5ProcCard>\nimport model toy_eft\ngenerate e+ e- > t t~\n</MG5ProcCard>"

/* Makes the model `other` from toy_eft by a sed script. */
static void derive_model(const char *script) {
    succeed(text_of("rm -rf other; cp -r \"$DATA/models/toy_eft\" other; "
                    "sed -i \"%s\" other/parameters.py other/couplings.py",
                    script));
}

static void the_same_physics_in_another_model_gives_weights_of_one(void **state) {
    (void)state;
    write_top_pairs(TOY_BANNER, "", "9");
    const char *events = "in.lhe --set aEWM1=100 --set WZ=30 " WITHOUT_NEW_PHYSICS;

    /* Alpha for its inverse, another name for a width, and new coefficients with a new cutoff. */
    derive_model("s/cmath.pi.aEWM1/cmath.pi*aEW/; s/aEWM1/aEW/g; s/127.9/0.0078/; "
                 "s/name = 'WZ'/name = 'GammaZ'/; s/\\bc\\([BDFX]\\)/k\\1/g; s/Lam/Cutoff/g");
    assert_numbers(reweighted(events, "change model other\nlaunch"), "1 1", 1e-10);
    const char *with_contact = "change process e+ e- > t t~ NP<=1\nlaunch\n";
    assert_numbers(reweighted(events, text_of("change model other\n%s", with_contact)), "1 1",
                   1e-10);
    assert_numbers(reweighted(events, text_of("change model other\n%sset kF 1", with_contact)),
                   reweighted(events, text_of("%sset cF 1", with_contact)), 1e-10);

    /* Zero is not the neutral value of a factor. */
    derive_model("s/'-complex(0,1).ee'/'-complex(0,1)*ee*kB'/; s/\\bcB/kB/g");
    write_file("card", "change model other\nlaunch");
    refuse(1, text_of(MODELS "amplane reweight %s card -o out.lhe", events), "kB (eft 2)");
    assert_numbers(reweighted(events, "change model other\nlaunch\nset kB 1"), "1 1", 1e-10);
}

static void a_rerun_sees_that_the_model_has_changed(void **state) {
    (void)state;
    write_top_pairs("", "", "9");
    write_file("card", "set MZ 95");
    const char *run = "amplane reweight in.lhe card -o folder/ --model ./other";
    derive_model("");
    succeed(run);
    refuse(0, run, "skipped");
    derive_model("s/0.35/0.36/");
    assert_null(strstr(succeed(run).err, "skipped"));
    refuse(1, "amplane reweight in.lhe card -o other/couplings.py --model ./other", "overwrite");
}

static void subprocesses_that_the_sample_lacks_are_named(void **state) {
    (void)state;
    write_top_pairs(TOY_BANNER, "", "9");
    write_file("card", "change process e+ e- > t t~\nchange process e+ e- > z h --add\nlaunch");
    refuse(0, MODELS "amplane reweight in.lhe card -o out.lhe", "no event, such as e+ e- > z h");
}

static void a_second_header_must_agree_with_the_first(void **state) {
    (void)state;
    const char *file = "\"" CASES "polarised_beams.lhe\"";
    const char *weights = reweighted(file, "set WZ 3");
    const char *join = "(sed '$d' %s; sed '1d; %s' %s) >joined.lhe";
    succeed(text_of(join, file, "", file));
    assert_string_equal(reweighted("joined.lhe", "set WZ 3"), text_of("%s%s", weights, weights));
    const char *const changes[] = {"s/^DECAY *23 .*/DECAY 23 3/", "s/80.0 = polbeam2//",
                                   "s/^generate.*/& \\/ z/"};
    for (size_t index = 0; index < sizeof changes / sizeof *changes; index++) {
        succeed(text_of(join, file, changes[index], file));
        refuse(1, "amplane reweight joined.lhe card -o never.lhe", "a second header");
    }
}

static void a_whole_process_card_stands_for_a_process(void **state) {
    (void)state;
    write_file("proc_card.dat", "# A title\r\nset gauge unitary\r\nimport model sm-no_b_mass "
                                "--modelname\r\ndefine q = b b~\r\ngenerate q q > t t~ @0\r\n"
                                "add process q q > \\\r\n t t~ g @1\r\noutput ttx -nojpeg\r\n"
                                "launch\r\nset nevents 100\r\n");
    const char *expected = succeed("amplane eval 'b b~ > t t~; b b~ > t t~ g' --model sm-no_b_mass "
                                   "--random 2")
                               .out;
    assert_string_equal(succeed("amplane eval proc_card.dat --random 2").out, expected);
    assert_string_equal(succeed("amplane eval \"$(cat proc_card.dat)\" --random 2").out, expected);
    assert_holds(succeed("amplane info proc_card.dat").out, "b b~ > t t~ g @1");
    refuse(1, "amplane info proc_card.dat --write-card proc_card.dat", "would overwrite");
    refuse(1, "sed 's/@0/[QCD]/' proc_card.dat >nlo.dat; amplane info nlo.dat", "tree-level");
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(default_weights_are_right),
        cmocka_unit_test(a_polynomial_gives_the_weights_of_a_card),
        cmocka_unit_test(labels_tell_lines_with_the_same_legs_apart),
        cmocka_unit_test(real_emission_keeps_the_borns_selection),
        cmocka_unit_test(decays_on_the_pole_scale_as_a_branching_ratio),
        cmocka_unit_test(an_inferred_process_has_one_insertion_of_new_physics),
        cmocka_unit_test(a_placeholder_is_no_helicity),
        cmocka_unit_test(sherpas_trials_count_in_the_cross_section),
        cmocka_unit_test(the_same_physics_in_another_model_gives_weights_of_one),
        cmocka_unit_test(a_rerun_sees_that_the_model_has_changed),
        cmocka_unit_test(subprocesses_that_the_sample_lacks_are_named),
        cmocka_unit_test(a_second_header_must_agree_with_the_first),
        cmocka_unit_test(a_whole_process_card_stands_for_a_process),
    };
    shell_begin(arguments);
    return shell_end(cmocka_run_group_tests(tests, NULL, NULL));
}

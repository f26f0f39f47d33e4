/* eval on event files: banners, inferred processes, decays and mass shells. */
#include "cli/shell.h"

#define TTH "\"$DATA/lhe/sm_ttxh.lhe\" "
#define WZ "\"$DATA/lhe/sm_wpz_decayed.lhe\" "
#define NO_PROCESS "sed '/<MG5ProcCard/,/<.MG5ProcCard/d' "
#define SM "--card \"$DATA/reference/cards/sm.dat\" "

/* Writes a reference case as an event file without a banner, and returns its values. An event's
 * lines are `lines`: for each "PDG STATUS MOTHER LEG", where a resonance has leg 0. */
static const char *write_case(const char *name, const char *lines) {
    return succeed(
               text_of("awk -v lines='%s' 'BEGIN { n = split(lines, line, \",\"); "
                       "print \"<LesHouchesEvents>\\n<init>\\n0 0 0 0 0 0 0 0 3 0\\n</init>\" > "
                       "\"case.lhe\" } "
                       "!/^#/ { print $NF; print \"<event>\\n\" n, 1, 1, 1, -1, -1 > \"case.lhe\"; "
                       "for (i = 1; i <= n; i++) { split(line[i], f, \" \"); k = f[4] ? 4 * f[4] - "
                       "3 : 1; "
                       "print f[1], f[2], f[3], 0, 0, 0, $(k + 1), $(k + 2), $(k + 3), $k, 0, 0, 9 "
                       "> \"case.lhe\" } "
                       "print \"</event>\" > \"case.lhe\" } "
                       "END { print \"</LesHouchesEvents>\" > \"case.lhe\" }' "
                       "\"$DATA/reference/%s.ref\"",
                       lines, name))
        .out;
}

static void inferred_processes_give_madgraphs_values(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"sm/gg_ttxg", "21 -1 0 2,21 -1 0 1,21 1 1 5,-6 1 1 4,6 1 1 3", "g g > t t~ g "},
        {"sm/t_bepve", "6 -1 0 1,12 1 1 4,-11 1 1 3,5 1 1 2", "t > b e+ ve "},
        {"sm/udx_wp", "2212 -9 0 0,-1 -1 1 2,2 -1 1 1,24 2 2 3,24 1 4 3", "d~ u > w+ "},
        {"syntax/gg_ttx__nested",
         "21 -1 0 1,21 -1 0 2,-6 2 1 0,6 2 1 0,24 2 4 0,-24 2 3 0,"
         "5 1 4 3,1 1 6 7,-2 1 6 8,12 1 5 5,-11 1 5 4,-5 1 3 6",
         "g g > t t~, t > b e+ ve QCD<=0 QED<=2, t~ > d u~ b~ QCD<=0 QED<=2 "},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        const char *values = write_case(cases[index][0], cases[index][1]);
        Result result = refuse(0, "amplane eval case.lhe " SM, cases[index][2]);
        assert_numbers(result.out, values, 1e-10);
        assert_holds(result.err, "take the card's alpha_s");
    }

    /* A vector's status-2 line gives the orders, and leaves the other diagrams in. */
    assert_numbers(succeed(NO_PROCESS WZ "| amplane eval -").out,
                   succeed("amplane eval " WZ "--process 'p p > e+ ve mu+ mu-'").out, 1e-8);
}

static void an_event_that_needs_mixing_names_the_model(void **state) {
    (void)state;
    const char *values = write_case("sm/usx_wpz__ckm", "2 -1 0 1,-3 -1 0 2,24 1 1 3,23 1 1 4");
    refuse(1, "amplane eval case.lhe", "use --model sm-ckm");
    assert_numbers(
        succeed("amplane eval case.lhe --model sm-ckm --card \"$DATA/reference/cards/sm_ckm.dat\"")
            .out,
        values, 1e-10);
    write_case("sm/udx_wp", "2 -1 0 1,-1 -1 0 2,34 1 1 3");
    refuse(1, "amplane eval case.lhe",
           "case.lhe:5: event 1: the model has no particle with PDG code 34");
}

static void the_order_of_legs_settles_a_tie(void **state) {
    (void)state;
    const char *eval = "amplane eval case.lhe --process";
    const char *right = "u u~ > z e+ e-, z > mu+ mu-", *wrong = "u u~ > z mu+ mu-, z > e+ e-";
    write_case("syntax/uux_zepem__z_epem",
               "2 -1 0 1,-2 -1 0 2,-13 1 1 3,13 1 1 4,-11 1 1 5,11 1 1 6");
    const char *values = succeed(text_of("%s '%s'", eval, right)).out;
    assert_string_not_equal(succeed(text_of("%s '%s'", eval, wrong)).out, values);
    assert_string_equal(succeed(text_of("%s '%s; %s'", eval, wrong, right)).out, values);
}

/* p p > t t~ h is of order alpha_s². */
static void the_events_alpha_s_is_used(void **state) {
    (void)state;
    assert_numbers(
        succeed("awk -v CONVFMT=%.17g 'NF == 6 && $1 == 5 { $6 *= 2 } 1' " TTH "| amplane eval -")
            .out,
        succeed("amplane eval " TTH "| awk '{ printf \"%.17g\\n\", 4 * $1 }'").out, 1e-13);
}

static void banners_are_read_as_madgraph_writes_them(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"s/^import model sm/import model \\/home\\/me\\/models\\/sm\\/ --modelname/", ""},
        {"s/^import model sm/import model loop_sm/", ""},
        {"s/^generate p p > t/generate e+ e- > z\\ngenerate p p >\\\\\\n t/", ""},
        {"s/^generate.*/define q = u d s c\\ndefine Q~ = u~ d~ s~ c~ # light\\ndefine x = "
         "nothing\\n"
         "generate g g > t t~ h\\nadd process q q~ > t t~ h --no_warning=duplicate/",
         ""},
        {"s/^generate.*/generate p p > t t~ h QCD=0 @7\\nadd process p p > t t~ h @1/", ""},
        {"s/^import model sm/import model --modelname sm/", ""},
        {"s/^generate.*/define x = g; define y = x t; generate p p > y t~ h; define y = z/", ""},
        {"s/^generate.*/& [QCD]/", ""},
        {"s/^generate.*/& [ LOonly = QCD ] @3/", ""},
        {"s/gauge unitary/gauge Feynman/", "warning: 'set gauge Feynman' is not followed"},
    };
    const char *values = succeed("amplane eval " TTH).out;
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
        assert_numbers(
            refuse(0,
                   text_of("sed '%s' " TTH "| AMPLANE_MODEL_PATH= amplane eval -", cases[index][0]),
                   cases[index][1])
                .out,
            values, 1e-12);

    const char *const refusals[][3] = {
        {"s/^generate.*/& [noborn=QCD]/", "loop-induced", "--process 'p p > t t~ h'"},
        {"s/^generate.*/generate g g > h [QCD]/", "loop-induced", "--process 'p p > t t~ h'"},
        {"s/^generate.*/& --diagram_filter/", "diagram filter", "--process 'p p > t t~ h'"},
        {"s/^generate.*/customize_model\\n&/", "customize_model", "--model sm"},
    };
    for (size_t index = 0; index < sizeof refusals / sizeof *refusals; index++) {
        refuse(1, text_of("sed '%s' " TTH ">x.lhe; amplane eval x.lhe", refusals[index][0]),
               refusals[index][1]);
        assert_string_equal(succeed(text_of("amplane eval x.lhe %s", refusals[index][2])).out,
                            values);
    }

    succeed("sed 's/^import model sm/import model elsewhere/; s/^generate.*/generate a a > a/' " TTH
            ">x.lhe");
    refuse(1, "amplane eval x.lhe", "elsewhere");
    assert_string_equal(succeed("amplane eval x.lhe --model sm --process 'p p > t t~ h'").out,
                        values);
    assert_string_equal(succeed("amplane eval 'p p > t t~ h' x.lhe --model sm").out, values);
    refuse(0,
           "sed 's/^generate.*/& [QCD]/' " TTH
           ">x.lhe; echo launch | amplane reweight x.lhe - -o y.lhe",
           "warning: this is an NLO sample");
}

/* A command that prints the points of an event file: the lines whose first mother is 0 or 1. */
static const char *points_of(const char *file) {
    return text_of("awk 'NF == 13 && $3 <= 1 "
                   "{ codes = codes \" \" $1; p = p \" \" $10 \" \" $7 \" \" $8 \" \" $9 } "
                   "/<.event/ { print codes p; codes = p = \"\" }' %s",
                   file);
}

static void madspins_events_follow_the_whole_chain(void **state) {
    (void)state;
    const char *file = "\"$DATA/lhe/sm_ttx_madspin.lhe\"";
    const char *values = succeed(text_of("amplane eval %s --process 'e+ e- > t t~, "
                                         "(t > w+ b, w+ > all all), (t~ > w- b~, w- > all all)'",
                                         file))
                             .out;
    assert_numbers(succeed(text_of("amplane eval %s", file)).out, values, 1e-12);
    assert_numbers(succeed(text_of("sed 's/^generate.*/& [QCD]/; s/^decay t > .*/define top = t\\n"
                                   "decay top > w+ b, w+ > all all/' %s | amplane eval -",
                                   file))
                       .out,
                   values, 1e-12);
    refuse(1, text_of("sed 's/^set seed.*/set spinmode none/' %s | amplane eval -", file),
           "spinmode none");

    /* A process without the decays is taken at the parents. */
    assert_numbers(
        refuse(0, text_of("amplane eval %s --process 'e+ e- > t t~'", file), "status-2 parents")
            .out,
        succeed(
            text_of("%s | amplane eval 'e+ e- > t t~' - --off-shell project " SM, points_of(file)))
            .out,
        1e-8);
}

/* Leg 3 is the top quark, which is legs 3 to 5 of the chain. */
static void the_frame_is_of_the_legs_before_madspin(void **state) {
    (void)state;
    const char *framed = "sed 's/^generate.*/generate %s/; %s"
                         "/<.header>/i <MGRunCard>\\n%s = me_frame\\n</MGRunCard>' "
                         "\"$DATA/lhe/sm_ttx_madspin.lhe\" | amplane eval -";
    const char *production = "e+ e- > t{L} t~";
    const char *chain = "e+ e- > t{L} t~, (t > w+ b, w+ > all all), (t~ > w- b~, w- > all all)";
    const char *values = succeed(text_of(framed, chain, "/^decay /d; ", "3, 4, 5")).out;
    assert_numbers(succeed(text_of(framed, production, "", "3")).out, values, 1e-9);
    refuse(1, text_of(framed, production, "", "5"), "no leg 5");
}

static void legs_are_projected_as_points_are(void **state) {
    (void)state;
    const char *flags = "--set MT=170 --set aS=0.1 --card \"$DATA/reference/cards/sm.dat\"";
    succeed("awk 'NF == 6 && $1 == 5 { $6 = 0.1 } 1' " TTH ">fixed.lhe");
    Result result =
        refuse(0, text_of("amplane eval fixed.lhe %s", flags), "24 of 24 events were projected");
    assert_holds(result.err, "from 173 to 170 GeV (t)");
    assert_numbers(result.out,
                   succeed(text_of("%s | amplane eval 'p p > t t~ h' - --off-shell project %s",
                                   points_of("fixed.lhe"), flags))
                       .out,
                   1e-8);
    refuse(1, "amplane eval " TTH "--set MT=170 --off-shell refuse",
           "event 1: particle 3 has a mass of 173");
    refuse(1, "amplane eval " TTH "--set MT=1700", "too little for the model's masses");
    assert_string_equal(succeed("amplane eval " TTH "--off-shell refuse").err, "");
}

/* Both samples have massless b quarks from a Higgs boson, and one has no status-2 line for it. */
static void the_projection_keeps_a_narrow_resonance(void **state) {
    (void)state;
    succeed(
        "printf '%s\\n' '<LesHouchesEvents version=\"3.0\">' '<init>' "
        "'2212 2212 6500 6500 0 0 0 0 -4 1' '1 0 1 1' '</init>' '<event>' '6 1 1 100 0.0075 0.118' "
        "'2 -1 0 0 501 0 0 0 150 150 0 0 9' '-2 -1 0 0 0 501 0 0 -150 150 0 0 9' "
        "'23 1 1 2 0 0 93.75 0 0 143.75 108.972473588517 0 9' "
        "'5 1 6 6 502 0 -46.875 0 62.5 78.125 0 0 9' '-5 1 6 6 0 502 -46.875 0 -62.5 78.125 0 0 9' "
        "'25 2 1 2 0 0 -93.75 0 0 156.25 125 0 9' '</event>' '</LesHouchesEvents>' >named.lhe; "
        "sed '/^25 2/d; s/^6 1 1/5 1 1/; s/ 6 6 / 1 2 /' named.lhe >bare.lhe; "
        "printf 'launch\\nset WH 0.02\\n' >wide.dat");
    static const char *const jobs[] = {"named.lhe --process 'u u~ > z h, h > b b~'",
                                       "named.lhe --process 'u u~ > z b b~ QCD=0'",
                                       "bare.lhe --process 'u u~ > z b b~ QCD=0'"};
    for (size_t k = 0; k < 3; k++)
        assert_numbers(
            succeed(text_of("amplane reweight %s wide.dat --set WH=0.01 -o out%zu.lhe >log && "
                            "sed -n 's/^<wgt[^>]*>\\(.*\\)<.*/\\1/p' out%zu.lhe",
                            jobs[k], k, k))
                .out,
            "0.25\n", 1e-2);
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inferred_processes_give_madgraphs_values),
        cmocka_unit_test(an_event_that_needs_mixing_names_the_model),
        cmocka_unit_test(the_order_of_legs_settles_a_tie),
        cmocka_unit_test(the_events_alpha_s_is_used),
        cmocka_unit_test(banners_are_read_as_madgraph_writes_them),
        cmocka_unit_test(madspins_events_follow_the_whole_chain),
        cmocka_unit_test(the_frame_is_of_the_legs_before_madspin),
        cmocka_unit_test(legs_are_projected_as_points_are),
        cmocka_unit_test(the_projection_keeps_a_narrow_resonance),
    };
    shell_begin(arguments);
    return shell_end(cmocka_run_group_tests(tests, NULL, NULL));
}

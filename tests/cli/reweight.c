/* reweight: MadGraph's weights, the card's commands, and what becomes of the file. */
#include "cli/shell.h"

#include <string.h>

#define TTH "\"$DATA/lhe/sm_ttxh.lhe\" "
#define WZ "\"$DATA/lhe/sm_wpz_decayed.lhe\" "

static const char *weights_of(const char *file) {
    return succeed(text_of("awk '/^<wgt/ { print $3 }' %s", file)).out;
}

/* The new weights that a card gives. */
static const char *reweighted(const char *events, const char *card) {
    write_file("card", card);
    succeed(text_of("amplane reweight %s card -o out.lhe", events));
    return weights_of("out.lhe");
}

static void weights_are_madgraphs(void **state) {
    (void)state;
    const struct {
        const char *name;
        double tolerance;
    } cases[] = {{"sm_ttxh", 2e-7}, {"sm_wpz_decayed", 5e-6}};
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        const char *stem = text_of("$DATA/lhe/%s", cases[index].name);
        succeed(
            text_of("gzip <\"%s.lhe\" >in.lhe.gz; (echo change helicity False; cat \"%s.card\") "
                    ">summed.card; amplane reweight in.lhe.gz \"%s.card\" -o a.lhe.gz "
                    "--helicity event && gzip -t a.lhe.gz && "
                    "amplane reweight in.lhe.gz summed.card -o b.lhe && "
                    "amplane reweight in.lhe.gz \"%s.card\" -o c.lhe && cmp b.lhe c.lhe && "
                    "sed 's/False/True/' summed.card | amplane reweight in.lhe.gz - -o d.lhe",
                    stem, stem, stem, stem));
        assert_weights("d.lhe", text_of("%s.weights", stem), cases[index].tolerance);
        assert_weights("a.lhe.gz", text_of("%s.weights", stem), cases[index].tolerance);
        assert_weights("b.lhe", text_of("%s_summed.weights", stem), cases[index].tolerance);
    }
}

static void ambiguous_legs_and_other_processes_follow_madgraph(void **state) {
    (void)state;
    refuse(0,
           "amplane reweight \"$DATA/lhe/sm_zz.lhe\" \"$DATA/lhe/sm_zz.card\" -o zz.lhe "
           "--helicity event",
           "identical legs have different mothers");
    assert_weights("zz.lhe", "$DATA/lhe/sm_zz.weights", 5e-6);
    refuse(1,
           "printf 'change identical_particle_in_prod_and_decay crash\\nlaunch' >card; "
           "amplane reweight \"$DATA/lhe/sm_zz.lhe\" card -o zz.lhe",
           "identical legs have different mothers");
}

/* The first event of sm_zz is not ambiguous, and so may stand many times before one that is. */
static void weights_do_not_depend_on_where_an_ambiguous_event_comes(void **state) {
    (void)state;
    write_file("card", "launch\nset aEWM1 125\nlaunch\nset aEWM1 125");
    const char *const flags[] = {"", "--helicity event"};
    for (size_t index = 0; index < sizeof flags / sizeof *flags; index++) {
        const char *weights[2];
        for (int is_late = 0; is_late < 2; is_late++) {
            succeed(text_of("awk '/<event/ { n++ } n == 1 { first = first $0 \"\\n\"; next } "
                            "n == 2 && first { for (k = 0; k < %d; k++) printf \"%%s\", first; "
                            "first = \"\" } 1' \"$DATA/lhe/sm_zz.lhe\" >in.lhe && "
                            "amplane reweight in.lhe card -o out.lhe %s",
                            is_late ? 9000 : 1, flags[index]));
            weights[is_late] = succeed("grep '^<wgt' out.lhe | sort -u").out;
        }
        assert_string_equal(weights[0], weights[1]);
    }
    refuse(1, "cat in.lhe | amplane reweight - card -o never.lhe --helicity event", "a pipe");
}

/* In p p > t t~ h, |M|² is proportional to ymt². */
static void every_way_to_set_a_parameter_agrees(void **state) {
    (void)state;
    const char *expected =
        succeed("awk 'last ~ /<event/ { printf \"%.12g\\n\", 4 * $3 } { last = $0 }' " TTH).out;
    succeed("mkdir -p cards; sed -n '/<slha/,/<.slha/p' " TTH "| grep -v slha >cards/same.dat; "
            "sed '/YUKAWA/,/DECAY/s/1.730000e+02/346/' cards/same.dat >cards/ymt.dat");
    write_file("cards/partial.dat", "Block yukawa\n 6 346\n");
    const char *const cards[] = {
        "launch\nset ymt 346",
        "set YMT=346.",
        "\xEF\xBB\xBFLaunch ! one weight\r\n\tSet param_card yukawa 6 = 3.46D2\r\ndone\r\n",
        "launch; set yukawa ymt 2*173",
        "launch\nset yukawa all 346",
        "change rwgt_dir ./rwgt\nchange mode NLO\nlaunch\nset ymt 1\nset yukawa 6 \\\n scan:[346]",
        "launch\nset WT 5\ncards/ymt.dat",
        "launch\n\"cards/same.dat\"\nset ymt 346",
        "change model sm-full\nlaunch\nset ymt 346",
        "launch\nset ymt 346\nset mass 4 0\nset MW 80.419\nupdate dependent",
        "launch\nset ymt 346\nset WT 9\nset WT default",
        "launch\ncards/partial.dat",
        "change process p p > t t~ h [QCD]\nlaunch\nset ymt 346",
        "change model /far/away/sm\nchange process p p > t t~ h QED=1\nlaunch\ncards/ymt.dat",
        "change process g g > t t~ h\nchange process p p > t t~ h --add\nlaunch\nset ymt 346",
    };
    for (size_t index = 0; index < sizeof cards / sizeof *cards; index++)
        assert_numbers(reweighted(TTH, cards[index]), expected, 1e-9);
    succeed("printf 'launch\\nymt.dat' >cards/card; amplane reweight " TTH "cards/card -o out.lhe");
    assert_numbers(weights_of("out.lhe"), expected, 1e-9);
}

static void a_missing_final_state_is_an_error_or_zero(void **state) {
    (void)state;
    write_file("card", "change process g g > t t~ h\nlaunch");
    refuse(1, "amplane reweight " TTH "card -o out.lhe",
           "event 1: d~ d > t t~ h fits no subprocess");
    reweighted(TTH, "change allow_missing_finalstate True\nchange process g g > t t~ h\nlaunch");
    assert_numbers(
        weights_of("out.lhe"),
        succeed("awk 'NF == 6 && $1 == 5 { w = $3; getline; print ($1 == 21 ? w : 0) }' " TTH).out,
        1e-10);
}

/* With MadtRex's flags a weight is the ratio of the values of `eval`. */
static void flags_choose_helicity_frame_and_shell(void **state) {
    (void)state;
    succeed("amplane eval --off-shell keep " TTH ">before; "
            "amplane eval --off-shell keep --set MT=174 " TTH ">after");
    const char *expected =
        succeed("paste before after | awk '{ printf \"%.12g\\n\", 0.398356 * $2 / $1 }'").out;
    assert_numbers(reweighted(TTH "--helicity sum --frame lab --off-shell keep", "set MT 174"),
                   expected, 1e-10);
    assert_holds(succeed("cat out.lhe").out, "helicity sum, frame lab, off-shell keep");
}

/* |M|² for one helicity is not the same in the rest frame of the Higgs boson. */
static void the_run_cards_frame_is_used(void **state) {
    (void)state;
    succeed("sed '/event_norm/a 1, 2 = me_frame' " TTH ">a.lhe; "
            "sed '/event_norm/a 3, 4, 5 = me_frame' " TTH ">b.lhe; "
            "sed '/event_norm/a [5] = me_frame' " TTH ">c.lhe");
    const char *card = "change helicity True\nset WT 30", *partonic = reweighted(TTH, card);
    assert_string_equal(reweighted("a.lhe", card), partonic);
    assert_numbers(reweighted("b.lhe", card), partonic, 1e-7);
    assert_string_not_equal(reweighted("c.lhe", card), partonic);
    assert_string_equal(reweighted("c.lhe --frame partonic", card), partonic);

    /* MadGraph7 stays in the laboratory unless it is told otherwise. */
    succeed("sed '/<.header>/i <MG7RunCard>\\n[generation]\\nme_frame = []\\n</MG7RunCard>' " TTH
            ">lab.lhe; sed 's/me_frame = ../me_frame = [1, 2]/' lab.lhe >partonic.lhe");
    assert_string_equal(reweighted("lab.lhe", card), reweighted(TTH "--frame lab", card));
    assert_string_not_equal(reweighted("lab.lhe", card), partonic);
    assert_string_equal(reweighted("partonic.lhe", card), partonic);
}

static void the_input_reaches_the_output_unchanged(void **state) {
    (void)state;
    const char *const changes[] = {
        "cat",
        "sed 's/$/\\r/'",
        "sed 's/^/  /; s/<event>/<event id=\"a \\& b\">/; $a text <b> after the end'",
        "sed '/<header>/a <!-- <event> </header> <init> -->\\n<![CDATA[</init>]]> a < b & c'",
        "sed '/<.event>/i #pdf 1\\n<scales/>\\n<rwgt>\\n<wgt id=\"old\"> 1 </wgt>\\n</rwgt>'",
        "sed '/<.header>/i <initrwgt>\\n<weight id=\"old\"> x </weight>\\n</initrwgt>'",
        "sed 's/<event>/<eventgroup>\\n&/; s/<.event>/&\\n<\\/eventgroup>/'",
    };
    const char *expected = reweighted(TTH, "launch --rwgt_name=new\nset WT 10");
    for (size_t index = 0; index < sizeof changes / sizeof *changes; index++) {
        succeed(
            text_of("%s <" TTH ">in.lhe; amplane reweight in.lhe card -o out.lhe", changes[index]));
        assert_string_equal(succeed("diff in.lhe out.lhe | grep -c '^<' || true").out, "0\n");
        assert_string_equal(succeed("awk '/^<wgt id=.new/ { print $3 }' out.lhe").out, expected);
        assert_string_equal(succeed("grep -c '<initrwgt>' out.lhe; grep -c '<rwgt>' out.lhe").out,
                            "1\n24\n");
    }
    succeed("sed -z 's/\\n<.event>\\n/<\\/event>/g' " TTH ">in.lhe");
    assert_string_equal(reweighted("in.lhe", "launch --rwgt_name=new\nset WT 10"), expected);
}

static void weights_are_declared(void **state) {
    (void)state;
    reweighted(TTH, "launch --rwgt_name=\"a<b & c's\" --rwgt_info='x > y'\nset WT 10");
    const char *output = succeed("cat out.lhe").out;
    assert_holds(output, "<weight id='a&lt;b &amp; c&apos;s'>x &gt; y\nset param_card decay 6 10 ");
    assert_holds(output, "helicity sum, frame partonic");
    assert_holds(output, "</weight>\n</weightgroup>\n</initrwgt>\n</header>");

    refuse(0,
           "sed '1s/3.0/1.0/; /<header>/,/<.header>/d' " TTH ">bare.lhe; "
           "amplane reweight bare.lhe card -o out.lhe",
           "marked as version 3");
    output = succeed("cat out.lhe").out;
    assert_holds(output, "version=\"3.0\">\n<header>\n<initrwgt>\n<weightgroup ");
    assert_holds(output, "</initrwgt>\n</header>\n<init>");
}

static void an_id_that_exists_is_refused_or_replaced(void **state) {
    (void)state;
    write_file("first", "launch\nset WT 10\nlaunch --rwgt_name=kept\nset WT 20");
    write_file("second", "launch\nset WT 30\nlaunch --rwgt_name=added\nset WT 40");
    write_file("all", "launch\nset WT 30\nlaunch --rwgt_name=kept\nset WT 20\n"
                      "launch --rwgt_name=added\nset WT 40");
    succeed("amplane reweight " TTH "first -o a.lhe");
    refuse(1, "amplane reweight a.lhe second -o b.lhe", "'rwgt_1' already");
    refuse(1, "sed '/<initrwgt/,/<.initrwgt/d' a.lhe | amplane reweight - second -o b.lhe",
           "event 1: it has a weight with the id 'rwgt_1'");
    succeed("amplane reweight a.lhe second -o b.lhe --replace-weights && "
            "amplane reweight " TTH "all -o c.lhe && cmp b.lhe c.lhe");
}

static void the_first_releases_output_is_kept_whole(void **state) {
    (void)state;
    succeed("cp \"$DATA/release/reweighted.lhe\" old.lhe");
    reweighted("old.lhe", "launch --rwgt_name=added\nset WT 30");
    assert_string_equal(succeed("diff old.lhe out.lhe | sed -n '/^</p'").out, "");
    assert_string_equal(succeed("grep -c \"<wgt id='added'\" out.lhe").out, "3\n");
    succeed("amplane reweight old.lhe \"$DATA/lhe/sm_ttxh.card\" -o again.lhe --replace-weights "
            "--helicity event");
    assert_numbers(weights_of("again.lhe"), weights_of("old.lhe"), 1e-8);
}

static void the_summary_follows_from_the_weights(void **state) {
    (void)state;
    write_file("card", "launch --rwgt_name='\"wide\"'\nset WT 300");
    const char *json = succeed("amplane reweight " TTH "card -o out.lhe --json").out;
    assert_numbers(text_of("%.17g %.17g %.17g", json_number(json, "cross_section"),
                           json_number(json, "cross_section_error"), json_number(json, "events")),
                   "0.398356 1.866563e-3 24", 1e-9);
    assert_holds(json, "\"id\": \"\\\"wide\\\"\"");
    json = strstr(json, "\"weights\"");
    assert_numbers(text_of("%.17g %.17g %.17g %.17g", json_number(json, "cross_section"),
                           json_number(json, "ratio"), json_number(json, "effective_events"),
                           json_number(json, "cross_section_error")),
                   succeed("awk -v OFMT=%.17g '/^<wgt/ { s += $3; q += $3 * $3 } END { m = s / 24; "
                           "r = m / 0.398356; print m, r, s * s / q, "
                           "sqrt((q / 24 - m * m) / 24 + (r * 1.866563e-3)^2) }' out.lhe")
                       .out,
                   1e-9);

    /* Weights of 1 leave the cross section to <init>. */
    assert_holds(succeed("sed 's/ -4 1$/ 3 1/; s/+3.9835600e-01/1/' " TTH "| "
                         "amplane reweight - card -o out.lhe")
                     .out,
                 text_of("%.6e", json_number(json, "cross_section")));

    /* A narrow Z at the mass that it has in the first event. */
    write_file("card", "launch --rwgt_name=narrow\nset MZ 93.3117\nset WZ 1e-3");
    refuse(0, "amplane reweight " WZ "card -o out.lhe", "'narrow' collapses");
}

static void faults_of_the_card_name_their_line(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {TTH, "launch\nset ymx 1", "card:2: "},
        {TTH, "launch\nset mass ymt 1", "card:2: ymt is not in block mass"},
        {TTH, "launch\nset MW 80", "card:2: "},
        {TTH, "launch\nset mass 4 1.5", "card:2: "},
        {TTH, "change helicty False", "card:1: "},
        {TTH, "change process g g > t t~ h [noborn=QCD]\nlaunch", "loop-induced"},
        {TTH, "launch\n\nset decay 6 Auto@NLO", "card:3: Amplane is tree-level"},
        {TTH, "launch\ncompute_widths ta-", "card:2: 'decay 15' cannot be set"},
        {TTH, "launch\nset MT 172", "card:1: the weight 'rwgt_1' moves the mass of the external t"},
        {"--process 'p p > w+ z' " WZ, "launch\nset Gf 1.2e-5", "mass of the external w+"},
        {TTH, "launch --rwgt_name=a\nlaunch --rwgt_name=a",
         "card:2: the weight id 'a' is used twice"},
        {TTH, "set WT scan1:[1,2]\nset ymt scan1:[1]", "differ in length"},
        {TTH, "set WT scan:range(200)\nset ymt scan:range(200)", "limit of 10000 weights"},
        {TTH, "change model nowhere\nlaunch", "nowhere"},
        {TTH "--set ymt=0", "launch\nset ymt 1", "event 1: the denominator is zero"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        write_file("card", cases[index][1]);
        refuse(1, text_of("amplane reweight %s card -o never.lhe", cases[index][0]),
               cases[index][2]);
    }
    succeed("test ! -e never.lhe");
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_are_madgraphs),
        cmocka_unit_test(ambiguous_legs_and_other_processes_follow_madgraph),
        cmocka_unit_test(weights_do_not_depend_on_where_an_ambiguous_event_comes),
        cmocka_unit_test(every_way_to_set_a_parameter_agrees),
        cmocka_unit_test(a_missing_final_state_is_an_error_or_zero),
        cmocka_unit_test(flags_choose_helicity_frame_and_shell),
        cmocka_unit_test(the_run_cards_frame_is_used),
        cmocka_unit_test(the_input_reaches_the_output_unchanged),
        cmocka_unit_test(weights_are_declared),
        cmocka_unit_test(an_id_that_exists_is_refused_or_replaced),
        cmocka_unit_test(the_first_releases_output_is_kept_whole),
        cmocka_unit_test(the_summary_follows_from_the_weights),
        cmocka_unit_test(faults_of_the_card_name_their_line),
    };
    shell_begin(arguments);
    return shell_end(cmocka_run_group_tests(tests, NULL, NULL));
}

/* eval on points, bench, and the command's usage. */
#include "cli/shell.h"

#include <string.h>

#define SM "--card \"$DATA/reference/cards/sm.dat\" "
#define EVAL "amplane eval 'g g > t t~' " SM

/* Writes a reference case's points to NAME.txt, and returns its values. */
static const char *take_case(const char *name) {
    return succeed(text_of("grep -v '^#' \"$DATA/reference/sm/%s.ref\" | "
                           "awk '{ print $NF; $NF = \"\"; print > \"%s.txt\" }'",
                           name, name))
        .out;
}

static void points_give_madgraphs_values(void **state) {
    (void)state;
    const char *values = take_case("gg_ttx");
    Result result = succeed(EVAL "gg_ttx.txt");
    assert_numbers(result.out, values, 1e-12);
    assert_string_equal(result.err, "");
    assert_int_equal(strcspn(result.out, "e"), 18); /* 17 digits and a point */
    assert_string_equal(succeed("gzip <gg_ttx.txt | " EVAL "-").out, result.out);
    assert_string_equal(succeed("amplane eval '21 21 > 6 -6' --threads=2 " SM "gg_ttx.txt").out,
                        result.out);
}

static void points_may_be_spelled_as_users_save_them(void **state) {
    (void)state;
    const char *const changes[] = {
        "tr ' ' ,",
        "tr ' ' '\\t'",
        "sed 's/ /, /g'",
        "sed 's/$/\\r/'",
        "tr '\\n' '\\r'",
        "tr ' .' ';,'",
        "tr ' .' '\\t,'",
        "sed 's/[^ ][^ ]*/\"&\"/g; s/ /,/g'",
        "sed 's/.*/[&]/'",
        "sed 's/ /D+00 /g'",
        "sed 's/-/\\xe2\\x88\\x92/g'",
        "sed '1s/^/\\xef\\xbb\\xbf/'",
        "sed '1i Run 5 of 2024\\n\\nE1 px1 py1 pz1'",
        "sed '1i 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15'",
        "sed '3i # a comment\\n\\n,,,'",
        "sed 's/$/# a comment/'",
        "head -c -1",
        ("awk -v OFS=, 'NR == 1 { print \",0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\" } { $1 = $1; "
         "print NR - 1, $0 }'"),
        "sed '1,2s/ /\\xc2\\xa0/g'",
        "sed '1s/ /\\xe2\\x80\\x89/g; 2s/ /\\xe2\\x80\\xaf/g; 3s/^/\\xe2\\x80\\x8b/'",
        "sed '1i E(1) px(1) py(1) pz(1) E(2) px(2) py(2) pz(2) E(3) px(3) py(3) pz(3)'",
        "sed '1i gg to tt at sqrt(s) = 1500.0 GeV with mt = 173.0 GeV\\n********\\n#### TODO!'",
        "sed 's/^/21 21 6 -6 /'",
    };
    take_case("gg_ttx");
    const char *clean = succeed(EVAL "gg_ttx.txt").out;
    for (size_t index = 0; index < sizeof changes / sizeof *changes; index++)
        assert_string_equal(succeed(text_of("%s <gg_ttx.txt | " EVAL "-", changes[index])).out,
                            clean);
}

static void a_bad_row_is_named_after_the_good_ones(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"$16 = \"\"", "bad.txt:4: the row has 15 numbers, but needs 16"},
        {"$5 = \"abc\"", "bad.txt:4: column 5: 'abc' is not a number"},
        {"$1 = \"NaN\"", "bad.txt:4: column 1: 'NaN' is not a finite number"},
        {"$2 = \"1e999\"", "bad.txt:4: column 2: '1e999' is not a finite number"},
        {"$1 = \"#DIV/0!\"", "bad.txt:4: column 1: '#DIV/0!' is not a number"},
        {"$10 += 1", "bad.txt:4: "},
        {"$9 += 1; $13 -= 1", "--off-shell"},
    };
    take_case("gg_ttx");
    const char *good = succeed("head -n 2 gg_ttx.txt | " EVAL "-").out;
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        succeed(text_of("(echo; awk -v CONVFMT=%%.17g 'NR == 3 { %s } 1' gg_ttx.txt) >bad.txt",
                        cases[index][0]));
        assert_string_equal(refuse(1, EVAL "bad.txt", cases[index][1]).out, good);
    }
    succeed(EVAL "bad.txt --off-shell keep && " EVAL "bad.txt --off-shell project");
    refuse(1, "sed '1s/^[^ ]*/x/' gg_ttx.txt | " EVAL "-", "standard input:1: column 1: 'x'");
    refuse(1, "sed '1i px py pz E' gg_ttx.txt | " EVAL "-", "must be in the order E px py pz");
    refuse(1, "(seq 0 15 | xargs printf ,%s; echo; echo 0,,,) | " EVAL "-",
           "input:2: the row has 0");
    refuse(1, "echo E px py pz | " EVAL "-", "no row of numbers");
    refuse(1, "printf '1\\0002' | " EVAL "-", "zero byte");
    refuse(1, "head -c 5000000 /dev/zero | tr '\\0' 1 | " EVAL "-", "longer than the limit");
    refuse(1, EVAL "missing.txt", "cannot open missing.txt");
}

/* Were it skipped as a title or a comment, each value would belong to another row. */
static void a_spoilt_row_is_never_dropped(void **state) {
    (void)state;
    const char *const changes[] = {
        "1s/ /:/g",
        "1s/ /\\xa0/g",
        "1s/ /GeV /g",
        "1s/[^ ][^ ]*/p=&/g",
        "1s/[^ ][^ ]*/np.float64(&)/g",
        "1s/[^ ][^ ]*/NA/g",
        "1s/[^ ][^ ]*/None/g",
        "1s/[^ ][^ ]*/********/g",
        "1s/ [^ ][^ ]*/ n\\/a/g",
        "1s/[^ ][^ ]*/#WERT!/g",
        "2s/[^ ][^ ]*/#NV/",
        "2s/[^ ][^ ]*/#NOM?/g",
        "2s/[^ ][^ ]* /########;/",
    };
    take_case("gg_ttx");
    for (size_t index = 0; index < sizeof changes / sizeof *changes; index++)
        refuse(1, text_of("sed '%s' gg_ttx.txt | " EVAL "-", changes[index]),
               text_of("standard input:%c: column", changes[index][0]));
}

static void written_points_and_cards_spare_the_inputs(void **state) {
    (void)state;
    succeed("cp \"$DATA/reference/cards/sm.dat\" mine.dat; ln mine.dat alias.dat");
    refuse(1, "amplane eval 'g g > t t~' --random 1 --card mine.dat --write-points alias.dat",
           "would overwrite the input mine.dat");
    refuse(1, "amplane info --card mine.dat --write-card ./mine.dat", "would overwrite");
    succeed("cmp mine.dat \"$DATA/reference/cards/sm.dat\"");

    const char *values = succeed(EVAL "--random 5 --write-points p.gz && gzip -t p.gz").out;
    refuse(1, EVAL "p.gz >>p.gz", "would overwrite");
    refuse(1, "ulimit -f 1; " EVAL "--random 900 --write-points p.gz >/dev/null",
           "cannot write p.gz");
    assert_string_equal(succeed(EVAL "p.gz").out, values);
}

static void line_numbers_hold_across_batches(void **state) {
    (void)state;
    const char *values = succeed(EVAL "--random 9000 --write-points many.txt").out;
    assert_string_equal(refuse(1, "(cat many.txt; seq 16 | xargs) | " EVAL "-", "input:9001: ").out,
                        values);
}

static void rows_with_codes_mix_subprocesses(void **state) {
    (void)state;
    const char *first = take_case("uux_ttx"), *second = take_case("gg_ttxg");
    const char *command = "amplane eval 'p p > t t~; g g > t t~ g' " SM;
    succeed("awk '{ print \"-2 2 -6 6\", $5, $6, $7, $8, $1, $2, $3, $4, $13, $14, $15, $16, "
            "$9, $10, $11, $12 }' uux_ttx.txt >mixed.txt; "
            "sed 's/^/21 21 6 -6 21 /' gg_ttxg.txt >>mixed.txt; "
            "sed 's/^/2 -2 6 -6 0 /; s/$/ 0 0 0 0/' uux_ttx.txt >>mixed.txt");
    assert_numbers(succeed(text_of("%s mixed.txt", command)).out,
                   text_of("%s%s%s", first, second, first), 1e-12);
    refuse(1, text_of("%s uux_ttx.txt", command), "needs the PDG codes");
    refuse(1, text_of("sed '2s/^-2 2/2 2/' mixed.txt | %s -", command), "standard input:2: ");
}

/* The same seed gives each row the same momenta. */
static void subprocesses_with_the_same_legs_are_not_confused(void **state) {
    (void)state;
    const char *const pairs[][2] = {{"e+ e- > w+{0} w-", "e+ e- > w+{T} w-"},
                                    {"u u~ > d d~ QED=0", "u u~ > d d~ QCD=0"}};
    for (size_t k = 0; k < sizeof pairs / sizeof *pairs; k++) {
        const char *first = pairs[k][0], *second = pairs[k][1];
        const char *both = text_of("amplane eval '%s; add process %s'", first, second);
        assert_string_equal(succeed(text_of("%s --random 2 --write-points p.txt", both)).out,
                            succeed(text_of("amplane eval '%s' --random 1; "
                                            "amplane eval '%s' --random 2 | tail -n 1",
                                            first, second))
                                .out);
        refuse(1, text_of("%s p.txt", both), "p.txt:1: the legs fit both");
        assert_string_equal(succeed(text_of("amplane eval '%s; %s' p.txt", first, first)).out,
                            succeed(text_of("amplane eval '%s' p.txt", first)).out);
    }
}

static void random_points_pass_the_checks_and_repeat(void **state) {
    (void)state;
    const char *const processes[] = {"g g > t t~ g", "w+ w- > z h",         "b b~ > h",
                                     "t > b e+ ve",  "p p > t t~; p p > z", "h > ta+ ta-"};
    for (size_t index = 0; index < sizeof processes / sizeof *processes; index++) {
        const char *eval = text_of("amplane eval '%s'", processes[index]);
        const char *values = succeed(text_of("%s --random 30 --write-points p.txt", eval)).out;
        assert_string_equal(succeed(text_of("%s p.txt", eval)).out, values);
        assert_string_equal(succeed(text_of("%s --random 30 --seed 0", eval)).out, values);
    }
    assert_string_not_equal(succeed(EVAL "--random 1 --seed 1").out,
                            succeed(EVAL "--random 1").out);
    assert_numbers(succeed(EVAL "--random 1 --write-points - | cut -d ' ' -f 1,4").out, "750 750",
                   0);
    assert_numbers(succeed(EVAL "--random 1 --set MT=1000 --write-points - | cut -d ' ' -f 1").out,
                   "1250", 0);
    refuse(1, EVAL "--random 1 --energy 300", "threshold");
    refuse(1, "amplane eval 'h > t t~' --random 1", "no phase space");
}

/* For massless three-body phase space x = 2E/√s has the density 2x, and so the mean 2/3. */
static void random_points_are_flat(void **state) {
    (void)state;
    assert_numbers(
        succeed("amplane eval 'e+ e- > a a a' --random 4000 --energy 2 --write-points - | "
                "awk '{ x += $9; xx += $17 * $17; c += ($16 / $13)^2 } "
                "END { print x / NR, xx / NR, c / NR }'")
            .out,
        "0.66667 0.5 0.33333", 0.04);
}

static void faults_of_model_and_process_are_reported(void **state) {
    (void)state;
    refuse(1, "amplane eval 'g g > t tbar' --random 1", "tbar");
    refuse(1, EVAL "--random 1 --set nonsense=1", "nonsense");
    refuse(1, EVAL "--random 1 --set MT=heavy", "'heavy' is not a finite number");
    refuse(1, EVAL "--random 1 >/dev/full", "cannot write standard output");
    refuse(0,
           "amplane eval 'g g > t t~' --random 1 --card \"$DATA/reference/cards/sm_ignored.dat\"",
           "amplane: warning: ");
}

static void a_process_after_a_mistyped_command_is_not_dropped(void **state) {
    (void)state;
    write_file("card", "generate g g > t t~\nadd proces u u~ > t t~\noutput a > log\n");
    refuse(1, "amplane eval card --random 2", "'add proces u u~ > t t~' without");
    succeed("sed -i s/proces/process/ card && amplane eval card --random 2");
}

static void bad_usage_has_status_2(void **state) {
    (void)state;
    refuse(2, "amplane", "no command");
    refuse(2, "amplane evaluate", "unknown command 'evaluate'");
    refuse(2, "amplane eval g g '>' t t~", "in quotes");
    refuse(2, "amplane eval 'g g > t t~'", "points file");
    refuse(2, EVAL "--random 1 --json", "eval has no flag --json");
    refuse(2, EVAL "--random", "--random needs a value");
    refuse(2, EVAL "--random 1.5", "whole number");
    refuse(2, EVAL "--random 1 --threads 0", "whole number from 1");
    refuse(2, EVAL "--random 1 --backend mmx", "not 'mmx'");
    refuse(2, EVAL "--random 1 --set MT", "NAME=VALUE");
    refuse(2, EVAL "points.txt --seed 3", "go with --random");
    refuse(2, "amplane reweight a.lhe card", "-o OUTPUT");
    assert_holds(succeed("amplane --help").out, "amplane reweight");
    assert_holds(succeed("amplane bench -h").out, "--seconds");
    assert_holds(succeed("amplane --version").out, "amplane ");
}

static void bench_gives_its_keys(void **state) {
    (void)state;
    const char *json =
        succeed("amplane bench 'p p > t t~' --json --events 100 --seconds 0.01 --draw "
                "--threads 1 --backend scalar --precision single")
            .out;
    assert_holds(json, "\"backend\": \"scalar\", \"precision\": \"single\", \"threads\": 1");
    assert_true(json_number(json, "events") == 100);
    assert_true(json_number(json, "plan_seconds") > 0);
    assert_true(json_number(json, "recomputed_share") < 0.5);
    assert_true(json_number(json, "events_per_second") >=
                json_number(json, "median_events_per_second"));
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_give_madgraphs_values),
        cmocka_unit_test(points_may_be_spelled_as_users_save_them),
        cmocka_unit_test(a_bad_row_is_named_after_the_good_ones),
        cmocka_unit_test(a_spoilt_row_is_never_dropped),
        cmocka_unit_test(written_points_and_cards_spare_the_inputs),
        cmocka_unit_test(line_numbers_hold_across_batches),
        cmocka_unit_test(rows_with_codes_mix_subprocesses),
        cmocka_unit_test(subprocesses_with_the_same_legs_are_not_confused),
        cmocka_unit_test(random_points_pass_the_checks_and_repeat),
        cmocka_unit_test(random_points_are_flat),
        cmocka_unit_test(faults_of_model_and_process_are_reported),
        cmocka_unit_test(a_process_after_a_mistyped_command_is_not_dropped),
        cmocka_unit_test(bad_usage_has_status_2),
        cmocka_unit_test(bench_gives_its_keys),
    };
    shell_begin(arguments);
    return shell_end(cmocka_run_group_tests(tests, NULL, NULL));
}

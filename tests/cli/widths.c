/* widths, and Auto in the other commands. */
#include "cli/shell.h"

#include <math.h>
#include <string.h>

static void tables_are_printed(void **state) {
    (void)state;
    const char *text = succeed("amplane widths T 5 h").out;
    assert_holds(text, "t (6), mass 173 GeV: width 1.491472e+00 GeV");
    assert_holds(text, "  1.000000e+00  1.491472e+00  w+ b\n");
    assert_holds(text, "b (5), mass 4.7 GeV: stable");
    assert_holds(text, "w+ e- ve~\n");
    const char *json = succeed("amplane widths h --bodies 2 --json").out;
    assert_true(fabs(json_number(json, "width") / 0.00564952693911588 - 1) < 1e-12);
    assert_holds(json, "{\"products\": \"b b~\", \"pdg\": [5, -5], \"width\": ");
    refuse(1, "amplane widths tt", "no particle 'tt'");
    refuse(2, "amplane widths", "needs particles");
    refuse(2, "amplane widths t --bodies 5", "--bodies takes");
}

static void the_card_has_what_auto_gives(void **state) {
    (void)state;
    assert_holds(succeed("amplane widths all --set MZ=93 --write-card card.dat").err,
                 "the width of ta- is no input of sm");
    assert_holds(succeed("cat card.dat").out, "# WT\n  1.000000000e+00  2  24  5\n");
    const char *eval = "amplane eval 'e+ e- > mu+ mu-' --random 2 --energy 92";
    const char *expected = succeed(text_of("%s --card card.dat", eval)).out;
    assert_string_equal(succeed(text_of("%s --set wz=AUTO --set MZ=93", eval)).out, expected);
    write_file("auto.dat", "Block mass\n23 93\nDECAY 23 Auto # WZ\n 1.0 2 11 -11\n");
    assert_string_equal(succeed(text_of("%s --card auto.dat", eval)).out, expected);
    refuse(1, text_of("%s --set WZ=Auto@NLO", eval), "tree-level");
    refuse(1, text_of("%s --set MZ=Auto", eval), "no particle's width");
}

static void launches_and_reweight_cards_take_auto(void **state) {
    (void)state;
    write_file("process", "import model sm\ngenerate e+ e- > mu+ mu-\nlaunch\nset ebeam1 45\n"
                          "set ebeam2 45\nset decay wz auto\ncompute_widths t h --body_decay=2\n"
                          "set mz 93\n");
    succeed("amplane generate process --events 20 --seed 1 -o z.lhe");
    const char *lines = "grep -A1 -E '^DECAY +(6|23|25) '";
    assert_string_equal(
        succeed(text_of("%s z.lhe", lines)).out,
        succeed(text_of("amplane widths t h z --bodies 2 --set MZ=93 --write-card - | %s", lines))
            .out);

    const double width = json_number(succeed("amplane widths z --set MZ=92 --json").out, "width");
    write_file("new.dat", "Block mass\n23 92\nDECAY 23 Auto\n");
    const char *const cards[] = {text_of("set MZ 92\nset WZ %.17g", width),
                                 "set decay 23 auto\nset MZ 92", "compute_widths z\nset MZ 92",
                                 "set MZ 92\nset width all Auto", "new.dat"};
    const char *weights[5];
    for (int k = 0; k < 5; k++) {
        write_file("card", text_of("launch\n%s\n", cards[k]));
        succeed(text_of("amplane reweight z.lhe card -o %d.lhe", k));
        weights[k] = succeed(text_of("grep '<wgt' %d.lhe", k)).out;
        assert_string_equal(weights[k], weights[0]);
    }
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_are_printed),
        cmocka_unit_test(the_card_has_what_auto_gives),
        cmocka_unit_test(launches_and_reweight_cards_take_auto),
    };
    shell_begin(arguments);
    return shell_end(cmocka_run_group_tests(tests, NULL, NULL));
}

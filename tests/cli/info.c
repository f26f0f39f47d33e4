/* info, as text and as JSON. */
#include "cli/shell.h"

#include <string.h>

static void info_describes_back_ends_processes_and_models(void **state) {
    (void)state;
    assert_holds(succeed("amplane info").out, "scalar   built, usable");
    const char *process = succeed("amplane info 'g g > t t~ g'").out;
    assert_holds(process, "21 21 6 -6 21");
    assert_holds(process, "QCD=3");
    assert_holds(process, "colour flows  6");
    assert_holds(succeed("amplane info --model sm --set 'mass 6=170.25' | grep '^MT '").out,
                 "170.25");
    succeed("amplane info --set MT=170.25 --write-card card.dat");
    assert_string_equal(succeed("amplane eval 'g g > t t~' --random 2 --card card.dat").out,
                        succeed("amplane eval 'g g > t t~' --random 2 --set mt=170.25").out);
}

static void stages_are_shown(void **state) {
    (void)state;
    const char *diagrams = succeed("amplane info 'u u~ > z g' --show diagrams").out;
    assert_holds(diagrams, "u u~ > z g\n  diagrams  2\n");
    const char *set = "amplane info 'g g > u u~; g g > d d~' --show";
    assert_holds(succeed(text_of("%s diagrams", set)).out, "1:g 2:g > 3:d 4:d~");
    assert_holds(succeed(text_of("%s graph", set)).out,
                 "g g > d d~\n  the same as for g g > u u~\n");
    assert_holds(succeed(text_of("%s program", set)).out, "\nItems");
    refuse(2, text_of("%s plan", set), "diagrams|graph|program");
    refuse(2, text_of("%s graph --json", set), "no JSON");
    refuse(2, "amplane info --show graph", "needs a process");
}

static void diagrams_are_drawn(void **state) {
    (void)state;
    assert_string_equal(
        succeed("amplane info 'e+ e- > mu+ mu- / z' --show diagrams | grep ^digraph").out,
        "digraph { label=1; rankdir=LR; node [shape=point]; { rank=source; node [shape=none]; "
        "v1 [label=\"1:e+\"]; v2 [label=\"2:e-\"]; } { rank=sink; node [shape=none]; "
        "v4 [label=\"3:mu+\"]; v8 [label=\"4:mu-\"]; } v3 -> v0 [dir=back label=\"a\"]; "
        "v2 -> v3; v1 -> v3; v0 -> v4; v0 -> v8; }\n");
    assert_string_equal(
        succeed("amplane info 'g g > t t~ g' --show diagrams | grep -c ^digraph").out, "16\n");
    write_file("rename.sed", "s/= 1000002,/= 9000002,/\ns/'su1'/'a\"\\\\\\\\\\&'/g\n");
    succeed("cp -r \"$DATA/models/toy_susy\" odd && sed -i -f rename.sed odd/particles.py");
    assert_holds(succeed("amplane info 'g g > 9000002 -9000002' --model ./odd --show diagrams").out,
                 "label=\"3:a\\\"\\\\&#38;\"]");
}

static void models_are_listed_and_spared(void **state) {
    (void)state;
    succeed("mkdir -p path/other && cp -r \"$DATA/models/toy_eft\" 'path/a\"b' && amplane info "
            "--model 'path/a\"b' --write-card 'path/a\"b/restrict_mine.dat'");
    const char *text = succeed("AMPLANE_MODEL_PATH=path amplane info").out;
    assert_holds(text, "  a\"b (path/a\"b)\n");
    assert_holds(text, " mine");
    assert_holds(text, "  sm (built in)\n");
    assert_null(strstr(text, "other"));
    assert_holds(succeed("AMPLANE_MODEL_PATH=path amplane info --json").out,
                 "{\"name\": \"a\\\"b\", \"folder\": \"path/a\\\"b\", \"restrictions\": [");
    refuse(1, "amplane info --model 'path/a\"b-mine' --write-card path/a*/restrict_mine.dat",
           "would overwrite");
    refuse(1, "amplane info --model path/a* --write-card path/a*/particles.py", "would overwrite");
}

static void a_process_names_its_inputs(void **state) {
    (void)state;
    assert_string_equal(
        succeed("amplane info 'g g > t t~' | awk '$2 == \"input\" { print $1 }' | sort | xargs")
            .out,
        "MT WT aS\n");
}

static void json_has_what_the_text_has(void **state) {
    (void)state;
    assert_holds(succeed("amplane info --json").out,
                 "{\"name\": \"scalar\", \"built\": true, \"usable\": true, \"obstacle\": null}");
    const char *model = succeed("amplane info --json --set MT=170.25").out;
    assert_holds(
        model,
        "{\"name\": \"t\", \"antiname\": \"t~\", \"pdg\": 6, \"spin\": 0.5, \"colour\": 3, ");
    assert_holds(model, "{\"name\": \"MT\", \"kind\": \"input\", \"entry\": \"mass 6\", \"value\": "
                        "170.25, \"imaginary\": 0}");
    const char *process = succeed("amplane info --json 'g g > t t~ g @2'").out;
    assert_holds(process, "\"label\": 2, \"pdg\": [21, 21, 6, -6, 21]");
    assert_true(json_number(process, "helicities") == 32 &&
                json_number(process, "colour_flows") == 6);
    assert_holds(process, "\"name\": \"WT\"");
    assert_null(strstr(process, "\"name\": \"MZ\""));
    refuse(2, "amplane info --json --write-card -", "needs a file");
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(info_describes_back_ends_processes_and_models),
        cmocka_unit_test(stages_are_shown),
        cmocka_unit_test(diagrams_are_drawn),
        cmocka_unit_test(models_are_listed_and_spared),
        cmocka_unit_test(a_process_names_its_inputs),
        cmocka_unit_test(json_has_what_the_text_has),
    };
    shell_begin(arguments);
    return shell_end(cmocka_run_group_tests(tests, NULL, NULL));
}

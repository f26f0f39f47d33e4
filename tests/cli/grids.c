/* amplane generate, with saved grids. */
#include "cli/shell.h"
#include "generator/toy_pdf.h"

#include <math.h>
#include <string.h>

#define GENERATE "amplane generate --threads 1 "
#define TRAINED "'p p > e+ e-' --set ptl=25 --set MZ=90 --train-for 5000 "

static int prepare(void **state) {
    (void)state;
    succeed(GENERATE TRAINED "--set iseed=7 --events 400 --save-grids z.grids -o first.lhe");
    return 0;
}

static void a_job_makes_the_events_of_its_seed(void **state) {
    (void)state;
    const Result result =
        succeed(GENERATE "z.grids --seed 7 -o again.lhe && cmp first.lhe again.lhe");
    assert_string_equal(result.err, "");
    succeed("gzip <z.grids >packed; " GENERATE
            "packed --seed 7 -o again.lhe && cmp first.lhe again.lhe");
    succeed(GENERATE TRAINED "--grids z.grids --seed 7 -o again.lhe && cmp first.lhe again.lhe");

    /* Not even the stored card's seed makes two jobs alike. */
    succeed(GENERATE "z.grids -o a.lhe; " GENERATE
                     "z.grids -o b.lhe --events 90 --set event_norm=unity");
    assert_string_equal(succeed("cat first.lhe a.lhe b.lhe | grep '^ 11 1 ' | sort -u | wc -l").out,
                        "890\n");
    const char *drawn = succeed(GENERATE "z.grids -o a.lhe --json").out;
    assert_true(json_number(drawn, "seed") > 1e9); /* but for a chance of 2e-7 */
    succeed(text_of(GENERATE "z.grids -o b.lhe --set iseed=%.0f && cmp a.lhe b.lhe",
                    json_number(drawn, "seed")));
    succeed(GENERATE "z.grids --backend scalar --events 9 -o a.lhe");
}

/* These models take the beams' alpha_s, and the grids store that. */
static void running_couplings_and_automatic_widths_find_their_grids(void **state) {
    (void)state;
    const char *const jobs[] = {"'u u~ > t t~ QCD=0' --model " SOURCE_DIR
                                "/tests/data/models/toy_running",
                                "'u u~ > z > e+ e-' --set WZ=Auto"};
    for (int k = 0; k < 2; k++)
        succeed(text_of(GENERATE "%s --train-for 50 --save-grids own.grids && " GENERATE
                                 "%s --grids own.grids --seed 2 --events 9 -o a.lhe && " GENERATE
                                 "own.grids --seed 2 --events 9 -o b.lhe && cmp a.lhe b.lhe",
                        jobs[k], jobs[k]));
}

static void what_differs_from_the_grids_is_refused(void **state) {
    (void)state;
    refuse(1, GENERATE "'p p > mu+ mu-' --grids z.grids -o no.lhe", "another process: p p > e+ e-");
    refuse(1, GENERATE TRAINED "--set MZ=91 --grids z.grids -o no.lhe", "MZ is 90 there");
    refuse(1, GENERATE TRAINED "--widths complex-mass --grids z.grids -o no.lhe",
           "another width scheme: fixed");
    refuse(1, GENERATE TRAINED "--model sm-ckm --grids z.grids -o no.lhe", "another model");
    refuse(1, GENERATE "z.grids --set ptl=30 -o no.lhe", "ptl is 25 there, and not 30");
    refuse(1, "echo '10 = ptl' >card; " GENERATE "z.grids --run-card card -o no.lhe",
           "another run card");
    refuse(1, GENERATE "z.grids --overweight 0.1 -o no.lhe", "another overweight");
    refuse(2, GENERATE "z.grids --set MZ=91 -o no.lhe", "cannot change them");
    refuse(1, GENERATE "z.grids -o z.grids", "would overwrite");
    refuse(1,
           "cp -r ${LHAPDF_DATA_PATH%::} other; for set in other/NNPDF*/*_0000.dat; do "
           "cp ${set%0.dat}1.dat $set; done; LHAPDF_DATA_PATH=other " GENERATE "z.grids -o no.lhe",
           "another PDF set");
    succeed("test ! -e no.lhe");
}

static void damage_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"head -c -100 z.grids", "damaged"},
                                           {"sed 's/ 25 = ptl/ 26 = ptl/' z.grids", "damaged"},
                                           {"sed 's/$/\\r/' z.grids", "damaged"},
                                           {"gzip <z.grids | head -c 3000", "damaged"},
                                           {"sed '1s/1/2/' z.grids", "a later Amplane"},
                                           {"cat first.lhe", "no grids"},
                                           {"true", "no grids"}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        refuse(1, text_of("%s >bad.grids; " GENERATE "bad.grids -o no.lhe", cases[k][0]),
               cases[k][1]);
    refuse(1, GENERATE "absent.grids -o no.lhe", "absent.grids: cannot read");
}

static void a_card_for_a_gridpack_saves_them(void **state) {
    (void)state;
    write_file("pack.dat", ".true. = gridpack\n0 = lpp1\n0 = lpp2\n20 = nevents\n");
    const char *job = GENERATE "'e+ e- > mu+ mu-' --run-card ../pack.dat";
    assert_holds(succeed(text_of("mkdir pack; cd pack; %s", job)).out, "amplane.grids");
    succeed(text_of("cd pack; %s -o mu.lhe.gz && " GENERATE "mu.grids -o job.lhe", job));
    assert_string_equal(succeed("ls pack; grep -c '<event' pack/job.lhe").out,
                        "amplane.grids\njob.lhe\nmu.grids\nmu.lhe.gz\n20\n");
    refuse(1, text_of("cd pack; echo notes >my.grids; %s -o my.lhe", job), "another file");
    refuse(2,
           "cd pack; sed -i 1d ../pack.dat; " GENERATE "'e+ e- > mu+ mu-' --run-card ../pack.dat",
           "-o FILE");
}

static void jobs_get_the_weights_that_were_saved(void **state) {
    (void)state;
    write_file("points", "launch --rwgt_name=saved\nset WZ 2\n");
    write_file("others", "launch --rwgt_name=given\nset WZ 3\n");
    succeed(GENERATE "'e+ e- > mu+ mu-' --events 0 --train-for 100 --save-grids w.grids "
                     "--reweight points --polynomial ymt && rm points");
    const char *const cases[][2] = {{"", "saved constant ymt ymt*ymt\n"},
                                    {"--reweight others --polynomial off", "given\n"},
                                    {"--reweight off", "constant ymt ymt*ymt\n"}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        assert_string_equal(succeed(text_of(GENERATE "w.grids %s --events 1 -o - | awk -F\"'\" "
                                                     "'/^<wgt/ { print $2 }' | xargs",
                                            cases[k][0]))
                                .out,
                            cases[k][1]);
    refuse(1, ": >empty; " GENERATE "w.grids --reweight empty -o no.lhe", "has no launch");
    refuse(1,
           "echo 'set WZZ 1' >bad; " GENERATE "'e+ e- > mu+ mu-' --events 0 --reweight bad "
           "--save-grids no.grids",
           "bad:1");
}

/* The events come at the stored efficiency only if the stored maps mean what they meant. */
static void stored_files_open_and_need_no_training(void **state) {
    (void)state;
    static const struct {
        const char *name;
        double cross_section;
    } files[] = {{"jet-1", 32577.542608506101}, {"ufo-1", 0.62564179317978985}};
    for (size_t k = 0; k < sizeof files / sizeof *files; k++) {
        const char *job = text_of("LHAPDF_DATA_PATH=\"$DATA/grids\" " GENERATE
                                  "\"$DATA/grids/%s.grids.gz\" --seed 2 --json",
                                  files[k].name);
        const char *stored = succeed(text_of("%s --events 0", job)).out;
        const Result run = succeed(text_of("%s --events 10000 -o old.lhe", job));
        assert_string_equal(run.err, "");
        assert_true(json_number(run.out, "cross_section") == files[k].cross_section);
        assert_true(fabs(json_number(run.out, "efficiency") / json_number(stored, "efficiency") -
                         1) < 0.04);
        assert_true(json_number(run.out, "overweight") < 0.005);
    }
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_job_makes_the_events_of_its_seed),
        cmocka_unit_test(running_couplings_and_automatic_widths_find_their_grids),
        cmocka_unit_test(what_differs_from_the_grids_is_refused),
        cmocka_unit_test(damage_is_refused),
        cmocka_unit_test(a_card_for_a_gridpack_saves_them),
        cmocka_unit_test(jobs_get_the_weights_that_were_saved),
        cmocka_unit_test(stored_files_open_and_need_no_training),
    };
    toy_pdf_install();
    shell_begin(arguments);
    return shell_end(cmocka_run_group_tests(tests, prepare, NULL));
}

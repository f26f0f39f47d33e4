/* amplane generate */
#include "cli/shell.h"
#include "generator/toy_pdf.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Without cuts it is 4πα² / 3s. */
#define MUONS "'e+ e- > mu+ mu- / z' --seed 1 --set ptl=0 --set etal=-1"
#define GENERATE "amplane generate --threads 1 "

static void assert_muon_pairs(const char *arguments, double energy, double inverse_alpha) {
    const char *json = succeed(text_of(GENERATE "%s --json", arguments)).out;
    double known = 4 * M_PI / 3 * 389379660 / pow(energy * inverse_alpha, 2);
    double found = json_number(json, "cross_section"), error = json_number(json, "error");
    if (!(fabs(found - known) < 4 * error && error < 0.01 * known))
        fail_msg("%s gives %g +- %g pb, not %g", arguments, found, error, known);
}

static void assert_events(const char *file, int count) {
    assert_string_equal(
        succeed(text_of("gzip -dcf %s | grep -c '^<event'; gzip -dcf %s | tail -n 1", file, file))
            .out,
        text_of("%d\n</LesHouchesEvents>\n", count));
}

static void the_table_and_the_json_tell_the_same(void **state) {
    (void)state;
    const char *command = GENERATE "'generate p p > w+ @3; add process p p > t t~ @7' --seed 12 "
                                   "--events 300 -o two.lhe";
    Result table = succeed(command);
    assert_string_equal(table.err, "");
    const char *json = succeed(text_of("%s --json", command)).out;
    static const char *const parts[] = {"cross section (pb)", "p p > w+ @3",     "p p > t t~ @7",
                                        "  g g > t t~",       "300 in two.lhe",  "efficiency",
                                        "overweight",         "seed        12\n"};
    for (size_t k = 0; k < sizeof parts / sizeof *parts; k++)
        assert_holds(table.out, parts[k]);
    assert_holds(table.out, text_of("%.6e", json_number(json, "cross_section")));
    assert_true(json_number(json, "events") == 300 && json_number(json, "seed") == 12);
    assert_holds(json, "\"unit\": \"pb\"");
    assert_holds(json, "\"name\": \"p p > t t~\", \"label\": 7");
    assert_events("two.lhe", 300);
    assert_holds(succeed(GENERATE "'t > b w+' --events 0").out, "width (GeV)");
}

static void complex_masses_pass_from_the_card_to_the_banner(void **state) {
    (void)state;
    write_file("complex.mg5", "set complex_mass_scheme True\ngenerate e+ e- > ve ve~\n");
    succeed(GENERATE "complex.mg5 --set MW=70 --set WW=20 --events 5 -o complex.lhe");
    Result read = succeed("amplane eval complex.lhe");
    assert_string_equal(read.err, "");
    assert_string_equal(read.out, succeed("amplane eval complex.lhe --widths complex-mass").out);
    assert_string_not_equal(read.out, succeed("amplane eval complex.lhe --widths fixed").out);
    refuse(2, GENERATE "complex.mg5 --events 0 --tchannel-widths zero", "complex masses");
}

static void a_report_leaves_the_events_as_they_are(void **state) {
    (void)state;
    succeed(GENERATE MUONS " --events 300 --seed 1 -o plain.lhe");
    succeed(GENERATE MUONS " --events 300 --seed 1 -o shown.lhe --report shown.html");
    succeed("cmp plain.lhe shown.lhe && grep -q '<figcaption>mu+<' shown.html");
}

static void settings_reach_the_run_card_and_the_model(void **state) {
    (void)state;
    assert_muon_pairs(MUONS " --events 0", 1000, 132.507);
    write_file("run.dat", "0 = lpp1\n0 = lpp2\n100 = ebeam1\n100 = ebeam2\n7 = nevents\n");
    assert_muon_pairs(MUONS " --run-card run.dat --set EBEAM1=25 --set aEWM1=137 -o set.lhe", 100,
                      137);
    assert_events("set.lhe", 7);
}

static void a_process_card_has_its_answers_to_launch(void **state) {
    (void)state;
    write_file("card.dat", "import model sm\ngenerate e+ e- > mu+ mu- / z\noutput muons\nlaunch\n"
                           "shower=OFF\nset nevents 9\nset run_card ebeam1 50\nset ebeam2 = 50\n"
                           "set ptl 0\nset etal -1\nset iseed 5\nset param_card sminputs 1 128\n");
    assert_muon_pairs("card.dat -o card.lhe", 100, 128);
    assert_events("card.lhe", 9);
    assert_muon_pairs("card.dat --events 0 --set ebeam1=200 --set aEWM1=140", 200, 140);
}

static void a_directory_of_madgraphs_gives_its_cards(void **state) {
    (void)state;
    succeed("mkdir -p muons/Cards");
    refuse(1, GENERATE "muons --events 0", "Cards/proc_card_mg5.dat");
    write_file("muons/Cards/proc_card_mg5.dat", "generate e+ e- > mu+ mu- / z\noutput muons\n");
    write_file("muons/Cards/param_card.dat", "Block sminputs\n 1 125\n");
    write_file("muons/Cards/run_card.dat", "0 = lpp1\n0 = lpp2\n20 = ebeam1\n20 = ebeam2\n"
                                           "0 = ptl\n-1 = etal\n11 = nevents\n3 = iseed\n");
    assert_muon_pairs("muons/ -o folder.lhe", 40, 125);
    assert_events("folder.lhe", 11);
    refuse(1, GENERATE "muons -o muons/Cards/run_card.dat", "run_card.dat");
    succeed("grep -q '11 = nevents' muons/Cards/run_card.dat");
}

static void a_reweight_card_is_found_as_madgraph_finds_it(void **state) {
    (void)state;
    succeed("mkdir -p pairs/Cards");
    write_file("pairs/Cards/proc_card_mg5.dat", "generate e+ e- > mu+ mu-\n");
    write_file("pairs/Cards/reweight_card.dat", "launch --rwgt_name=own\nset WZ 2\n");
    write_file("points.dat", "launch --rwgt_name=given\nset WZ 2\n");
    write_file("named", "generate e+ e- > mu+ mu-\nlaunch\nreweight=ON\n./points.dat\n");
    write_file("off", "generate e+ e- > mu+ mu-\nlaunch\nshower=OFF reweight = OFF\npoints.dat\n");
    write_file("on", "generate e+ e- > mu+ mu-\nlaunch\nreweight=ON\n");
    const char *const cases[][2] = {
        {"pairs", "own\n"},
        {"pairs --reweight points.dat", "given\n"},
        {"pairs --reweight off --polynomial ymt", "constant\nymt\nymt*ymt\n"},
        {"named", "given\n"},
        {"off", ""}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        const Result result = succeed(text_of(
            GENERATE "%s --events 1 -o - | awk -F\"'\" '/^<wgt/ { print $2 }'", cases[k][0]));
        assert_string_equal(result.out, cases[k][1]);
        assert_string_equal(result.err, "");
    }
    succeed(GENERATE "pairs --events 0");
    refuse(1, GENERATE "on --events 1 -o out.lhe", "names no reweight card");
    refuse(2, GENERATE "pairs --events 0 --polynomial ymt", "need events");
}

static void cards_with_one_stem_belong_together(void **state) {
    (void)state;
    succeed("mkdir set");
    write_file("set/mu_proc_card.dat", "generate e+ e- > mu+ mu- / z\noutput mu -nojpeg\n");
    write_file("set/mu_param_card.dat", "Block sminputs\n 1 125\n");
    write_file("set/mu_run_card.dat",
               "0 = lpp1\n0 = lpp2\n20 = ebeam1\n20 = ebeam2\n0 = ptl\n-1 = etal\n11 = nevents\n"
               "3 = iseed\n$DEFAULT_PDF_MEMBERS = reweight_PDF\n");
    assert_muon_pairs("set --events 0", 40, 125);
    write_file("set/mu_reweight_card.dat", "launch --rwgt_name=weak\nset aEWM1 200\n");
    write_file("set/mu_customizecards.dat",
               "# a template\r\nset run_card ebeam1 45\r\n\r\nset param_card SMINPUTS 1 <ALPHA>\r\n"
               "set param_card mass MT 172.5\r\nset decay 6 auto\r\nupdate dependent");
    refuse(1, GENERATE "set/ --events 0", "<ALPHA>");
    assert_muon_pairs("set/mu --set aEWM1=130 -o set.lhe", 60, 130);
    assert_string_equal(succeed("grep -c '^<wgt id=.weak' set.lhe").out, "11\n");
    succeed("grep -q '^ *6 1.725000e+02' set.lhe && ! grep -q '^DECAY *6 1.4915' set.lhe");
    assert_string_equal(succeed(GENERATE "set --set aEWM1=130 --events 0").err, "");
    refuse(1, GENERATE "set --set aEWM1=130 -o set/mu_customizecards.dat", "customizecards");

    write_file("derived.dat",
               "set param_card mass 24 70\nset mass 1000039 1\nset sminputs aEWM1 140\n");
    assert_muon_pairs("set --customize derived.dat --events 0", 40, 140);
    const char *warnings = succeed(GENERATE "set --customize derived.dat --events 0").err;
    assert_holds(warnings, "'mass 24=70' is ignored");
    assert_holds(warnings, "'mass 1000039=1' is ignored");
    write_file("typo.dat", "set aEWM 140\n");
    refuse(1, GENERATE "set --customize typo.dat --events 0", "aEWM1");
    refuse(1, GENERATE MUONS " --events 0 --set 'mass 24=70'", "derived");
    refuse(1, GENERATE MUONS " --events 0 --set 'mass aEWM1=70'", "no card entry");

    succeed("cp set/mu_proc_card.dat set/nu_proc_card.dat && touch set/nu_cuts.f");
    refuse(1, GENERATE "set --events 0", "name one by its stem, as set/mu");
    refuse(1, GENERATE "set/nu --events 0", "nu_cuts.f");
}

/* cτ is 2 mm, at a width that the integration has to raise. */
static void lifetimes_are_drawn_above_the_threshold(void **state) {
    (void)state;
    static const char command[] =
        GENERATE "'e+ e- > z h, h > b b~' --seed 4 --set WH=9.866349e-14 "
                 "--events 4000 -o - --set time_of_flight=%g | awk 'NF == 13 && "
                 "$12 > 0 { n[$1]++; sum[$1] += $12 } END { print %s }'";
    assert_string_equal(succeed(text_of(command, -1.0, "length(n)")).out, "0\n");
    assert_string_equal(succeed(text_of(command, 0.0, "length(n), n[23], n[25]")).out,
                        "2 4000 4000\n");
    char *rest;
    const double share = strtod(
        succeed(text_of(command, 1.0, "n[25] / 4000, sum[25] / n[25], length(n)")).out, &rest);
    assert_true(fabs(share - exp(-0.5)) < 0.03 && fabs(strtod(rest, &rest) - 3) < 0.16);
    assert_string_equal(rest, " 1\n");
}

static void one_seed_gives_one_file_however_it_is_written(void **state) {
    (void)state;
    const char *command = "amplane generate 'p p > e+ e-' --events 9000 --seed 8";
    succeed(text_of("%s --threads 1 -o plain.lhe && %s --threads 64 -o packed.lhe.gz && "
                    "%s --threads 2 -o - | cat >piped.lhe && gzip -dc packed.lhe.gz | cmp - "
                    "plain.lhe && cmp piped.lhe plain.lhe",
                    command, command, command));
    assert_events("plain.lhe", 9000);
    succeed("echo before >added.lhe && " GENERATE MUONS " --events 1 -o - >>added.lhe && "
            "head -n 1 added.lhe | grep before");
    assert_events("added.lhe", 1);

    /* A new seed is told, and makes the file again. */
    const char *json = succeed(GENERATE "'t > b w+' --events 5 -o new.lhe --json").out;
    succeed(text_of(GENERATE "'t > b w+' --events 5 -o again.lhe --seed %.0f && "
                             "cmp new.lhe again.lhe",
                    json_number(json, "seed")));
}

/* |M|² goes as α², and the events' own α comes from their banner. */
static void reweight_and_eval_take_the_file(void **state) {
    (void)state;
    succeed(GENERATE MUONS " --set aEWM1=100 --events 50 -o muons.lhe.gz");
    write_file("half.dat", "launch\nset aEWM1 200\n");
    succeed("amplane reweight muons.lhe.gz half.dat -o half.lhe");
    assert_string_equal(succeed("awk '/^<event/ { getline; weight = $3 } /^<wgt/ { printf "
                                "\"%.5f\\n\", $3 / weight }' half.lhe | uniq -c | xargs")
                            .out,
                        "50 0.25000\n");
    const char *json = succeed(GENERATE MUONS " --set aEWM1=100 --events 50 --overweight 1e-6 "
                                              "--reweight half.dat -o at_once.lhe --json")
                           .out;
    const char *listed = strstr(json, "\"reweighted\"");
    assert_true(fabs(json_number(listed, "cross_section") / json_number(json, "cross_section") -
                     0.25) < 1e-3);
    assert_true(fabs(json_number(listed, "error") / json_number(json, "error") - 0.25) < 1e-2);
    succeed(GENERATE "'p p > w+, w+ > e+ ve' --seed 1 --events 40 -o chain.lhe");
    assert_string_equal(
        succeed("amplane eval 'p p > w+, w+ > e+ ve' chain.lhe | awk '$1 > 0' | wc -l").out,
        "40\n");
}

/* A shell has its background jobs ignore SIGINT, so the signal comes from the background. */
static void a_signal_leaves_nothing_behind(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int status;
    } signals[] = {{"INT", 130}, {"TERM", 143}};
    succeed("mkdir out && echo old >out/events.lhe");
    for (size_t k = 0; k < 2; k++) {
        write_file("job.sh",
                   text_of("(until ls -l /proc/$$/fd | grep -q /out/; do kill -0 $$ || exit; sleep "
                           "0.02; done; sleep 0.1; kill -%s $$) &\n"
                           "exec env --default-signal=INT " GENERATE MUONS
                           " --events 100000000 -o out/events.lhe\n",
                           signals[k].name));
        assert_int_equal(atoi(succeed("trap : INT; sh job.sh; echo $?").out), signals[k].status);
        assert_string_equal(succeed("ls -A out; cat out/*").out, "events.lhe\nold\n");
    }
}

static void misuse_is_named(void **state) {
    (void)state;
    refuse(2, GENERATE MUONS, "-o FILE");
    refuse(2, GENERATE MUONS " --events 0 -o none.lhe", "--events 0");
    refuse(2, GENERATE "--events 0", "one process");
    refuse(2, GENERATE MUONS " --events -5 -o none.lhe", "--events");
    refuse(2, GENERATE MUONS " --events 0 --accuracy 2", "accuracy");
    refuse(2, GENERATE MUONS " --events 0 --overweight 0.9", "overweight");
    refuse(1, GENERATE MUONS " --events 0 --set ptjj=5", "ptjj");
    refuse(2, GENERATE MUONS " --events 0 --set ptj", "NAME=VALUE");
    refuse(1, GENERATE MUONS " --run-card absent.dat -o none.lhe", "absent.dat");
    refuse(1, GENERATE MUONS " -o absent/none.lhe", "absent/none.lhe");
    refuse(1, GENERATE "'p p > j j' --set ptj=0 --set etaj=-1 -o none.lhe", "set ptj above 0");
    refuse(1, "LHAPDF_DATA_PATH=.:: " GENERATE "'p p > z' -o none.lhe", "NNPDF23_lo_as_0130_qed");
    refuse(1, GENERATE MUONS " -o none.lhe --report absent/none.html", "absent/none.html");
    refuse(2, GENERATE MUONS " -o none.lhe --report none.lhe", "a file each");
    succeed("! ls -A | grep none");
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_and_the_json_tell_the_same),
        cmocka_unit_test(a_report_leaves_the_events_as_they_are),
        cmocka_unit_test(settings_reach_the_run_card_and_the_model),
        cmocka_unit_test(complex_masses_pass_from_the_card_to_the_banner),
        cmocka_unit_test(a_process_card_has_its_answers_to_launch),
        cmocka_unit_test(a_directory_of_madgraphs_gives_its_cards),
        cmocka_unit_test(a_reweight_card_is_found_as_madgraph_finds_it),
        cmocka_unit_test(cards_with_one_stem_belong_together),
        cmocka_unit_test(lifetimes_are_drawn_above_the_threshold),
        cmocka_unit_test(one_seed_gives_one_file_however_it_is_written),
        cmocka_unit_test(reweight_and_eval_take_the_file),
        cmocka_unit_test(a_signal_leaves_nothing_behind),
        cmocka_unit_test(misuse_is_named),
    };
    toy_pdf_install();
    shell_begin(arguments);
    return shell_end(cmocka_run_group_tests(tests, NULL, NULL));
}

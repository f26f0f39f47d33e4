/* `amplane madevent` on a mock directory. */
#include "bridge/support.h"

#include <string.h>

static const char *prepared_description(void) {
    succeed("amplane madevent mock-dir");
    return succeed("cat " MOCK_P "/process.amplane").out;
}

static void edit(const char *file, const char *script) {
    succeed(text_of("sed -i --follow-symlinks '%s' " MOCK_P "/%s", script, file));
}

static void describes_the_subprocess(void **state) {
    (void)state;
    make_mock();
    const char *text = prepared_description();
    assert_holds(text, "amplane-description 1\n"
                       "process g g > ul ul~ g WEIGHTED<=3 @1\n"
                       "model ../../bin/internal/ufomodel\n"
                       "backend auto\n"
                       "tchannel-widths keep\n"
                       "polarised-beams 2\n"
                       "helicity 1 1 0 0 1\n"
                       "helicity -1 1 0 0 1\n");
    assert_holds(text, "helicity -1 -1 0 0 -1\n"
                       "flow 503 502 502 501 504 0 0 501 503 504\n");
    assert_holds(text, "propagator 0 0 3 4\n"
                       "propagator 0 0 1 2\n"
                       "propagator MDL_MUL MDL_WUL 3 5\n"
                       "propagator MDL_MUL 0 1 3\n"
                       "propagator MDL_MUL 0 2 4\n"
                       "channel 1 : 1 2 : 1 2 4 5 : 21 21\n"
                       "channel 3 : 3 2 : 1 4 : 1000002 21\n"
                       "channel 4 : 4 5 : 3 : 1000002 1000002\n"
                       "channel 9 : 3 5 : 1 : 1000002 1000002\n");
}

static void follows_the_fortran_in_tchannel_widths(void **state) {
    (void)state;
    make_mock();
    edit("matrix1.f", "s/FK_MDL_WUL/ZERO/");
    assert_holds(prepared_description(), "tchannel-widths zero\n");
}

/* The mock's legs are not these, and the refusal shows the text that was read. */
static void reads_nested_decays(void **state) {
    (void)state;
    make_mock();
    edit("matrix1.f", "1,2c\\\n"
                      "C     Process: e+ e- > n2 z WEIGHTED<=4 @1\\\n"
                      "C     *   Decay: n2 > n1 z WEIGHTED<=2\\\n"
                      "C     *     Decay: z > e+ e-\\\n"
                      "C      WEIGHTED<=2\\\n"
                      "C     *   Decay: z > u u~ $ a");
    refuse(1, "amplane madevent mock-dir",
           "\"e+ e- > n2 z WEIGHTED<=4 @1, (n2 > n1 z WEIGHTED<=2, (z > e+ e- WEIGHTED<=2)), "
           "(z > u u~ $ a)\"");
}

static void follows_the_directory_in_complex_masses(void **state) {
    (void)state;
    make_mock();
    edit("../proc_characteristics", "/complex/s/False/True/");
    assert_holds(prepared_description(), "tchannel-widths keep\nwidths complex-mass\n");
}

static void follows_the_fortran_in_vetoes(void **state) {
    (void)state;
    make_mock();
    edit("matrix1.f", "s/<=3 @1/<=3 $ ul @1/");
    assert_null(strstr(prepared_description(), "bwcutoff"));
    edit("matrix1.f", "s/POL(2)/P1D_1(2)/");
    assert_holds(prepared_description(), "bwcutoff 15\n");
}

static void follows_the_fortran_in_polarised_beams(void **state) {
    (void)state;
    make_mock();
    edit("matrix1.f", "s/POL(2)/POL(JJ)/");
    assert_holds(prepared_description(), "polarised-beams 1 2\n");
    edit("matrix1.f", "/POL(JJ)/d");
    assert_null(strstr(prepared_description(), "polarised"));
}

static void takes_a_model_without_its_restriction(void **state) {
    (void)state;
    make_mock();
    succeed("printf '%s\\n' 'import model sm' 'import model /far/toy_susy-fu\\' 'll --modelname' "
            "> mock-dir/Cards/proc_card_mg5.dat");
    assert_holds(prepared_description(), "model ../../bin/internal/ufomodel-full\n");
}

static void is_repeated_and_undone(void **state) {
    (void)state;
    make_mock();
    const char *before = succeed(LISTING).out;
    succeed("amplane madevent mock-dir");
    const char *once = succeed(LISTING).out;
    succeed("amplane madevent mock-dir/");
    assert_string_equal(succeed(LISTING).out, once);
    succeed("amplane madevent --undo mock-dir");
    assert_string_equal(succeed(LISTING).out, before);
    assert_holds(succeed("amplane madevent --undo mock-dir").err, "was not prepared");
}

static void refuses_before_changing_anything(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"sed -i /Process/d matrix1.f", "unknown layout: no comment names the process"},
        {"sed -i 's/ul ul~ g/ur ur~ g/' matrix1.f", "are not those in leshouche.inc"},
        {"sed -i 's/ul ul~ g/ul~ ul g/' matrix1.f", "none of the colour flows"},
        {"sed -i 's/ul ul~ g/t t~ g/' matrix1.f", "'t'"},
        {"sed -i 's/NCOMB=8/NCOMB=7/' matrix1.f", "lacks a row that contributes"},
        {"sed -i 's/NCOMB=8/NCOMB=9/' matrix1.f", "NHEL(I,9) is not set"},
        {"sed -i 's/MAXSPROC=1/MAXSPROC=2/' maxamps.inc", "several matrix elements"},
        {"sed -i 's/NEXTERNAL=5/NEXTERNAL=4/' nexternal.inc", "not a list of 4"},
        {"sed -i 's/all_out/more, all_out/' auto_dsig.f", "lacks the DSIG_VEC"},
        {"mkdir ../../Source/RUNNING", "couplings that run"},
        {"sed -i 's,/5.-1/,/5\\,-2/,' configs.inc", "names no earlier line"},
        {"sed -i 's/MDL_WUL/MDL_NONE/' props.inc", "NONE"},
        {"sed -i 's,/9/,/4/,' config_subproc_map.inc", "diagram 4 has two channels"},
        {"rm coloramps.inc", "coloramps.inc"},
        {"rm ../fbridge.inc", "did not write it for CUDACPP"},
        {"rm ../subproc.mg", "is not a MadEvent directory"},
        {"echo P2_missing >> ../subproc.mg", "P2_missing"},
        {"echo all: > GNUmakefile", "is in the way"},
        {"sed -i '/loop/s/False/True/' ../proc_characteristics", "loop-induced"}};
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        make_mock();
        succeed(text_of("cd " MOCK_P " && %s", cases[index][0]));
        const char *before = succeed(LISTING).out;
        refuse(1, "amplane madevent mock-dir", cases[index][1]);
        assert_string_equal(succeed(LISTING).out, before);
    }
    refuse(2, "amplane madevent", "PROCESS_DIR");
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {cmocka_unit_test(describes_the_subprocess),
                                       cmocka_unit_test(follows_the_fortran_in_tchannel_widths),
                                       cmocka_unit_test(reads_nested_decays),
                                       cmocka_unit_test(follows_the_directory_in_complex_masses),
                                       cmocka_unit_test(follows_the_fortran_in_vetoes),
                                       cmocka_unit_test(follows_the_fortran_in_polarised_beams),
                                       cmocka_unit_test(takes_a_model_without_its_restriction),
                                       cmocka_unit_test(is_repeated_and_undone),
                                       cmocka_unit_test(refuses_before_changing_anything)};
    shell_begin(arguments);
    return shell_end(cmocka_run_group_tests(tests, NULL, NULL));
}

/* `amplane madevent` on a mock directory. */
#include "bridge/support.h"

#define LISTING "(cd mock-dir && find . | sort && find . -type f | sort | xargs cksum)"
#define MAKE                                                                                       \
    "make -C " MOCK_P " CC='" COMPILER "' FC='" COMPILER "' "                                      \
    "CFLAGS='-I\"" SOURCE_DIR "/src\" -I\"" SOURCE_DIR "/include\"' "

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
                       "helicity 1 1 0 0 1\n"
                       "helicity -1 1 0 0 1\n");
    assert_holds(text, "helicity -1 -1 0 0 -1\n"
                       "flow 503 502 502 501 504 0 0 501 503 504\n");
    assert_holds(text, "propagator 0 0 3 4\n"
                       "propagator 0 0 1 2\n"
                       "propagator MDL_MUL MDL_WUL 3 5\n"
                       "propagator MDL_MUL 0 1 3\n"
                       "propagator MDL_MUL 0 2 4\n"
                       "channel 1 : 1 2 : 1 2 4 5\n"
                       "channel 3 : 3 2 : 1 4\n"
                       "channel 4 : 4 5 : 3\n"
                       "channel 9 : 3 5 : 1\n");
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
           "'e+ e- > n2 z WEIGHTED<=4 @1, (n2 > n1 z WEIGHTED<=2, (z > e+ e- WEIGHTED<=2)), "
           "(z > u u~ $ a)'");
}

static void links_runs_and_is_undone(void **state) {
    (void)state;
    make_mock();
    const char *before = succeed(LISTING).out;
    succeed("amplane madevent mock-dir");
    const char *once = succeed(LISTING).out;
    succeed("amplane madevent mock-dir/");
    assert_string_equal(succeed(LISTING).out, once);

    succeed(MAKE "madevent_cuda_link && grep -x 'backend cuda' " MOCK_P "/process.amplane");
    succeed(MAKE "madevent_cpp512y_link && mv mock-dir moved");
    const Result run = succeed("cd moved/SubProcesses/P1_gg_ululxg/G1 && ../madevent");
    assert_holds(run.out, "NCOMB = 8\n");
    assert_holds(run.out, "Amplane MEs");
    assert_holds(run.out, "g g > ul ul~ g on ");
    succeed("MG5AMC_CARD_PATH=moved/Cards moved/SubProcesses/P1_gg_ululxg/madevent");

    succeed("mv moved mock-dir && rm " MOCK_P "/*.o && amplane madevent --undo mock-dir");
    assert_string_equal(succeed(LISTING).out, before);
    assert_holds(succeed("amplane madevent --undo mock-dir").err, "was not prepared");
}

static void serves_madgraph_3_6(void **state) {
    (void)state;
    make_mock();
    edit("fbridge.inc", "s/ IGRAPH,//");
    succeed("amplane madevent mock-dir && " MAKE);
    assert_holds(succeed("ls mock-dir/lib/amplane").out, "libamplane_madevent36.so");
    assert_holds(succeed("cd " MOCK_P " && ./madevent").out, "NCOMB = 8\n");
}

static void refuses_before_changing_anything(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"sed -i 's/<=3 @1/<=3 $ g @1/' matrix1.f", "the '$' in"},
        {"sed -i /Process/d matrix1.f", "unknown layout: no comment names the process"},
        {"sed -i 's/ul ul~ g/ur ur~ g/' matrix1.f", "are not those in leshouche.inc"},
        {"sed -i 's/ul ul~ g/ul~ ul g/' matrix1.f", "none of the colour flows"},
        {"sed -i 's/ul ul~ g/t t~ g/' matrix1.f", "'t'"},
        {"sed -i 's/NCOMB=8/NCOMB=7/' matrix1.f", "lacks a row that contributes"},
        {"sed -i 's/NCOMB=8/NCOMB=9/' matrix1.f", "NHEL(I,9) is not set"},
        {"sed -i 's/MAXSPROC=1/MAXSPROC=2/' maxamps.inc", "several matrix elements"},
        {"sed -i 's/NEXTERNAL=5/NEXTERNAL=4/' nexternal.inc", "not a list of 4"},
        {"sed -i 's/IGRAPH/IGRAPH, MORE/' fbridge.inc", "neither MadGraph 3.6 nor 3.7.1"},
        {"sed -i 's,/5.-1/,/5\\,-2/,' configs.inc", "names no earlier line"},
        {"sed -i 's/MDL_WUL/MDL_NONE/' props.inc", "NONE"},
        {"sed -i 's,/9/,/4/,' config_subproc_map.inc", "diagram 4 has two channels"},
        {"rm coloramps.inc", "coloramps.inc"},
        {"rm ../fbridge.inc", "did not write it for CUDACPP"},
        {"rm ../subproc.mg", "is not a MadEvent directory"},
        {"echo P2_missing >> ../subproc.mg", "P2_missing"},
        {"echo all: > GNUmakefile", "is in the way"},
        {"sed -i '/loop/s/False/True/' ../proc_characteristics", "loop-induced"},
        {"sed -i '/complex/s/False/True/' ../proc_characteristics", "complex-mass scheme"}};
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
                                       cmocka_unit_test(links_runs_and_is_undone),
                                       cmocka_unit_test(serves_madgraph_3_6),
                                       cmocka_unit_test(refuses_before_changing_anything)};
    shell_begin(arguments);
    return shell_end(cmocka_run_group_tests(tests, NULL, NULL));
}

/* Finding and reading LHAPDF's files. */
#include "pdf_harness.h"

#include <stdio.h>

#define KNOTS "0.1 1\n1 10\n"
#define GRID "---\n" KNOTS "21 2\n4 -1\n8 -1\n0 0\n0 0\n---\n"

static void check_member(const char *label, int32_t lhaid, int member) {
    Pdf pdf = load_pdf(label, lhaid);
    assert_string_equal(pdf.name, "ToyProton");
    assert_int_equal(pdf.id, TOY_PDF_ID + member);
    assert_non_null(strstr(pdf.files.items[1], format("ToyProton_000%d.dat", member)));
    assert_close(xf_of(&pdf, 2, 0.1, 100), (1 + member / 10.0) * toy_xf(2, 0.1, 1e4), 1e-3);
}

static void members_are_found_by_name_and_by_number(void **state) {
    (void)state;
    write_pdf_file("Broken/Broken.info", "SetIndex: [");
    check_member("ToyProton", 0, 0);
    check_member("toyproton/1", 0, 1);
    check_member("LHAPDF", TOY_PDF_ID, 0);
    check_member("lhapdf", TOY_PDF_ID + 1, 1);
    assert_error(try_pdf("ToyProton/2", 0, &error), AMPLANE_ERROR_INPUT, "its last is 1");
    assert_error(try_pdf("ToyProton/x", 0, &error), AMPLANE_ERROR_INPUT, "NAME/MEMBER");
    assert_error(try_pdf("a;b", 0, &error), AMPLANE_ERROR_INPUT, "not the name");
    assert_error(try_pdf("lhapdf", -1, &error), AMPLANE_ERROR_INPUT, "lhaid = -1");
}

static void the_index_comes_first_but_may_be_old(void **state) {
    (void)state;
    write_pdf_file("pdfsets.index", "500 Absent 1\r\n\n700 ToyProton 1\n989999 Other 1\n");
    assert_int_equal(load_pdf("lhapdf", 701).id, 701);
    check_member("lhapdf", TOY_PDF_ID + 1, 1);
    assert_error(try_pdf("lhapdf", 702, &error), AMPLANE_ERROR_INPUT,
                 "lhaid = 702: the PDF set ToyProton has no member 2");
    assert_error(try_pdf("lhapdf", 503, &error), AMPLANE_ERROR_INPUT, "/Absent.tar.gz | tar");
    assert_error(try_pdf("lhapdf", 50000, &error), AMPLANE_ERROR_INPUT, "awk '$1<=50000{");
    remove(format("%s/pdfsets.index", toy_pdf_install()));
}

static void a_missing_set_comes_with_its_command(void **state) {
    (void)state;
    toy_pdf_install();
    assert_error(try_pdf("nn23lo", 0, &error), AMPLANE_ERROR_INPUT,
                 "/NNPDF23_lo_as_0119_qed.tar.gz | tar -xzC \"${LHAPDF_DATA_PATH%%:*}\"");
    assert_error(try_pdf("cteq6_l", 0, &error), AMPLANE_ERROR_UNSUPPORTED, "lhaid = 10042");
    write_own_set("NumMembers: 5", GRID);
    assert_error(try_pdf("Own/3", 0, &error), AMPLANE_ERROR_INPUT,
                 "member 3 of the PDF set Own is not installed");
    unsetenv("LHAPDF_DATA_PATH");
    unsetenv("LHAPATH");
    assert_error(try_pdf("NoSuchSet", 0, &error), AMPLANE_ERROR_INPUT,
                 "/NoSuchSet.tar.gz | tar -xzC ~/.local/share/LHAPDF");
}

static void check_is_found_in(const char *folder) {
    assert_non_null(strstr(load_pdf("Placed", 0).files.items[0], folder));
}

static void folders_are_searched_in_order(void **state) {
    (void)state;
    const char *places[] = {"first", "second", "prefix/share/LHAPDF", "home/.local/share/LHAPDF"};
    for (size_t k = 0; k < COUNT_OF(places); k++) {
        write_pdf_file(format("%s/Placed/Placed.info", places[k]),
                       "AlphaS_Type: ode\nAlphaS_MZ: 0.1");
        write_pdf_file(format("%s/Placed/Placed_0000.dat", places[k]), GRID);
    }
    write_pdf_file("prefix/bin/lhapdf-config", "");
    const char *root = toy_pdf_install();
    setenv("HOME", format("%s/home", root), 1);
    setenv("PATH", format("%s/prefix/bin", root), 1);
    setenv("LHAPATH", format("%s/second", root), 1);
    setenv("LHAPDF_DATA_PATH", format("%s/none:%s/first:%s/second", root, root, root), 1);
    check_is_found_in("/first/");
    setenv("LHAPDF_DATA_PATH", format("%s/none::", root), 1);
    assert_error(try_pdf("Placed", 0, &error), AMPLANE_ERROR_INPUT, "not installed");
    unsetenv("LHAPDF_DATA_PATH");
    check_is_found_in("/second/");
    unsetenv("LHAPATH");
    check_is_found_in("/prefix/");
    unsetenv("PATH");
    check_is_found_in("/home/.local/");
}

static void the_member_overrides_the_set_and_that_the_defaults(void **state) {
    (void)state;
    write_pdf_file("lhapdf.conf", "ForcePositive: 2\n");
    const char *info[] = {"", "ForcePositive: 1", "ForcePositive: 1"};
    const double expected[] = {1e-10, 0, -1};
    for (int k = 0; k < 3; k++) {
        write_own_set(info[k], k == 2 ? "ForcePositive: 0\n" GRID : GRID);
        Pdf pdf = load_pdf("Own", 0);
        assert_true(xf_of(&pdf, 2, 0.1, 1) == expected[k]);
    }
    remove(format("%s/lhapdf.conf", toy_pdf_install()));
}

static void spelling_does_not_matter(void **state) {
    (void)state;
    write_own_set(
        "Authors: M\xfcller, \"Fran\xc3\xa7ois\"\r\nSetIndex: XXXX\r\nNote:\r\n# comment\r\n"
        "More: {a: [1, 2]}\r\nalphas_vals:\r\n  - 4.D-1\r\n  - '+.2'\r\n",
        "\xef\xbb\xbf"
        "Format: LHAgrid1 \r\n --- \r\n# x\r\n 1.0D-01\t1. \r\n\r\n1 1E1 # Q\r\n"
        "0 +2\r\n4 -1\r\n8.0e+00 -1\r\n1.0-100 0\r\n0 0\r\n---");
    Pdf pdf = load_pdf("Own", 0);
    assert_int_equal(pdf.id, 0);
    assert_close(xf_of(&pdf, 21, 0.1, 10), 8.0, 1e-15);
    assert_close(alpha_s_of(&pdf, 10), 0.3, 1e-15);
}

static void faults_are_named(void **state) {
    (void)state;
    const struct {
        const char *info, *grid, *message;
        amplane_status status;
    } cases[] = {
        {"a: b: c", GRID, "Own.info:4: not valid YAML", 0},
        {"ForcePositive: 3", GRID, "Own.info:4: ForcePositive must be a whole number", 0},
        {"AlphaS_Vals: [1, 2, x]", GRID, "'x' is not a number", 0},
        {"AlphaS_Vals: [1, 2, 3]", GRID, "AlphaS_Qs has 2 entries", 0},
        {"AlphaS_Vals: [1, -2]", GRID, "AlphaS_Vals holds -2", 0},
        {"AlphaS_Qs: [2, 1]", GRID, "AlphaS_Qs must ascend", 0},
        {"AlphaS_Type: ode", GRID, "does not give AlphaS_MZ", 0},
        {"AlphaS_Type: analytic", GRID, "does not give AlphaS_Lambda5", 0},
        {"Extrapolator: error", GRID, "continuation, nearest", AMPLANE_ERROR_UNSUPPORTED},
        {"Format: lhagrid2", GRID, "Format is 'lhagrid2'", AMPLANE_ERROR_UNSUPPORTED},
        {"a: [[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]", GRID, "nested", AMPLANE_ERROR_LIMIT},
        {"", "<html>", "not an LHAPDF 6 grid", 0},
        {"", "---\n" KNOTS "21\n1\n2\n", "cut short", 0},
        {"", "---\n" KNOTS "21\n1\n2\n3\n4", "cut short", 0},
        {"", "---\n" KNOTS "21\n1\n2\n3\n4\n5\n---", "dat:9: the subgrid has more rows", 0},
        {"", "---\n" KNOTS "21\n1\nnan\n", "dat:6: expected a row of values, but found 'nan'", 0},
        {"", "---\n" KNOTS "21\n1,5\n", "found '1,5'", 0},
        {"", "---\n" KNOTS "21 1\n1\n", "1 values for 2 flavours", 0},
        {"", "---\n" KNOTS "21 0\n1 1\n1 1\n1 1\n1 1\n---", "repeated", 0},
        {"", "---\n0 1\n1 10\n21\n1\n1\n1\n1\n---", "knots in x must lie", 0},
        {"", GRID "0.2 1\n", "differ from those of the first", 0},
        {"", GRID KNOTS "21 2\n1 1\n1 1\n1 1\n1 1\n---", "knots in Q must ascend", 0},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        write_own_set(cases[k].info, cases[k].grid);
        amplane_status expected = cases[k].status ? cases[k].status : AMPLANE_ERROR_INPUT;
        assert_error(try_pdf("Own", 0, &error), expected, cases[k].message);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(members_are_found_by_name_and_by_number),
        TEST(the_index_comes_first_but_may_be_old),
        TEST(a_missing_set_comes_with_its_command),
        TEST(folders_are_searched_in_order),
        TEST(the_member_overrides_the_set_and_that_the_defaults),
        TEST(spelling_does_not_matter),
        TEST(faults_are_named),
    };
    return RUN_TESTS(argc, argv, tests);
}

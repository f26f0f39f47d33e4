/* The parts of the variations that need no events: numbers read and written, and a set's spread. */
#include "pdf_harness.h"

#include "generator/weights/tags.h"
#include "pdf/set.h"
#include "support/mix.h"

#include <math.h>
#include <stdio.h>

static void check_weight(const WeightLines *lines, double value, double shown) {
    char text[64], expected[64];
    *put_weight_lines(text, lines, 1, &value) = '\0';
    snprintf(expected, sizeof expected, "<wgt id='w'> %+13.7e </wgt>\n", shown);
    assert_string_equal(text, expected);
}

static void weights_are_written_as_by_printf(void **state) {
    (void)state;
    const WeightLines *lines =
        weight_lines(test_store()->arena, (StringArray){(const char *[]){"w"}, 1, 1});
    for (int exponent = -98; exponent <= 98; exponent++) {
        const double edges[] = {1,           1 - 1e-16, 1 + 1e-7, 0.999999994,
                                0.999999996, -1.024,    9.9999999};
        for (size_t k = 0; k < COUNT_OF(edges); k++)
            check_weight(lines, edges[k] * pow(10, exponent), edges[k] * pow(10, exponent));
    }
    for (uint64_t k = 0; k < 100000; k++) {
        double value = ldexp((double)(int64_t)scramble(k), (int)(k % 600) - 360);
        check_weight(lines, value, value);
    }
    check_weight(lines, 0, 0);
    check_weight(lines, 1e-120, 0);
    check_weight(lines, -1e200, -1e99);
}

static void values_are_read_in_any_spelling(void **state) {
    (void)state;
    const char *const spellings[] = {"1.2345678E+01",
                                     "-9.99999999e-22",
                                     "1.234567891e-03",
                                     "1.e+08",
                                     "1.5e+09",
                                     "3.25e-23",
                                     "1.5e-100",
                                     "1.25e-3",
                                     "12.5e+00",
                                     "+1.5e+00",
                                     "1.5D-02",
                                     "0.125",
                                     "7"};
    for (size_t k = 0; k < COUNT_OF(spellings); k++) {
        const char *word = spellings[k];
        write_own_set(
            "", format("---\n0.1 1\n1 10\n21\n%s\n%s\n%s\n%s\n---\n", word, word, word, word));
        Pdf pdf = load_pdf("Own", 0);
        double expected;
        assert_true(decimal_read_all(word, &expected));
        assert_close(xf_of(&pdf, 21, 0.1, 1), expected, 1e-14);
    }
}

/* The values are those of LHAPDF 6.5.6. */
static void spreads_are_lhapdfs(void **state) {
    (void)state;
    const double values[] = {10, 10.3, 9.8, 10.1, 10.4, 9.5, 9.9, 10.6, 9.7};
    const struct {
        const char *type;
        double percent;
        PdfSpread expected;
    } cases[] = {
        {"replicas", 0, {10.0375, 0.37772817, 0.37772817}},
        {"replicas+as", 0, {10, 0.687022558, 0.449444099}},
        {"symmhessian", 0, {10, 1.00498756, 1.00498756}},
        {"hessian", 90, {10, 0.474829463, 0.374769759}},
        {"hessian+as", 68, {10, 0.785377619, 0.619876827}},
        {"symmhessian+as+mb", 0, {10, 0.812403837, 0.799999996}},
        {"hessian+as*mb", 90, {10, 0.474829463, 0.327394772}},
        {"symmhessian+#a+$b", 0, {10, 1.00498756, 0.806225771}},
    };
    PdfSpread found;
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        PdfSet set = {.error_type = cases[k].type,
                      .size = COUNT_OF(values),
                      .confidence = cases[k].percent > 0 ? cases[k].percent / 100 : erf(M_SQRT1_2)};
        assert_true(pdf_spread(&set, values, &found));
        assert_close(found.central, cases[k].expected.central, 1e-6);
        assert_close(found.up, cases[k].expected.up, 1e-6);
        assert_close(found.down, cases[k].expected.down, 1e-6);
    }
    assert_false(pdf_spread(&(PdfSet){.error_type = "unknown", .size = 9}, values, &found));
    assert_false(pdf_spread(&(PdfSet){.error_type = "hessian+as", .size = 3}, values, &found));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(weights_are_written_as_by_printf),
                                       TEST(values_are_read_in_any_spelling),
                                       TEST(spreads_are_lhapdfs)};
    return RUN_TESTS(argc, argv, tests);
}

/* The fast conversions give the C library's results, bit for bit and digit for digit. */
#include "text/decimal.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static void assert_reads_as(const char *text, const char *plain) {
    double got, expected = strtod(plain, NULL);
    assert_ptr_equal(decimal_read(text, &got), strchr(text, '\0'));
    if (got != expected || !signbit(got) != !signbit(expected))
        fail_msg("%s was read as %.17g", text, got);
}

static void assert_round_trips(double value) {
    for (int digits = 2; digits <= 20; digits += 3) {
        char expected[DECIMAL_CAPACITY], got[DECIMAL_CAPACITY];
        snprintf(expected, sizeof expected, "%.*e", digits - 1, value);
        assert_reads_as(expected, expected);
        if (digits <= 17) {
            *decimal_write(got, value, digits) = '\0';
            assert_string_equal(got, expected);
        }
    }
}

static void random_numbers_agree(void **state) {
    (void)state;
    unsigned short seed[3] = {1, 2, 3};
    for (int trial = 0; trial < 40000; trial++) {
        double mantissa = erand48(seed) - 0.5 + 0x1p-48 * erand48(seed);
        assert_round_trips(ldexp(mantissa, (int)(nrand48(seed) % 260) - 130));
    }
}

static void ties_and_edges_agree(void **state) {
    (void)state;
    for (int eighths = 0; eighths < 2000; eighths++)
        assert_round_trips(eighths / 8.0);
    for (int exponent = -320; exponent <= 307; exponent++) {
        double power = pow(10, exponent);
        assert_round_trips(power);
        assert_round_trips(nextafter(power, 0));
        assert_round_trips(nextafter(power, INFINITY));
    }
    const char *const halfway[] = {"9007199254740993",
                                   "9007199254740995",
                                   "4503599627370497.5",
                                   "4503599627370496.501",
                                   "9999999999999999999",
                                   "0e-27",
                                   "-0.0"};
    for (size_t index = 0; index < sizeof halfway / sizeof *halfway; index++)
        assert_reads_as(halfway[index], halfway[index]);
}

static void fortran_spellings_are_read(void **state) {
    (void)state;
    assert_reads_as("1.5D3", "1500");
    assert_reads_as("-.539d+04", "-5390");
    assert_reads_as("+7.", "7");
    assert_reads_as("0.25-100", "0.25e-100");
    assert_reads_as("1D-200", "1e-200");
}

static void other_text_is_refused(void **state) {
    (void)state;
    const char *const texts[] = {"",    ".",     "-",     "e5",   "1e",  "1e+", "nan",
                                 "inf", "1e999", "1.2.3", "0x10", "1-2", "1 ",  "1-100"};
    double value;
    for (size_t index = 0; index < sizeof texts / sizeof *texts; index++)
        assert_false(decimal_read_all(texts[index], &value));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_numbers_agree),
        cmocka_unit_test(ties_and_edges_agree),
        cmocka_unit_test(fortran_spellings_are_read),
        cmocka_unit_test(other_text_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* MadGraph's values in tests/data/reference. */
#include "reference_file.h"

static void check_all(amplane_precision precision) {
    assert_true(check_reference_files("tests/data/reference/*/*.ref", precision, true) >= 100);
}

static void double_precision(void **state) {
    (void)state;
    check_all(AMPLANE_PRECISION_DOUBLE);
}

static void single_precision(void **state) {
    (void)state;
    check_all(AMPLANE_PRECISION_SINGLE);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(double_precision), TEST(single_precision)};
    return RUN_TESTS(argc, argv, tests);
}

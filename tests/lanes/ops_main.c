#include "ops_tests.h"

#define LIST_EACH_WIDTH(name) TEST_EACH_WIDTH(name),
#define LIST_ONCE(name) TEST(name),

int main(int argc, char **argv) {
    const test_case tests[] = {OPS_TESTS(LIST_EACH_WIDTH, LIST_ONCE)};
    return run_tests(argc, argv, tests, COUNT_OF(tests));
}

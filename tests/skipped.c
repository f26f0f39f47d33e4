/* Linked into every cmocka program. cmocka counts a skipped case as a success, so a program whose
 * cases all call skip() is made to exit with 77 instead, which ctest reports as skipped.
 *
 * The linker's --wrap=NAME sends calls of NAME to __wrap_NAME, and those of __real_NAME to NAME. */
#include <stddef.h>

#define WRAP(result, wrapper, real, name, ...)                                                     \
    result real(__VA_ARGS__) __asm__("__real_" #name);                                             \
    result wrapper(__VA_ARGS__) __asm__("__wrap_" #name)

typedef int (*Fixture)(void **state);

WRAP(int, count_run, run, _cmocka_run_group_tests, const char *, const void *, size_t, Fixture,
     Fixture);
WRAP(void, count_skip, skip, _skip, const char *, int);
WRAP(int, judge, test_main, main, int, char **);

static size_t cases, skipped;

int count_run(const char *name, const void *tests, size_t count, Fixture set_up,
              Fixture tear_down) {
    cases += count;
    return run(name, tests, count, set_up, tear_down);
}

void count_skip(const char *file, int line) {
    skipped++;
    skip(file, line);
}

int judge(int count, char **arguments) {
    const int status = test_main(count, arguments);
    return status == 0 && cases && skipped == cases ? 77 : status;
}

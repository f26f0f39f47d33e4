/* Values in reweight cards are what Python makes of them. */
#include "reweight/scan.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

typedef struct {
    Arena arena;
    const char *text;
    char printed[sizeof(amplane_error)];
} Trial;

static void evaluate(void *context) {
    Trial *trial = context;
    size_t steps = 0, length = 0;
    bool is_list;
    Numbers numbers = scan_evaluate(&trial->arena, trial->text, "card", 7, &steps, &is_list);
    FOR_EACH (number, numbers)
        length += (size_t)snprintf(trial->printed + length, 20, "%s%g", length ? " " : "", *number);
}

static amplane_status try_text(Trial *trial, amplane_error *error) {
    amplane_status status = attempt(evaluate, trial, error);
    arena_clear(&trial->arena);
    return status;
}

static void values_are_pythons(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"-1.2e+02", "-120"},
        {"1.5-100", "-98.5"},
        {"[1.73+002, 1.5D2, 2-0.5, 1d-1]", "173 150 1.5 0.1"},
        {"\xE2\x88\x92"
         "2",
         "-2"},
        {"[X FOR X IN RANGE(2)]", "0 1"},
        {"[2*7%4*3, 9//2//2]", "6 2"},
        {"[x if x%2 else -x for x in range(4) if x > 0 and not x == 3]", "1 -2"},
        {"[100, 173.,.5,]", "100 173 0.5"},
        {"(1, 2)", "1 2"},
        {"1,2 ,3", "1 2 3"},
        {"[]", ""},
        {"range(3)", "0 1 2"},
        {"list(range(10, 0, -4))", "10 6 2"},
        {"[j for j in range(100,130,10)]", "100 110 120"},
        {"[10**-i for i in [1, 2]]", "0.1 0.01"},
        {"[-2**2, 2**3**2, 7/2, -7//2, -7%3, 2*(1+2)]", "-4 512 3.5 -4 2 6"},
        {"[0.5*x for x in range(-2, 3) if x != 0]", "-1 -0.5 0.5 1"},
        {"[s*force for s in (-1, 1) for force in (1, 10) if force*s < 10]", "-1 -10 1"},
        {"[a for a in [b+1 for b in range(2)]] + [9]", "1 2 9"},
        {"[round(x/3, 2) for x in (1, 2)] + [round(2.5), abs(-3), float(4), int(-1.7)]",
         "0.33 0.67 2 3 4 -1"},
        {"[math.sqrt(4), pow(2, 3), math.pi]", "2 8 3.14159"},
        {"np.linspace(0, 1, 3)", "0 0.5 1"},
        {"numpy.logspace(0, 2, 3)", "1 10 100"},
        {"np.arange(0, 1, 0.4)", "0 0.4 0.8"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Trial trial = {.text = cases[index][0]};
        amplane_error error;
        if (try_text(&trial, &error) != AMPLANE_OK)
            fail_msg("%s: %s", trial.text, error.message);
        assert_string_equal(trial.printed, cases[index][1]);
    }
}

static void the_rest_is_refused_by_name(void **state) {
    (void)state;
    char deep[200] = {0};
    memset(deep, '(', sizeof deep - 1);
    const char *const cases[][2] = {
        {"[1, 2", "expected ',' or ']'"},
        {"[1 2]", "expected ',' or ']' before \"2]\""},
        {"[x for y in [1]]", "'x' is neither a number"},
        {"[[1], [2]]", "a list stands where a number must"},
        {"range(0, 1, 0.1)", "range takes whole numbers"},
        {"range(0, 1, 0)", "step"},
        {"[1/0]", "not finite"},
        {"__import__('os')", "a string stands where a number must"},
        {"'1'", "without quotes"},
        {"2j", "a real number"},
        {"np.linspace(0, 1, endpoint=0)", "without their names"},
        {"system(1)", "unknown function"},
        {"range(10**9)", "limit of 10000"},
        {"[1 for a in range(9999) for b in range(9999) if 0]", "steps"},
        {deep, "levels"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Trial trial = {.text = cases[index][0]};
        amplane_error error;
        assert_int_not_equal(try_text(&trial, &error), AMPLANE_OK);
        if (strncmp(error.message, "card:7: ", 8) != 0 || !strstr(error.message, cases[index][1]))
            fail_msg("%s: %s", trial.text, error.message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_pythons),
        cmocka_unit_test(the_rest_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

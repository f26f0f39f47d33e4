/* The formulas of derived parameters mean what they do in Python. */
#include "support.h"

#include <math.h>
#include <stdlib.h>

static Additions with_formula(const char *formula) {
    return (Additions){
        .functions =
            "twice = Function('twice', ('z'), 'z + z')\n"
            "Function(name = 'mix', arguments = ('x', 'b'), expression = 'twice(x)*b + M')\n"
            "Function('loop', ('z',), 'loop(z + 1)')\n"
            "Function('unused', ('z',), 'not Python at all')\n",
        .parameters = format("Parameter('r', 'internal', 'complex', '%s', '')", formula)};
}

static void test_values(void **state) {
    (void)state;
    const struct {
        const char *formula;
        double complex value;
    } cases[] = {
        {"1 + x*y - 4/x/2", -6},
        {"1/2 + 1e1 + .5 + 2.", 13},
        {"0.123456789*x + 123456789j", 0.2469136 + 123456800.0 * I}, /* as MadGraph rounds */
        {"-x**2", -4},
        {"x**-2", 0.25},
        {"x**y**2", 512},
        {"y**3 - -x*+y", -33},
        {"-(x - y)*-(-M)", -25},
        {"x**0.5", sqrt(2)},
        {"cmath.sqrt(y)", sqrt(3) * I},
        {"cmath.sqrt(-x)", sqrt(2) * I},
        {"cmath.log(-x)", log(2) + M_PI * I},
        {"complex(x, y)**2", -5 - 12 * I},
        {"complex(x, y)**-1", (2 + 3 * I) / 13.0},
        {"(x + 1j*y).conjugate().imag + (2j*x).real", 3},
        {"complexconjugate(1j*x) + re(1j + y) + im(1j*M)", 2 - 2 * I},
        {"abs(complex(y, 4))", 5},
        {"cmath.exp(1j*cmath.pi/x)", I},
        {"cmath.atan(x) + cmath.tanh(y) + math.cos(M)", atan(2) + tanh(-3) + cos(5)},
        {"sec(x) + acsc(M) + cot(y)", 1 / cos(2) + asin(0.2) + 1 / tan(-3)},
        {"math.atan2(x, y)", atan2(2, -3)},
        {"max(x, y) + 10*min(x, y)", -28},
        {"1 if x > y else 2", 1},
        {"(x <= 2) + 2*(x >= 3) + 4*(x != y) + 8*(x == 2) + 16*(x < 2)", 13},
        {"1/(x - 2) if x - 2 else 7", 7},
        {"(x and y) + (0 or M) + (not x)", 2},
        {"cond(x - 2, 10, 20) + theta_function(x, 1, 2) + reglog(x - 2)", 11},
        {"mix(y, x)", -7},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        amplane_model *model = load_with(with_formula(cases[i].formula));
        const amplane_parameter result = parameter(model, "r");
        assert_close(result.real + result.imaginary * I, cases[i].value);
        amplane_model_free(model);
    }
}

static void test_real_parameters_drop_the_imaginary_part(void **state) {
    (void)state;
    amplane_model *model = load_with(
        (Additions){.parameters = "Parameter('r', 'internal', 'complex', 'later*1j', '')\n"
                                  "Parameter('later', 'internal', 'real', 'x + 1j', '')"});
    assert_true(parameter(model, "r").real == 0 && parameter(model, "r").imaginary == 2);
    amplane_model_free(model);
}

static void test_errors_name_the_place(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"x + nope", "parameters.py:7: unknown parameter 'nope'"},
        {"nope(x)", "parameters.py:7: unknown function 'nope'"},
        {"os.system(1)", "unknown function 'system'"},
        {"x.__class__", "unknown attribute '__class__'"},
        {"twice(x, y)", "twice takes 1 arguments, not 2"},
        {"(x + ", "parameters.py:7: expected a value"},
        {"x y", "expected an operator before \"y\""},
        {"[x]", "a string or list"},
        {"r + 1", "the parameter r depends on itself"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(with_formula(cases[i][0]), AMPLANE_ERROR_INPUT, cases[i][1]);
}

static void test_limits(void **state) {
    (void)state;
    const char *const nestings[][2] = {{"(", ")"}, {"x**", ""}, {"", ".real"}, {"not ", ""}};
    for (size_t i = 0; i < COUNT_OF(nestings); i++) {
        char *formula = nest(nestings[i][0], "x", nestings[i][1], 101);
        assert_refused(with_formula(formula), AMPLANE_ERROR_LIMIT, "limit of 100 levels");
        free(formula);
    }
    assert_refused(with_formula("loop(1)"), AMPLANE_ERROR_LIMIT, "function_library.py:3: formulas");
}

static void test_a_long_sum_is_not_deep(void **state) {
    (void)state;
    char *formula = nest("x+", "y", "", 1000);
    amplane_model *model = load_with(with_formula(formula));
    assert_close(parameter(model, "r").real, 1997);
    amplane_model_free(model);
    free(formula);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_values),
        cmocka_unit_test(test_real_parameters_drop_the_imaginary_part),
        cmocka_unit_test(test_errors_name_the_place),
        cmocka_unit_test(test_limits),
        cmocka_unit_test(test_a_long_sum_is_not_deep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

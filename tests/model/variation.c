/* Every kind of formula has the right slope, or says that it has none. */
#include "support.h"

#include "model/point/settings.h"
#include "model/point/variation.h"

#include <math.h>

static Variation *vary_x(Arena *arena, const amplane_model *model, bool is_first_order) {
    int x = point_find_input(model_point(model), arena, "x");
    return variation_create(arena, arena, model_point(model), (IntArray){COPY(arena, &x, 1), 1, 1},
                            is_first_order);
}

static Varied varied_r(const Variation *variation) {
    int r = 0;
    while (*point_parameter_name(variation->point, r) != 'r')
        r++;
    return variation->parameters[r];
}

static amplane_model *with_formula(const char *formula) {
    return load_with((Additions){
        .parameters = format("Parameter('r', 'internal', 'complex', '%s', '')", formula)});
}

static double complex r_at(amplane_model *model, double x) {
    assert_int_equal(amplane_model_set(model, "x", x, NULL), AMPLANE_OK);
    return parameter(model, "r").real + parameter(model, "r").imaginary * I;
}

static void check_slope(const char *formula) {
    Arena arena = {0};
    amplane_model *model = with_formula(formula);
    const Varied r = varied_r(vary_x(&arena, model, true));
    assert_int_equal(r.terms.count, 2);
    assert_int_equal(varied_r(vary_x(&arena, model, false)).culprit, 1);
    const double complex expected = (r_at(model, 2 + 1e-5) - r_at(model, 2 - 1e-5)) / 2e-5;
    if (!(cabs(r.terms.items[1].value - expected) < 1e-7 * cabs(expected)))
        fail_msg("the slope of %s is wrong", formula);
    amplane_model_free(model);
    arena_clear(&arena);
}

static void test_slopes(void **state) {
    (void)state;
    static const char *const functions[] = {"sqrt", "exp",  "log",   "sin",   "cos",
                                            "tan",  "asin", "acos",  "atan",  "sinh",
                                            "cosh", "tanh", "asinh", "acosh", "atanh"};
    for (size_t k = 0; k < COUNT_OF(functions); k++) {
        check_slope(format("cmath.%s(x/4 + 0.25j)", functions[k]));
        check_slope(format("cmath.%s(-x)", functions[k]));
    }
    static const char *const others[] = {"y/(x + 1j)",
                                         "x**-2",
                                         "M**x",
                                         "x**x",
                                         "abs(complex(x, y))",
                                         "cmath.phase(complex(y, x))",
                                         "x*x if x > y else x"};
    for (size_t k = 0; k < COUNT_OF(others); k++)
        check_slope(others[k]);
}

static void test_kinks_and_jumps_have_none(void **state) {
    (void)state;
    static const char *const formulas[] = {"abs(x - 2)", "cmath.sqrt(x - 2)", "1 if x < 2 else y",
                                           "cond(x - 2, 1, y)"};
    for (size_t k = 0; k < COUNT_OF(formulas); k++) {
        Arena arena = {0};
        amplane_model *model = with_formula(formulas[k]);
        assert_int_equal(varied_r(vary_x(&arena, model, true)).culprit, 1);
        amplane_model_free(model);
        arena_clear(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_slopes),
                                       cmocka_unit_test(test_kinks_and_jumps_have_none)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

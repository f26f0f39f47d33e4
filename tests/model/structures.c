/* Colour and Lorentz structures are multiplied out, and checked against their legs. */
#include "support.h"

static Additions with_vertex(const char *particles, const char *colour, const char *lorentz) {
    return (Additions){
        .lorentz = format("L = Lorentz('L', [], \"%s\")", lorentz),
        .vertices = format("Vertex('V', [%s], ['%s'], [L], {(0, 0): I})", particles, colour)};
}

static const char *describe(const Structure *structure) {
    static const struct {
        const char *name;
        int count;
    } symbols[] = {{"g", 2},  {"P", 2},  {"eps", 4},   {"gamma", 3},   {"1", 2},         {"L", 2},
                   {"R", 2},  {"C", 2},  {"delta", 2}, {"T", 3},       {"f", 3},         {"d", 3},
                   {"T6", 3}, {"K6", 3}, {"K6Bar", 3}, {"Epsilon", 3}, {"EpsilonBar", 3}};
    const char *text = "";
    FOR_EACH (monomial, structure->monomials) {
        const double complex c = monomial->coefficient;
        text = cimag(c) ? format("%s%+gi", text, cimag(c)) : format("%s%+g", text, creal(c));
        FOR_EACH (symbol, monomial->symbols) {
            text = format("%s %s", text, symbols[symbol->kind].name);
            for (int i = 0; i < symbols[symbol->kind].count; i++)
                text = format("%s%s%d", text, i ? "," : "(", symbol->index[i]);
            text = format("%s)", text);
        }
    }
    return structure->unsupported ? structure->unsupported : text;
}

static void test_lorentz(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"Q, q, a", "Gamma(3,2,\\'s1\\')*ProjM(\\'s1\\',1)", "+1 gamma(3,2,-1) L(-1,1)"},
        {"a, s, s", "-(P(1,2) - 3*P(1,3))/2.", "-0.5 P(1,2)+1.5 P(1,3)"},
        {"s, s, s", "P(-1,1)**2*P(-1,2)**2", "+1 P(-1,1) P(-1,1) P(-2,2) P(-2,2)"},
        {"s, s, s", "(P(-7,1)*P(-7,2))**2", "+1 P(-1,1) P(-1,2) P(-2,1) P(-2,2)"},
        {"Q, q, s", "complex(0,2)*Gamma5(2,1)", "+2i R(2,1)-2i L(2,1)"},
        {"Q, q, s", "PSlash(2,'a',3)*ProjM('a',1)", "+1 gamma(-1,2,-2) P(-1,3) L(-2,1)"},
        {"Q, q, s", "P(-1,3)*Gamma(-1,2,-1)*C(-1,1)", "+1 P(-1,3) gamma(-1,2,-2) C(-2,1)"},
        {"Q, q, a, a", "Sigma(3,4,2,1)",
         "+0.25i gamma(3,2,-1) gamma(4,-1,1)-0.25i gamma(4,2,-1) gamma(3,-1,1)"},
        {"s, s, s", "F1*P(-1,1)**2", "the form factor F1, which has no formula,"},
        {"s, s, s", "F2(P(-1,1)**2)", "the form factor F2, which has no formula,"},
        {"s, s, s", "P(-1,1)/P(-1,1)", "a function of anything but parameters and scalar products"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *colour = *cases[i][0] == 'Q' ? "Identity(1,2)" : "1";
        amplane_model *model = load_with(with_vertex(cases[i][0], colour, cases[i][1]));
        assert_string_equal(describe(structure_of(model)->lorentz.items), cases[i][2]);
        amplane_model_free(model);
    }
}

static void test_colour(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"T(3,4,2,1)", "+1 T(3,2,-1) T(4,-1,1)"},
        {"f(-5,3,4)*T(-5,2,1)", "+1 f(-1,3,4) T(-1,2,1)"},
        {"Identity(1,2)*Tr(3,4)", "+1 delta(1,2) T(3,-1,-2) T(4,-2,-1)"},
        {"T(2,1)*Identity(3,4)", "+1 delta(2,1) delta(3,4)"},
        {"T(3,4,1,2)", "a colour triplet's index in the place of an antitriplet's"},
        {"Epsilon(2,-7,-8)*EpsilonBar(1,-7,-8)*Identity(3,4)",
         "+1 Epsilon(2,-1,-2) EpsilonBar(1,-1,-2) delta(3,4)"},
        {"K6(-5,1,-6)*T6(3,-7,-5)*K6Bar(-7,2,-8)*T(4,-6,-8)",
         "+1 K6(-1,1,-2) T6(3,-3,-1) K6Bar(-3,2,-4) T(4,-2,-4)"},
        {"K10(1,2,3,4)", "the colour tensor K10"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        amplane_model *model =
            load_with(with_vertex("Q, q, g, g", cases[i][0], "Identity(2,1)*Metric(3,4)"));
        assert_string_equal(describe(structure_of(model)->colours.items), cases[i][1]);
        amplane_model_free(model);
    }
}

static void test_a_fault_stops_only_the_processes_that_need_it(void **state) {
    (void)state;
    const char *const cases[][5] = {
        {"a, a, s", "s > a a", "1", "P(1,2)",
         "lorentz.py:2: the Lorentz structure L lacks the index of leg 2"},
        {"a, s, s", "s > s a", "1", "Metric(1,2)", "does not fit the spin of leg 2"},
        {"a, s, s", "s > s a", "1", "Metric(1,-1)", "neither a leg's nor summed"},
        {"a, s, s", "s > s a", "1", "P(1,4)", "neither a leg's nor summed"},
        {"a, s, s", "s > s a", "1", "P(1)", "gives P 1 indices, not 2"},
        {"a, s, s", "s > s a", "1", "P(1,1.5)", "not an integer"},
        {"a, s, s", "s > s a", "1", "P(1,", "expected a value"},
        {"s, s, s", "s > s s", "1", "1/0", "divides by zero"},
        {"g, g, s", "s > g g", "1", "Metric(1,2)",
         "vertices.py:1: the colour structure 1 lacks the index"},
        {"Q, q, a", "q q~ > a a", "T(3,2,1)", "Gamma(3,2,1)", "does not fit the colour of leg 3"},
        {"n, s, s", "n n > s s", "1", "1", "lacks the index of leg 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Additions additions = with_vertex(cases[i][0], cases[i][2], cases[i][3]);
        additions.particles = "h = Particle(35, 'h', 'h', 1, 1, Param.M, Param.ZERO, '', '', 0)\n"
                              "n = Particle(36, 'n', 'n', 2, 1, Param.M, Param.ZERO, '', '', 0)";
        additions.vertices =
            format("%s\nVertex('W', [h, h, h], ['1'], [One], {(0, 0): I})", additions.vertices);
        amplane_model *model = load_with(additions);
        amplane_error error;
        assert_int_equal(try_process(model, "h h > h h", NULL), AMPLANE_OK);
        assert_int_equal(try_process(model, cases[i][1], &error), AMPLANE_ERROR_INPUT);
        assert_contains(error.message, "needs the vertex V");
        assert_contains(error.message, cases[i][4]);
        amplane_model_free(model);
    }
    assert_refused(with_vertex("s, s, s", "1", "(P(-1,1)**16)**16"), AMPLANE_ERROR_LIMIT,
                   "32 factors");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_lorentz),
        cmocka_unit_test(test_colour),
        cmocka_unit_test(test_a_fault_stops_only_the_processes_that_need_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Couplings split into constant × g_s^n × factor without changing their value. */
#include "support.h"

/* The vertex s s s with two terms. The parameter r has the first one's formula. */
static amplane_model *load_couplings(const char *first, const char *second) {
    return load_with((Additions){
        .parameters = format("Parameter('GH', 'internal', 'real', '-G**2*(1 + x/M)/12', '')\n"
                             "Parameter('c', 'internal', 'complex', 'G*complex(x, y)', '')\n"
                             "Parameter('r', 'internal', 'complex', '%s', '')",
                             first),
        .couplings =
            format("A = Coupling('A', '%s', {'QCD': 1})\nB = Coupling('B', '%s', {'QCD': 1})",
                   first, second),
        .vertices = "Vertex('V', [s, s, s], ['1'], [One], {(0, 0): [A, B]})"});
}

static const Coupling *coupling_of(const amplane_model *model, size_t term) {
    const Model *structure = structure_of(model);
    return &structure->couplings.items[structure->vertices.items[0].terms.items[term].coupling];
}

static void test_powers_of_gs(void **state) {
    (void)state;
    const struct {
        const char *formula;
        unsigned powers; /* bit n + 2 for g_s^n */
        bool is_real, cannot_run;
    } cases[] = {
        {"1j*x/y + 1j*M**2", 1 << 2, true, false},
        {"1j*x + y", 1 << 2, false, false},
        {"-G", 1 << 3, true, false},
        {"aS*x", 1 << 4, true, false},
        {"aS**1.5", 1 << 5, true, false},
        {"x/G**2", 1 << 0, true, false},
        {"1j*G*GH", 1 << 5, true, false},
        {"(G + x)**2", 7 << 2, true, false},
        {"(G + x)*(G - x)", 5 << 2, true, false},
        {"complexconjugate(c)", 1 << 3, false, false},
        {"im(c)*re(c)", 1 << 4, true, false},
        {"cmath.sqrt(aS*y)", 1 << 3, false, false},
        {"G/(1 + aS)", 1 << 0, true, true},
        {"cmath.log(G)", 1 << 2, false, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        amplane_model *model = load_couplings(cases[i].formula, "1");
        const Model *structure = structure_of(model);
        unsigned powers = 0;
        bool is_real = true, cannot_run = false;
        FOR_EACH (part, coupling_of(model, 0)->parts) {
            powers |= 1u << (part->gs_power + 2);
            if (part->factor != NO_FACTOR) {
                is_real &= structure->factors.items[part->factor].is_real;
                cannot_run |= structure->factors.items[part->factor].depends_on_alpha_s;
            }
        }
        if (is_real != cases[i].is_real || cannot_run != cases[i].cannot_run ||
            (!cannot_run && powers != cases[i].powers))
            fail_msg("%s: powers %x, real %d, cannot run %d", cases[i].formula, powers, is_real,
                     cannot_run);
        assert_int_equal(amplane_model_set(model, "aS", 0.23, NULL), AMPLANE_OK);
        const amplane_parameter r = parameter(model, "r");
        assert_close(coupling_value(model, structure->vertices.items[0].terms.items),
                     r.real + r.imaginary * I);
        amplane_model_free(model);
    }
}

static void test_factors_are_shared(void **state) {
    (void)state;
    amplane_model *model = load_couplings("-G*x**2/y", "(complex(0,1)*x/(4.*y))*G**2*x");
    const CouplingPart a = coupling_of(model, 0)->parts.items[0];
    const CouplingPart b = coupling_of(model, 1)->parts.items[0];
    assert_true(a.constant == -1 && a.gs_power == 1);
    assert_close(b.constant, 0.25 * I);
    assert_int_equal(b.gs_power, 2);
    assert_int_equal(a.factor, b.factor);
    assert_int_equal(structure_of(model)->factors.count, 1);
    amplane_model_free(model);
}

static void test_equal_couplings_are_one(void **state) {
    (void)state;
    amplane_model *model = load_couplings("x*y*G", "G*(y*x)");
    assert_ptr_equal(coupling_of(model, 0), coupling_of(model, 1));
    amplane_model_free(model);
}

static void test_vanishing_couplings_leave_no_vertex(void **state) {
    (void)state;
    amplane_model *model = load_couplings("x*G - G*x", "ZERO*y");
    assert_int_equal(structure_of(model)->vertices.count, 0);
    amplane_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_powers_of_gs),
        cmocka_unit_test(test_factors_are_shared),
        cmocka_unit_test(test_equal_couplings_are_one),
        cmocka_unit_test(test_vanishing_couplings_leave_no_vertex),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

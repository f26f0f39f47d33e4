/* Finding UFO folders, and reading their files. */
#include "support.h"

static const Particle *particle_of(const amplane_model *model, int pdg) {
    const int number = model_find_pdg(structure_of(model), pdg);
    assert_int_not_equal(number, -1);
    return &structure_of(model)->particles.items[number];
}

static void test_particles_take_madgraphs_names(void **state) {
    (void)state;
    amplane_model *model = load(MODELS "toy_susy");
    assert_string_equal(particle_of(model, -1000002)->name, "ul~");
    assert_string_equal(particle_of(model, -1000002)->own_name, "su1~");
    assert_string_equal(particle_of(model, 61)->name, "d++");
    assert_int_equal(particle_of(model, -1000002)->colour, -3);
    amplane_model_free(model);
    model =
        load_with((Additions){.particles = "Particle(9, 'Q', 'Q', 1, 1, ZERO, ZERO, '', '', 0)"});
    assert_string_equal(particle_of(model, 9)->name, "Q");
    assert_string_equal(particle_of(model, 7)->name, "q");
    amplane_model_free(model);
}

static void test_unsupported_features_are_marked(void **state) {
    (void)state;
    amplane_model *model = load(MODELS "toy_exotic");
    const Model *structure = structure_of(model);
    assert_string_equal(particle_of(model, 39)->unsupported, "spin 3");
    const VertexTerm *term = find_vertex(model, "u~ u z")->terms.items;
    assert_string_equal(structure->lorentz.items[term->lorentz].unsupported,
                        "the form factor fortranDipole, which has no formula,");
    assert_int_equal(model_find_pdg(structure, 250), -1);
    assert_int_equal(model_find_pdg(structure, 82), -1);
    amplane_model_free(model);
}

static void test_orders(void **state) {
    (void)state;
    amplane_model *model = load(MODELS "toy_eft");
    const Order *orders = structure_of(model)->orders.items;
    assert_int_equal(orders[1].limit, -1);
    assert_string_equal(orders[2].name, "NP");
    assert_true(orders[2].limit == 2 && orders[2].hierarchy == 3);
    amplane_model_free(model);
    model = load_with((Additions){0});
    assert_string_equal(structure_of(model)->orders.items[0].name, "QED");
    assert_int_equal(structure_of(model)->orders.items[0].hierarchy, 2);
    amplane_model_free(model);
}

static void test_python_as_people_write_it(void **state) {
    (void)state;
    amplane_model *model = load_with((Additions){
        .parameters =
            "'''A docstring\r\nwith 'quotes' # and more'''\r\n"
            "from . import (a,\r\n b)\r\nprint \"Python 2\"\r\n"
            "try: import more\r\nexcept ImportError, e:\r\n\tW = Parameter()\r\n"
            "def helper(x):\r\n    if x:\r\n\r\n        return x[0]\r\n"
            "W = \\\r\n Parameter(value = 3L / 2., lhacode = [ 25 ], lhablock = u'DECAY',\r\n"
            "  texname = r'\\Gamma', # a comment (\r\n"
            "  name = \"W\" 'S', nature = 'external', type = 'real',)\r\n",
        .particles = "s.width = Param.W\ns.counterterm = {(1, 0, 0): CTParam.c.value}\n"
                     "Particle(-7, 'q~', 'q', 2, -3, ZERO, ZERO, '', '', 1/3)",
        .couplings = "UV = Coupling('UV', {-1: 'pole'}, {'QCD': 3})\n"
                     "R2 = Coupling('R2', 'a_counterterm_parameter', {'QCD': 3})"});
    amplane_particle scalar = {.size = sizeof scalar};
    assert_int_equal(amplane_model_find_particle(model, 25, &scalar, NULL), AMPLANE_OK);
    assert_true(scalar.width == 1.5 && parameter(model, "WS").real == 1.5);
    assert_int_equal(amplane_model_particle_count(model), 5);
    amplane_model_free(model);
}

static void test_a_trailing_comma_changes_nothing(void **state) {
    (void)state;
    amplane_model *model = load_with(
        (Additions){.particles = "Param.G.loop_particles = [[[6]]],\npair = 1, 2",
                    .vertices = "V = Vertex('V', [s, s, s], ['1'], [One], {(0, 0): I}),"});
    assert_non_null(find_vertex(model, "s s s"));
    amplane_model_free(model);
}

static void test_switches_decide_branches(void **state) {
    (void)state;
    const struct {
        const char *configuration;
        double k, mass;
        int order;
    } cases[] = {
        {"strong = True\nscheme = 'mw'\nn = 2", 10, 5, 1},
        {"strong = False\nscheme = 'mw'\nn = 3", 6, 0, 0},
        {"strong = False; scheme = 'alpha'; n = 4", -3, 0, 0},
        {"n = 1\nstrong = n > 1\nif not strong: scheme = 'alpha'\nelse: scheme = 'mw'", 1, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        amplane_model *model = load_with((Additions){
            .configuration = cases[i].configuration,
            .parameters =
                "import configuration\n"
                "if configuration.strong:\n\n"
                "    k = Parameter('k', 'external', 'real', 5*configuration.n, '', 'IN', [3])\n"
                "elif configuration.scheme == 'mw' and n != 0:\n"
                "    if n < 3:\n\tk = Parameter('k', 'internal', 'real', 'M', '')\n"
                "    else:\n        k = Parameter('k', 'internal', 'real', '3*' + 'x', '')\n"
                "else:\n"
                "    k = Parameter('k', 'internal', 'real', value = 'y' if n == 4 else '1.')",
            .particles = "s.mass = Param.M if configuration.strong else Param.ZERO",
            .couplings = "C = Coupling('C', 'k', {'QED': 1 if configuration.strong else 0})",
            .vertices = "if configuration.strong:\n    pass\n"
                        "Vertex('V', [s, s, s], ['1'], [One], {(0, 0): C})"});
        const VertexTerm *term = find_vertex(model, "s s s")->terms.items;
        assert_close(coupling_value(model, term), cases[i].k);
        assert_int_equal(coupling_power(&structure_of(model)->couplings.items[term->coupling], 0),
                         cases[i].order);
        assert_true(point_parameter(model_point(model), particle_of(model, 25)->mass) ==
                    cases[i].mass);
        amplane_model_free(model);
    }
}

static void test_malformed_files_name_file_line_and_cause(void **state) {
    (void)state;
    const struct {
        Additions additions;
        const char *message;
    } cases[] = {
        {{.parameters = "\n\np = Parameter(name = 'p,\n"},
         "parameters.py:9: a string is not closed"},
        {{.parameters = "Parameter('p',\n 'internal' 5)"}, "parameters.py:8: expected ',' or ')'"},
        {{.parameters = "Parameter('p', 'internal', 'real')"}, ":7: this Parameter has no 'value'"},
        {{.parameters = "Parameter('p', 'outer', 'real', 1)"},
         "'internal' or 'external', not 'outer'"},
        {{.parameters = "Parameter('x', 'internal', 'real', 1)"},
         "the parameter x is defined twice"},
        {{.parameters = "Parameter('p', 'external', 'real', 1, '', 'in', [2])"}, "entry 'in 2'"},
        {{.particles = "Particle(9, 'x', 'x', 1, 1, Param.MX, ZERO, '', '', 0)"},
         "particles.py:5: unknown parameter 'MX'"},
        {{.particles = "Particle(22, 'x', 'x', 1, 1, M, ZERO, '', '', 0)"}, "have the PDG code 22"},
        {{.particles = "Particle(9.5, 'x', 'x', 1, 1, M, ZERO, '', '', 0)"}, "expected an integer"},
        {{.particles = "if configuration.nope: pass"}, "particles.py:5: 'nope' is neither"},
        {{.particles = "A = a.anti()"}, "a is its own antiparticle"},
        {{.vertices = "Vertex('V', [s, s,\n P.x], ['1'], [One], {(0, 0): I})"},
         "vertices.py:2: unknown particle 'x'"},
        {{.vertices = "Vertex('V', [s, s, s], ['1'], [One], {(0, 1): I})"}, "item 1 of 'lorentz'"},
        {{.vertices = "Vertex('V', [s, s, s], ['1'], [One], {(0, 0): C.J})"},
         "unknown coupling 'J'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i].additions, AMPLANE_ERROR_INPUT, cases[i].message);
}

static void test_code_is_refused(void **state) {
    (void)state;
    assert_refused((Additions){.vertices = "for p in [s]:\n    Vertex()"},
                   AMPLANE_ERROR_UNSUPPORTED, "vertices.py:1: 'for' statements are not supported");
    assert_refused((Additions){.vertices = "V = make_vertex(s)"}, AMPLANE_ERROR_UNSUPPORTED,
                   "not a call of 'make_vertex'");
    assert_refused((Additions){.vertices = "all = [Vertex(p) for p in [s, a]]"},
                   AMPLANE_ERROR_UNSUPPORTED, "each Vertex(...) needs a statement of its own");
}

static void test_warnings(void **state) {
    (void)state;
    amplane_model *model =
        load_with((Additions){.vertices = "Vertex('V', [s, s], ['1'], [One], {(0, 0): I})",
                              .init = "import particles\ngauge = [1]\n"});
    assert_contains(amplane_model_warning(model, 0), "V has fewer than three legs");
    assert_contains(amplane_model_warning(model, 1), "MadGraph takes Feynman gauge");
    amplane_model_free(model);

    assert_refused((Additions){.particles = "Particle(23, 'Z', 'Z', 3, 1, M, ZERO, '', '', 0)",
                               .init = "gauge = [1]"},
                   AMPLANE_ERROR_UNSUPPORTED, "S has the mass of Z: mark it with goldstone");

    const struct {
        const char *init, *order;
        size_t warnings;
    } cases[] = {{"gauge=(1,) # 0", "QCD", 1},
                 {"gauge = [0, 1]", "QCD", 0},
                 {"gauge = [0, 1]", "QED", 1},
                 {"", "QED", 1},
                 {"gauge = [0]", "QED", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        model = load_with(
            (Additions){.orders = format("CouplingOrder('%s', 99, 1, perturbative_expansion = 1)",
                                         cases[i].order),
                        .init = cases[i].init});
        assert_int_equal(warning_count(model), cases[i].warnings);
        amplane_model_free(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_particles_take_madgraphs_names),
        cmocka_unit_test(test_unsupported_features_are_marked),
        cmocka_unit_test(test_orders),
        cmocka_unit_test(test_python_as_people_write_it),
        cmocka_unit_test(test_a_trailing_comma_changes_nothing),
        cmocka_unit_test(test_switches_decide_branches),
        cmocka_unit_test(test_malformed_files_name_file_line_and_cause),
        cmocka_unit_test(test_code_is_refused),
        cmocka_unit_test(test_warnings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

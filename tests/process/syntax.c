/* The process syntax, the expansion of labels, and what is refused. */
#include "process/process.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

typedef struct {
    Arena arena;
    const Model *model;
    const char *text;
    ProcessLines lines;
} Fixture;

static int set_up(void **state) {
    static Fixture fixture;
    *state = &fixture;
    return (int)model_load("sm", AMPLANE_WIDTHS_FIXED, &fixture.model, NULL);
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    arena_clear(&fixture->arena);
    model_release(fixture->model);
    return 0;
}

static void run_parser(void *context) {
    Fixture *fixture = context;
    fixture->lines = process_parse(&fixture->arena, fixture->model, fixture->text, (DecayTest){0});
}

static ProcessLines parse(Fixture *fixture, const char *text) {
    amplane_error error;
    fixture->text = text;
    if (attempt(run_parser, fixture, &error))
        fail_msg("%s", error.message);
    return fixture->lines;
}

static const Subprocess *parse_one(Fixture *fixture, const char *text) {
    const ProcessLines lines = parse(fixture, text);
    assert_int_equal(lines.count, 1);
    assert_int_equal(lines.items[0].candidates.count, 1);
    return lines.items[0].candidates.items;
}

static void assert_particles(const Fixture *fixture, IntArray particles, const int *pdgs) {
    FOR_EACH (particle, particles)
        assert_int_equal(fixture->model->particles.items[*particle].pdg, *pdgs++);
    assert_int_equal(*pdgs, 0);
}

static void test_spellings(void **state) {
    const char *const texts[] = {
        "e+ e- > w+ w- a a",
        "  E+\te->W+ W- a A  # photons\r\n",
        "-11 11 > 24 -24 22 22",
        "e+ e- > w+ w- 2a",
        "e+ e- >\xC2\xA0w+ w- a a",
        "generate e+ e- > w+ w- a a @7;",
        "add process e+ e- > w+ w- a a,",
        "e+ e- > w+ w- a{T} a/h",
        "e+ e- > w\\\r\n+ w- a \\ \na # no \\\n",
        "e+ e- > w+ w- a a --no_warning=duplicate @2",
        "\xEF\xBB\xBF\n\ne+ e- > w+ w- a a",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Subprocess *subprocess = parse_one(*state, texts[i]);
        assert_string_equal(subprocess->name, "e+ e- > w+ w- a a");
        assert_true(subprocess->initial_count == 2 && subprocess->symmetry_factor == 2);
    }
}

static void test_orders(void **state) {
    enum { QCD, QED };
    const Constraint expected[] = {
        {QED, AT_MOST, 2, false},   {QCD, AT_MOST, 3, false}, {QED, EXACTLY, 4, true},
        {QCD, MORE_THAN, 1, false}, {QED, EXACTLY, 0, false}, {WEIGHTED_ORDER, AT_MOST, 6, false},
        {QCD, AT_MOST, 4, true},    {QCD, EXACTLY, -1, true},
    };
    const Subprocess *subprocess = parse_one(
        *state,
        "u u > u u QED=2 qcd <= 3 QED^2==4 QCD>1 EW==0 WEIGHTED<=6 aS=2 @3 QED=1 QCD^2==-1");
    const Selection *selection = subprocess->reactions.items[0].selection;
    assert_int_equal(selection->constraints.count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const Constraint found = selection->constraints.items[i];
        assert_true(found.order == expected[i].order && found.value == expected[i].value);
        assert_true(found.comparison == expected[i].comparison);
        assert_true(found.squared == expected[i].squared);
    }
    const ProcessLine *line = ((Fixture *)*state)->lines.items;
    assert_int_equal(line->label, 3);
    assert_int_equal(line->warnings.count, 1);
    assert_non_null(strstr(line->warnings.items[0], "'QED=1' has no effect"));
}

static void test_where_options_belong(void **state) {
    const struct {
        const char *text;
        size_t core, decay, chain, warnings; /* numbers of constraints, and of warnings */
        int label;
    } cases[] = {
        {"g g > t t~, (t > b w+) QED=1 / h", 0, 1, 0, 0, 0},
        {"g g > t t~, (t > b w+ QCD=0) QED=1 @4", 0, 2, 0, 0, 4},
        {"g g > t t~, (t > b w+, w+ > e+ ve) QED=1 / h, t~ > b~ w-", 0, 0, 0, 1, 0},
        {"g g > t t~, (t > b w+, (w+ > e+ ve) QED=1)@2", 0, 0, 0, 0, 2},
        {"g g > t t~, t > b w+ QED=1 @ 4 QED<=1 QCD=2", 0, 1, 2, 0, 4},
        {"g g > t t~, (t > b w+, w+ > e+ ve) @4 QED=2", 0, 0, 1, 0, 4},
        {"g g > t t~, t > b w+ @4 QED=1 / h", 0, 1, 0, 0, 4},
        {"g g > t t~, t > b w+ ALL<=99", 0, 1, 0, 0, 0},
        {"g g > t t~ @3 QED=1, t > b w+ @4", 1, 0, 0, 0, 3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ProcessLine *line = parse(*state, cases[i].text).items;
        const Reaction *reactions = line->candidates.items->reactions.items;
        assert_int_equal(reactions[0].selection->constraints.count, cases[i].core);
        assert_int_equal(reactions[1].selection->constraints.count, cases[i].decay);
        assert_int_equal(line->candidates.items->chain_constraints.count, cases[i].chain);
        assert_int_equal(line->warnings.count, cases[i].warnings);
        assert_int_equal(line->label, cases[i].label);
    }
}

static void test_a_label_holds_from_its_line_on(void **state) {
    const ProcessLines lines = parse(*state, "define x = z; u u~ > x h\n"
                                             "define x = a; u u~ > x h; define p = g; p p > t t~");
    assert_string_equal(lines.items[0].candidates.items->name, "u u~ > z h");
    assert_string_equal(lines.items[1].candidates.items->name, "u u~ > a h");
    assert_int_equal(lines.items[2].candidates.count, 1);
}

static void test_selections(void **state) {
    const Selection *selection =
        parse_one(*state, "define v = z | a; e+ e- >v h|23> 13 -13 b b~$$w+ t QED>2$z a/l-")
            ->reactions.items[0]
            .selection;
    assert_particles(*state, selection->forbidden, (int[]){11, 13, 0});
    assert_particles(*state, selection->forbidden_s_channel, (int[]){24, 6, 0});
    assert_particles(*state, selection->forbidden_on_shell, (int[]){23, 22, 0});
    assert_int_equal(selection->constraints.count, 1);
    assert_int_equal(selection->required_s_channel.count, 3);
    assert_particles(*state, selection->required_s_channel.items[0], (int[]){23, 25, 0});
    assert_particles(*state, selection->required_s_channel.items[1], (int[]){22, 25, 0});
    assert_particles(*state, selection->required_s_channel.items[2], (int[]){23, 0});
}

static void test_polarisations(void **state) {
    const Subprocess *subprocess = parse_one(*state, "e+{R} e-{-1} > z{0} z{T} z{+,-} z{0l} z h a");
    enum { L = HELICITY_MINUS, Z = HELICITY_ZERO, R = HELICITY_PLUS };
    const unsigned expected[] = {R, L, Z, L | R, L | R, L | Z, L | Z | R, Z, L | R};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(subprocess->legs[i].helicities, expected[i]);
    assert_true(subprocess->symmetry_factor == 2);
    assert_string_equal(parse_one(*state, "define v = a z\ne+ e- > v{0} h")->name,
                        "e+ e- > z{0} h");
    subprocess = parse_one(*state, "g g > t{LR} t~ z{a0}, (t > b w+{-}, w+ > e+ ve), z > b b~");
    assert_string_equal(subprocess->name, "g g > t t~ z{0A}, (t > b w+{L}, w+ > e+ ve), z > b b~");
    assert_int_equal(subprocess->reactions.items[1].participants.items[1].helicities,
                     HELICITY_MINUS);
}

static void test_products_take_their_parents_place(void **state) {
    Fixture *fixture = *state;
    const Subprocess *subprocess =
        parse_one(fixture, "g g > t t~ h QED=1, t~ > b~ w- QED=3, (t > w+ b, (w+ > e+ ve))");
    assert_string_equal(subprocess->name, "g g > t t~ h, (t > w+ b, w+ > e+ ve), t~ > b~ w-");
    const int pdgs[] = {21, 21, -11, 12, 5, -5, -24, 25};
    assert_int_equal(subprocess->leg_count, COUNT_OF(pdgs));
    for (size_t i = 0; i < COUNT_OF(pdgs); i++)
        assert_int_equal(fixture->model->particles.items[subprocess->legs[i].particle].pdg,
                         pdgs[i]);
    const Participant *core = subprocess->reactions.items[0].participants.items;
    const Reaction *antitop = &subprocess->reactions.items[core[3].decay];
    assert_true(core[4].leg == 7 && core[4].decay == NO_DECAY);
    assert_true(antitop->participants.count == 2 && antitop->participants.items[0].leg == 5);
    assert_int_equal(antitop->selection->constraints.items[0].value, 3);
}

static void test_symmetry_factors_of_chains(void **state) {
    const struct {
        const char *text;
        double factor;
    } cases[] = {
        {"u u~ > z z, z > e+ e-", 2},
        {"u u~ > z z, z > e+ e-, z > e- e+ QED=1", 2},
        {"u u~ > z z, z > e+ e-, z > mu+ mu-", 1},
        {"u u~ > z z, z > e+ e-{L}, z > e+ e-{R}", 1},
        {"u u~ > z{0} z{T} h, h > b b~", 1},
        {"u u~ > z{0} z{T}, z > e+ e-", 1},
        {"u u~ > z{0} z{0} z{T}, z > e+ e-", 2},
        {"u u~ > z h, h > z{0} z{T}", 1},
        {"u u~ > z e+ e-, z > e+ e-", 1},
        {"u u~ > z z z g g, z > e+ e-", 12},
        {"z z > h h, h > z z", 8},
        {"z z > h h, (h > z z, z > e+ e-)", 8},
        {"z z > h h, h > z > e+ e- ve ve~, h > w+ > e+ e- ve ve~", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_true(parse_one(*state, cases[i].text)->symmetry_factor == cases[i].factor);
}

static void test_expansion_counts(void **state) {
    const struct {
        const char *text;
        size_t count;
    } cases[] = {
        {"p p > t t~", 5},
        {"p p > w+", 2},
        {"p p > l+ l-", 10},
        {"p p > l+ vl", 4},
        {"define q = p / g u~ d~ s~ c~\nq q > q q",
         12}, /* ten elastic ones, u s > c d, c d > u s */
        {"define x = t t~\ndefine x = x b b~\ng g > x x", 2},
        {"define x = t t~\ndefine y = t~ t\ng g > x y", 1},
        {"z > all all", 23}, /* twelve fermion pairs, w+ w-, and ten pairs of g, a, z and h */
        {"u u~ > z z, z > l+ l-", 3},
        {"u u~ > z{0} z{T}, z > l+ l-", 4},
        {"u u~ > z z, z > l+ l-, z > l+ l-", 3},
        {"u u~ > z z, z > l+ l-, z > j j", 10},
        {"u u~ > z z, z > e+ e-, z > mu+ mu-, z > b b~", 6},
        {"define w = w+ w-\np p > w h, w+ > e+ ve", 4},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const size_t count = parse(*state, cases[i].text).items[0].candidates.count;
        if (count != cases[i].count)
            fail_msg("%s gives %zu", cases[i].text, count);
    }
}

static void test_a_massless_b_is_a_parton(void **state) {
    (void)state;
    Fixture fixture = {0};
    assert_int_equal(model_load("sm-no_b_mass", AMPLANE_WIDTHS_FIXED, &fixture.model, NULL),
                     AMPLANE_OK);
    const ProcessLines lines =
        parse(&fixture, "generate p p > t t~ @1\nadd process g g > h j j @2");
    assert_int_equal(lines.items[0].candidates.count, 6);
    assert_string_equal(lines.items[1].candidates.items[5].name, "g g > h b b~");
    assert_string_equal(lines.items[1].text, "g g > h j j");
    tear_down(&(void *){&fixture});
}

static void assert_refused(Fixture *fixture, const char *const cases[][2], size_t count,
                           amplane_status status) {
    for (size_t i = 0; i < count; i++) {
        amplane_error error = {.message = "no error"};
        fixture->text = cases[i][0];
        if (attempt(run_parser, fixture, &error) != status || !strstr(error.message, cases[i][1]))
            fail_msg("%s gives status %d: %s", cases[i][0], error.status, error.message);
    }
}

static void test_errors(void **state) {
    const char *const cases[][2] = {
        {" # nothing", "no process is given"},
        {"g g > top t~", "unknown particle 'top' in the model sm; did you mean 't'?"},
        {"e+ e- > tau+ ta-", "did you mean 'ta+'?"},
        {"g g > t tbar", "did you mean 't~'?"},
        {"g g > top anti-top", "did you mean 't'?"},
        {"g g > ttbar", "did you mean 't t~'?"},
        {"pp > t t~", "did you mean 'p p'?"},
        {"e+e- > z gamma", "did you mean 'e+ e-'?"},
        {"u d~ > W", "did you mean 'W+' or 'W-'?"},
        {"u d~ > e+ nu_e_bar", "did you mean 've~'?"},
        {"u d~ > e+ vee", "the nearest is 've'"},
        {"g + g > t t~", "blanks alone separate"},
        {"g g -> t t~", "write the arrow as '>'"},
        {"g g->t t~", "write the arrow as '>'"},
        {"g g → t t~", "write the arrow as '>'"},
        {"g g > t t~ QED=-1", "the order QED is never negative"},
        {"g g > t t~, t{L} > b w+", "polarised where it is produced"},
        {"u u~ > z{A} h", "z does not decay"},
        {"g g > t t~, (t > b w+, w+ > e+ ve) (t~ > b~ w-)", "expected the end of the process"},
        {"g g > t t~, (t > b w+, w+ > e+ ve) QEE=2", "no coupling order 'QEE'"},
        {"g g > t t~ / 99", "no particle with PDG code 99"},
        {"g g t t~", "expected '>' at the end"},
        {"> t t~", "expected a particle"},
        {"g g >", "expected a particle at the end"},
        {"g g > t t~ /", "expected a particle at the end"},
        {"g g > z > h > t t~", "expected the end of the process before \"> t t~\""},
        {"g g g > t t~", "one or two initial particles, not 3"},
        {"z > z", "at least two final particles"},
        {"u d~ > w-", "does not conserve electric charge: 1 before, -1 after"},
        {"u u > t t~", "4/3 before, 0 after"},
        {"p p > w+ w+ w+", "whatever its labels stand for"},
        {"g g > t t~, t > b w-", "the decay of t does not conserve electric charge"},
        {"e+ e- > mu+ e-", "has no diagram"},
        {"g g > t t~ NP=1", "no coupling order 'NP'; it has WEIGHTED, QCD, QED"},
        {"g g > t t~ QED<2", "expected one of the comparisons"},
        {"g g > t t~ QED>=2", "expected one of the comparisons"},
        {"g g > t t~ QED=x", "expected a small whole number"},
        {"g g > t t~ QED=2 g", "expected the end of the process"},
        {"g g > t t~ @", "a process number"},
        {"g g > t{0} t~", "{0} is no polarisation"},
        {"g g > h{L} h", "{L} is no polarisation"},
        {"g g > t{L t~", "expected '}'"},
        {"g{0} g > t t~", "'g' is massless"},
        {"p{L} p > t t~", "differ in spin"},
        {"g g > t t~, t > b w+, w+ > e+ ve", "a decay of w+, but no such final particle"},
        {"g g > t t~, (t > b w+", "expected ',' or ')'"},
        {"g g > t t~, t t~ > h", "a decay has one initial particle"},
        {"define t = u d", "'t' is a particle"},
        {"define v = z | a; u u~ > v h", "can only stand between two '>'"},
        {"import model sm", "'import' is not a process"},
    };
    assert_refused(*state, cases, COUNT_OF(cases), AMPLANE_ERROR_INPUT);
}

static void test_unsupported_syntax_is_named(void **state) {
    const char *const cases[][2] = {
        {"p p > t t~ [QCD]", "'[QCD]' asks for loop corrections"},
        {"g g > t t~ --diagram_filter", "the option --diagram_filter"},
        {"p p > j j QED^2==-1", "give the order itself"},
        {"u u~ > !a! z", "tagged particles"},
        {"g g > t t~, t > b w+ @1 QED^2==2", "squared orders can only"},
        {"g g > t t~, (t > b w+) QED^2==2", "squared orders can only"},
    };
    assert_refused(*state, cases, COUNT_OF(cases), AMPLANE_ERROR_UNSUPPORTED);
}

static void test_limits(void **state) {
    const char *const cases[][2] = {
        {"g g > 9g 2g", "limit of 12 legs"},
        {"g g > 5h z, h > b b~", "limit of 12 legs"},
        {"all all > 9all", "more than the limit of"},
    };
    assert_refused(*state, cases, COUNT_OF(cases), AMPLANE_ERROR_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_spellings),
        cmocka_unit_test(test_orders),
        cmocka_unit_test(test_where_options_belong),
        cmocka_unit_test(test_a_label_holds_from_its_line_on),
        cmocka_unit_test(test_selections),
        cmocka_unit_test(test_polarisations),
        cmocka_unit_test(test_products_take_their_parents_place),
        cmocka_unit_test(test_symmetry_factors_of_chains),
        cmocka_unit_test(test_expansion_counts),
        cmocka_unit_test(test_a_massless_b_is_a_parton),
        cmocka_unit_test(test_errors),
        cmocka_unit_test(test_unsupported_syntax_is_named),
        cmocka_unit_test(test_limits),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}

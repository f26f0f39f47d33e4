/* Derivatives by parameters and momenta, and single diagrams, against the oracle. */
#include "oracle.h"
#include "selection.h"

#include "api/model.h"
#include "api/reference_file.h"

#include <amplane/terms.h>

#include <unistd.h>

typedef struct {
    const char *model, *card, *text, *names;
    amplane_width_scheme scheme;
} Case;

static const Case cases[] = {
    {"sm", NULL, "e+ e- > t t~ h", .names = "ymt MZ WZ WT Gf aEWM1 ymb"},
    {"sm", NULL, "g g > t t~ g", .names = "aS WT"},
    {"sm", NULL, "u u~ > g g g", .names = "aS"},
    {"sm", NULL, "g g > w+ b w- b~", .names = "MT WT"},
    {"sm", NULL, "u d > u d h QCD=0", .names = "MZ WW Gf"},
    {"sm", NULL, "w+ w- > z z", .names = "MH WH WW"},
    {"sm", NULL, "b b~ > ta+ ta-", .names = "MZ MH ymtau"},
    {"sm", NULL, "u u~ > t t~, t > b e+ ve", .names = "MZ WT WW"},
    {"sm", NULL, "h > e+ e- mu+ mu-", .names = "MZ WZ"},
    {"toy_eft", "toy_eft.dat", "e+ e- > t t~ h NP<=2", .names = "cB cD cDi Lam MZ"},
    {"toy_eft", "toy_eft.dat", "g g > t t~ g NP^2==1", .names = "cD cDi aS"},
    {"toy_eft", "toy_eft.dat", "u u > u u NP<=1", .names = "cF Lam"},
    {"sm", NULL, "e+ e- > t t~ h", "MW MZ WZ WW WT WH aEWM1", AMPLANE_WIDTHS_COMPLEX_MASS},
    {"sm", NULL, "g g > w+ b w- b~", "MT WT", AMPLANE_WIDTHS_COMPLEX_MASS},
    {"sm", NULL, "t b~ > ta+ vt", "MW WW WT", AMPLANE_WIDTHS_COMPLEX_MASS},
};

static Circumstances ask(const amplane_model *model, const char *text, Events event,
                         Question *question, Forest *forest) {
    arena_clear(&oracle_memory);
    assert_true(question_read(model_point(model), text, question));
    assert_true(oracle_diagrams(question, 1e10, forest));
    Circumstances given = {.alpha_s = point_alpha_s(question->point), .has_tchannel_widths = true};
    for (int k = 0; k < 4 * event.legs; k++)
        given.momenta[k / 4].at[k % 4] = event.momenta[k / 4][k % 4];
    return given;
}

static Real oracle_value(const amplane_model *model, const char *text, Events event) {
    Question question;
    Forest forest;
    Circumstances given = ask(model, text, event, &question, &forest);
    return oracle_answer(&question, forest, given).value;
}

/* By five points, so that the error goes as the fourth power of the step. */
static double difference(amplane_model *model, const char *text, Events event, const char *name,
                         double value) {
    static const int places[] = {-2, -1, 1, 2}, weights[] = {1, -8, 8, -1};
    const double step = 1e-4 * value;
    Real sum = 0;
    for (int k = 0; k < 4; k++) {
        set(model, name, value + places[k] * step);
        sum += weights[k] * oracle_value(model, text, event);
    }
    set(model, name, value);
    return (double)sum / (12 * step);
}

static void gradients_are_finite_differences(void **state) {
    (void)state;
    if (!is_last_backend)
        skip();
    for (const Case *c = cases; c < cases + COUNT_OF(cases); c++) {
        amplane_model *model = load_in_scheme(c->model, c->card, c->scheme);
        const amplane_process *process = create_with(model, c->text, (amplane_options){0});
        const char *names[8];
        int32_t inputs[8];
        double gradient[8];
        Events event = random_events(describe(process, 0), 1);
        amplane_batch batch = batch_of(event);
        for (char *left = format("%s", c->names); left; batch.input_count++) {
            names[batch.input_count] = strsep(&left, " ");
            assert_ok(amplane_process_find_input(process, names[batch.input_count],
                                                 &inputs[batch.input_count], &error));
        }
        batch.inputs = inputs;
        batch.gradient = gradient;
        assert_ok(amplane_evaluate(process, &batch, &error));
        assert_close(*batch.values, *values_of(process, event), 1e-12);
        for (int k = 0; k < batch.input_count; k++) {
            const double value = point_parameter(model_point(model), inputs[k]);
            const double expected = difference(model, c->text, event, names[k], value);
            if (!(fabs(gradient[k] - expected) <=
                  1e-8 * fabs(expected) + 1e-10 * fabs(*batch.values / value)))
                fail_msg("%s by %s: %.15g, expected %.15g", c->text, names[k], gradient[k],
                         expected);
        }
    }
}

/* Moves the legs a and b along a curve on which both stay on shell and keep their sum P: by the
 * rotation in P's rest frame that two reflections make, along u and along u + step × v. */
static void turn_pair(Events event, int a, int b, double sign, double step, double (*moved)[4]) {
    static const double metric[] = {1, -1, -1, -1};
    const double u[] = {0.1, 0.3, -0.8, 0.5}, v[] = {-0.2, 0.9, 0.4, 0.2};
    memcpy(moved, event.momenta, (size_t)event.legs * sizeof *moved);
    for (int turn = 0; turn < 2; turn++) {
        double total[4], mirror[4], along = 0, square = 0, norm = 0, overlap = 0;
        for (int mu = 0; mu < 4; mu++) {
            total[mu] = moved[a][mu] + sign * moved[b][mu];
            mirror[mu] = u[mu] + turn * step * v[mu];
            along += metric[mu] * mirror[mu] * total[mu];
            square += metric[mu] * total[mu] * total[mu];
        }
        for (int mu = 0; mu < 4; mu++) {
            mirror[mu] -= along / square * total[mu];
            norm += metric[mu] * mirror[mu] * mirror[mu];
            overlap += metric[mu] * mirror[mu] * moved[a][mu];
        }
        for (int mu = 0; mu < 4; mu++) {
            moved[a][mu] -= 2 * overlap / norm * mirror[mu];
            moved[b][mu] += sign * 2 * overlap / norm * mirror[mu];
        }
    }
}

static void check_momentum_gradient(const Case *c) {
    static const int places[] = {-2, -1, 1, 2}, weights[] = {1, -8, 8, -1};
    const double step = 1e-4;
    const amplane_model *model = load_in_scheme(c->model, c->card, c->scheme);
    const amplane_process *process = create_with(model, c->text, (amplane_options){0});
    Events event = random_events(describe(process, 0), 1), moved = event;
    const int initial = describe(process, 0).initial_legs;
    double gradient[8][4], momenta[8][4];
    moved.momenta = momenta;
    amplane_batch batch = batch_of(event);
    batch.momentum_gradient = *gradient;
    assert_ok(amplane_evaluate(process, &batch, &error));
    assert_close(*batch.values, *values_of(process, event), 1e-12);
    for (int a = 0, b = 1; b < event.legs; a++, b++) {
        double expected = 0, own = 0;
        for (int k = 0; k < 4; k++) {
            turn_pair(event, a, b, b == initial ? -1 : 1, places[k] * step, momenta);
            expected += weights[k] * (double)oracle_value(model, c->text, moved) / (12 * step);
            for (int j = 0; j < 4 * event.legs; j++)
                own += gradient[j / 4][j % 4] * weights[k] *
                       (momenta[j / 4][j % 4] - event.momenta[j / 4][j % 4]) / (12 * step);
        }
        if (!(fabs(own - expected) <= 1e-7 * fabs(expected) + 1e-8 * fabs(*batch.values)))
            fail_msg("%s, legs %d and %d: %.15g, expected %.15g", c->text, a, b, own, expected);
    }
}

static void momentum_gradients_are_finite_differences(void **state) {
    (void)state;
    static const char *const more[] = {"h h > h h", "g g > g g", "g{R} u{L} > g u a{L}",
                                       "e+ e- > w+ w- a"};
    if (!is_last_backend)
        skip();
    for (const Case *c = cases; c < cases + COUNT_OF(cases); c++)
        check_momentum_gradient(c);
    for (size_t k = 0; k < COUNT_OF(more); k++)
        check_momentum_gradient(&(Case){"sm", .text = more[k]});
}

static void a_legs_own_mass_is_refused(void **state) {
    (void)state;
    const amplane_process *process = create("e+ e- > w+ w-", AMPLANE_PRECISION_DOUBLE);
    int32_t input;
    double gradient;
    assert_ok(amplane_process_find_input(process, "MZ", &input, &error));
    amplane_batch batch = batch_of(random_events(describe(process, 0), 1));
    batch.inputs = &input;
    batch.input_count = 1;
    batch.gradient = &gradient;
    assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_UNSUPPORTED,
                 "MZ changes the mass MW of an external leg");
}

typedef struct {
    size_t count, width;
    uint32_t *propagators;
    double *values, value;
} DiagramTable;

static DiagramTable diagrams_at(const amplane_process *process, Events event) {
    DiagramTable table = {.width = (size_t)event.legs - 3};
    assert_ok(amplane_process_diagrams(process, 0, &table.count, NULL, 0, &error));
    table.propagators = ZEROS(uint32_t, table.count * table.width);
    assert_ok(
        amplane_process_diagrams(process, 0, &table.count, table.propagators, table.count, &error));
    amplane_batch batch = batch_of(event);
    batch.diagram_values = table.values = ZEROS(double, table.count);
    assert_ok(amplane_evaluate(process, &batch, &error));
    table.value = *batch.values;
    return table;
}

/* A set of sets of legs, none of which has leg 0. */
typedef uint64_t Topology;

static Topology topology_of(const Branch *branch) {
    Topology topology = 0;
    for (int k = 0; k < branch->vertex->leg_count; k++)
        if (branch->beyond[k] && branch->beyond[k]->vertex)
            topology |= UINT64_C(1) << branch->beyond[k]->legs / 2 | topology_of(branch->beyond[k]);
    return topology;
}

static Topology topology_in(DiagramTable table, size_t diagram) {
    Topology topology = 0;
    for (size_t k = 0; k < table.width; k++)
        topology |= UINT64_C(1) << table.propagators[diagram * table.width + k] / 2;
    return topology & ~UINT64_C(1);
}

static bool takes_part(const Question *question, Forest forest, const Branch *tree) {
    FOR_EACH (other, forest.trees)
        if (trees_interfere(question, tree, *other))
            return true;
    return false;
}

/* The shares of the sum, where diagrams with the same topology count together. */
static void diagrams_have_the_oracles_squares(void **state) {
    (void)state;
    for (const Case *c = cases; c < cases + COUNT_OF(cases); c++) {
        const amplane_model *model = load_in_scheme(c->model, c->card, c->scheme);
        const amplane_process *process = create_with(model, c->text, (amplane_options){0});
        Events event = random_events(describe(process, 0), 1);
        const DiagramTable table = diagrams_at(process, event);
        assert_close(table.value, *values_of(process, event), 1e-12);

        Question question;
        Forest forest;
        Valuer valuer = {&question, .given = ask(model, c->text, event, &question, &forest)};
        valuer.branches = NEW(&oracle_memory, const DiagramValue *, forest.branch_count);
        double *squares = ZEROS(double, forest.trees.count), total = 0, own_total = 0;
        for (size_t k = 0; k < forest.trees.count; k++) {
            if (!takes_part(&question, forest, forest.trees.items[k]))
                continue;
            const Sparse spin = diagram_value(&valuer, forest.trees.items[k]).spin;
            FOR_EACH (element, spin.elements)
                squares[k] += (double)creall(element->value * conjl(element->value));
            total += squares[k];
        }
        for (size_t k = 0; k < table.count; k++)
            own_total += table.values[k];
        for (size_t diagram = 0; diagram < table.count; diagram++) {
            const Topology topology = topology_in(table, diagram);
            double expected = 0, own = 0;
            for (size_t k = 0; k < forest.trees.count; k++)
                expected += topology_of(forest.trees.items[k]) == topology ? squares[k] : 0;
            for (size_t k = 0; k < table.count; k++)
                own += topology_in(table, k) == topology ? table.values[k] : 0;
            assert_close(own / own_total, expected / total, 1e-9);
        }
    }
}

static void a_lone_colourless_diagram_is_the_value(void **state) {
    (void)state;
    const amplane_process *process = create("e+ e- > z h", AMPLANE_PRECISION_DOUBLE);
    const DiagramTable table = diagrams_at(process, random_events(describe(process, 0), 1));
    assert_int_equal(table.count, 1);
    assert_close(*table.values, table.value, 1e-13);
}

/* CUDACPP's .txt2 dump of these events has the value times the share of its channel 1 among the
 * diagrams without a four-gluon vertex. */
static void shares_are_cudacpps(void **state) {
    (void)state;
    static const double expected[] = {2.042174755375550e-06, 4.684327834935673e-07,
                                      8.832193672616135e-07, 6.470695634681398e-07};
    const Topology channel = 1 << 0x1c / 2 | 1 << 0x0c / 2; /* g g > g > g (g > t t~) */
    const char *path = source_path("../shared/reference/cudacpp/sm_gg_ttxg.ref");
    if (access(path, R_OK) != 0)
        skip();
    const amplane_process *process =
        create_with(model_of_file(path), "g g > t t~ g",
                    (amplane_options){.off_shell = AMPLANE_OFF_SHELL_KEEP});
    const char *text = read_text(path);
    while (*text == '#')
        text = strchr(text, '\n') + 1;
    Events event = random_events(describe(process, 0), 1);
    for (size_t row = 0; row < COUNT_OF(expected); row++) {
        double value, own = 0, total = 0;
        for (int leg = 0; leg < event.legs; leg++)
            read_numbers(&text, 4, event.momenta[leg]);
        read_numbers(&text, 1, &value);
        const DiagramTable table = diagrams_at(process, event);
        assert_int_equal(table.count, 16);
        for (size_t k = 0; k < table.count; k++) {
            own += topology_in(table, k) == channel ? table.values[k] : 0;
            total += table.propagators[2 * k + 1] ? table.values[k] : 0;
        }
        assert_close(value * own / total, expected[row], 1e-11);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(gradients_are_finite_differences),
                                       TEST(momentum_gradients_are_finite_differences),
                                       TEST(a_legs_own_mass_is_refused),
                                       TEST(diagrams_have_the_oracles_squares),
                                       TEST(a_lone_colourless_diagram_is_the_value),
                                       TEST(shares_are_cudacpps)};
    return RUN_TESTS(argc, argv, tests);
}

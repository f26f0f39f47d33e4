/* The clustering of single events, against closed forms and against MadEvent's own records. */
#include "run_harness.h"

#include "generator/clustering/verdict.h"
#include "text/lines.h"

typedef struct {
    ClusterTable table;
    Momentum momenta[MOST_LEGS];
} Clustered;

static Clustered *clustered(const amplane_model *model, const char *process, const char *settings) {
    TestRun run = planned_run(model, process);
    assert_ok(read_run(&run, NULL, settings, &error));
    Clustered *made = ZEROS(Clustered, 1);
    made->table = cluster_table(run.arena, run.arena, run.card, run.outlines.items);
    memcpy(made->momenta, random_events(run.outlines.items->subprocess, 1).momenta,
           (size_t)made->table.legs * sizeof(Momentum));
    return made;
}

static ClusterVerdict verdict_of(Clustered *event, int diagram) {
    ClusterVerdict verdict = {0};
    assert_true(cluster_event(&event->table, event->momenta, diagram, &verdict));
    return verdict;
}

static double mt2(const Momentum p) {
    return p[0] * p[0] - p[3] * p[3];
}

/* --- Closed forms --- */

static void a_strong_pair_has_its_transverse_mass_in_every_diagram(void **state) {
    (void)state;
    const char *processes[] = {"g g > t t~", "u u~ > t t~", "g g > g g", "u g > u g"};
    for (size_t k = 0; k < COUNT_OF(processes); k++) {
        Clustered *event = clustered(NULL, processes[k], "scalefact=3");
        assert_int_equal(event->table.diagram_count, k == 1 ? 1 : 3);
        for (int diagram = 0; diagram < event->table.diagram_count; diagram++) {
            ClusterVerdict verdict = verdict_of(event, diagram);
            assert_close(verdict.renormalisation2, 9 * mt2(event->momenta[2]), 2e-6);
            assert_close(verdict.factorisation2[1], 9 * mt2(event->momenta[2]), 2e-6);
        }
    }
}

/* The quark is radiation in the one, and part of the hard process in the other. */
static void the_scale_depends_on_the_diagram(void **state) {
    (void)state;
    Clustered *event = clustered(NULL, "g u > z u", "");
    const double s = pair_square(event->momenta[0], event->momenta[1]);
    for (int diagram = 0; diagram < 2; diagram++) {
        bool is_s_channel = cluster_line(&event->table, diagram, 12) != NULL;
        assert_int_equal(event->table.diagrams[diagram].jets, !is_s_channel);
        assert_close(verdict_of(event, diagram).shower2, is_s_channel ? s : mt2(event->momenta[2]),
                     1e-9);
    }
}

static void each_quark_line_of_boson_fusion_has_its_own_scale(void **state) {
    (void)state;
    Clustered *event = clustered(NULL, "u s > d c h $$ w+ w-", "xqcut=1000;ickkw=1");
    Momentum *p = event->momenta;
    for (int leg = 0; leg < 5; leg++) {
        static const Momentum soft[] = {{500, 0, 0, 500},
                                        {500, 0, 0, -500},
                                        {401.1234224, 30, 0, 400},
                                        {403.1128874, -50, 0, -400},
                                        {195.7636902, 20, 0, 0}};
        memcpy(p[leg], soft[leg], sizeof *p);
    }
    ClusterVerdict verdict = verdict_of(event, 0);
    assert_int_equal(event->table.diagrams->jets, 0);
    assert_close(verdict.factorisation2[0], 900.0, 1e-5);
    assert_close(verdict.renormalisation2, sqrt(900 * verdict.factorisation2[1]), 1e-5);
    assert_true(verdict.factorisation2[1] > 1000 && verdict.vertex_count == 0);
    assert_true(verdict.jet_scales[2] == 13000 && verdict.jet_scales[3] == 13000);
}

static void xqcut_is_the_edge_for_a_radiated_jet(void **state) {
    (void)state;
    Clustered *event = clustered(NULL, "u u~ > z g", "ickkw=1;xqcut=1");
    const double pt2 = mt2(event->momenta[3]);
    ClusterVerdict verdict = verdict_of(event, 0);
    assert_close(verdict.jet_scales[3], sqrt(pt2), 1e-6);
    assert_int_equal(verdict.vertex_count, 1);
    assert_int_equal(verdict.step_counts[0] + verdict.step_counts[1], 1);
    for (int is_above = 0; is_above < 2; is_above++) {
        event->table.rules.least_jet2 = pt2 * (is_above ? 1.00001 : 0.99999);
        assert_int_equal(cluster_event(&event->table, event->momenta, 1, &(ClusterVerdict){0}),
                         !is_above);
    }
}

static void the_quarks_of_a_decay_are_no_jets(void **state) {
    (void)state;
    Clustered *event = clustered(NULL, "u d~ > w+ g, w+ > c s~", "ickkw=1;xqcut=1");
    for (int diagram = 0; diagram < event->table.diagram_count; diagram++) {
        ClusterVerdict verdict = verdict_of(event, diagram);
        assert_true(verdict.jet_scales[2] == 13000 && verdict.jet_scales[3] == 13000);
        assert_true(verdict.jet_scales[4] < 1000);
    }
}

/* Every diagram of many legs is a binary tree that the merges can follow, the contact ones too. */
static void any_diagram_can_be_followed(void **state) {
    (void)state;
    const char *processes[] = {"g g > g g g g", "u u~ > e+ e- d d~ g QED<=4", "g g > t t~ h g",
                               "u u~ > w+ w- h h / z a h"};
    for (size_t k = 0; k < COUNT_OF(processes); k++) {
        Clustered *event = clustered(NULL, processes[k], "ickkw=1;chcluster=T");
        for (int diagram = 0; diagram < event->table.diagram_count; diagram++) {
            ClusterVerdict verdict = verdict_of(event, diagram);
            assert_int_equal(verdict.diagram, diagram);
            assert_true(verdict.renormalisation2 > 0 && isfinite(verdict.renormalisation2));
        }
    }
    Clustered *contact = clustered(NULL, "z z > h h / z h", "ickkw=1;lpp=0");
    assert_int_equal(contact->table.diagram_count, 1);
    assert_int_equal(contact->table.lines[contact->table.diagrams->lines[0]].carrier.legs, 12);
    assert_close(verdict_of(contact, 0).renormalisation2,
                 pair_square(contact->momenta[0], contact->momenta[1]), 1e-9);
}

/* The gluon joins first, so the last merge is no strong one. */
static void a_contact_vertex_is_split_from_its_last_legs(void **state) {
    (void)state;
    Clustered *event = clustered(load(source_path("tests/data/models/toy_eft"), NULL),
                                 "g g > h h g / g h t s8", "");
    assert_int_equal(event->table.diagram_count, 1);
    assert_non_null(cluster_line(&event->table, 0, 8 | 16));
    assert_close(verdict_of(event, 0).renormalisation2,
                 pair_square(event->momenta[0], event->momenta[1]), 1e-9);
}

/* --- MadEvent's events --- */

static double next_number(char **rest) {
    return strtod(*rest, rest);
}

static bool is_near(double ours, char **rest) {
    return fabs(ours / next_number(rest) - 1) < 2e-5;
}

static bool has_these_scales(const ClusterVerdict *verdict, const double *jet_scales, int legs,
                             char *rest) {
    bool agrees = is_near(sqrt(verdict->shower2), &rest) &&
                  is_near(sqrt(verdict->renormalisation2), &rest) &&
                  next_number(&rest) == verdict->vertex_count;
    for (int k = 0; agrees && k < verdict->vertex_count; k++)
        agrees = is_near(sqrt(verdict->vertices2[k]), &rest);
    for (int beam = 0; agrees && beam < 2; beam++) {
        agrees = next_number(&rest) == verdict->step_counts[beam];
        for (int k = 0; agrees && k < verdict->step_counts[beam]; k++)
            agrees = is_near(verdict->steps[beam][k].fraction_before, &rest) &&
                     is_near(sqrt(verdict->steps[beam][k].to2), &rest);
    }
    for (int leg = 2; leg < legs; leg++)
        agrees &= fabs(verdict->jet_scales[leg] / jet_scales[leg] - 1) < 2e-5;
    return agrees;
}

/* The record does not say which diagram it was. A `turn` of -1 is by π about the beams, which sends
 * a tie the other way. */
static bool some_diagram_agrees(const amplane_model *model, const char *settings, char *rest,
                                double turn) {
    const int legs = (int)next_number(&rest);
    int32_t pdg[MOST_LEGS] = {0};
    Momentum momenta[MOST_LEGS], velocity;
    double jet_scales[MOST_LEGS];
    for (int leg = 0; leg < legs; leg++) {
        pdg[leg] = (int32_t)next_number(&rest);
        for (int mu = 0; mu < 4; mu++)
            momenta[leg][mu] = next_number(&rest);
        jet_scales[leg] = next_number(&rest);
    }
    Clustered *event = clustered(model, text_of(model, pdg, legs, 2), settings);
    velocity_of(3, momenta, velocity);
    for (int leg = 0; leg < legs; leg++) {
        const double *p = momenta[leg];
        memcpy(event->momenta[leg],
               (Momentum){velocity[0] * p[0] - velocity[3] * p[3], turn * p[1], turn * p[2],
                          velocity[0] * p[3] - velocity[3] * p[0]},
               sizeof(Momentum));
    }
    for (int diagram = 0; diagram < event->table.diagram_count; diagram++) {
        ClusterVerdict verdict = {0};
        if (cluster_event(&event->table, event->momenta, diagram, &verdict) &&
            has_these_scales(&verdict, jet_scales, legs, rest))
            return true;
    }
    return false;
}

static void scales_are_madevents(void **state) {
    (void)state;
    static const struct {
        const char *file, *model, *settings;
    } samples[] = {{"epem012j", "sm-no_b_mass", "ickkw=1;xqcut=19;maxjetflavor=5"},
                   {"ttx01j", "sm", "ickkw=1;xqcut=30;maxjetflavor=4"}};
    for (size_t k = 0; k < COUNT_OF(samples); k++) {
        const amplane_model *model = load(samples[k].model, NULL);
        const char *path = source_path(format("tests/data/clustering/%s.txt", samples[k].file));
        char *text = text_read(planned_run(NULL, "u u~ > z").arena, path, 1 << 24);
        int count = 0;
        for (char *line; (line = strtok_r(text, "\n", &text));) {
            count += *line != '#';
            if (*line != '#' && !some_diagram_agrees(model, samples[k].settings, line, 1) &&
                !some_diagram_agrees(model, samples[k].settings, line, -1))
                fail_msg("no diagram gives event %d of %s its scales", count, path);
        }
        assert_true(count >= 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_strong_pair_has_its_transverse_mass_in_every_diagram),
        TEST(the_scale_depends_on_the_diagram),
        TEST(each_quark_line_of_boson_fusion_has_its_own_scale),
        TEST(xqcut_is_the_edge_for_a_radiated_jet),
        TEST(the_quarks_of_a_decay_are_no_jets),
        TEST(any_diagram_can_be_followed),
        TEST(a_contact_vertex_is_split_from_its_last_legs),
        TEST(scales_are_madevents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

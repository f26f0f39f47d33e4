/* MLM matching in the whole generator, against closed forms for a boson and one jet. */
#include "generation_harness.h"
#include "pdf_harness.h"
#include "run_harness.h"

#include "generator/clustering/radiation.h"
#include "generator/kernels/arguments.h"

typedef amplane_generator_options Options;

/* The beams differ in kind and energy, so that a mirrored subprocess cannot pass for its twin. */
#define MATCHED "lhaid=990000;lpp2=-1;ebeam1=4000;ebeam2=1500;ickkw=1;xqcut=15;alpsfact=0.5;"
static const double beam_energies[] = {4000, 1500}, alpsfact = 0.5;

static Collisions points_of(amplane_generator *source, uint64_t trials) {
    Collisions points = room_for(2 * trials);
    assert_ok(amplane_generator_points(source, trials, 0, collect, &points, &error));
    return points;
}

static double density(int beam, int32_t pdg, double x, double scale2) {
    return toy_xf(beam == 1 && pdg != GLUON ? -pdg : pdg, x, scale2) / x;
}

static double fraction_of(const Collision *point, int beam) {
    return point->momenta[beam][0] / beam_energies[beam];
}

static double energy2_of(const Collision *point) {
    return 4 * point->momenta[0][0] * point->momenta[1][0];
}

/* The jet leaves `beam` at its pT, and the parton that is left makes the boson at its mT. */
static double radiated_factor(const Collision *point, int beam, int32_t onward) {
    const double *boson = point->momenta[2], *jet = point->momenta[3];
    const double pt2 = jet[1] * jet[1] + jet[2] * jet[2], mass2 = dot4(boson, boson);
    const double x = fraction_of(point, beam), rest = x * mass2 / energy2_of(point);
    assert_close(point->renormalisation_scale, sqrt(mass2 + pt2), 1e-6);
    return toy_alpha_s(alpsfact * alpsfact * pt2) / toy_alpha_s(mass2 + pt2) *
           density(beam, point->pdg[beam], x, pt2) * density(beam, onward, rest, mass2 + pt2) /
           density(beam, onward, rest, pt2) *
           density(!beam, point->pdg[!beam], fraction_of(point, !beam), mass2 + pt2);
}

/* A gluon leaves the nearer beam. A quark leaves the gluon, unless it is of an s-channel. */
static double expected_factor(const Collision *point, int *kind) {
    const double *jet = point->momenta[3], s = energy2_of(point);
    if (point->pdg[3] == GLUON) {
        *kind = (jet[0] + jet[3]) / point->momenta[0][0] < (jet[0] - jet[3]) / point->momenta[1][0];
        return radiated_factor(point, *kind, point->pdg[*kind]);
    }
    if (fabs(point->renormalisation_scale / sqrt(s) - 1) > 1e-6) {
        const int beam = point->pdg[1] == GLUON;
        *kind = 2 + beam;
        return radiated_factor(point, beam, -point->pdg[3]);
    }
    *kind = 4;
    return density(0, point->pdg[0], fraction_of(point, 0), s) *
           density(1, point->pdg[1], fraction_of(point, 1), s);
}

#define ONE_JET "define q = u u~; define k = g u; q q > z g; k k > z u"

static void points_have_the_factors_of_their_history(void **state) {
    (void)state;
    Collisions points =
        points_of(new_generator(NULL, ONE_JET, MATCHED, (Options){.accuracy = 0.1}), 4000);
    int counts[5] = {0}, kind;
    FOR_EACH (point, points) {
        if (fmax(fraction_of(point, 0), fraction_of(point, 1)) > 0.4) /* the toy's grid is coarse */
            continue;
        assert_close(point->weight / point->volume * 2 * energy2_of(point) / TO_PICOBARN,
                     expected_factor(point, &kind), 0.01);
        assert_close(point->alpha_s, toy_alpha_s(pow(point->renormalisation_scale, 2)), 1e-4);
        counts[kind]++;
    }
    for (kind = 0; kind < (int)COUNT_OF(counts); kind++)
        assert_true(counts[kind] > 20);
}

static double observable(const Collision *point) {
    return log(point->renormalisation_scale * fraction_of(point, 0));
}

static void events_and_their_integral_follow_the_points(void **state) {
    (void)state;
    if (!is_last_backend)
        return;
    amplane_generator *source =
        new_generator(NULL, "g u > z u", MATCHED, (Options){.events = 10000, .accuracy = 0.004});
    Collisions points = points_of(source, 40000), events = events_of(source);
    Mean of_points = {0}, of_events = {0};
    amplane_batch batch = {.size = sizeof batch, .count = points.count};
    Momentum *momenta = ZEROS(Momentum, 4 * points.count);
    double *couplings = ZEROS(double, points.count), *values = ZEROS(double, points.count);
    for (size_t k = 0; k < points.count; k++) {
        memcpy(momenta + 4 * k, points.items[k].momenta, 4 * sizeof *momenta);
        couplings[k] = points.items[k].alpha_s;
    }
    batch.momenta = momenta, batch.alpha_s = couplings, batch.values = values;
    assert_ok(amplane_evaluate(amplane_generator_process(source), &batch, &error));
    for (size_t k = 0; k < points.count; k++)
        mean_add(&of_points, points.items[k].weight * values[k], observable(&points.items[k]));
    FOR_EACH (event, events)
        mean_add(&of_events, event->weight, observable(event));
    assert_integral(result_of(source), of_points.weights, 0.01);
    assert_within(of_events.values / of_events.weights, of_points.values / of_points.weights,
                  4 * hypot(mean_error(of_events), mean_error(of_points)));
}

/* The share of the s-channel among the diagrams that are drawn for one point. */
static double share_of_s_channel(const ClusterTable *table, Momentum *momenta) {
    enum { ROWS = 4000 };
    Store *store = test_store();
    const Integrand integrand = {.clustering = cluster_table_copy(store, table)};
    DiagramArguments arguments = {
        store_copy(store, &integrand, sizeof integrand),
        {.seed = 1},
        .weights = store_allocate(store, ROWS * (size_t)table->line_count * sizeof(double))};
    PointTable *points = &arguments.points;
    check_lanes(PointTable_allocate(points, lanes_target_memory(store->target), ROWS, 0));
    points->rows = ROWS;
    double *column = ZEROS(double, ROWS), share = 0;
    int32_t *numbers = ZEROS(int32_t, ROWS);
    for (int k = 0; k < 4 * table->legs; k++) {
        for (int32_t row = 0; row < ROWS; row++)
            column[row] = momenta[k / 4][k % 4], numbers[row] = row;
        store_transfer(store, points->momenta[k], column, ROWS * sizeof *column, NULL);
    }
    store_transfer(store, points->trial, numbers, ROWS * sizeof *numbers, NULL);
    check_lanes(lanes_launch_rows(&choose_diagrams, store->target, ROWS, &arguments,
                                  sizeof arguments, NULL));
    store_transfer(store, numbers, points->diagram, ROWS * sizeof *numbers, NULL);
    PointTable_free(points);
    for (int row = 0; row < ROWS; row++)
        share += cluster_line(table, numbers[row], 12) ? 1.0 / ROWS : 0;
    return share;
}

static void propagators_stand_in_for_the_squares_of_many_diagrams(void **state) {
    (void)state;
    TestRun run = planned_run(NULL, "g g > g g g g g");
    assert_ok(read_run(&run, NULL, "", &error));
    ClusterTable table = cluster_table(run.arena, run.arena, run.card, run.outlines.items);
    assert_int_equal(table.diagram_count, 945);
    assert_int_equal(table.group_count, 0);

    run = planned_run(NULL, "g t > z t");
    assert_ok(read_run(&run, NULL, "", &error));
    table = cluster_table(run.arena, run.arena, run.card, run.outlines.items);
    table.group_count = 0;
    Events events = random_events(run.outlines.items->subprocess, 4);
    for (size_t k = 0; k < events.count; k++) {
        Momentum *p = event_at(events, k);
        const double ratio = dot4(p[0], p[1]) / dot4(p[0], p[3]); /* (s - m²) / (m² - t) */
        const double expected = 1 / (1 + ratio * ratio);
        assert_within(share_of_s_channel(&table, p), expected, 4 * sqrt(expected / 4000));
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(points_have_the_factors_of_their_history),
        TEST(events_and_their_integral_follow_the_points),
        TEST(propagators_stand_in_for_the_squares_of_many_diagrams),
    };
    return RUN_TESTS(argc, argv, tests);
}

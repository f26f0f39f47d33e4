/* What the grids learn from each other, and that they learn quickly. Work is counted, not timed. */
#include "generation_harness.h"
#include "run_harness.h"

#include "generator/phase_space/kinship.h"

typedef amplane_generator_options Options;

/* How many keys the maps have that draw each of three jets by itself: one map for each recoil. */
static int kinds_of_recoil(const char *process, KinDegree degree, uint64_t keys[3]) {
    TestRun run = planned_run(NULL, process);
    const Outline *outline = run.outlines.items;
    Cuts *cuts = ZEROS(Cuts, 1);
    assert_ok(read_run(&run, NULL, "dynamical_scale_choice=3", &error));
    cuts_compile(cuts, run.card, outline);
    const Poles poles = poles_of(run.arena, outline, cuts, (BeamPair){13e3, 13e3, {true, true}});
    const ChannelSet set = channels_build(run.arena, &poles, topologies_find(run.arena, &poles));
    const KinKeys kin = kin_keys(run.arena, &set, &outline->subprocess, degree);
    int found = 0;
    for (size_t number = 0; number < set.channels.count; number++) {
        const MapChannel *channel = &set.channels.items[number];
        if (channel->root_count != 3)
            continue;
        const MapNode *roots = set.nodes.items + channel->first_node;
        assert_true(kin.axes[roots[0].rapidity.first] != kin.axes[roots[2].rapidity.first]);
        assert_true(kin.axes[roots[0].rapidity.first] != kin.axes[roots[0].pt.first]);
        keys[roots[2].leg - 2] = kin.channels[number];
        found++;
    }
    assert_int_equal(found, 3);
    return 1 + (keys[1] != keys[0]) + (keys[2] != keys[0] && keys[2] != keys[1]);
}

static void identical_particles_make_twins_and_any_jets_cousins(void **state) {
    (void)state;
    uint64_t gluons[3], mixed[3];
    assert_int_equal(kinds_of_recoil("g g > g g g", KIN_TWINS, gluons), 1);
    assert_int_equal(kinds_of_recoil("g u > u g g", KIN_TWINS, mixed), 2);
    assert_int_equal(kinds_of_recoil("g g > g g g", KIN_COUSINS, gluons), 1);
    assert_int_equal(kinds_of_recoil("g u > u g g", KIN_COUSINS, mixed), 1);
    assert_true(gluons[0] == mixed[0]);
}

static amplane_generator_result shortest_training_of(const char *process) {
    return result_of(new_generator(
        NULL, process, NO_LEPTON_CUTS "ptj=30;mmll=66;mmllmax=116;dynamical_scale_choice=3",
        (Options){.events = 1000, .overweight = 0.01}));
}

static void a_few_passes_do_for_many_legs_and_for_many_bundles(void **state) {
    (void)state;
    if (!is_last_backend)
        return;
    const amplane_generator_result legs = shortest_training_of("g u > e+ e- u g g");
    assert_true(legs.efficiency > 0.13 && legs.training_points < 1e5);
    const amplane_generator_result bundles = shortest_training_of("p p > e+ e- j j");
    assert_true(bundles.efficiency > 0.18 && bundles.training_points < 1.5e5);
}

/* No propagator ends as two photons. */
static void a_narrow_window_on_a_mass_gets_a_channel(void **state) {
    (void)state;
    if (!is_last_backend)
        return;
    const Options options = {.events = 1000, .overweight = 0.01};
    const amplane_generator_result narrow = result_of(new_generator(
        NULL, "u u~ > a a g", "mmaa=124.9995;mmaamax=125.0005;dynamical_scale_choice=3", options));
    amplane_generator_result wide = result_of(new_generator(
        NULL, "u u~ > a a g", "mmaa=124.5;mmaamax=125.5;dynamical_scale_choice=3", options));
    wide.cross_section /= 1000;
    wide.error /= 1000;
    assert_same_integral(narrow, wide);
    assert_true(narrow.efficiency > 0.1);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(identical_particles_make_twins_and_any_jets_cousins),
        TEST(a_few_passes_do_for_many_legs_and_for_many_bundles),
        TEST(a_narrow_window_on_a_mass_gets_a_channel),
    };
    return RUN_TESTS(argc, argv, tests);
}

#include "run_harness.h"

#include "generator/record/resonances.h"

static const double z_mass = 91.188, z_width = 2.441404, bwcutoff = 15;

typedef struct {
    Outline outline;
    Arena *arena;
    Momentum momenta[MOST_LEGS];
    int flow;
} Scene;

/* With a random point at this energy. */
static Scene scene_of(const amplane_model *model, const char *process, double energy) {
    TestRun run = planned_run(model, process);
    Scene scene = {.outline = run.outlines.items[0], .arena = run.arena};
    rambo_generate(&(Random){1}, outline_kinematics(&scene.outline), energy, scene.momenta);
    return scene;
}

static double mass_of_set(Scene *scene, unsigned set) {
    Momentum sum;
    add_up_set(set, scene->momenta, sum);
    return mass_of(sum);
}

/* Moves to a point where the two sets, which may be the same, have these masses to 2%. */
static void seek(Scene *scene, unsigned a, double a_mass, unsigned b, double b_mass) {
    Kinematics kinematics = outline_kinematics(&scene->outline);
    double energy = mass_of_set(scene, final_set(kinematics));
    for (Random random = {1}; fabs(mass_of_set(scene, a) / a_mass - 1) > 0.02 ||
                              fabs(mass_of_set(scene, b) / b_mass - 1) > 0.02;)
        rambo_generate(&random, kinematics, energy, scene->momenta);
}

static const int32_t (*tags_of(const Scene *scene))[2] {
    const amplane_subprocess *subprocess = &scene->outline.subprocess;
    return (const int32_t(*)[2])subprocess->colour_tags + (ptrdiff_t)scene->flow * subprocess->legs;
}

/* The share of draws that give this list, in which "23(2 3)" is a Z that ends as legs 2 and 3. */
static double share_of(const Scene *scene, const char *wanted) {
    enum { BITS = 10, DRAWS = 1 << BITS };
    const ResonanceTable *table = resonance_table(scene->arena, &scene->outline, bwcutoff);
    int count = 0;
    for (uint64_t draw = 0; draw < DRAWS; draw++) {
        int32_t pdg[AMPLANE_MAX_RESONANCES];
        uint32_t legs[AMPLANE_MAX_RESONANCES];
        resonances_choose(table, (const double(*)[4])scene->momenta, tags_of(scene), NULL,
                          (2 * draw + 1) << (63 - BITS), pdg, legs);
        const char *list = "";
        for (int k = 0; k < AMPLANE_MAX_RESONANCES && pdg[k]; k++) {
            list = arena_format(scene->arena, "%s%s%d(", list, k ? " " : "", pdg[k]);
            for (unsigned set = legs[k]; set; set &= set - 1)
                list = arena_format(scene->arena, "%s%d%c", list, __builtin_ctz(set),
                                    set & (set - 1) ? ' ' : ')');
        }
        count += strcmp(list, wanted) == 0;
    }
    return (double)count / DRAWS;
}

static double z_weight(double square) {
    return 1 / (pow(square - z_mass * z_mass, 2) + pow(z_mass * z_width, 2));
}

static void the_z_shares_with_the_photon_within_its_window(void **state) {
    (void)state;
    for (int step = -3; step <= 3; step++) {
        double energy = z_mass + step * 4.99 * z_width, s = energy * energy;
        Scene scene = scene_of(NULL, "u u~ > e+ e-", energy);
        assert_within(share_of(&scene, "23(2 3)"), z_weight(s) / (z_weight(s) + 1 / (s * s)), 1e-3);
    }
    for (int side = -1; side <= 1; side += 2) {
        Scene scene = scene_of(NULL, "u u~ > e+ e-", z_mass + side * 15.01 * z_width);
        assert_true(share_of(&scene, "") == 1);
    }
}

static void t_channels_take_their_share(void **state) {
    (void)state;
    Scene scene = scene_of(NULL, "e+ e- > e+ e-", 110);
    double s = 110 * 110, t = -2 * dot4(scene.momenta[0], scene.momenta[2]);
    double all = z_weight(s) + 1 / (s * s) + 1 / (t * t) + pow(t - z_mass * z_mass, -2);
    assert_within(share_of(&scene, "23(2 3)"), z_weight(s) / all, 1e-3);
}

static void a_broad_particle_is_shown_in_a_chain_alone(void **state) {
    (void)state;
    amplane_model *model = load("sm", NULL);
    set(model, "WZ", 9.2);
    Scene scene = scene_of(model, "u u~ > e+ e-", z_mass);
    assert_true(share_of(&scene, "") == 1);
    scene = scene_of(model, "u u~ > z a, z > e+ e-", 500);
    assert_true(share_of(&scene, "23(2 3)") == 1);
}

static void a_chain_lists_mothers_first(void **state) {
    (void)state;
    Scene scene =
        scene_of(NULL, "g g > t t~, (t > b w+, w+ > e+ ve), (t~ > w- b~, w- > d u~)", 1000);
    assert_true(share_of(&scene, "6(2 3 4) 24(3 4) -6(5 6 7) -24(5 6)") == 1);
}

static void a_chain_can_hold_others(void **state) {
    (void)state;
    Scene scene = scene_of(NULL, "e+ e- > t t~, t > b e+ ve", 400);
    seek(&scene, 0x18, 80.4, 0x18, 80.4);
    assert_true(share_of(&scene, "6(2 3 4) 24(3 4)") == 1);
}

static void a_resonance_fits_the_colour_flow(void **state) {
    (void)state;
    Scene scene = scene_of(NULL, "u u~ > d d~ QED<=2", z_mass);
    for (; scene.flow < 2; scene.flow++) {
        bool is_singlet = tags_of(&scene)[2][0] == tags_of(&scene)[3][1];
        assert_within(share_of(&scene, "23(2 3)"), is_singlet, is_singlet ? 0.02 : 0);
    }
}

static void rivals_for_a_leg_exclude_each_other(void **state) {
    (void)state;
    Scene scene = scene_of(NULL, "h > e+ ve e- ve~", 125);
    seek(&scene, 0x06, 60, 0x0A, 65);
    double w = share_of(&scene, "24(1 2)") + share_of(&scene, "24(1 2) -24(3 4)");
    double z = share_of(&scene, "23(1 3)") + share_of(&scene, "23(1 3) 23(2 4)");
    assert_true(w > 0.1 && z > 0.1);
    assert_true(w + z == 1);
}

static void a_line_that_radiates_is_shown_once(void **state) {
    (void)state;
    Scene scene = scene_of(NULL, "e+ e- > t~ b w+ g", 400);
    seek(&scene, 0x18, 173, 0x38, 185);
    double inner = share_of(&scene, "6(3 4)"), outer = share_of(&scene, "6(3 4 5)");
    assert_true(inner > 0.1 && outer > 0); /* the gluon can come from the b quark too */
    assert_true(inner + outer + share_of(&scene, "") == 1);

    scene = scene_of(NULL, "e+ e- > t t~ g", 350);
    assert_true(share_of(&scene, "") == 1);
}

/* As if the Z came from a vertex of u, u~, Z and the photon. */
static void a_contact_vertex_can_make_a_resonance(void **state) {
    (void)state;
    Scene scene = scene_of(NULL, "u u~ > e+ e- a", 200);
    seek(&scene, 0x0C, z_mass, 0x0C, z_mass);
    scene.outline.propagators.count = 1;
    scene.outline.propagators.items[0] = (amplane_propagator){
        .mass = z_mass, .width = z_width, .legs = 0x0C, .pdg = 23, .is_s_channel = 1};
    assert_true(share_of(&scene, "23(2 3)") == 1);
}

static void an_interference_shows_only_what_all_diagrams_have(void **state) {
    (void)state;
    Scene scene = scene_of(NULL, "u u~ > u u~ QED^2==2", z_mass);
    assert_true(scene.outline.subprocess.lacks_squares);
    for (; scene.flow < 2; scene.flow++)
        assert_true(share_of(&scene, "") == 1);

    scene = scene_of(NULL, "u u~ > u u~ QED^2<=4", z_mass);
    assert_false(scene.outline.subprocess.lacks_squares);

    scene = scene_of(NULL, "u d~ > e+ ve g", 200);
    scene.outline.subprocess.lacks_squares = 1;
    seek(&scene, 0x0C, 80.4, 0x0C, 80.4);
    assert_true(share_of(&scene, "24(2 3)") == 1);
}

/* The share of draws in which `from` becomes the flow where the final legs are a singlet. */
static double singlet_share(Scene *scene, int from) {
    enum { BITS = 10, DRAWS = 1 << BITS };
    const ResonanceTable *table = resonance_table(scene->arena, &scene->outline, bwcutoff);
    int count = 0;
    for (uint64_t draw = 0; draw < DRAWS; draw++) {
        scene->flow = flow_choose(table, (const double(*)[4])scene->momenta, from,
                                  (2 * draw + 1) << (63 - BITS));
        count += tags_of(scene)[2][0] == tags_of(scene)[3][1];
    }
    return (double)count / DRAWS;
}

static void the_flow_of_an_interference_follows_the_propagators(void **state) {
    (void)state;
    Scene scene = scene_of(NULL, "u u~ > u u~ QED^2==2", z_mass);
    double s = z_mass * z_mass, t = -2 * dot4(scene.momenta[0], scene.momenta[2]);
    double massless = 1 / (s * s) + 1 / (t * t); /* a gluon and a photon, for either flow */
    double singlet = massless + z_weight(-s), octet = massless + pow(t - s, -2);
    for (int from = 0; from < 2; from++)
        assert_within(singlet_share(&scene, from), singlet / (singlet + octet), 3e-3);

    scene = scene_of(NULL, "u u~ > u u~ QED<=2", z_mass);
    assert_true(fabs(singlet_share(&scene, 0) - singlet_share(&scene, 1)) == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(the_z_shares_with_the_photon_within_its_window),
                                       TEST(t_channels_take_their_share),
                                       TEST(a_broad_particle_is_shown_in_a_chain_alone),
                                       TEST(a_chain_lists_mothers_first),
                                       TEST(a_chain_can_hold_others),
                                       TEST(a_resonance_fits_the_colour_flow),
                                       TEST(rivals_for_a_leg_exclude_each_other),
                                       TEST(a_line_that_radiates_is_shown_once),
                                       TEST(a_contact_vertex_can_make_a_resonance),
                                       TEST(an_interference_shows_only_what_all_diagrams_have),
                                       TEST(the_flow_of_an_interference_follows_the_propagators)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

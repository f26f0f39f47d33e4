/* Cuts and scales on lanes. A cut's edge is found from a fixed point: the limit is put a hair to
 * either side of the point's value, which is computed here from pT, rapidity and azimuth. */
#include "run_harness.h"
#include "run_kernel.h"

#include "store/store.h"

#define NO_CUTS                                                                                    \
    "ptj=0;pta=0;ptl=0;etaj=-1;etaa=-1;etal=-1;drjj=0;drll=0;draa=0;draj=0;drjl=0;dral=0;"
#define HAIR 1e-10

typedef struct {
    int32_t pdg;
    double pt, y, phi;
} TestLeg;

/* Legs are numbered from the first final one. */
typedef struct {
    TestRun run;
    int count;
    Momentum momenta[MOST_LEGS];
} Scene;

static const double *masses_in(const Scene *scene) {
    return scene->run.outlines.items->subprocess.masses + 2;
}

static void place(Scene *scene, int leg, double pt, double y, double phi) {
    double mt = hypot(pt, masses_in(scene)[leg]);
    memcpy(scene->momenta[leg],
           (Momentum){mt * cosh(y), pt * cos(phi), pt * sin(phi), mt * sinh(y)}, sizeof(Momentum));
}

static Scene scene_of(const TestLeg *legs, size_t count) {
    int32_t pdg[MOST_LEGS + 1] = {21, 21};
    for (size_t k = 0; k < count; k++)
        pdg[2 + k] = legs[k].pdg;
    Scene scene = {.run = sketched_run(2, pdg), .count = (int)count};
    for (int k = 0; k < scene.count; k++)
        place(&scene, k, legs[k].pt, legs[k].y, legs[k].phi);
    return scene;
}

#define SCENE(...) scene_of((TestLeg[]){__VA_ARGS__}, COUNT_OF(((TestLeg[]){__VA_ARGS__})))

static void add_resonance(Scene *scene, unsigned legs, double mass, double width) {
    Outline *outline = (Outline *)scene->run.outlines.items;
    APPEND(
        scene->run.arena, outline->propagators,
        (amplane_propagator){
            .mass = mass, .width = width, .legs = legs << 2, .is_s_channel = 1, .is_required = 1});
}

static Cuts *cuts_of(TestRun *run, const char *settings) {
    assert_ok(read_run(run, NULL, format(NO_CUTS "%s", settings), &error));
    Cuts *cuts = ZEROS(Cuts, 1);
    cuts_compile(cuts, run->card, run->outlines.items);
    return cuts;
}

/* As JudgeArguments.results, for [count][MOST_LEGS] momenta of final legs. */
static double *judge(TestRun *run, const char *settings, Momentum *momenta, size_t count) {
    const Cuts *cuts = cuts_of(run, settings);
    const amplane_subprocess *subprocess = &run->outlines.items->subprocess;
    double *cone = ZEROS(double, count * 4 * MOST_LEGS), *results = ZEROS(double, 4 * count);
    for (size_t row = 0; row < count; row++)
        for (int leg = subprocess->initial_legs; leg < subprocess->legs; leg++) {
            const double *p = momenta[row * MOST_LEGS + (size_t)(leg - subprocess->initial_legs)];
            const double parts[] = {p[0] + p[3], p[0] - p[3], p[1], p[2]};
            for (size_t k = 0; k < 4; k++)
                cone[(4 * (size_t)leg + k) * count + row] = parts[k];
        }
    Store store = {.arena = run->arena};
    assert_int_equal(lanes_target_parse(amplane_backend_name(backend), &store.target), LANES_OK);
    JudgeArguments args = {store_copy(&store, cuts, sizeof *cuts),
                           scale_choice(run->card, run->outlines.items, false), count,
                           store_copy(&store, cone, count * 4 * MOST_LEGS * sizeof *cone),
                           store_allocate(&store, 4 * count * sizeof *results)};
    check_lanes(lanes_launch_rows(&judge_points, store.target, count, &args, sizeof args, NULL));
    store_transfer(&store, results, args.results, 4 * count * sizeof *results, NULL);
    store_close(&store);
    return results;
}

/* The mirror image must fare alike. */
static bool passes(Scene *scene, const char *settings) {
    Momentum momenta[2][MOST_LEGS];
    for (int k = 0; k < 2; k++)
        memcpy(momenta[k], scene->momenta, sizeof scene->momenta);
    for (int leg = 0; leg < scene->count; leg++)
        momenta[1][leg][3] *= -1;
    const double *results = judge(&scene->run, settings, (Momentum *)momenta, 2);
    assert_true(results[0] == results[1]);
    return results[0] == 1;
}

/* The first '#' in the settings stands for the limit. */
static void check_edge(Scene *scene, const char *settings, double edge, bool is_lower_limit) {
    int length = (int)strcspn(settings, "#");
    for (int side = -1; side <= 1; side += 2) {
        const char *filled = format("%.*s%.17g%s", length, settings, edge * (1 + side * HAIR),
                                    settings + length + 1);
        if (passes(scene, filled) != (is_lower_limit == (side < 0)))
            fail_msg("wrong at %s", filled);
    }
}

static void check_min(Scene *scene, const char *settings, double edge) {
    check_edge(scene, settings, edge, true);
}

static void check_max(Scene *scene, const char *settings, double edge) {
    check_edge(scene, settings, edge, false);
}

static double mass_in(Scene *scene, unsigned set) {
    Momentum sum;
    add_up_set(set, scene->momenta, sum);
    return mass_of(sum);
}

static double pt_in(Scene *scene, unsigned set) {
    Momentum sum;
    add_up_set(set, scene->momenta, sum);
    return hypot(sum[1], sum[2]);
}

static Scene in_partonic_frame(Scene scene) {
    Momentum total;
    add_up(scene.count, scene.momenta, total);
    total[1] = total[2] = 0;
    boost_to_rest(total, scene.count, scene.momenta);
    return scene;
}

static const char letters[] = "jbal";

static void each_leg_of_a_class(void **state) {
    (void)state;
    Scene scene = SCENE({21, 31, -2.1, 0}, {-4, 52, 0.3, 1}, {5, 6, 1.5, 2}, {-5, 44, -0.7, 3},
                        {22, 13, 2.2, 4}, {22, 75, -0.2, 5}, {11, 17, -1.9, 6}, {-15, 38, 0.9, 0.5},
                        {12, 1, 4, 1}, {6, 2, 3, 2});
    const double pt[][2] = {{31, 52}, {6, 44}, {13, 75}, {17, 38}};
    const double y[][2] = {{0.3, 2.1}, {0.7, 1.5}, {0.2, 2.2}, {0.9, 1.9}};
    Scene rest = in_partonic_frame(scene);
    for (size_t k = 0; k < 4; k++) {
        char c = letters[k];
        check_min(&scene, format("pt%c=#", c), pt[k][0]);
        check_max(&scene, format("pt%cmax=#", c), pt[k][1]);
        check_min(&scene, format("xpt%c=#", c), pt[k][1]);
        check_min(&scene, format("eta%cmin=#", c), y[k][0]);
        check_max(&scene, format("eta%c=#", c), y[k][1]);
        double a = rest.momenta[2 * k][0], b = rest.momenta[2 * k + 1][0];
        check_min(&scene, format("e%c=#", c), fmin(a, b));
        check_max(&scene, format("e%cmax=#", c), fmax(a, b));
    }
    check_min(&scene, "maxjetflavor=5;ptb=99;ptj=#", 6);
    check_max(&scene, "maxjetflavor=3;ptbmax=#", 52);
    check_min(&scene, "maxjetflavor=6;ptj=#", 6); /* the top is too heavy to be cut */
    check_min(&scene, "maxjetflavor=6;htjmin=#", 31 + 52 + 6 + 44 + 2);
    check_min(&scene, "dsqrt_shat=#", mass_in(&scene, 1023));
    assert_true(passes(&scene, "ptj=-1;ptjmax=1d5;etaj=100;drjjmax=100;mmjj=-1;drjj=-1"));
    assert_false(passes(&scene, "ptjmax=0"));
}

static void each_pair_of_classes(void **state) {
    (void)state;
    const struct {
        const char *name;
        int32_t a, b;
    } pairs[] = {{"jj", 21, 1}, {"bb", 5, -5},  {"aa", 22, 22}, {"ll", 15, -15}, {"bj", 5, 21},
                 {"aj", 2, 22}, {"jl", 21, 13}, {"ab", 22, 5},  {"bl", -11, 5},  {"al", 22, 11}};
    for (size_t k = 0; k < COUNT_OF(pairs); k++) {
        /* The azimuths lie on either side of π. */
        Scene scene = SCENE({pairs[k].a, 8, 1.1, M_PI - 0.1}, {pairs[k].b, 60, 1.4, 0.3 - M_PI},
                            {23, 9, 1.2, 3});
        check_min(&scene, format("dr%s=#", pairs[k].name), 0.5);
        check_max(&scene, format("dr%smax=#", pairs[k].name), 0.5);
        for (size_t other = 0; other < COUNT_OF(pairs); other++)
            assert_true(other == k || passes(&scene, format("dr%s=9", pairs[other].name)));
        if (k >= 4)
            continue;
        const char *name = pairs[k].name;
        double mass = mass_in(&scene, 3);
        check_min(&scene, format("mm%s=#", name), mass);
        check_max(&scene, format("mm%smax=#", name), mass);
        check_min(&scene, format("mm%smax=1;mm%s=#", name, name), mass); /* a veto */
        check_max(&scene, format("mm%s=999;mm%smax=#", name, name), mass);
    }
}

static void distances_agree_with_their_definition(void **state) {
    (void)state;
    enum { POINTS = 1001 };
    Scene scene = SCENE({5, 1, 0, 0}, {21, 1, 0, 0});
    const double radii[] = {1e-4, 0.4, 2, 3.5};
    for (size_t k = 0; k < COUNT_OF(radii); k++) {
        Momentum *momenta = ZEROS(Momentum, POINTS * MOST_LEGS);
        bool is_apart[POINTS];
        for (size_t row = 0; row < POINTS; row++) {
            const double *u = random_numbers(6);
            double distance = radii[k] * exp((u[0] - 0.5) * (row % 2 ? 0.01 : 2));
            double phi = fmin(distance, M_PI) * (2 * u[1] - 1),
                   y = sqrt(distance * distance - phi * phi);
            place(&scene, 0, 1 + 50 * u[2], 2 * u[3] - 1, 7 * u[4]);
            place(&scene, 1, 1 + 50 * u[5], 2 * u[3] - 1 + y, 7 * u[4] + phi);
            memcpy(momenta + row * MOST_LEGS, scene.momenta, sizeof scene.momenta);
            is_apart[row] = distance > radii[k];
        }
        const double *outside = judge(&scene.run, format("drbj=%g", radii[k]), momenta, POINTS);
        const double *inside = judge(&scene.run, format("drbjmax=%g", radii[k]), momenta, POINTS);
        for (size_t row = 0; row < POINTS; row++)
            assert_true(outside[row] == is_apart[row] && inside[row] == !is_apart[row]);
    }
}

static void leptons_and_neutrinos(void **state) {
    (void)state;
    Scene unlike = SCENE({11, 20, 0, 0}, {11, 30, 1, 1}, {-13, 40, -1, 2});
    assert_true(passes(&unlike, "mmll=999;ptllmin=999;misset=999"));
    check_min(&unlike, "mmnl=#", mass_in(&unlike, 7));

    Scene pair = SCENE({11, 20, 0, 0}, {-11, 30, 1, 1}, {21, 40, -1, 2});
    check_min(&pair, "ptllmin=#", pt_in(&pair, 3));
    check_max(&pair, "ptllmax=#", pt_in(&pair, 3));
    check_max(&pair, "mmnl=1;mmllmax=#", mass_in(&pair, 3));

    Scene scene = SCENE({-11, 20, 0, 0}, {12, 30, 1, 1}, {-16, 40, -1, 3.5}, {21, 9, 0, 4});
    check_min(&scene, "misset=#", pt_in(&scene, 6));
    check_max(&scene, "missetmax=#", pt_in(&scene, 6));
    check_min(&scene, "mmnl=#", mass_in(&scene, 7));
    check_max(&scene, "mmnlmax=#", mass_in(&scene, 7));
    check_min(&scene, "ptllmin=#", fmin(pt_in(&scene, 5), pt_in(&scene, 6)));
    check_max(&scene, "ptllmax=#", pt_in(&scene, 3));
}

static void ranks_and_sums(void **state) {
    (void)state;
    Scene scene =
        SCENE({21, 30, 0, 0}, {1, 50, 0, 1}, {21, 10, 0, 2}, {2, 40, 0, 3}, {21, 20, 0, 4},
              {5, 7, 0, 5}, {11, 12, 0, 1}, {13, 14, 0, 2}, {-11, 11, 0, 3}, {15, 13, 0, 4});
    double sum = 0;
    for (int rank = 1; rank <= 4; rank++) {
        check_min(&scene, format("ptj%dmin=#", rank), 60 - 10 * rank);
        check_max(&scene, format("ptj%dmax=#", rank), 60 - 10 * rank);
        check_min(&scene, format("ptl%dmin=#", rank), 15 - rank);
        check_max(&scene, format("ptl%dmax=#", rank), 15 - rank);
        sum += 60 - 10 * rank;
        if (rank > 1) {
            check_min(&scene, format("ht%dmin=#", rank), sum);
            check_max(&scene, format("ht%dmax=#", rank), sum);
        }
    }
    check_min(&scene, "htjmin=#", 150);
    check_max(&scene, "htjmax=#", 150);
    check_min(&scene, "ihtmin=#", 157);
    check_max(&scene, "ihtmax=#", 157);
    assert_true(passes(&scene, "cutuse=1;ptj1min=99;ptj2min=99;ptj3min=99"));
    check_min(&scene, "cutuse=1;ptj1min=99;ptj2min=99;ptj4max=1;ptj3min=#", 30);

    Scene few = SCENE({21, 30, 0, 0}, {6, 50, 0, 1}, {23, 80, 0, 2});
    assert_true(passes(&few, "ht2min=999;ptj2max=1;xpta=99;xptl=99;xptb=99;deltaeta=9;ptgmin=99"));
    check_min(&few, "cutuse=1;ptj1min=#", 30);
    check_min(&few, "ptheavy=#", 80);
}

static void a_subprocess_without_the_legs_has_no_events(void **state) {
    (void)state;
    TestRun run = planned_run(NULL, "u u~ > z; u u~ > z g");
    assert_ok(read_run(&run, NULL, "htjmin=100", &error));
    Cuts *cuts = ZEROS(Cuts, 1);
    for (size_t k = 0; k < 2; k++) {
        cuts_compile(cuts, run.card, &run.outlines.items[k]);
        assert_int_equal(cuts->is_closed, k == 0);
    }
    Momentum z[MOST_LEGS] = {{91.188, 0, 0, 0}};
    assert_true(*judge(&run, "htjmin=100", z, 1) == 0);
    assert_true(*judge(&run, "htjmax=100", z, 1) == 1);
}

static void forward_jets(void **state) {
    (void)state;
    Scene scene = SCENE({21, 10, 0.1, 0}, {1, 40, -2, 1}, {21, 20, -4, 2}, {2, 50, 3, 3});
    check_min(&scene, "xetamin=#", 2);
    check_min(&scene, "deltaeta=#", 5);
    place(&scene, 1, 40, 0.5, 1);
    assert_false(passes(&scene, "deltaeta=1"));
}

static void cuts_by_code(void **state) {
    (void)state;
    Scene scene = SCENE({6, 30, 0.4, 0}, {-6, 50, -1.3, 1}, {6, 40, 0.5, 0.1}, {11, 5, 3, 2});
    Scene rest = in_partonic_frame(scene);
    check_min(&scene, "pt_min_pdg={23: 99, 6: #}", 30);
    check_max(&scene, "pt_max_pdg={'6': #}", 50);
    check_min(&scene, "eta_min_pdg={6: #}", 0.4);
    check_max(&scene, "eta_max_pdg={6: #}", 1.3);
    check_min(&scene, "e_min_pdg={6: #}", rest.momenta[0][0]);
    check_max(&scene, "e_max_pdg={6: #}", rest.momenta[1][0]);
    check_min(&scene, "mxx_min_pdg={6: #}", mass_in(&scene, 5));
    check_min(&scene, "mxx_min_pdg={6: #};mxx_only_part_antipart={'default': True}",
              mass_in(&scene, 3));
    check_min(&scene, "mxx_min_pdg={6: #};mxx_only_part_antipart={'default': True, 6: False}",
              mass_in(&scene, 5));
    check_min(&scene, "ptl=99;etal=1;pt_min_pdg={11: #}", 5);
}

static void decay_products(void **state) {
    (void)state;
    Scene scene = SCENE({11, 20, 0, 0}, {-11, 30, 0.3, 0.4}, {13, 40, 1, 3}, {6, 9, 0, 1});
    double mass = mass_in(&scene, 3);
    add_resonance(&scene, 3, mass - 6, 2);
    add_resonance(&scene, 11, mass_in(&scene, 11) + 5, 2.5);
    check_max(&scene, "bwcutoff=#", 3);
    ((Outline *)scene.run.outlines.items)->propagators.items[0].width = 6;
    check_max(&scene, "bwcutoff=#", 2);
    check_min(&scene, "drll=9;mmll=999;pt_min_pdg={6: 99};ptl=#", 40);
    check_min(&scene, "cut_decays=T;ptl=#", 20);
    check_min(&scene, "cut_decays=T;drll=#", 0.5);
    check_min(&scene, "cut_decays=T;pt_min_pdg={6: #}", 9);
    check_min(&scene, "ptl3min=#", 20);
    check_min(&scene, "ptllmin=#", pt_in(&scene, 3));
}

static double profile(double distance, double radius) {
    return (1 - cos(distance)) / (1 - cos(radius));
}

static void photon_isolation(void **state) {
    (void)state;
    Scene scene = SCENE({22, 50, 1, 0}, {21, 2, 1.06, 0.08}, {1, 30, 1.18, -0.24}, {11, 4, 1, 0.2},
                        {5, 99, 1, 0});
    const char *on = "pta=99;draj=9;ptgmin=10;";
    check_min(&scene, "isoem=F;epsgamma=9;ptgmin=#", 50);
    check_min(&scene, format("%sepsgamma=99;r0gamma=#", on), 0.2);
    check_max(&scene, format("%sisoem=F;epsgamma=#", on), 32 / (50 * profile(0.3, 0.4)));
    check_max(&scene, format("%sisoem=F;xn=2;epsgamma=#", on),
              2 / (50 * pow(profile(0.1, 0.4), 2)));
    check_max(&scene, format("%sxn=0;epsgamma=#", on), 32. / 50);
    check_min(&scene, format("%sxn=0;epsgamma=0.5;r0gamma=#", on), 0.3);
    check_max(&scene, format("%sr0gamma=0.25;xn=0;epsgamma=#", on), 4. / 50);
    check_max(&scene, format("%sr0gamma=0.25;xn=0;isoem=F;epsgamma=#", on), 2. / 50);

    Scene photons = SCENE({22, 50, 1, 0}, {22, 20, 1, 0.3});
    check_max(&photons, "ptgmin=10;xn=0;epsgamma=#", 50. / 20);

    /* A massive partner counts by its pseudorapidity in the partonic frame. */
    Scene tau = SCENE({22, 50, 1, 0}, {15, 3, 1.2, 0}, {21, 50, -2, 3});
    Scene rest = in_partonic_frame(tau);
    double gap = asinh(rest.momenta[1][3] / 3) - asinh(rest.momenta[0][3] / 50);
    check_min(&tau, "ptgmin=10;epsgamma=0;r0gamma=#", gap);
}

static void nothing_passes_that_is_not_finite(void **state) {
    (void)state;
    for (int k = 0; k < 8; k++) {
        Scene scene = SCENE({21, 10, 0, 0}, {23, 10, 0, 3});
        scene.momenta[1][k / 2] = k % 2 ? NAN : INFINITY;
        assert_false(passes(&scene, ""));
    }
}

static void check_scales(Scene *scene, const char *settings, double mu_r, double mu_1,
                         double mu_2) {
    const double *results = judge(&scene->run, settings, scene->momenta, 1);
    assert_close(sqrt(results[1]), mu_r, 1e-13);
    assert_close(sqrt(results[2]), mu_1, 1e-13);
    assert_close(sqrt(results[3]), mu_2, 1e-13);
}

static void scales(void **state) {
    (void)state;
    Scene scene = SCENE({6, 40, 1.5, 0}, {21, 40, 0.2, M_PI});
    Scene rest = in_partonic_frame(scene);
    double et = (rest.momenta[0][0] + rest.momenta[1][0]) * 40 / hypot(40, rest.momenta[0][3]);
    double ht = hypot(173, 40) + 40;
    const double choices[] = {et, ht, ht / 2, mass_in(&scene, 3)};
    for (int k = 0; k < 4; k++) {
        double mu = 0.25 * choices[k];
        check_scales(&scene, format("scalefact=0.25;dynamical_scale_choice=%d", k + 1), mu, mu, mu);
    }
    const char *values =
        "dynamical_scale_choice=3;scalefact=2;scale=11;dsqrt_q2fact1=22;dsqrt_q2fact2=33;";
    check_scales(&scene, format("%sfixed_ren_scale=T", values), 11, ht, ht);
    check_scales(&scene, format("%sfixed_fac_scale=T", values), ht, 22, 33);
    check_scales(&scene, format("%sfixed_fac_scale2=T", values), ht, ht, 33);
    check_scales(&scene, "scalefact=2;fixed_scale=70", 70, 70, 70);

    Scene single = SCENE({23, 0, 1, 0});
    check_scales(&single, "dynamical_scale_choice=1", 91, 91, 91);

    scene.run = sketched_run(1, (int32_t[]){6, 5, 23, 0});
    check_scales(&scene, values, 173, 22, 33);
    check_scales(&scene, format("%sfixed_ren_scale=T", values), 11, 22, 33);
}

static void check_limits_at(const Cuts *cuts, Momentum *momenta, const Interval *masses) {
    for (unsigned set = 1; set <= cuts->final_set >> 2; set++) {
        Momentum sum;
        add_up_set(set, momenta, sum);
        assert_true(mass_of(sum) > masses[set].least - 1e-4 &&
                    mass_of(sum) < masses[set].most + 1e-4);
    }
    for (int leg = 2; cuts->final_set >> leg; leg++) {
        const double *p = momenta[leg - 2];
        assert_true(hypot(p[1], p[2]) >= cuts_pt(cuts, leg).least);
        assert_true(hypot(p[1], p[2]) <= cuts_pt(cuts, leg).most);
        assert_true(fabs(atanh(p[3] / p[0])) <= cuts_largest_rapidity(cuts, leg));
    }
}

static void no_point_within_the_cuts_breaks_the_limits(void **state) {
    (void)state;
    enum { POINTS = 3000 };
    const char *const settings[] = {"ptj=30;ptl=20;ptb=5;drjj=1;drll=2;drbj=1.5;etaj=2",
                                    "mmjj=60;mmll=40;mmllmax=70",
                                    "mmll=90;mmllmax=5;ptl=15;drll=1",
                                    "htjmin=150;ptllmin=50",
                                    "ihtmin=120;ihtmax=150;xptl=60",
                                    "ptj1min=70;ptj2min=40;ht2min=130;ptl1max=50;ptl2min=10",
                                    "cutuse=1;ptj1min=150;ptj2max=20",
                                    "ej=50;el=30;ebmax=40;mmnlmax=100;xptb=20"};
    TestRun run = sketched_run(2, (int32_t[]){21, 21, 21, 1, 11, -11, 5, 0});
    Momentum *momenta = ZEROS(Momentum, POINTS * MOST_LEGS + 2);
    for (size_t row = POINTS; row-- > 0;)
        rambo_generate(&generator, outline_kinematics(run.outlines.items),
                       100 + 400 * random_uniform(&generator), momenta + row * MOST_LEGS);
    for (size_t k = 0; k < COUNT_OF(settings); k++) {
        const double *pass = judge(&run, settings[k], momenta + 2, POINTS);
        const Cuts *cuts = cuts_of(&run, settings[k]);
        Interval masses[32];
        for (unsigned set = 1; set < 32; set++)
            masses[set] = cuts_mass(cuts, set << 2);
        int count = 0;
        for (size_t row = 0; row < POINTS; row++)
            if (pass[row] == 1) {
                check_limits_at(cuts, momenta + 2 + row * MOST_LEGS, masses);
                count++;
            }
        assert_true(count > 20);
    }
}

static void limits_are_tight(void **state) {
    (void)state;
    TestRun run = sketched_run(2, (int32_t[]){21, 21, 11, -11, 21, 0});
    const Cuts *cuts = cuts_of(&run, "ptl=10;drll=0.4;ptj=20;mmllmax=116;etaj=4.5");
    assert_close(cuts_mass(cuts, 12).least, 20 * sin(0.2), 1e-8);
    assert_close(cuts_mass(cuts, 12).most, 116., 1e-15);
    assert_close(cuts_largest_rapidity(cuts, 4), 4.5, 1e-15);
    cuts = cuts_of(&run, "mmll=60;ptllmin=80");
    assert_close(cuts_pt(cuts, 4).least, 80., 1e-15);
    assert_close(cuts_mass(cuts, 28).least, 180., 1e-15);

    run = sketched_run(2, (int32_t[]){21, 21, 21, 21, 21, 6, 0});
    assert_close(cuts_mass(cuts_of(&run, "mmjj=50"), 28).least, 50 * sqrt(3), 1e-15);
    assert_close(cuts_mass(cuts_of(&run, "htjmin=400"), 60).least, 573., 1e-15);
    assert_close(cuts_pt(cuts_of(&run, "ptj3min=35"), 2).least, 35., 1e-15);

    run = sketched_run(2, (int32_t[]){21, 21, 21, 21, 0});
    assert_close(cuts_pt(cuts_of(&run, "htjmin=100"), 3).least, 50., 1e-15);
    assert_close(cuts_pt(cuts_of(&run, "xptj=70"), 3).least, 70., 1e-15);
}

static void cuts_differ_only_where_they_act(void **state) {
    (void)state;
    TestRun quark = sketched_run(2, (int32_t[]){21, 2, 23, 2, 0});
    TestRun gluon = sketched_run(2, (int32_t[]){1, -1, 23, 21, 0});
    assert_memory_equal(cuts_of(&quark, "ptj=20;ptl=5"), cuts_of(&gluon, "ptj=20;drjj=1"),
                        sizeof(Cuts));
    assert_memory_not_equal(cuts_of(&quark, "ptj=20"), cuts_of(&gluon, "ptj=21"), sizeof(Cuts));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(each_leg_of_a_class),
        TEST(each_pair_of_classes),
        TEST(distances_agree_with_their_definition),
        TEST(leptons_and_neutrinos),
        TEST(ranks_and_sums),
        TEST(a_subprocess_without_the_legs_has_no_events),
        TEST(forward_jets),
        TEST(cuts_by_code),
        TEST(decay_products),
        TEST(photon_isolation),
        TEST(nothing_passes_that_is_not_finite),
        TEST(scales),
        TEST(no_point_within_the_cuts_breaks_the_limits),
        TEST(limits_are_tight),
        TEST(cuts_differ_only_where_they_act),
    };
    return RUN_TESTS(argc, argv, tests);
}

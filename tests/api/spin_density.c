/* Spin density matrices: their closed forms for top pairs, and their states and phases. */
#include "harness.h"

#include <complex.h>

typedef double Spins[4][4];

static const double complex PAULI[4][2][2] = {
    {{1, 0}, {0, 1}}, {{0, 1}, {1, 0}}, {{0, -I}, {I, 0}}, {{1, 0}, {0, -1}}};

static double complex *density_of(const amplane_process *process, Events event, int first,
                                  int second, int states) {
    amplane_batch batch = batch_of(event);
    double complex *density = ZEROS(double complex, states *states);
    batch.spin_density = (double *)density;
    batch.spin_legs[0] = first;
    batch.spin_legs[1] = second;
    batch.spin_leg_count = second < 0 ? 1 : 2;
    batch.spin_state_count = states;
    assert_ok(amplane_evaluate(process, &batch, &error));
    return density;
}

static void set_momentum(Momentum p, double energy, double length, double theta, double phi) {
    p[0] = energy;
    p[1] = length * sin(theta) * cos(phi);
    p[2] = length * sin(theta) * sin(phi);
    p[3] = length * cos(theta);
}

static Events two_to_two(const double *masses, double energy, double theta, double phi) {
    Events event = {1, 4, ZEROS(Momentum, 4)};
    double first = energy + (masses[2] * masses[2] - masses[3] * masses[3]) / (4 * energy);
    double length = sqrt(first * first - masses[2] * masses[2]);
    set_momentum(event.momenta[0], energy, energy, 0, 0);
    set_momentum(event.momenta[1], energy, -energy, 0, 0);
    set_momentum(event.momenta[2], first, length, theta, phi);
    set_momentum(event.momenta[3], 2 * energy - first, -length, theta, phi);
    return event;
}

/* Over (1, r, n, k), up to a factor: Afik and Muñoz de Nova, Eur. Phys. J. Plus 136 (2021) 907. */
static void closed_form(bool is_gluons, double beta, double theta, Spins r) {
    double b2 = beta * beta, b4 = b2 * b2, s2 = pow(sin(theta), 2), s4 = s2 * s2;
    r[0][0] = is_gluons ? 1 + 2 * b2 * s2 - b4 * (1 + s4) : 2 - b2 * s2;
    r[1][1] = is_gluons ? -(1 - b2 * (2 - b2) * (1 + s4)) : (2 - b2) * s2;
    r[2][2] = is_gluons ? -(1 - 2 * b2 + b4 * (1 + s4)) : -b2 * s2;
    r[3][3] =
        is_gluons ? -(1 - b2 * pow(sin(2 * theta), 2) / 2 - b4 * (1 + s4)) : 2 - (2 - b2) * s2;
    r[1][3] = r[3][1] = sqrt(1 - b2) * sin(2 * theta) * (is_gluons ? b2 * s2 : 1);
}

static void top_pairs_have_their_closed_forms(void **state) {
    (void)state;
    /* Each top's own axes θ̂, φ̂, p̂, as multiples of r, n, k. */
    static const double axes[2][4] = {{1, -1, 1, 1}, {1, -1, -1, -1}};
    amplane_model *model = load("sm", NULL);
    set(model, "WT", 0);
    for (int trial = 0; trial < 4; trial++) {
        bool is_gluons = trial % 2;
        const amplane_process *process =
            create_with(model, is_gluons ? "g g > t t~" : "u u~ > t t~",
                        (amplane_options){.precision = (amplane_precision)(trial / 2)});
        for (int point = 0; point < 10; point++) {
            double *u = random_numbers(3), theta = M_PI * u[0];
            Events event =
                two_to_two(describe(process, 0).masses, 180 + 400 * u[1], theta, 2 * M_PI * u[2]);
            Spins expected = {{0}}, spins;
            const double *top = event.momenta[2];
            closed_form(is_gluons, sqrt(dot3(top, top)) / top[0], theta, expected);
            double complex *density = density_of(process, event, 2, 3, 4);

            boost_from_rest(random_velocity(), 4, event.momenta);
            amplane_batch batch = batch_of(event);
            batch.pair_spins = *spins;
            batch.pair_legs[0] = 2;
            batch.pair_legs[1] = 3;
            assert_ok(amplane_evaluate(process, &batch, &error));
            assert_close(spins[0][0], *batch.values, 1e-10 + tolerance_of(trial / 2));
            for (int n = 0; n < 16; n++) {
                int mu = n / 4, nu = n % 4;
                double complex trace = 0;
                for (int k = 0, row = 0; k < 16; row = ++k / 4)
                    trace += density[k] * PAULI[mu][k % 4 / 2][row / 2] * PAULI[nu][k % 2][row % 2];
                double value = expected[mu][nu] / expected[0][0] * spins[0][0];
                assert_within(spins[mu][nu], value, 1e-10 * spins[0][0]);
                assert_within(cabs(trace * axes[0][mu] * axes[1][nu] - value), 0,
                              1e-10 * spins[0][0]);
            }
        }
    }
}

static void pair_spins_of(const amplane_process *process, Events event, const int legs[3],
                          Spins spins) {
    amplane_batch batch = batch_of(event);
    batch.pair_spins = *spins;
    for (int k = 0; k < 3; k++)
        batch.pair_legs[k] = legs[k];
    assert_ok(amplane_evaluate(process, &batch, &error));
    assert_close(spins[0][0], *values_of(process, event), 1e-12);
}

/* Massless and massive, final and initial, and with parity broken. */
static void a_pairs_spins_are_the_same_from_any_frame(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int legs[3];
    } cases[] = {{"u u~ > e+ e- g", {2, 3, 0}},
                 {"u b > d t", {2, 3, 1}},
                 {"b b~ > e+ e- g", {0, 1, 2}},
                 {"e+ e- > mu+ mu- a", {1, 0, 3}}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        const amplane_process *process = create(cases[k].text, AMPLANE_PRECISION_DOUBLE);
        Events event = random_events(describe(process, 0), 1);
        Spins first, second;
        pair_spins_of(process, event, cases[k].legs, first);
        boost_from_rest(random_velocity(), event.legs, event.momenta);
        pair_spins_of(process, event, cases[k].legs, second);
        for (int n = 0; n < 16; n++)
            assert_within(second[n / 4][n % 4], first[n / 4][n % 4], 1e-9 * first[0][0]);
    }
}

/* A decay at rest of a particle with the spin `twice` / 2, whose products' helicities along p̂ add
 * up to the largest or the smallest: M(m) is Wigner's D*(φ, θ, 0) with the indices m and ±spin. */
static void decays_follow_wigners_functions(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int twice, sign;
    } cases[] = {{"w+ > e+ ve", 2, 1},
                 {"w- > e- ve~", 2, -1},
                 {"t > w+{0} b{L}", 1, 1},
                 {"t~ > w-{0} b~{R}", 1, -1}};
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        for (int trial = 0; trial < 6; trial++) {
            const amplane_process *process = create(cases[k].text, AMPLANE_PRECISION_DOUBLE);
            Events event = random_events(describe(process, 0), 1);
            const double *p = event.momenta[1];
            double theta = atan2(hypot(p[1], p[2]), p[3]), phi = atan2(p[2], p[1]);
            double c = cos(theta / 2), s = sin(theta / 2);
            double up = cases[k].sign > 0 ? c : -s, down = cases[k].sign > 0 ? s : c;
            double d[2][3] = {{up, down}, {up * up, M_SQRT2 * up * down, down * down}};
            int n = cases[k].twice + 1;
            double complex *density = density_of(process, event, 0, -1, n);
            double value = *values_of(process, event);
            for (int row = 0; row < n; row++)
                for (int column = 0; column < n; column++)
                    assert_within(
                        cabs(density[row * n + column] / value -
                             d[n - 2][row] * d[n - 2][column] * cexp(I * (column - row) * phi)),
                        0, 1e-11);
        }
}

/* The final legs' matrix is continuous across the equator, and the same at any azimuth. */
static void phases_follow_the_azimuth_in_both_hemispheres(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int states;
    } cases[] = {{"e+ e- > w+ w-", 9}, {"u u~ > g g", 4}, {"g u > d w+", 6}, {"e+ e- > z h", 3}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        const amplane_process *process = create(cases[k].text, AMPLANE_PRECISION_DOUBLE);
        const double *masses = describe(process, 0).masses;
        int n = cases[k].states;
        Events event = two_to_two(masses, 300, M_PI / 2 - 1e-9, 0.7);
        double value = *values_of(process, event), trace = 0;
        double complex *one = density_of(process, event, 2, 3, n);
        double complex *other =
            density_of(process, two_to_two(masses, 300, M_PI / 2 + 1e-9, -2.1), 2, 3, n);
        for (int j = 0; j < n * n; j++) {
            assert_within(cabs(one[j] - other[j]), 0, 1e-7 * value);
            trace += j % (n + 1) ? 0 : creal(one[j]);
        }
        assert_close(trace, value, 1e-12);
    }
}

/* With ε(±) = ∓(θ̂ ± i φ̂) / √2, a gluon's tensor is its density matrix in other words. */
static void a_gluons_matrix_agrees_with_its_tensor(void **state) {
    (void)state;
    const amplane_process *process = create("g u > z u g", AMPLANE_PRECISION_DOUBLE);
    for (int trial = 0; trial < 12; trial++) {
        Events event = random_events(describe(process, 0), 1);
        boost_from_rest(random_velocity(), 5, event.momenta);
        Spins tensor;
        amplane_batch batch = batch_of(event);
        batch.spin_tensor = *tensor;
        batch.tensor_leg = trial % 2 ? 4 : 0;
        assert_ok(amplane_evaluate(process, &batch, &error));
        const double *p = event.momenta[batch.tensor_leg];
        double theta = atan2(hypot(p[1], p[2]), p[3]), phi = atan2(p[2], p[1]);
        Momentum polar, azimuthal;
        set_momentum(polar, 0, 1, theta + M_PI / 2, phi);
        set_momentum(azimuthal, 0, 1, M_PI / 2, phi + M_PI / 2);
        double complex expected = 0, i = trial % 2 ? -I : I;
        for (int n = 0; n < 16; n++)
            expected -= (polar[n / 4] + i * azimuthal[n / 4]) * tensor[n / 4][n % 4] *
                        (polar[n % 4] + i * azimuthal[n % 4]) / 2;
        assert_within(cabs(density_of(process, event, batch.tensor_leg, -1, 2)[1] - expected), 0,
                      1e-10 * *batch.values);
    }
}

static void the_diagonal_has_the_helicities_values(void **state) {
    (void)state;
    const amplane_process *process = create("u d~ > w+ z g", AMPLANE_PRECISION_DOUBLE);
    Events event = random_events(describe(process, 0), 1);
    for (int leg = 0; leg < 5; leg++) {
        int n = leg == 2 || leg == 3 ? 3 : 2;
        double complex *density = density_of(process, event, leg, -1, n);
        for (int row = 0; row < n; row++) {
            int8_t helicities[] = {9, 9, 9, 9, 9};
            helicities[leg] = (int8_t)(1 - row * (4 - n));
            amplane_batch batch = batch_of(event);
            batch.helicities = helicities;
            assert_ok(amplane_evaluate(process, &batch, &error));
            assert_close(creal(density[row * n + row]), *batch.values, 1e-11);
        }
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(top_pairs_have_their_closed_forms),
                                       TEST(a_pairs_spins_are_the_same_from_any_frame),
                                       TEST(decays_follow_wigners_functions),
                                       TEST(phases_follow_the_azimuth_in_both_hemispheres),
                                       TEST(a_gluons_matrix_agrees_with_its_tensor),
                                       TEST(the_diagonal_has_the_helicities_values)};
    return RUN_TESTS(argc, argv, tests);
}

/* Processes past the reference values. The slowest needs AMPLANE_SLOW_TESTS to be set. */
#include "harness.h"

#include <complex.h>

/* |<i j>|² */
static double invariant(Events event, int i, int j) {
    const double *p = event.momenta[i], *q = event.momenta[j];
    return 2 * (p[0] * q[0] - dot3(p, q));
}

/* Read as outgoing, an initial leg has the opposite helicity. */
static int outgoing_helicity(amplane_subprocess s, int row, int leg) {
    return s.helicities[row * s.legs + leg] * (leg < s.initial_legs ? -1 : 1);
}

/* Legs are neighbours in a flow's trace where they share a tag. */
static double product_round_the_trace(amplane_subprocess s, Events event, int flow) {
    const int32_t *tags = s.colour_tags + (ptrdiff_t)flow * 2 * s.legs;
    double product = 1;
    for (int k = 0; k < 2 * s.legs; k++)
        for (int j = 0; j < k; j++)
            product *= tags[j] == tags[k] ? invariant(event, j / 2, k / 2) : 1;
    return product;
}

/* With two helicities unlike the others, |A|² = (2 g²)^(n - 2) 4 s(i,j)⁴ / (s(1,2) ... s(n,1)), for
 * generators with Tr(T T) = 1/2. With fewer it is 0. Parke and Taylor, PRL 56 (1986) 2459. */
static void check_parke_taylor(const char *text) {
    const amplane_process *process = create(text, AMPLANE_PRECISION_DOUBLE);
    amplane_subprocess s = describe(process, 0);
    Events event = random_events(s, 1);
    double complex *amplitudes = ZEROS(double complex, s.helicity_count *s.flow_count);
    amplane_batch batch = batch_of(event);
    batch.alpha_s = &(double){1 / (8 * M_PI)};
    batch.flow_amplitudes = (double *)amplitudes;
    assert_ok(amplane_evaluate(process, &batch, &error));

    double hardest = invariant(event, 0, 1);
    for (int flow = 0; flow < s.flow_count; flow++) {
        double unit = 2 / sqrt(product_round_the_trace(s, event, flow));
        for (int row = 0; row < s.helicity_count; row++) {
            int legs[2][MOST_LEGS] = {{0}}, counts[2] = {0};
            for (int leg = 0; leg < s.legs; leg++) {
                bool is_plus = outgoing_helicity(s, row, leg) > 0;
                legs[is_plus][counts[is_plus]++] = leg;
            }
            bool few = counts[1] < counts[0];
            double pair = counts[few] == 2 ? invariant(event, legs[few][0], legs[few][1]) : 0;
            if (counts[few] <= 2)
                assert_within(cabs(amplitudes[row * s.flow_count + flow]), unit * pair * pair,
                              1e-11 * unit * hardest * hardest);
        }
    }
}

static void two_to_five_gluons(void **state) {
    (void)state;
    check_parke_taylor("g g > g g");
    check_parke_taylor("g g > g g g");
    check_parke_taylor("g g > g g g g");
    check_parke_taylor("g g > g g g g g");
}

static void six_gluons(void **state) {
    (void)state;
    if (!is_last_backend || !getenv("AMPLANE_SLOW_TESTS"))
        skip();
    check_parke_taylor("g g > g g g g g g");
}

static void drell_yan_with_five_gluons(void **state) {
    (void)state;
    assert_within(gauge_violation(load("sm", NULL), "u u~ > e+ e- g g g g g", 6), 0, 1e-20);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(two_to_five_gluons), TEST(six_gluons),
                                       TEST(drell_yan_with_five_gluons)};
    return RUN_TESTS(argc, argv, tests);
}

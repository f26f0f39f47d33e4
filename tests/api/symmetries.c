/* What must hold for any process, on random ones of the Standard Model. */
#include "harness.h"

enum { PROCESSES = 120, GLUON = 21, PHOTON = 22, Z = 23, W = 24, HIGGS = 25 };

/* With all three particles outgoing. */
static const int32_t VERTICES[][3] = {{GLUON, GLUON, GLUON},
                                      {GLUON, 1, -1},
                                      {GLUON, 2, -2},
                                      {GLUON, 5, -5},
                                      {GLUON, 6, -6},
                                      {PHOTON, 1, -1},
                                      {PHOTON, 2, -2},
                                      {PHOTON, 6, -6},
                                      {PHOTON, 11, -11},
                                      {PHOTON, 15, -15},
                                      {PHOTON, W, -W},
                                      {Z, 1, -1},
                                      {Z, 2, -2},
                                      {Z, 5, -5},
                                      {Z, 6, -6},
                                      {Z, 11, -11},
                                      {Z, 12, -12},
                                      {Z, 15, -15},
                                      {Z, W, -W},
                                      {W, 1, -2},
                                      {-W, -1, 2},
                                      {W, 5, -6},
                                      {-W, -5, 6},
                                      {W, 11, -12},
                                      {-W, -11, 12},
                                      {W, 15, -16},
                                      {-W, -15, 16},
                                      {HIGGS, 5, -5},
                                      {HIGGS, 6, -6},
                                      {HIGGS, 15, -15},
                                      {HIGGS, W, -W},
                                      {HIGGS, Z, Z},
                                      {HIGGS, HIGGS, HIGGS}};

static int32_t conjugate(int32_t pdg) {
    return pdg >= GLUON && pdg != W ? pdg : -pdg;
}

/* Replaces a leg by two that it can turn into, the second of them at the end. */
static void split_leg(int32_t *pdg, int leg, int end) {
    for (;;) {
        const int32_t *vertex = VERTICES[random_below(COUNT_OF(VERTICES))];
        int slot = random_below(3);
        if (vertex[slot] == conjugate(pdg[leg])) {
            pdg[leg] = vertex[(slot + 1) % 3];
            pdg[end] = vertex[(slot + 2) % 3];
            return;
        }
    }
}

typedef struct {
    int legs;
    int32_t pdg[MOST_LEGS];
    const char *orders;
} Collision;

/* The legs of a random tree diagram, with the default orders or with all. */
static Collision random_collision(void) {
    Collision c = {4 + random_below(3), .orders = random_below(2) ? "" : " QED<=9"};
    int32_t outgoing[MOST_LEGS];
    memcpy(outgoing, VERTICES[random_below(COUNT_OF(VERTICES))], sizeof *VERTICES);
    for (int end = 3; end < c.legs; end++)
        split_leg(outgoing, random_below(end), end);
    const int *places = shuffled_legs((amplane_subprocess){.legs = c.legs});
    for (int leg = 0; leg < c.legs; leg++)
        c.pdg[leg] = leg < 2 ? conjugate(outgoing[places[leg]]) : outgoing[places[leg]];
    return c;
}

static const char *text_of_collision(const amplane_model *model, Collision c) {
    return format("%s%s", text_of(model, c.pdg, c.legs, 2), c.orders);
}

static void assert_same_value(const char *text, double value, double expected) {
    if (!(expected > 0 && fabs(value - expected) <= 1e-9 * expected))
        fail_msg("%s: %.17g, expected %.17g", text, value, expected);
}

static void ward_identity(void **state) {
    (void)state;
    const amplane_model *model = load("sm", "sm_nowidth.dat");
    for (int tested = 0; tested < PROCESSES;) {
        Collision c = random_collision();
        int leg = random_below(c.legs);
        if (c.pdg[leg] != GLUON && c.pdg[leg] != PHOTON)
            continue;
        const char *text = text_of_collision(model, c);
        double violation = gauge_violation(model, text, leg);
        if (!(fabs(violation) < 1e-20))
            fail_msg("%s, leg %d: %g", text, leg + 1, violation);
        tested++;
    }
}

static void widths_break_the_ward_identity(void **state) {
    (void)state;
    assert_true(gauge_violation(load("sm", NULL), "u d~ > w+ a", 3) > 1e-12);
    assert_true(gauge_violation(load("sm", NULL), "g g > t t~", 0) > 1e-12);
}

static void lorentz_invariance(void **state) {
    (void)state;
    const amplane_model *model = load("sm", "sm_nowidth.dat");
    for (int k = 0; k < PROCESSES; k++) {
        const char *text = text_of_collision(model, random_collision());
        const amplane_process *process = create_with(model, text, (amplane_options){0});
        Events event = random_events(describe(process, 0), 1);
        double expected = *values_of(process, event);
        turn_to_z(event, random_velocity());
        boost_from_rest(random_velocity(), event.legs, event.momenta);
        assert_same_value(text, *values_of(process, event), expected);
    }
}

static void permutation_of_legs(void **state) {
    (void)state;
    const amplane_model *model = load("sm-full", "sm_full.dat");
    for (int k = 0; k < PROCESSES; k++) {
        Collision c = random_collision(), other = c;
        const amplane_process *process =
            create_with(model, text_of_collision(model, c), (amplane_options){0});
        Events event = random_events(describe(process, 0), 1), moved = copy_events(event);
        const int *places = shuffled_legs(describe(process, 0));
        for (int leg = 0; leg < c.legs; leg++) {
            other.pdg[places[leg]] = c.pdg[leg];
            memcpy(moved.momenta[places[leg]], event.momenta[leg], sizeof(Momentum));
        }
        const char *text = text_of_collision(model, other);
        assert_same_value(text, *values_of(create_with(model, text, (amplane_options){0}), moved),
                          *values_of(process, event));
    }
}

/* With real couplings, antiparticles with mirrored momenta have the same value. */
static void cp_invariance(void **state) {
    (void)state;
    const amplane_model *model = load("sm", NULL);
    for (int k = 0; k < PROCESSES; k++) {
        Collision c = random_collision();
        const amplane_process *process =
            create_with(model, text_of_collision(model, c), (amplane_options){0});
        Events event = random_events(describe(process, 0), 1);
        double expected = *values_of(process, event);
        for (int leg = 0; leg < c.legs; leg++) {
            c.pdg[leg] = conjugate(c.pdg[leg]);
            event.momenta[leg][1] *= -1;
        }
        const char *text = text_of_collision(model, c);
        assert_same_value(text, *values_of(create_with(model, text, (amplane_options){0}), event),
                          expected);
    }
}

/* Helicities, flows and single precision each have a program of their own. An event of NaN goes
 * first, and must leave nothing behind in the scratch memory. */
static void all_programs_agree(void **state) {
    (void)state;
    const amplane_model *model = load("sm", NULL);
    for (int k = 0; k < PROCESSES; k++) {
        const char *text = text_of_collision(model, random_collision());
        const amplane_process *exact = create_with(model, text, (amplane_options){0});
        Events event = random_events(describe(exact, 0), 1);
        amplane_precision precision = (amplane_precision)random_below(2);
        int32_t drawn[2];
        amplane_batch batch = batch_of(event);
        batch.helicity_random = batch.flow_random = random_numbers(1);
        batch.drawn_helicity = random_below(2) ? &drawn[0] : NULL;
        batch.drawn_flow = random_below(2) ? &drawn[1] : NULL;
        const amplane_process *process =
            create_with(model, text, (amplane_options){.precision = precision});
        amplane_batch spoiled = batch;
        size_t bytes = (size_t)event.legs * sizeof(Momentum);
        spoiled.momenta = memset(zeros(bytes), 0xff, bytes);
        assert_ok(amplane_evaluate(process, &spoiled, &error));
        assert_ok(amplane_evaluate(process, &batch, &error));
        double expected = *values_of(exact, event);
        if (!(fabs(*batch.values - expected) <= tolerance_of(precision) * expected))
            fail_msg("%s: %.17g, expected %.17g", text, *batch.values, expected);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(ward_identity),      TEST(widths_break_the_ward_identity),
        TEST(lorentz_invariance), TEST(permutation_of_legs),
        TEST(cp_invariance),      TEST(all_programs_agree)};
    return RUN_TESTS(argc, argv, tests);
}

/* Colour correlations and spin tensors, against the limits of the process with one more parton. */
#include "harness.h"

typedef double Tensor[4][4];

static double *colour_of(const amplane_process *process, Events events) {
    amplane_batch batch = batch_of(events);
    batch.colour_correlations = ZEROS(double, events.count *(size_t)(events.legs * events.legs));
    assert_ok(amplane_evaluate(process, &batch, &error));
    return batch.colour_correlations;
}

/* The plain tensor of one event, and after it the one for each spectator. */
static Tensor *tensors_of(const amplane_process *process, Events event, int leg) {
    Tensor *tensors = ZEROS(Tensor, 1 + event.legs);
    amplane_batch batch = batch_of(event);
    batch.spin_tensor = tensors[0][0];
    batch.spin_colour_tensor = tensors[1][0];
    batch.tensor_leg = leg;
    assert_ok(amplane_evaluate(process, &batch, &error));
    return tensors;
}

static double trace_of(Tensor t) {
    return t[1][1] + t[2][2] + t[3][3] - t[0][0];
}

static const double ALPHA_S = 0.118;

static double real_emission(const char *text, Events event) {
    amplane_batch batch = batch_of(event);
    batch.alpha_s = &ALPHA_S;
    assert_ok(amplane_evaluate(create(text, AMPLANE_PRECISION_DOUBLE), &batch, &error));
    return *batch.values;
}

/* The event with one more leg. The other final legs give way, by little if it is soft. */
static Events with_leg(Events born, const double *masses, const Momentum added) {
    Events event = {1, born.legs + 1, ZEROS(Momentum, born.legs + 1)};
    Momentum rest, *finals = event.momenta + 2;
    memcpy(event.momenta, born.momenta, (size_t)born.legs * sizeof(Momentum));
    memcpy(event.momenta[born.legs], added, sizeof(Momentum));
    add_up(2, born.momenta, rest);
    for (int mu = 0; mu < 4; mu++)
        rest[mu] -= added[mu];
    assert_true(scale_onto_shell(born.legs - 2, finals, masses + 2, mass_of(rest)));
    boost_from_rest(rest, born.legs - 2, finals);
    return event;
}

static void assert_eikonal(const amplane_model *model, const char *born_text, const char *real_text,
                           int gluons) {
    const amplane_process *born = create_with(model, born_text, (amplane_options){0});
    const amplane_process *real = create_with(model, real_text, (amplane_options){0});
    Events event = random_events(describe(born, 0), 1);
    const Momentum soft = {7e-5, 2e-5, -3e-5, 6e-5};
    double *colour = colour_of(born, event), sum = 0;
    for (int i = 0; i < event.legs; i++)
        for (int j = 0; j < event.legs; j++)
            sum -= colour[i * event.legs + j] * dot4(event.momenta[i], event.momenta[j]) /
                   (dot4(event.momenta[i], soft) * dot4(event.momenta[j], soft));
    assert_close(*values_of(real, with_leg(event, describe(born, 0).masses, soft)),
                 4 * M_PI * ALPHA_S * sum / gluons, 2e-5);
}

static void a_soft_gluon_gives_the_eikonal_sum(void **state) {
    (void)state;
    static const struct {
        const char *born, *real;
        int gluons; /* in the final state of the second */
    } cases[] = {{"e+ e- > u u~", "e+ e- > u u~ g", 1},
                 {"g g > t t~", "g g > t t~ g", 1},
                 {"u u~ > u u~", "u u~ > u u~ g", 1},
                 {"u d > u d QED=2", "u d > u d g QED=2", 1},
                 {"u d > u d QED^2==2", "u d > u d g QED^2==2", 1},
                 {"g u > w+ d g", "g u > w+ d g g", 2},
                 {"g g > g g g", "g g > g g g g", 4},
                 {"u u~ > t t~ d d~", "u u~ > t t~ d d~ g", 1},
                 {"g g > t t~ g g", "g g > t t~ g g g", 3}};
    for (size_t k = 0; k < (is_last_backend ? COUNT_OF(cases) : 6); k++) {
        amplane_model *model = load("sm", NULL);
        set(model, "aS", ALPHA_S);
        set(model, "WT", 0);
        assert_eikonal(model, cases[k].born, cases[k].real, cases[k].gluons);
    }
}

static void so_it_does_with_sextets_and_epsilons(void **state) {
    (void)state;
    const amplane_model *model = load("toy_diquarks", NULL);
    assert_eikonal(model, "g g > six six~", "g g > six six~ g", 1);
    assert_eikonal(model, "u u > six g", "u u > six g g", 2);
    assert_eikonal(model, "u d > trip~ g", "u d > trip~ g g", 2);
    assert_eikonal(model, "u u~ > d d~ g QED=2", "u u~ > d d~ g g QED=2", 2);
    assert_eikonal(model, "u g > six trip d QED=2", "u g > six trip d g QED=2", 1);
}

/* A random unit vector that is orthogonal to two massless momenta. */
static void choose_across(const Momentum p, const Momentum n, Momentum across) {
    const double *any = random_velocity();
    for (int mu = 0; mu < 4; mu++)
        across[mu] = any[mu] - (dot4(any, n) * p[mu] + dot4(any, p) * n[mu]) / dot4(p, n);
    double length = sqrt(-dot4(across, across));
    for (int mu = 0; mu < 4; mu++)
        across[mu] /= length;
}

/* Catani and Seymour's final-state dipole map, inverted: the last leg splits into two, which part
 * along ±across, and leg 2 recoils. */
static Events split(Events born, double z, double y, const Momentum across, double sign) {
    Events event = {1, born.legs + 1, ZEROS(Momentum, born.legs + 1)};
    memcpy(event.momenta, born.momenta, (size_t)born.legs * sizeof(Momentum));
    const double *p = born.momenta[born.legs - 1], *n = born.momenta[2];
    double size = sign * sqrt(2 * dot4(p, n) * y * z * (1 - z));
    for (int mu = 0; mu < 4; mu++) {
        event.momenta[born.legs - 1][mu] = z * p[mu] + y * (1 - z) * n[mu] + size * across[mu];
        event.momenta[born.legs][mu] = (1 - z) * p[mu] + y * z * n[mu] - size * across[mu];
        event.momenta[2][mu] = (1 - y) * n[mu];
    }
    return event;
}

/* The mean over ±across has no correction of the order √y. */
static void collinear_pairs_give_the_splitting_kernels(void **state) {
    (void)state;
    const double z = 0.3, y = 1e-9;
    const struct {
        const char *born, *real;
        double plain, along; /* P^μν = -g^μν plain + across^μ across^ν along */
    } cases[] = {{"u u~ > d d~ g", "u u~ > d d~ s s~", 0.5, -2 * z * (1 - z)},
                 {"e+ e- > d d~ g", "e+ e- > d d~ g g", 3 * (z / (1 - z) + (1 - z) / z),
                  6 * z * (1 - z)}, /* halved, for the identical gluons */
                 {"g g > d d~ g", "g g > d d~ s s~", 0.5, -2 * z * (1 - z)}};
    amplane_model *model = load("sm", NULL);
    set(model, "aS", ALPHA_S);
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        const amplane_process *born = create_with(model, cases[k].born, (amplane_options){0});
        for (int trial = 0; trial < 3; trial++) {
            Events event = random_events(describe(born, 0), 1);
            Momentum across, lower;
            choose_across(event.momenta[4], event.momenta[2], across);
            Tensor *tensor = tensors_of(born, event, 4);
            double expected = cases[k].plain * trace_of(*tensor);
            for (int mu = 0; mu < 4; mu++)
                lower[mu] = mu ? -across[mu] : across[mu];
            for (int n = 0; n < 16; n++)
                expected += cases[k].along * lower[n / 4] * (*tensor)[n / 4][n % 4] * lower[n % 4];
            double mean = (real_emission(cases[k].real, split(event, z, y, across, 1)) +
                           real_emission(cases[k].real, split(event, z, y, across, -1))) /
                          2;
            double product = y * dot4(event.momenta[4], event.momenta[2]);
            assert_close(mean, 4 * M_PI * ALPHA_S / product * expected, 1e-4);
        }
    }
}

static void colour_is_conserved_and_the_tensors_trace_to_it(void **state) {
    (void)state;
    static const char *const texts[] = {"g g > t t~ g", "g u > z u", "g g > g g g",
                                        "g u > u d d~", "a u > g u", "g u > u d d~ QED^2==2"};
    for (size_t k = 0; k < COUNT_OF(texts); k++)
        FOR_EACH_PRECISION (precision) {
            const amplane_process *process = create(texts[k], precision);
            Events event = random_events(describe(process, 0), 1);
            double value = *values_of(create(texts[k], AMPLANE_PRECISION_DOUBLE), event);
            double *colour = colour_of(process, event), margin = 1e-11 * fabs(value);
            Tensor *tensors = tensors_of(process, event, 0);
            assert_within(trace_of(*tensors), value, margin);
            assert_within(*colour, *texts[k] == 'g' ? 3 * value : 0, margin);
            for (int i = 0; i < event.legs; i++) {
                double sum = 0;
                for (int j = 0; j < event.legs; j++)
                    sum += colour[i * event.legs + j];
                assert_within(sum, 0, margin);
                assert_within(trace_of(tensors[1 + i]), colour[i], margin);
            }
            for (int n = 0; n < 16; n++) {
                double sum = 0;
                for (int j = 0; j < event.legs; j++)
                    sum += tensors[1 + j][n / 4][n % 4];
                assert_within(sum, 0, margin);
            }
        }
}

/* With three coloured legs, T_g·T_q is the number -C_A/2. */
static void three_partons_have_trivial_colour(void **state) {
    (void)state;
    const amplane_process *process = create("e+ e- > d d~ g", AMPLANE_PRECISION_DOUBLE);
    Tensor *tensors = tensors_of(process, random_events(describe(process, 0), 1), 4);
    for (int n = 0; n < 16; n++)
        assert_within(tensors[1 + 2][n / 4][n % 4], -1.5 * tensors[0][n / 4][n % 4],
                      1e-12 * trace_of(*tensors));
}

static void mixed_batches_keep_the_callers_order(void **state) {
    (void)state;
    enum { COUNT = 40, WIDTH = 6, LEGS = 5 };
    const amplane_process *process = create("g u > z u g", AMPLANE_PRECISION_DOUBLE);
    amplane_subprocess subprocess = describe(process, 0);
    Events events = random_events(subprocess, COUNT);
    Events mixed = {COUNT, WIDTH, ZEROS(Momentum, COUNT * WIDTH)};
    int32_t *pdg = ZEROS(int32_t, COUNT * WIDTH);
    int *places[COUNT];
    for (size_t e = 0; e < COUNT; e++) {
        places[e] = shuffled_legs(subprocess);
        for (int leg = 0; leg < LEGS; leg++) {
            memcpy(event_at(mixed, e)[places[e][leg]], event_at(events, e)[leg], sizeof(Momentum));
            pdg[e * WIDTH + (size_t)places[e][leg]] = subprocess.pdg[leg];
        }
    }
    pdg[(size_t)(COUNT - 1) * WIDTH] = 11;
    amplane_batch batch = batch_of(mixed);
    batch.pdg = pdg;
    batch.legs = WIDTH;
    batch.event_status = ZEROS(int32_t, COUNT);
    batch.colour_correlations = ZEROS(double, COUNT *WIDTH *WIDTH);
    batch.spin_density =
        ZEROS(double, COUNT * 8); /* of a gluon in some events, a quark in others */
    batch.spin_leg_count = 1;
    batch.spin_state_count = 2;
    assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_EVENT, "event 40");
    assert_true(isnan(batch.spin_density[COUNT * 8 - 1]));
    for (size_t e = 0; e < COUNT - 1; e++) {
        Events event = repeat_event(events, e, 1);
        double *colour = colour_of(process, event), density[8];
        for (int n = 0; n < LEGS * LEGS; n++)
            assert_true(
                colour[n] ==
                batch.colour_correlations[(e * WIDTH + (size_t)places[e][n / LEGS]) * WIDTH +
                                          (size_t)places[e][n % LEGS]]);
        amplane_batch one = batch_of(event);
        one.spin_density = density;
        one.spin_legs[0] = places[e][0];
        one.spin_leg_count = 1;
        one.spin_state_count = 2;
        assert_ok(amplane_evaluate(process, &one, &error));
        assert_memory_equal(density, batch.spin_density + 8 * e, sizeof density);
    }
}

static void unsuitable_requests_are_refused(void **state) {
    (void)state;
    const amplane_process *process = create("g u > z u", AMPLANE_PRECISION_DOUBLE);
    amplane_batch batch = batch_of(random_events(describe(process, 0), 1));
    batch.spin_tensor = ZEROS(double, 16);
    batch.tensor_leg = 2;
    assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_ARGUMENT, "massless");
    batch.tensor_leg = 4;
    assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_ARGUMENT, "not among");
    batch.tensor_leg = 0;
    batch.spin_density = ZEROS(double, 32);
    batch.spin_leg_count = 2;
    batch.spin_state_count = 4;
    assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_ARGUMENT, "twice");
    batch.spin_legs[1] = 2;
    assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_ARGUMENT, "6 states");
    batch.helicities = ZEROS(int8_t, 4);
    assert_error(amplane_evaluate(process, &batch, &error), AMPLANE_ERROR_ARGUMENT, "sum over");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {TEST(a_soft_gluon_gives_the_eikonal_sum),
                                       TEST(so_it_does_with_sextets_and_epsilons),
                                       TEST(collinear_pairs_give_the_splitting_kernels),
                                       TEST(colour_is_conserved_and_the_tensors_trace_to_it),
                                       TEST(three_partons_have_trivial_colour),
                                       TEST(mixed_batches_keep_the_callers_order),
                                       TEST(unsuitable_requests_are_refused)};
    return RUN_TESTS(argc, argv, tests);
}

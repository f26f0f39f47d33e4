/* Colour flows: their tags, their amplitudes, and flows drawn by them. */
#include "harness.h"

#include <complex.h>

enum { COLOURS = 3, FIRST_TAG = 501 };

/* The tag of a leg's colour (side 0) or anticolour (side 1), with the leg read as outgoing. */
static int tag_of(amplane_subprocess s, int flow, int leg, int side) {
    return s.colour_tags[(flow * s.legs + leg) * 2 + (side ^ (leg < s.initial_legs))];
}

/* The leg whose anticolour continues this leg's colour, or -1 if it has no colour. */
static int partner_of(amplane_subprocess s, int flow, int leg) {
    int tag = tag_of(s, flow, leg, 0);
    for (int other = 0; tag && other < s.legs; other++)
        if (tag_of(s, flow, other, 1) == tag)
            return other;
    return -1;
}

static bool is_octet(amplane_subprocess s, int leg) {
    return tag_of(s, 0, leg, 0) && tag_of(s, 0, leg, 1);
}

/* The closed index loops of flow a times the conjugate of flow b. Colour passes straight through
 * the `removed` octets, in both flows. */
static int count_loops(amplane_subprocess s, int a, int b, unsigned removed) {
    int partners[2][MOST_LEGS], loops = 0;
    for (int k = 0; k < 2; k++) {
        int *partner = partners[k];
        for (int leg = 0; leg < s.legs; leg++)
            partner[leg] = partner_of(s, k ? b : a, leg);
        for (int octet = 0; octet < s.legs; octet++) {
            if (!(removed >> octet & 1))
                continue;
            loops += partner[octet] == octet;
            for (int leg = 0; leg < s.legs; leg++)
                partner[leg] = partner[leg] == octet ? partner[octet] : partner[leg];
            partner[octet] = -1;
        }
    }
    for (int start = 0; start < s.legs; start++) {
        loops += partners[0][start] >= 0;
        for (int leg = start; partners[0][leg] >= 0;) {
            int end = partners[0][leg];
            partners[0][leg] = -1;
            for (leg = 0; leg < s.legs - 1 && partners[1][leg] != end;)
                leg++;
        }
    }
    return loops;
}

/* By the Fierz identity, T(a,i,j) T(a,k,l) = (δil δkj - δij δkl / N) / 2 for each octet. */
static double colour_product(amplane_subprocess s, int a, int b) {
    unsigned octets = 0;
    for (int leg = 0; leg < s.legs; leg++)
        octets |= (unsigned)is_octet(s, leg) << leg;
    double sum = 0;
    for (unsigned removed = 0; removed <= octets; removed++)
        if (!(removed & ~octets))
            sum += pow(-1.0 / COLOURS, __builtin_popcount(removed)) *
                   pow(COLOURS, count_loops(s, a, b, removed));
    return ldexp(sum, -__builtin_popcount(octets));
}

/* [helicity][flow] of one event. */
static double complex *amplitudes_of(const amplane_process *process, Events event) {
    amplane_subprocess s = describe(process, 0);
    double complex *amplitudes = ZEROS(double complex, s.helicity_count *s.flow_count);
    amplane_batch batch = batch_of(event);
    batch.flow_amplitudes = (double *)amplitudes;
    assert_ok(amplane_evaluate(process, &batch, &error));
    return amplitudes;
}

static const struct {
    const char *model, *text;
    int flows;
    double divisor; /* initial spins and colours, and the symmetry factor */
} CASES[] = {
    {"sm", "e+ e- > mu+ mu-", 1, 4},     {"sm", "g g > t t~", 2, 256},
    {"sm", "g g > t t~ g", 6, 256},      {"sm", "g g > g g", 6, 512},
    {"sm", "g g > g g g", 24, 1536},     {"sm", "u u~ > u u~ g", 4, 36},
    {"sm", "u d > u d g QED<=2", 4, 36}, {"sm", "u~ g > d~ w- g", 2, 96},
    {"sm", "g g > t t~ b b~", 12, 256},  {"sm", "u u > u u d d~", 6, 72},
    {"sm", "t > b u d~", 1, 6},          {"toy_susy", "u g > ul go", 2, 96},
};

static void amplitudes_square_to_the_values(void **state) {
    (void)state;
    for (size_t k = 0; k < COUNT_OF(CASES); k++)
        FOR_EACH_PRECISION (precision) {
            const amplane_process *process = create_with(load(CASES[k].model, NULL), CASES[k].text,
                                                         (amplane_options){.precision = precision});
            amplane_subprocess s = describe(process, 0);
            assert_int_equal(s.flow_count, CASES[k].flows);
            Events event = random_events(s, 1);
            amplane_batch batch = batch_of(event);
            batch.helicity_values = ZEROS(double, s.helicity_count);
            assert_ok(amplane_evaluate(process, &batch, &error));

            const double complex *amplitudes = amplitudes_of(process, event);
            double *squares = ZEROS(double, s.helicity_count);
            for (int a = 0; a < s.flow_count; a++)
                for (int b = 0; b < s.flow_count; b++) {
                    double product = colour_product(s, a, b) / CASES[k].divisor;
                    for (int row = 0; row < s.helicity_count; row++)
                        squares[row] += product * creal(amplitudes[row * s.flow_count + a] *
                                                        conj(amplitudes[row * s.flow_count + b]));
                }
            for (int row = 0; row < s.helicity_count; row++)
                assert_within(squares[row], batch.helicity_values[row],
                              tolerance_of(precision) * *batch.values);
        }
}

static void check_tags(const amplane_model *model, amplane_subprocess s, int flow) {
    int uses[MOST_LEGS][2] = {{0}}, lines = 0;
    for (int leg = 0; leg < s.legs; leg++) {
        amplane_particle particle = {.size = sizeof particle};
        assert_ok(amplane_model_find_particle(model, s.pdg[leg], &particle, &error));
        const int32_t *tags = &s.colour_tags[(ptrdiff_t)(flow * s.legs + leg) * 2];
        assert_int_equal(tags[0] != 0, particle.colour == 3 || particle.colour == 8);
        assert_int_equal(tags[1] != 0, particle.colour == -3 || particle.colour == 8);
        assert_true(tags[0] == 0 || tags[0] != tags[1]);
        lines += tag_of(s, flow, leg, 0) != 0;
        for (int side = 0; side < 2; side++)
            if (tag_of(s, flow, leg, side)) {
                assert_in_range(tag_of(s, flow, leg, side), FIRST_TAG, FIRST_TAG + s.legs - 1);
                uses[tag_of(s, flow, leg, side) - FIRST_TAG][side]++;
            }
    }
    for (int line = 0; line < lines; line++)
        assert_true(uses[line][0] == 1 && uses[line][1] == 1);
}

static void tags_are_closed_and_distinct(void **state) {
    (void)state;
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        const amplane_model *model = load(CASES[k].model, NULL);
        amplane_subprocess s = describe(create_with(model, CASES[k].text, (amplane_options){0}), 0);
        for (int flow = 0; flow < s.flow_count; flow++) {
            check_tags(model, s, flow);
            for (int other = 0; other < flow; other++)
                assert_true(count_loops(s, flow, other, 0) < count_loops(s, flow, flow, 0));
        }
    }
}

static double *weights_of(const amplane_process *process, Events event) {
    amplane_subprocess s = describe(process, 0);
    const double complex *amplitudes = amplitudes_of(process, event);
    double *weights = ZEROS(double, s.flow_count), total = 0;
    for (int k = 0; k < s.helicity_count * s.flow_count; k++) {
        weights[k % s.flow_count] += creal(amplitudes[k] * conj(amplitudes[k]));
        total += creal(amplitudes[k] * conj(amplitudes[k]));
    }
    for (int flow = 0; flow < s.flow_count; flow++)
        weights[flow] /= total;
    return weights;
}

/* In g g > u u~, the flow in which the quark takes the first gluon's colour has the share
 * u² / (t² + u²), where t is the momentum transfer between those two. */
static void colour_follows_the_nearer_gluon(void **state) {
    (void)state;
    const amplane_process *process = create("g g > u u~", AMPLANE_PRECISION_DOUBLE);
    amplane_subprocess s = describe(process, 0);
    Events event = random_events(s, 1);
    double cosine = event.momenta[2][3] / event.momenta[2][0], t = 1 - cosine, u = 1 + cosine;
    int flow = partner_of(s, 0, 2) == 0 ? 0 : 1;
    assert_close(weights_of(process, event)[flow], u * u / (t * t + u * u), 1e-12);
}

static amplane_batch draws_of(amplane_subprocess s, Events event, size_t count) {
    amplane_batch batch = batch_of(repeat_event(event, 0, count));
    batch.flow_random = random_numbers(count);
    batch.drawn_flow = ZEROS(int32_t, count);
    batch.drawn_colour_tags = ZEROS(int32_t, count * 2 * (size_t)s.legs);
    return batch;
}

/* The flow drawn must be the first whose running share exceeds the number, up to rounding. */
static void check_draw(amplane_subprocess s, const amplane_batch *batch, size_t event,
                       const double *weights, const uint8_t *mask, double tolerance) {
    int32_t drawn = batch->drawn_flow[event];
    assert_in_range(drawn, 0, s.flow_count - 1);
    assert_true(!mask || mask[drawn]);
    double before = 0, total = 0;
    for (int flow = 0; flow < s.flow_count; flow++)
        if (!mask || mask[flow]) {
            total += weights[flow];
            before += flow < drawn ? weights[flow] : 0;
        }
    double half = weights[drawn] / total / 2;
    assert_within(batch->flow_random[event], before / total + half, half + tolerance);
    size_t tags = 2 * (size_t)s.legs;
    assert_memory_equal(batch->drawn_colour_tags + event * tags,
                        s.colour_tags + (size_t)drawn * tags, tags * sizeof(int32_t));
}

/* With helicities drawn beside them, flows come from another program. */
static void draws_follow_the_weights(void **state) {
    (void)state;
    enum { DRAWS = 200 };
    for (size_t k = 0; k < COUNT_OF(CASES); k++)
        FOR_EACH_PRECISION (precision) {
            const amplane_process *process = create_with(load(CASES[k].model, NULL), CASES[k].text,
                                                         (amplane_options){.precision = precision});
            amplane_subprocess s = describe(process, 0);
            Events event = random_events(s, 1);
            const double *weights = weights_of(process, event);
            amplane_batch batch = draws_of(s, event, DRAWS);
            for (int pass = 0; pass < 2; pass++) {
                assert_ok(amplane_evaluate(process, &batch, &error));
                for (size_t j = 0; j < DRAWS; j++)
                    check_draw(s, &batch, j, weights, NULL, tolerance_of(precision));
                batch.helicity_random = random_numbers(DRAWS);
                batch.drawn_helicity = ZEROS(int32_t, DRAWS);
            }
        }
}

static void masks_limit_the_draw(void **state) {
    (void)state;
    enum { DRAWS = 600 };
    static const uint8_t masks[][6] = {{1, 0, 0, 1, 0, 1}, {0, 0, 1, 0, 0, 0}, {0}};
    const amplane_process *process = create("g g > t t~ g", AMPLANE_PRECISION_DOUBLE);
    amplane_subprocess s = describe(process, 0);
    Events event = random_events(s, 1);
    int32_t *rows = ZEROS(int32_t, DRAWS);
    for (int k = 0; k < DRAWS; k++)
        rows[k] = k % 5 - 1;
    amplane_batch batch = draws_of(s, event, DRAWS);
    batch.flow_masks = (const uint8_t *)masks;
    batch.flow_mask_row = rows;
    batch.flow_mask_count = COUNT_OF(masks);
    assert_ok(amplane_evaluate(process, &batch, &error));
    const double *weights = weights_of(process, event);
    for (size_t k = 0; k < DRAWS; k++)
        check_draw(s, &batch, k, weights, rows[k] == 0 || rows[k] == 1 ? masks[rows[k]] : NULL,
                   1e-12);
}

/* There are more of them than the 16 bits that address a momentum can count. */
static void many_amplitudes_leave_the_value_alone(void **state) {
    (void)state;
    if (!is_last_backend)
        skip();
    const amplane_process *process = create("g g > g g g g g", AMPLANE_PRECISION_DOUBLE);
    amplane_subprocess s = describe(process, 0);
    Events event = random_events(s, 1);
    amplane_batch batch = batch_of(event);
    batch.flow_amplitudes = ZEROS(double, 2 * s.helicity_count * s.flow_count);
    assert_ok(amplane_evaluate(process, &batch, &error));
    assert_close(*batch.values, *values_of(process, event), 1e-11);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(amplitudes_square_to_the_values), TEST(many_amplitudes_leave_the_value_alone),
        TEST(tags_are_closed_and_distinct),    TEST(colour_follows_the_nearer_gluon),
        TEST(draws_follow_the_weights),        TEST(masks_limit_the_draw)};
    return RUN_TESTS(argc, argv, tests);
}

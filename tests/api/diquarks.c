/* Sextets and epsilons in a gauge theory, and interference that vanishes by colour. */
#include "harness.h"

static const char *const PROCESSES[] = {"g g > six six~ g",
                                        "u u > six g g",
                                        "u g > u u u~ QED=2",
                                        "u g > trip~ d~ g",
                                        "u u~ > d d~ g QED=2",
                                        "u g > six trip d QED=2",
                                        "u u > trip~ trip~ d~ d~ QED=2",
                                        "g g > six six six~ six~"};

static amplane_process *diquarks(const char *text) {
    return create_with(load("toy_diquarks", NULL), text, (amplane_options){0});
}

/* The spin sum is y² M², the colour sum the diquark's dimension times 1 or 2, and the average 1/36.
 */
static void production_has_its_closed_form(void **state) {
    (void)state;
    const amplane_process *sextet = diquarks("u u > six"), *triplet = diquarks("u d > trip~");
    assert_close(*values_of(sextet, random_events(describe(sextet, 0), 1)),
                 0.09 * 500 * 500 * 6 / 36, 1e-13);
    assert_close(*values_of(triplet, random_events(describe(triplet, 0), 1)),
                 0.04 * 400 * 400 * 6 / 36, 1e-13);
}

/* With epsilons the gauge terms cancel in the colour sum, so after squaring. */
static void gluons_obey_the_ward_identity(void **state) {
    (void)state;
    const amplane_model *model = load("toy_diquarks", NULL);
    assert_within(gauge_violation(model, "g g > six six~ g", 4), 0, 1e-20);
    assert_within(gauge_violation(model, "u u > six g g", 4), 0, 1e-20);
    assert_within(gauge_violation(model, "u g > trip~ d~ g", 4), 0, 1e-11);
    assert_within(gauge_violation(model, "u u~ > d d~ g QED=2", 4), 0, 1e-11);
}

static void colour_is_conserved_and_casimirs_are_right(void **state) {
    (void)state;
    const amplane_model *model = load("toy_diquarks", NULL);
    for (size_t k = 0; k < COUNT_OF(PROCESSES); k++) {
        const amplane_process *process = create_with(model, PROCESSES[k], (amplane_options){0});
        const amplane_subprocess s = describe(process, 0);
        amplane_batch batch = batch_of(random_events(s, 1));
        const double *matrix = batch.colour_correlations = ZEROS(double, s.legs *s.legs);
        assert_ok(amplane_evaluate(process, &batch, &error));
        assert_true(*batch.values > 0);
        for (int i = 0; i < s.legs; i++) {
            const int pdg = abs(s.pdg[i]);
            const double casimir = pdg == 21 ? 3 : pdg == 9000006 ? 10 / 3.0 : 4 / 3.0;
            double sum = 0;
            for (int j = 0; j < s.legs; j++)
                sum += matrix[i * s.legs + j];
            assert_close(matrix[i * s.legs + i], casimir * *batch.values, 1e-12);
            assert_within(sum, 0, 1e-11 * *batch.values);
        }
    }
}

static const char *tags_of(const char *text) {
    const amplane_subprocess s = describe(diquarks(text), 0);
    const char *tags = "";
    for (int k = 0; k < 2 * s.legs * s.flow_count; k++)
        tags = format("%s%s%d", tags, !k ? "" : k % (2 * s.legs) ? " " : "; ", s.colour_tags[k]);
    return tags;
}

static void tags_follow_the_les_houches_conventions(void **state) {
    (void)state;
    assert_string_equal(tags_of("u u > six"), "501 0 502 0 501 -502");
    assert_string_equal(tags_of("six~ > u~ u~"), "-502 501 0 501 0 502");
    assert_string_equal(tags_of("u d > trip~"), "501 0 502 0 0 503");
    assert_string_equal(tags_of("trip~ > u d"), "0 501 502 0 503 0");
    assert_string_equal(tags_of("u d > trip~ > u d QED=2"),
                        "501 0 502 0 501 0 502 0; 502 0 501 0 501 0 502 0");
}

/* A gluon's exchange and a photon's. Their colour correlations are not 0. */
static void orthogonal_colours_do_not_interfere(void **state) {
    (void)state;
    static const char *const texts[] = {"u c > u c QED^2==2", "u u~ > t t~ QED^2==2",
                                        "t c > t c h QED^2==4", "u u~ > t t~ a QED^2==4"};
    FOR_EACH_PRECISION (precision)
        for (size_t k = 0; k < COUNT_OF(texts); k++) {
            const amplane_process *process = create(texts[k], precision);
            const Events events = random_events(describe(process, 0), 20);
            const double *values = values_of(process, events);
            for (size_t event = 0; event < events.count; event++)
                assert_within(values[event], 0, 0);
        }

    const amplane_process *process = create(texts[0], AMPLANE_PRECISION_DOUBLE);
    amplane_batch batch = batch_of(random_events(describe(process, 0), 1));
    batch.colour_correlations = ZEROS(double, 16);
    batch.momentum_gradient = ZEROS(double, 16);
    assert_ok(amplane_evaluate(process, &batch, &error));
    assert_true(*batch.values == 0 && batch.colour_correlations[0] == 0);
    assert_true(fabs(batch.colour_correlations[1]) > 1e-6);
    for (int k = 0; k < 16; k++)
        assert_true(batch.momentum_gradient[k] == 0);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(production_has_its_closed_form), TEST(gluons_obey_the_ward_identity),
        TEST(colour_is_conserved_and_casimirs_are_right),
        TEST(tags_follow_the_les_houches_conventions), TEST(orthogonal_colours_do_not_interfere)};
    return RUN_TESTS(argc, argv, tests);
}

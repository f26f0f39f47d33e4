/* What amplane_follow_run_card_ does to the values and the helicities drawn. */
#include "bridge/fbridge.h"

#include "bridge/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LEGS = 4, ROWS = 16, EVENTS = 2000, BWCUTOFF = 5 };

/* One point, with evenly spread random numbers. */
static struct {
    double momenta[EVENTS][LEGS][4], g_s[EVENTS], random[EVENTS], values[EVENTS];
    int32_t helicity[EVENTS], flow[EVENTS];
} page;

static void describe(const char *entries) {
    succeed(text_of("printf 'amplane-description 1\\n%s\\n' > process.amplane", entries));
}

/* At a scattering angle whose cosine is 0.6. */
static void evaluate(double energy, double first, double second, double small_width) {
    const double half = energy / 2;
    const double point[LEGS][4] = {{half, 0, 0, half},
                                   {half, 0, 0, -half},
                                   {half, 0.8 * half, 0, 0.6 * half},
                                   {half, -0.8 * half, 0, -0.6 * half}};
    for (int event = 0; event < EVENTS; event++) {
        memcpy(page.momenta[event], point, sizeof point);
        page.g_s[event] = sqrt(4 * M_PI * 0.118);
        page.random[event] = (event + 0.5) / EVENTS;
    }
    Bridge *bridge;
    fbridgecreate_(&bridge, &(int32_t){EVENTS}, &(int32_t){LEGS}, &(int32_t){4});
    amplane_follow_run_card_(&bridge, (double[]){first, second}, &small_width, &(int32_t){1},
                             &(double){BWCUTOFF}, &(double){-1}, &(double){0});
    fbridgesequence_nomultichannel_(&bridge, **page.momenta, page.g_s, page.random, page.random,
                                    NULL, page.values, page.helicity, page.flow, &(uint8_t){0});
    fbridgedelete_(&bridge);
}

/* The mean value of the events that drew each row is that row's part, to within one event. */
static void assert_parts(const char *text, double first, double second) {
    amplane_process *process = create_process("sm", "sm.dat", text);
    const amplane_subprocess subprocess = first_subprocess(process);
    double parts[ROWS], total = 0;
    const amplane_batch batch = {.size = sizeof batch,
                                 .count = 1,
                                 .momenta = page.momenta,
                                 .alpha_s = &(double){0.118},
                                 .helicity_values = parts};
    assert_int_equal(amplane_evaluate(process, &batch, NULL), AMPLANE_OK);
    for (int row = 0; row < ROWS; row++) {
        const int8_t *helicities = subprocess.helicities + row * LEGS;
        parts[row] *= (1 + first * helicities[0]) * (1 + second * helicities[1]);
        total += fabs(parts[row]);
    }
    amplane_process_free(process);

    for (int event = 0; event < EVENTS; event++) {
        assert_near(fabs(page.values[event]), total, 1e-12);
        parts[page.helicity[event] - 1] -= page.values[event] / EVENTS;
    }
    for (int row = 0; row < ROWS; row++)
        assert_true(fabs(parts[row]) <= total / EVENTS);
}

static void weighs_helicities_by_polarisation(void **state) {
    (void)state;
    for (amplane_backend backend = 0; amplane_backend_name(backend); backend++) {
        if (amplane_backend_check(backend, NULL) != AMPLANE_OK)
            continue;
        setenv("AMPLANE_BACKEND", amplane_backend_name(backend), 1);
        describe("process e+ e- > mu+ mu-\\npolarised-beams 1 2");
        evaluate(250, 1.3, -1.8, 0);
        assert_parts("e+ e- > mu+ mu-", 0.3, -0.8);
    }
    unsetenv("AMPLANE_BACKEND");
    evaluate(250, 2, 2, 0);
    assert_true(page.values[0] == 0 && page.helicity[0] == 0);

    describe("process e+ e- > mu+ mu-\\npolarised-beams 2");
    evaluate(250, 1.3, -1.8, 0);
    assert_parts("e+ e- > mu+ mu-", 0, -0.8);
}

/* A photon alone gives e^4 (1 + cos^2) (1 - P1 P2). */
static void gives_the_polarised_photon_exchange(void **state) {
    (void)state;
    describe("process e+ e- > mu+ mu- / z\\npolarised-beams 1 2");
    evaluate(250, 1, 1, 0);
    const double unpolarised = page.values[0];
    evaluate(250, 1.3, -1.8, 0);
    assert_near(page.values[0], unpolarised * 1.24, 1e-12);
}

static void gives_an_interference_the_sign_of_its_helicity(void **state) {
    (void)state;
    describe("process u u~ > u u~ QED=2 QED^2==2");
    evaluate(80, 1, 1, 0);
    assert_parts("u u~ > u u~ QED=2 QED^2==2", 0, 0);
    int negative = 0;
    for (int event = 0; event < EVENTS; event++)
        negative += page.values[event] < 0;
    assert_true(negative > 0 && negative < EVENTS);
}

/* On its pole a resonance gives 1 / width^2. */
static void raises_small_widths(void **state) {
    (void)state;
    amplane_process *process = create_process("sm", "sm.dat", "z > e+ e-");
    const double mass = first_subprocess(process).masses[0];
    amplane_process_free(process);
    describe("process e+ e- > mu+ mu- / a\\npropagator MZ WZ 3 4");
    evaluate(mass, 1, 1, 0.1);
    const double wide = page.values[0];
    evaluate(mass, 1, 1, 0.2);
    assert_near(page.values[0], wide / 4, 1e-10);
    evaluate(mass, 1, 1, 0);
    const double narrow = page.values[0];
    evaluate(mass, 1, 1, 0.02);
    assert_true(page.values[0] == narrow && narrow > wide);

    /* Likewise in a t-channel, of which a description has no width. */
    describe("process e+ e- > ve~ ve / z");
    evaluate(mass, 1, 1, 0.1);
    const double kept = page.values[0];
    evaluate(mass, 1, 1, 0.2);
    assert_true(page.values[0] < 0.999 * kept);
}

static void vetoes_within_the_run_cards_window(void **state) {
    (void)state;
    describe("process e+ e- > z > mu+ mu- $ z\\nbwcutoff 15");
    evaluate(91.188 + (BWCUTOFF - 0.1) * 2.441404, 1, 1, 0);
    assert_true(page.values[0] == 0);
    evaluate(91.188 + (BWCUTOFF + 0.1) * 2.441404, 1, 1, 0);
    assert_true(page.values[0] > 0);
}

int main(int count, char **arguments) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weighs_helicities_by_polarisation),
        cmocka_unit_test(vetoes_within_the_run_cards_window),
        cmocka_unit_test(gives_the_polarised_photon_exchange),
        cmocka_unit_test(gives_an_interference_the_sign_of_its_helicity),
        cmocka_unit_test(raises_small_widths)};
    shell_begin(arguments);
    succeed("cp \"$DATA/reference/cards/sm.dat\" param_card.dat");
    setenv("MG5AMC_CARD_PATH", ".", 1);
    return shell_end(cmocka_run_group_tests(tests, NULL, NULL));
}

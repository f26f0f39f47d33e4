/* Computed widths against closed formulas, and the rules for what counts as a decay. */
#include "widths/support.h"

#include <string.h>

static double kallen(double x, double y) {
    return fmax((1 - x - y) * (1 - x - y) - 4 * x * y, 0);
}

static double squared(double x) {
    return x * x;
}

static void two_bodies(void **state) {
    (void)state;
    amplane_model *model = model_with("sm", "");
    const double fermi = value_of(model, "Gf") / (M_SQRT2 * M_PI), w = value_of(model, "MW");
    const double x = squared(w / 173), y = squared(4.7 / 173);
    const amplane_decays top = decays_of(model, 6, 0);
    assert_near(top.width,
                fermi * pow(173, 3) / 8 * sqrt(kallen(x, y)) *
                    (squared(1 - y) + x * (1 + y) - 2 * x * x),
                1e-12);
    assert_near(top.alpha_s, 0.107627872845856, 1e-8);
    assert_near(CHANNEL(decays_of(model, -6, 0), -24, -5), top.width, 1e-12);
    assert_near(CHANNEL(decays_of(model, 24, 0), -11, 12), fermi * pow(w, 3) / 6, 1e-12);
    assert_near(CHANNEL(decays_of(model, 24, 0), 2, -1), fermi * pow(w, 3) / 2, 1e-12);
    assert_near(CHANNEL(decays_of(model, 23, 0), 14, -14), fermi * pow(91.188, 3) / 12, 1e-12);
    assert_int_equal(decays_of(model, 5, 0).channel_count, 0);
    assert_int_equal(decays_of(model, 21, 0).channel_count, 0);
    amplane_model_free(model);
}

#define TOY(name) SOURCE_DIR "/tests/data/models/toy_" name

/* Han, Lykken and Zhang, Phys. Rev. D 59 (1999) 105006; Feng, Su and Takayama, 70 (2004) 075019. */
static void higher_spins(void **state) {
    (void)state;
    amplane_model *model = model_with(TOY("gravity"), "MY 400 MN 150 MR 60 Scale 2000");
    const double unit = 1 / (M_PI * squared(2000)), x = squared(60.0 / 150);
    assert_near(CHANNEL(decays_of(model, 39, 0), 22, 22), unit * pow(400, 3) / 80, 1e-12);
    assert_near(CHANNEL(decays_of(model, 39, 0), 11, -11), unit * pow(400, 3) / 160, 1e-12);
    assert_near(CHANNEL(decays_of(model, 1000022, 0), 1000039, 22),
                unit * pow(150, 3) / (48 * x) * pow(1 - x, 3) * (1 + 3 * x), 1e-12);
    amplane_model_free(model);
}

/* Averaged over the parent's colours, K6 squares to 1 and Epsilon to 2. */
static void diquarks(void **state) {
    (void)state;
    amplane_model *model = model_with(TOY("diquarks"), "MSIX 500 ysix 0.3 MTRIP 400 ytrip 0.2");
    assert_near(decays_of(model, 9000006, 0).width, squared(0.3) * 500 / (32 * M_PI), 1e-12);
    assert_near(decays_of(model, 9000003, 0).width, squared(0.2) * 400 / (8 * M_PI), 1e-12);
    amplane_model_free(model);
}

/* As with SMEFTsim's t > b w1+, which would double the top's width. */
static void an_expansion_order_of_zero_makes_no_decay(void **state) {
    (void)state;
    amplane_model *model = model_with(TOY("diquarks"), ""), *other;
    amplane_model_source source = {.size = sizeof source};
    assert_int_equal(amplane_model_get_source(model, &source, NULL), AMPLANE_OK);
    const char *texts[16];
    for (size_t k = 0; k < source.file_count; k++)
        texts[k] = strstr(source.file_names[k], "coupling_orders")
                       ? "QCD = CouplingOrder('QCD', 99, 1)\nQED = CouplingOrder('QED', 0, 2)"
                       : source.file_texts[k];
    source.file_texts = texts;
    assert_int_equal(amplane_model_load_source(&source, &other, NULL), AMPLANE_OK);
    assert_int_equal(decays_of(other, 9000006, 0).channel_count, 0);
    amplane_model_free(other);
    amplane_model_free(model);
}

/* From the block's 91.188 GeV, the one Yukawa coupling runs with alpha_s, and the other with MU_R.
 */
static void couplings_run_to_the_mass(void **state) {
    (void)state;
    const double unit = 3 * 1000 / (8 * M_PI) * pow(1 - 4 * squared(0.173), 1.5);
    amplane_model *model = model_with(TOY("running"), "MS0 1000");
    const amplane_decays scalar = decays_of(model, 9000001, 0);
    assert_near(CHANNEL(scalar, 6, -6),
                unit * squared(0.2 * pow(scalar.alpha_s / 0.118, 24.0 / 23)), 1e-9);
    amplane_model_free(model);

    model = model_with(TOY("scale"), "MS0 1000 yt 0.2");
    assert_near(CHANNEL(decays_of(model, 9000001, 0), 6, -6),
                unit * squared(0.2 * (1 - 0.1 * log(1000 / 91.188))), 1e-7);
    amplane_model_free(model);
}

/* For a V-A current between two fermions, and a massless pair. */
static double fermi_width(const amplane_model *model, double parent, double child) {
    const long double x = (long double)child * child / parent / parent;
    const long double f = 1 - 8 * x + 8 * x * x * x - x * x * x * x - 12 * x * x * logl(x);
    return squared(value_of(model, "Gf")) * pow(parent, 5) / (192 * pow(M_PI, 3)) * (double)f;
}

/* The model's u and d are massless, but a muon cannot make a pion. */
static void the_muon(void **state) {
    (void)state;
    amplane_model *model = model_with("sm-lepton_masses", "WW 0");
    const double mass = value_of(model, "MM");
    const amplane_decays muon = decays_of(model, 13, 0);
    assert_int_equal(muon.channel_count, 1);
    assert_null(muon.warning);
    assert_near(CHANNEL(muon, 11, -12, 14),
                fermi_width(model, mass, value_of(model, "Me")) *
                    (1 + 0.6 * squared(mass / value_of(model, "MW"))),
                1e-8);
    amplane_model_free(model);
}

static void a_compressed_spectrum(void **state) {
    (void)state;
    amplane_model *model = model_with("sm", "MT 50.5 MB 50 WW 0");
    const amplane_decays top = decays_of(model, 6, 0);
    assert_near(CHANNEL(top, 5, -11, 12), fermi_width(model, 50.5, 50), 4e-5);
    assert_near(top.width, 8 * CHANNEL(top, 5, -11, 12), 1e-9);
    assert_int_equal(decays_of(model, 6, 2).channel_count, 0);
    amplane_model_free(model);

    model = model_with("sm", "MT 1 MB 0.5");
    assert_non_null(strstr(decays_of(model, 6, 0).warning, "75% of the width of t"));
    amplane_model_free(model);
}

/* Keung and Marciano, Phys. Rev. D 30 (1984) 248. */
static void the_higgs_to_one_virtual_w(void **state) {
    (void)state;
    amplane_model *model = model_with("sm", "WW 0");
    const double w = value_of(model, "MW");
    for (int mass = 100; mass <= 160; mass += 30) {
        assert_int_equal(amplane_model_set(model, "MH", mass, NULL), AMPLANE_OK);
        const double x = squared(w / mass);
        const double r =
            3 * (1 - 8 * x + 20 * x * x) / sqrt(4 * x - 1) * acos((3 * x - 1) / (2 * pow(x, 1.5))) -
            (1 - x) / (2 * x) * (2 - 13 * x + 47 * x * x) - 1.5 * (1 - 6 * x + 4 * x * x) * log(x);
        assert_near(CHANNEL(decays_of(model, 25, 0), 24, 11, -12),
                    squared(value_of(model, "Gf") * w * w) * mass * r / (96 * pow(M_PI, 3)), 1e-8);
    }
    amplane_model_free(model);
}

/* The width to a W pair of any two masses, folded with both propagators by the midpoint rule. */
static double higgs_to_four_leptons(const amplane_model *model) {
    enum { STEPS = 400 };
    const double fermi = value_of(model, "Gf") / (M_SQRT2 * M_PI);
    const double h = value_of(model, "MH"), w = value_of(model, "MW");
    double sum = 0;
    for (int i = 0; i < STEPS; i++)
        for (int j = 0; j < STEPS; j++) {
            const double a = (i + 0.5) / STEPS, b = (1 - a) * (j + 0.5) / STEPS;
            const double lambda = kallen(a * a, b * b);
            sum += 4 * a * b * (1 - a) * sqrt(lambda) * (lambda + 12 * squared(a * b)) /
                   squared((squared(a * h) - w * w) * (squared(b * h) - w * w));
        }
    return squared(fermi * pow(w, 4) / 6 * h * h / (M_PI * STEPS)) * fermi * pow(h, 3) / 8 * sum;
}

static void the_higgs_to_two_virtual_ws(void **state) {
    (void)state;
    amplane_model *model = model_with("sm", "MH 78 ymb 0.02 ymtau 0 WW 0");
    const amplane_decays higgs = decays_of(model, 25, 0);
    assert_near(CHANNEL(higgs, -11, 12, 13, -14), higgs_to_four_leptons(model), 2e-4);
    assert_near(decays_of(model, 25, 3).width, CHANNEL(higgs, 5, -5), 1e-12);
    amplane_model_free(model);
}

/* t > b e+ ve through a real W is t > b w+ again, and h > w+ e- ve~ is h > w+ w-. */
static void a_cascade_counts_once(void **state) {
    (void)state;
    amplane_model *model = model_with("sm", "MH 170");
    assert_int_equal(decays_of(model, 6, 0).channel_count, 1);
    const amplane_decays higgs = decays_of(model, 25, 0);
    assert_true(CHANNEL(higgs, 24, -24) > 0.9 * higgs.width);
    assert_true(CHANNEL(higgs, 24, 11, -12) == 0);
    assert_true(CHANNEL(higgs, 23, 11, -11) > 0);
    amplane_model_free(model);
}

/* Alone, the vertex h h w+ w- or w+ w- z z would grow with a power of the mass over the W's. */
static void radiation_is_no_decay(void **state) {
    (void)state;
    amplane_model *model = model_with("sm", "MH 3000 MT 1400 ymt 1400");
    for (int32_t pdg = 6; pdg <= 25; pdg += 19)
        assert_near(decays_of(model, pdg, 0).width, decays_of(model, pdg, 2).width, 1e-4);
    amplane_model_free(model);
}

static void widths_are_smooth(void **state) {
    (void)state;
    amplane_model *model = model_with("sm", "");
    double widths[4];
    for (int k = 0; k < 4; k++) {
        assert_int_equal(amplane_model_set(model, "MH", 125 + 0.001 * k, NULL), AMPLANE_OK);
        widths[k] = decays_of(model, 25, 0).width;
    }
    assert_near(widths[3] - widths[0], 3 * (widths[2] - widths[1]), 1e-7);
    amplane_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_bodies),
        cmocka_unit_test(higher_spins),
        cmocka_unit_test(diquarks),
        cmocka_unit_test(an_expansion_order_of_zero_makes_no_decay),
        cmocka_unit_test(couplings_run_to_the_mass),
        cmocka_unit_test(the_muon),
        cmocka_unit_test(a_compressed_spectrum),
        cmocka_unit_test(the_higgs_to_one_virtual_w),
        cmocka_unit_test(the_higgs_to_two_virtual_ws),
        cmocka_unit_test(a_cascade_counts_once),
        cmocka_unit_test(radiation_is_no_decay),
        cmocka_unit_test(widths_are_smooth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

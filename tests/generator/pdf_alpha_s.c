/* Every kind of running of alpha_s. */
#include "pdf_harness.h"

#include <math.h>

static Pdf with_info(const char *info) {
    write_own_set(info, "---\n0.1 1\n1 10\n21\n1\n1\n0\n0\n---\n");
    return load_pdf("Own", 0);
}

static Pdf of_card(double alpha_s_mz) {
    Store *store = test_store();
    return (Pdf){.alpha_s = alpha_s_of_card(store->arena, store, alpha_s_mz)};
}

static void check_is_tame(const Pdf *pdf) {
    for (int k = -1600; k <= 1600; k += abs(k) < 30 ? 1 : 157) {
        double value = alpha_s_of(pdf, pow(10, k / 10.0));
        assert_true(value > 0 && value <= ALPHA_S_MOST);
    }
    assert_true(alpha_s_of(pdf, 0) > 0 && alpha_s_of(pdf, 0) <= ALPHA_S_MOST);
}

/* The two-loop equation's integral: ln Q^2 up to a constant. */
static double log_scale(double alpha_s, int flavours) {
    double b0 = (33 - 2.0 * flavours) / (12 * M_PI);
    double c1 = (153 - 19.0 * flavours) / (24 * M_PI * M_PI) / b0;
    return (1 / alpha_s + c1 * log(alpha_s / (1 + c1 * alpha_s))) / b0;
}

static void check_two_loops(const Pdf *pdf, double alpha_s_mz) {
    const struct {
        double from, to;
        int flavours;
    } ranges[] = {{91.188, 1e16, 5}, {91.188, 4.7, 5}, {4.7, 1.42, 4}, {1.42, 0.9, 3}};
    assert_close(alpha_s_of(pdf, 91.188), alpha_s_mz, 1e-15);
    for (size_t k = 0; k < COUNT_OF(ranges); k++)
        for (int step = 1; step <= 13; step++) {
            double from = ranges[k].from, q = from * pow(ranges[k].to / from, step / 13.0);
            double end = log_scale(alpha_s_of(pdf, q), ranges[k].flavours);
            double start = log_scale(alpha_s_of(pdf, from), ranges[k].flavours);
            assert_within(end - start, 2 * log(q / from), 1e-8 * fmax(end, 1));
        }
    check_is_tame(pdf);
}

static void madevent_runs_at_two_loops(void **state) {
    (void)state;
    Pdf pdf = of_card(0.118);
    check_two_loops(&pdf, 0.118);
    toy_pdf_install();
    pdf = load_pdf("nn23lo1", 0);
    check_two_loops(&pdf, 0.13);
    assert_true(pdf.alpha_s_mz == 0.13 && pdf.id == 247000);

    const double odd_values[] = {0, 1e-9, 0.3, 1.9};
    for (size_t k = 0; k < COUNT_OF(odd_values); k++) {
        pdf = of_card(odd_values[k]);
        assert_within(alpha_s_of(&pdf, 91.188), odd_values[k], 1e-15);
        check_is_tame(&pdf);
    }
}

static void cteq6l1_runs_at_one_loop(void **state) {
    (void)state;
    toy_pdf_write(toy_pdf_install(), "cteq6l1", 10042);
    Pdf pdf = load_pdf("cteq6l1", 0);
    assert_close(alpha_s_of(&pdf, 7), toy_alpha_s(49), 1e-9);
    assert_close(alpha_s_of(&pdf, 3000), toy_alpha_s(9e6), 1e-9);
}

static void a_table_is_split_at_repeated_knots(void **state) {
    (void)state;
    Pdf pdf = with_info("AlphaS_Qs: [1, 1, 2, 4, 4, 8, 16, 32]\n"
                        "AlphaS_Vals: [0.7, 0.8, 0.4, 0.3, 0.31, 0.2, 0.15, 0.14]");
    assert_close(alpha_s_of(&pdf, nextafter(4, 0)), 0.3, 1e-14);
    assert_close(alpha_s_of(&pdf, 4), 0.31, 1e-14);
    /* Halfway: the mean of the values, and an eighth of the slopes' difference. */
    assert_close(alpha_s_of(&pdf, sqrt(8)), 0.35 + (-0.25 + 0.1) / 8, 1e-14);
    assert_close(alpha_s_of(&pdf, sqrt(128)), 0.175 + (-0.08 + 0.03) / 8, 1e-14);
    assert_close(alpha_s_of(&pdf, 0.5), 1.6, 1e-14);
    assert_close(alpha_s_of(&pdf, 1e5), 0.14, 1e-14);
    assert_close(pdf.alpha_s_mz, 0.14, 1e-14);
    check_is_tame(&pdf);
}

#define MASSES "MCharm: 1.275\nMBottom: 4.1799998\nMTop: 173.07001\n"

static void check_values(const char *info, const double expected[3], double tolerance) {
    Pdf pdf = with_info(info);
    const double scales[] = {3, 50, 1000};
    for (int k = 0; k < 3; k++)
        assert_close(alpha_s_of(&pdf, scales[k]), expected[k], tolerance);
    check_is_tame(&pdf);
}

/* The values are LHAPDF 6.5.6's. In beta_3 it has 0.2785458 for each flavour, where
 * (1078361/162 + 6508/27 zeta_3) / (4 pi)^4 is 0.2785566. */
static void analytic_running_is_that_of_lhapdf(void **state) {
    (void)state;
    const double expected[][3] = {{0.3473049244476, 0.1533778087176, 0.0982781251099},
                                  {0.2604866144923, 0.1310107338705, 0.0873694265775},
                                  {0.2702780664659, 0.1328536122806, 0.0881389332623},
                                  {0.2721000187754, 0.1328834669213, 0.0881224285426}};
    for (int loops = 1; loops <= 4; loops++)
        check_values(format(MASSES "AlphaS_Type: analytic\nAlphaS_OrderQCD: %d\n"
                                   "AlphaS_Lambda4: 0.342207\nAlphaS_Lambda5: 0.239",
                            loops),
                     expected[loops - 1], loops < 4 ? 2e-8 : 2e-6);

    Pdf pdf = with_info("AlphaS_Type: analytic\nAlphaS_OrderQCD: 1\nFlavorScheme: fixed\n"
                        "NumFlavors: 4\nAlphaS_Lambda4: 0.3\nAlphaS_Lambda5: 0.2");
    assert_close(alpha_s_of(&pdf, 300), 12 * M_PI / (25 * log(1e6)), 1e-9);
}

/* Likewise. LHAPDF's solver is good to a few 1e-5, and decoupling changes the values by 1e-3. */
static void solved_running_is_that_of_lhapdf(void **state) {
    (void)state;
    const char *ode = MASSES "AlphaS_Type: ode\nNumFlavors: 6\nAlphaS_MZ: 0.118\nMZ: 91.2\n";
    const double expected[][3] = {{0.234018312, 0.129178861, 0.089202463},
                                  {0.251381923, 0.129789319, 0.088466439},
                                  {0.252914367, 0.129817664, 0.088457592},
                                  {0.253466482, 0.129825127, 0.088452352},
                                  {0.253508891, 0.129825364, 0.088452269}};
    for (int loops = 1; loops <= 5; loops++)
        check_values(format("%sAlphaS_OrderQCD: %d", ode, loops), expected[loops - 1], 5e-5);
    check_values(format("%sAlphaS_OrderQCD: 4\nThresholdDown: 0\nThresholdUp: 0\n"
                        "ThresholdStrange: 0\nThresholdCharm: 1.5\nThresholdBottom: 9.1\n"
                        "ThresholdTop: 301",
                        ode),
                 (const double[]){0.254532848, 0.129825127, 0.088415220}, 5e-5);
    check_values(format("%sAlphaS_OrderQCD: 0", ode), (const double[]){0.118, 0.118, 0.118}, 1e-15);

    Pdf pdf =
        with_info(format("%sAlphaS_OrderQCD: 1\nAlphaS_FlavorScheme: FIXED\n"
                         "AlphaS_NumFlavors: 3\nAlphaS_Reference: 0.3\nAlphaS_MassReference: 2",
                         ode));
    assert_close(alpha_s_of(&pdf, 2000), 1 / (1 / 0.3 + 9 / (4 * M_PI) * log(1e6)), 1e-9);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(madevent_runs_at_two_loops),         TEST(cteq6l1_runs_at_one_loop),
        TEST(a_table_is_split_at_repeated_knots), TEST(analytic_running_is_that_of_lhapdf),
        TEST(solved_running_is_that_of_lhapdf),
    };
    return RUN_TESTS(argc, argv, tests);
}

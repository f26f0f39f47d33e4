/* Interpolation and extrapolation of parton densities. */
#include "pdf_harness.h"

#include "text/text.h"

#include <math.h>

typedef double Density(double x, double q);

/* A gluon on uneven knots. `q` has the subgrids' knots, each ended by 0, and a further 0. */
static Pdf tabulate(const char *info, Density *density, const double *q) {
    static const double x[] = {1e-4, 1e-3, 1e-2, 0.1, 0.2, 0.2001, 0.2002, 0.2003, 0.5, 0.9};
    Arena *arena = test_store()->arena;
    Text text = {0};
    text_format(arena, &text, "Format: lhagrid1\n---\n");
    for (size_t count; *q; q += count + 1) {
        for (size_t i = 0; i < COUNT_OF(x); i++)
            text_format(arena, &text, "%.17g ", x[i]);
        text_format(arena, &text, "\n");
        for (count = 0; q[count]; count++)
            text_format(arena, &text, "%.17g ", q[count]);
        text_format(arena, &text, "\n0\n");
        for (size_t i = 0; i < COUNT_OF(x); i++)
            for (size_t j = 0; j < count; j++) /* a subgrid's last knot is just below the next */
                text_format(arena, &text, "%.17g\n",
                            density(x[i], j + 1 < count ? q[j] : nextafter(q[j], 0)));
        text_format(arena, &text, "---\n");
    }
    write_own_set(info, text.items);
    return load_pdf("Own", 0);
}

static const double decades[] = {1, 10, 100, 1e3, 1e4, 0, 0};

static double parabolas(double x, double q) {
    return pow(log10(x), 2) * (1 + pow(log10(q), 2));
}

static void inner_cells_of_even_knots_are_exact_for_parabolas(void **state) {
    (void)state;
    Pdf pdf = tabulate("", parabolas, decades);
    assert_close(xf_of(&pdf, 21, 0.003, 20), parabolas(0.003, 20), 1e-14);
    assert_close(xf_of(&pdf, 0, 0.0011, 777), parabolas(0.0011, 777), 1e-14);
    /* An edge's slope is its secant: halfway, t^2 comes out as 1/2 + (1 - 2) / 8. */
    assert_close(xf_of(&pdf, 21, 0.01, sqrt(10)), 4 * 1.375, 1e-14);
    assert_close(xf_of(&pdf, 21, pow(10, -3.5), 1), 12.5 + (-7 + 6) / 8.0, 1e-14);
    assert_int_equal(pdf_column(&pdf, 2), -1);
}

static double jagged(double x, double q) {
    return 2 + sin(1e5 * x) + (q >= 10) + (q >= 100);
}

static void knots_and_thresholds_keep_their_values(void **state) {
    (void)state;
    Pdf pdf = tabulate("", jagged, (const double[]){1, 3, 10, 0, 10, 100, 0, 100, 200, 1e3, 0, 0});
    const double x[] = {1e-4, 0.1, 0.2, 0.2001, 0.2002, 0.2003, 0.9};
    const double q[] = {1, 2, nextafter(10, 0), 10, 50, nextafter(100, 0), 100, 150, 1e3};
    for (size_t i = 0; i < COUNT_OF(x); i++)
        for (size_t j = 0; j < COUNT_OF(q); j++)
            assert_close(xf_of(&pdf, 21, x[i], q[j]), jagged(x[i], q[j]), 1e-11);
    /* The subgrid of two knots is linear, in x too. */
    assert_close(xf_of(&pdf, 21, sqrt(1e-5), 50), (jagged(1e-3, 50) + jagged(1e-2, 50)) / 2, 1e-14);
}

static double plane(double x, double q) {
    return 1 + 3 * x + x * q * q;
}

static void the_set_chooses_its_interpolator(void **state) {
    (void)state;
    Pdf pdf = tabulate("Interpolator: log", parabolas, decades);
    assert_close(xf_of(&pdf, 21, pow(10, -2.5), pow(10, 1.5)), 6.5 * 3.5, 1e-14);
    for (int is_cubic = 0; is_cubic < 2; is_cubic++) {
        pdf = tabulate(is_cubic ? "Interpolator: Cubic" : "Interpolator: linear", plane, decades);
        assert_close(xf_of(&pdf, 21, 0.004, 37), plane(0.004, 37), 1e-12);
    }
}

static double powers(double x, double q) {
    return pow(x, -0.3) * pow(q, 0.2);
}

static double small_logarithms(double x, double q) {
    return 1e-6 * log(x) * (1 + log(q));
}

static void outside_the_grid_it_is_continued(void **state) {
    (void)state;
    for (int is_small = 0; is_small < 2; is_small++) {
        Density *density = is_small ? small_logarithms : powers;
        Pdf pdf = tabulate("", density, decades);
        assert_close(xf_of(&pdf, 21, 1e-7, 100), density(1e-7, 100), 1e-13);
        assert_close(xf_of(&pdf, 21, 0.1, 3e6), density(0.1, 3e6), 1e-13);
        assert_close(xf_of(&pdf, 21, 1e-7, 3e6), density(1e-7, 3e6), 1e-13);
        assert_true(xf_of(&pdf, 21, 0.95, 100) == 0);

        const double x[] = {1e-7, 0.1};
        for (int k = 0; k < 2; k++) {
            double edge = density(x[k], 1), rise = xf_of(&pdf, 21, x[k], sqrt(1.01)) / edge - 1;
            double gamma = fabs(edge) < 1e-5 ? 1 : rise / 0.01;
            assert_close(xf_of(&pdf, 21, x[k], 0.5), edge * pow(0.25, gamma / 4 + 0.75), 1e-12);
        }
    }
    Pdf pdf = tabulate("Extrapolator: nearest", powers, decades);
    assert_close(xf_of(&pdf, 21, 1e-7, 3e6), powers(1e-4, 1e4), 1e-14);
    assert_close(xf_of(&pdf, 21, 0.95, 0.1), powers(0.9, 1), 1e-14);
}

static void negative_values_stay_unless_the_set_forbids_them(void **state) {
    (void)state;
    const double expected[] = {small_logarithms(0.1, 1), 0, 1e-10};
    for (int k = 0; k < 3; k++) {
        Pdf pdf = tabulate(format("ForcePositive: %d", k), small_logarithms, decades);
        assert_close(xf_of(&pdf, 21, 0.1, 1), expected[k], 1e-14);
    }
}

static void a_point_does_not_depend_on_its_neighbours(void **state) {
    (void)state;
    enum { COUNT = 203 };
    toy_pdf_install();
    Pdf pdf = load_pdf("ToyProton", 0);
    double *x = random_numbers(COUNT), *q2 = random_numbers(COUNT);
    for (int k = 0; k < COUNT; k++) {
        x[k] = k % 17 ? pow(1e-9, x[k]) : 1;
        q2[k] = k % 19 ? 1e-2 * pow(1e14, q2[k]) : 0;
    }
    x[5] = q2[9] = NAN;
    const double *together = look_up(&pdf, x, q2, COUNT);
    for (int k = 0; k < COUNT; k++) {
        const double *alone = look_up(&pdf, &x[k], &q2[k], 1);
        for (int row = 0; row <= PDF_MAX_FLAVOURS; row++)
            assert_true(isfinite(alone[row]) && alone[row] == together[row * COUNT + k]);
    }
}

static void the_toy_is_a_smooth_proton(void **state) {
    (void)state;
    enum { COUNT = 4000 };
    toy_pdf_install();
    Pdf pdf = load_pdf("ToyProton", 0);
    double *x = ZEROS(double, COUNT), *q2 = ZEROS(double, COUNT), momentum = 0;
    for (int k = 0; k < COUNT; k++) {
        x[k] = pow((k + 0.5) / COUNT, 4);
        q2[k] = 12345;
    }
    const double *xf = look_up(&pdf, x, q2, COUNT);
    FOR_EACH (pdg, pdf.flavours)
        for (int k = 0; k < COUNT; k++) {
            double value = xf[pdf_column(&pdf, *pdg) * COUNT + k];
            momentum += value * 4 * x[k] / (k + 0.5);
            if (x[k] > 1e-6 && x[k] < 0.5)
                assert_close(value, toy_xf(*pdg, x[k], q2[k]), 3e-3);
        }
    assert_close(momentum, 1.0, 1e-3);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TEST(inner_cells_of_even_knots_are_exact_for_parabolas),
        TEST(knots_and_thresholds_keep_their_values),
        TEST(the_set_chooses_its_interpolator),
        TEST(outside_the_grid_it_is_continued),
        TEST(negative_values_stay_unless_the_set_forbids_them),
        TEST(a_point_does_not_depend_on_its_neighbours),
        TEST(the_toy_is_a_smooth_proton),
    };
    return RUN_TESTS(argc, argv, tests);
}

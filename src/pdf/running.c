#include "pdf/running.h"

#include "pdf/alpha_s.h"

#include <math.h>

/* The range of the table in GeV^2, and the relative change of alpha_s from knot to knot. */
static const double least_q2 = 1e-6, most_q2 = 1e40, change = 0.005;

static double polynomial(const double *coefficients, int count, double x) {
    double sum = 0;
    while (count-- > 0)
        sum = sum * x + coefficients[count];
    return sum;
}

/* d alpha_s / d ln Q^2 = -sum of beta_k alpha_s^(k + 2). Baikov, Chetyrkin and Kuehn,
 * arXiv:1606.08659, in powers of the number of flavours. */
static double beta(int k, int flavours) {
    static const double terms[MOST_LOOPS][5] = {
        {11, -2.0 / 3},
        {102, -38.0 / 3},
        {2857.0 / 2, -5033.0 / 18, 325.0 / 54},
        {29242.964136, -6946.289617, 405.089040, 1093.0 / 729},
        {537147.674, -186161.950, 17567.7576, -231.27767, -1.842474}};
    return polynomial(terms[k], 5, flavours) / pow(4 * M_PI, k + 1);
}

/* alpha_s below a threshold over that above, where L = ln(Q^2 / m^2) with the MS-bar mass.
 * Schroeder and Steinhauser, hep-ph/0512058. As in LHAPDF, the series has as many terms as there
 * are loops. */
static double decoupling(double above, double L, int light, int loops) {
    double n = light;
    const double terms[4][5] = {
        {0, -1.0 / 6},
        {11.0 / 72, -11.0 / 24, 1.0 / 36},
        {0.972057 - 0.0846515 * n, -955.0 / 576 + 67.0 / 576 * n, 53.0 / 576 - n / 36, -1.0 / 216},
        {5.17035 - 1.00993 * n - 0.0219784 * n * n, -8.42914 + 1.30983 * n + 0.0367852 * n * n,
         0.629919 - 0.143036 * n + 0.00371335 * n * n, -0.181617 - 0.0244985 * n + n * n / 324,
         1.0 / 1296}};
    double ratio = 1;
    for (int k = 0; k < loops && k < 4; k++)
        ratio += polynomial(terms[k], 5, L) * pow(above / M_PI, k + 1);
    return ratio;
}

static int flavours_at(const RunningScheme *running, double scale) {
    int flavours = running->fewest;
    while (flavours < running->most && running->thresholds[flavours + 1] < scale)
        flavours++;
    return flavours;
}

/* Where the range of so many flavours ends, in GeV^2, upwards (+1) or downwards (-1). */
static double end_of(const RunningScheme *running, int flavours, int direction) {
    if (flavours == (direction > 0 ? running->most : running->fewest))
        return direction > 0 ? most_q2 : least_q2;
    double threshold = running->thresholds[flavours + (direction > 0)];
    return fmin(fmax(threshold * threshold, least_q2), most_q2);
}

static bool is_last(double end) {
    return end == least_q2 || end == most_q2;
}

static bool is_perturbative(AlphaSKnot knot) {
    return knot.value > 0 && knot.value < ALPHA_S_MOST && knot.slope < 0;
}

/* The knot after this one, on the way to `end`. */
static double next_q2(AlphaSKnot knot, double end) {
    double step = fmin(change * knot.value / -knot.slope, 0.5), left = log(end / knot.q2);
    return fabs(left) < 1.5 * step ? end : knot.q2 * exp(copysign(step, left));
}

static void reverse(AlphaSKnots knots) {
    for (size_t k = 0; k < knots.count / 2; k++) {
        AlphaSKnot low = knots.items[k];
        knots.items[k] = knots.items[knots.count - 1 - k];
        knots.items[knots.count - 1 - k] = low;
    }
}

static double slope_of(const double *betas, double value) {
    return -value * value * polynomial(betas, MOST_LOOPS, value);
}

/* Appends knots from (q2, value) on, by Runge-Kutta steps. Returns whether it reached `end`. */
static bool integrate(Arena *arena, AlphaSKnots *knots, const double *betas, double q2,
                      double value, double end) {
    for (;;) {
        AlphaSKnot knot = {q2, value, slope_of(betas, value)};
        APPEND(arena, *knots, knot);
        if (q2 == end || !is_perturbative(knot))
            return is_perturbative(knot);
        q2 = next_q2(knot, end);
        double h = log(q2 / knot.q2), k2 = slope_of(betas, value + h / 2 * knot.slope);
        double k3 = slope_of(betas, value + h / 2 * k2), k4 = slope_of(betas, value + h * k3);
        value += h / 6 * (knot.slope + 2 * k2 + 2 * k3 + k4);
    }
}

AlphaSKnots running_from_value(Arena *arena, const RunningScheme *running, const double *masses,
                               double scale, double start) {
    AlphaSKnots knots = {0};
    for (int direction = -1; direction <= 1; direction += 2) {
        double q2 = scale * scale, value = start;
        for (int flavours = flavours_at(running, scale);; flavours += direction) {
            double betas[MOST_LOOPS] = {0}, end = end_of(running, flavours, direction);
            for (int k = 0; k < running->loops; k++)
                betas[k] = beta(k, flavours);
            if (!integrate(arena, &knots, betas, q2, value, end) || is_last(end))
                break;
            q2 = end;
            value = knots.items[knots.count - 1].value;
            int heavy = flavours + (direction > 0);
            if (!masses || !(masses[heavy] > 0))
                continue;
            double L = log(q2 / (masses[heavy] * masses[heavy])), before = value;
            if (direction < 0)
                value *= decoupling(before, L, heavy - 1, running->loops);
            else /* the inverse, by iteration */
                for (int k = 0; k < 20; k++)
                    value = before / decoupling(value, L, heavy - 1, running->loops);
            if (!(value > 0 && value < ALPHA_S_MOST))
                break;
        }
        if (direction < 0) {
            reverse(knots);
            knots.count--; /* the way up begins with the same knot */
        }
    }
    return knots;
}

/* The Review of Particle Physics, "Quantum chromodynamics", with t = ln(Q^2 / Lambda^2). */
static double expansion(const double *b, int loops, double t) {
    double l = log(t), c1 = b[1] / b[0], c2 = b[2] / b[0], c3 = b[3] / b[0], a = 1 / (b[0] * t);
    const double terms[4] = {1, -c1 * l, c1 * c1 * (l * l - l - 1) + c2,
                             -c1 * c1 * c1 * (l * l * l - 2.5 * l * l - 2 * l + 0.5) -
                                 3 * c1 * c2 * l + c3 / 2};
    return a * polynomial(terms, loops < 4 ? loops : 4, a);
}

AlphaSKnots running_from_lambdas(Arena *arena, const RunningScheme *running,
                                 const double *lambdas) {
    AlphaSKnots knots = {0};
    double q2 = most_q2;
    for (int flavours = running->most; flavours >= running->fewest; flavours--) {
        const double betas[4] = {beta(0, flavours), beta(1, flavours), beta(2, flavours),
                                 beta(3, flavours)};
        for (double end = end_of(running, flavours, -1);;) {
            double t = log(q2 / (lambdas[flavours] * lambdas[flavours])), h = 1e-5 * t;
            double rise =
                expansion(betas, running->loops, t + h) - expansion(betas, running->loops, t - h);
            AlphaSKnot knot = {q2, expansion(betas, running->loops, t), rise / (2 * h)};
            if (knot.value > 0)
                APPEND(arena, knots, knot);
            if (!is_perturbative(knot) || q2 == least_q2) {
                reverse(knots);
                return knots;
            }
            if (q2 == end)
                break;
            q2 = next_q2(knot, end);
        }
    }
    __builtin_unreachable(); /* the range of the fewest flavours ends at least_q2 */
}

#include "cli/rambo.h"

#include <math.h>

/* SplitMix64: Steele, Lea and Flood, OOPSLA 2014. */
double random_uniform(Random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return ((double)((bits ^ bits >> 31) >> 12) + 0.5) * 0x1p-52;
}

double rambo_threshold(Kinematics kinematics) {
    double sums[2] = {0, 0};
    for (int leg = 0; leg < kinematics.legs; leg++)
        sums[leg >= kinematics.initial_legs] += fabs(kinematics.masses[leg]);
    return fmax(sums[0], sums[1]);
}

static double dot3(const double *a, const double *b) {
    return a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

static void draw_direction(Random *random, double energy, double *p) {
    double cosine = 2 * random_uniform(random) - 1, sine = sqrt((1 - cosine) * (1 + cosine));
    double azimuth = 2 * M_PI * random_uniform(random);
    p[0] = energy;
    p[1] = energy * sine * cos(azimuth);
    p[2] = energy * sine * sin(azimuth);
    p[3] = energy * cosine;
}

/* Three-momenta that add up to zero, of any size. */
static void draw_balanced(Random *random, int count, double (*p)[4]) {
    if (count == 2) {
        draw_direction(random, 1, p[0]);
    } else {
        double sum[4] = {0};
        for (int leg = 0; leg < count; leg++) {
            double first = random_uniform(random);
            draw_direction(random, -log(first * random_uniform(random)), p[leg]);
            for (int mu = 0; mu < 4; mu++)
                sum[mu] += p[leg][mu];
        }
        double mass = sqrt(sum[0] * sum[0] - dot3(sum, sum));
        for (int leg = 0; leg < count; leg++) {
            double shift = (dot3(sum, p[leg]) / (sum[0] + mass) - p[leg][0]) / mass;
            for (int mu = 1; mu < 4; mu++)
                p[leg][mu] += shift * sum[mu];
        }
    }
    /* The last leg takes up the rounding of the boost. */
    for (int mu = 1; mu < 4; mu++) {
        p[count - 1][mu] = 0;
        for (int leg = 0; leg < count - 1; leg++)
            p[count - 1][mu] -= p[leg][mu];
    }
}

/* Scales the three-momenta by the x for which Σ √(m² + x² p²) = energy. The sum is convex, so
 * Newton's method descends from the massless solution until rounding stops it. */
static void put_on_shell(int count, const double *masses, double energy, double (*p)[4]) {
    double total = 0;
    for (int leg = 0; leg < count; leg++)
        total += sqrt(dot3(p[leg], p[leg]));
    double x, next = energy / total;
    do {
        x = next;
        double excess = -energy, slope = 0;
        for (int leg = 0; leg < count; leg++) {
            double square = dot3(p[leg], p[leg]);
            p[leg][0] = sqrt(masses[leg] * masses[leg] + x * x * square);
            excess += p[leg][0];
            slope += x * square / p[leg][0];
        }
        next = x - excess / slope;
    } while (next < x && next > 0);
    for (int leg = 0; leg < count; leg++)
        for (int mu = 1; mu < 4; mu++)
            p[leg][mu] *= x;
}

void rambo_generate(Random *random, Kinematics kinematics, double energy, double (*momenta)[4]) {
    int initial = kinematics.initial_legs, final = kinematics.legs - initial;
    for (int leg = 0; leg < kinematics.legs; leg++) {
        momenta[leg][0] = energy;
        momenta[leg][1] = momenta[leg][2] = momenta[leg][3] = 0;
    }
    if (initial == 2) {
        momenta[0][3] = 1;
        momenta[1][3] = -1;
        put_on_shell(2, kinematics.masses, energy, momenta);
    }
    if (final > 1) {
        draw_balanced(random, final, momenta + initial);
        put_on_shell(final, kinematics.masses + initial, energy, momenta + initial);
    }
}

#include "kinematics/momenta.h"

double mass_of(const Momentum p) {
    return sqrt(fmax(0, (p[0] - p[3]) * (p[0] + p[3]) - p[1] * p[1] - p[2] * p[2]));
}

void add_up(int count, Momentum *momenta, Momentum sum) {
    for (int mu = 0; mu < 4; mu++) {
        sum[mu] = 0;
        for (int leg = 0; leg < count; leg++)
            sum[mu] += momenta[leg][mu];
    }
}

void boost_to_rest(const Momentum frame, int count, Momentum *momenta) {
    double mass = mass_of(frame);
    for (int leg = 0; leg < count; leg++) {
        double *p = momenta[leg];
        double energy = (frame[0] * p[0] - dot3(frame, p)) / mass;
        double shift = (p[0] + energy) / (frame[0] + mass);
        p[0] = energy;
        for (int mu = 1; mu < 4; mu++)
            p[mu] -= shift * frame[mu];
    }
}

void boost_from_rest(const Momentum frame, int count, Momentum *momenta) {
    boost_to_rest((Momentum){frame[0], -frame[1], -frame[2], -frame[3]}, count, momenta);
}

void balance(int count, Momentum *momenta, const Momentum total) {
    Momentum sum;
    add_up(count, momenta, sum);
    for (int leg = 0; leg < count; leg++) {
        double share = momenta[leg][0] / sum[0];
        for (int mu = 0; mu < 4; mu++)
            momenta[leg][mu] += share * (total[mu] - sum[mu]);
    }
}

/* Σ √(m² + x² p²) is convex in x, so Newton's method descends from the massless solution until
 * rounding stops it. */
bool scale_onto_shell(int count, Momentum *momenta, const double *masses, double energy) {
    double total = 0, threshold = 0;
    for (int leg = 0; leg < count; leg++) {
        total += sqrt(dot3(momenta[leg], momenta[leg]));
        threshold += fabs(masses[leg]);
    }
    if (!(total > 0 && energy > threshold))
        return false;
    double x, next = energy / total;
    do {
        x = next;
        double excess = -energy, slope = 0;
        for (int leg = 0; leg < count; leg++) {
            double *p = momenta[leg], square = dot3(p, p);
            p[0] = sqrt(masses[leg] * masses[leg] + x * x * square);
            excess += p[0];
            slope += x * square / p[0];
        }
        next = x - excess / slope;
    } while (next < x && next > 0);
    for (int leg = 0; leg < count; leg++)
        for (int mu = 1; mu < 4; mu++)
            momenta[leg][mu] *= x;
    return true;
}

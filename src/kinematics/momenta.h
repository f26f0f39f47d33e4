/* Sums, boosts and mass shells, in scalar code for the host and for kernels. A momentum is E, px,
 * py, pz, a set of legs has a bit for each, and the sign of a mass does not matter. */
#ifndef AMPLANE_KINEMATICS_MOMENTA_H
#define AMPLANE_KINEMATICS_MOMENTA_H

#include <lanes/base.h>

#include <math.h>

typedef double Momentum[4];

enum { KINEMATICS_MAX_LEGS = 12 };

typedef struct {
    int legs, initial_legs;
    const double *masses;
} Kinematics;

LANES_HOST_DEVICE unsigned initial_set(Kinematics kinematics) {
    return (1u << kinematics.initial_legs) - 1;
}

LANES_HOST_DEVICE unsigned final_set(Kinematics kinematics) {
    return (1u << kinematics.legs) - (1u << kinematics.initial_legs);
}

LANES_HOST_DEVICE double dot3(const Momentum a, const Momentum b) {
    return a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

LANES_HOST_DEVICE double dot4(const Momentum a, const Momentum b) {
    return a[0] * b[0] - dot3(a, b);
}

/* 0 if the momentum is not timelike. */
LANES_HOST_DEVICE double mass_of(const Momentum p) {
    double square = (p[0] - p[3]) * (p[0] + p[3]) - p[1] * p[1] - p[2] * p[2];
    return square > 0 ? sqrt(square) : 0;
}

LANES_HOST_DEVICE double energy_on_shell(const Momentum p, double mass) {
    return sqrt(dot3(p, p) + mass * mass);
}

LANES_HOST_DEVICE void add_up_set(unsigned set, Momentum *momenta, Momentum sum) {
    sum[0] = sum[1] = sum[2] = sum[3] = 0;
    for (; set; set >>= 1, momenta++)
        for (int mu = 0; set & 1 && mu < 4; mu++)
            sum[mu] += (*momenta)[mu];
}

LANES_HOST_DEVICE void add_up(int count, Momentum *momenta, Momentum sum) {
    add_up_set((1u << count) - 1, momenta, sum);
}

/* Returns the mass of the legs together. If that is not 0, `velocity` is their four-velocity. */
LANES_HOST_DEVICE double velocity_of(unsigned set, Momentum *momenta, Momentum velocity) {
    add_up_set(set, momenta, velocity);
    double mass = mass_of(velocity), inverse = mass > 0 ? 1 / mass : 0;
    for (int mu = 0; mu < 4; mu++)
        velocity[mu] *= inverse;
    return mass;
}

/* The pure boost that brings the timelike `frame` to rest, and its inverse. */
LANES_HOST_DEVICE void boost_to_rest(const Momentum frame, int count, Momentum *momenta) {
    double mass = mass_of(frame);
    for (int leg = 0; leg < count; leg++) {
        double *p = momenta[leg];
        double energy = dot4(frame, p) / mass, shift = (p[0] + energy) / (frame[0] + mass);
        p[0] = energy;
        for (int mu = 1; mu < 4; mu++)
            p[mu] -= shift * frame[mu];
    }
}

LANES_HOST_DEVICE void boost_from_rest(const Momentum frame, int count, Momentum *momenta) {
    const Momentum reversed = {frame[0], -frame[1], -frame[2], -frame[3]};
    boost_to_rest(reversed, count, momenta);
}

/* The boost that takes one four-velocity to another and leaves alone what is orthogonal to both. It
 * is written in their difference, so that a small one loses no digits in a fast frame. */
LANES_HOST_DEVICE void boost_between(const Momentum from, const Momentum to, unsigned set,
                                     Momentum *momenta) {
    const Momentum step = {to[0] - from[0], to[1] - from[1], to[2] - from[2], to[3] - from[3]};
    double square = dot4(step, step), inverse = 1 / (2 - square / 2);
    for (; set; set >>= 1, momenta++) {
        if (!(set & 1))
            continue;
        double *p = *momenta, energy = dot4(from, p), along = dot4(step, p);
        double of_step = 2 * energy - (2 * energy + along) * inverse;
        double of_from = -(energy * square + 2 * along) * inverse;
        for (int mu = 0; mu < 4; mu++)
            p[mu] += of_step * step[mu] + of_from * from[mu];
    }
}

/* The x for which the energies √(m² + x² p²) add up to `energy`, or 0 if there is none. `squares`
 * holds each p², and `energies` is filled in. The sum is convex in x, so after its first step from
 * `guess` Newton's method descends, until rounding stops it. */
LANES_HOST_DEVICE double scale_factor(int count, const double *squares, const double *masses,
                                      double energy, double guess, double *energies) {
    double threshold = 0;
    for (int k = 0; k < count; k++)
        threshold += fabs(masses[k]);
    double x = guess;
    for (bool is_first = true; threshold < energy; is_first = false) {
        double excess = -energy, slope = 0;
        for (int k = 0; k < count; k++) {
            energies[k] = sqrt(masses[k] * masses[k] + x * x * squares[k]);
            excess += energies[k];
            slope += energies[k] > 0 ? x * squares[k] / energies[k] : 0;
        }
        if (!(slope > 0))
            break;
        double next = x - excess / slope;
        if (!(next < x && next > 0) && !(is_first && excess < -1e-15 * energy))
            return x;
        x = next;
    }
    return 0;
}

/* Scales the three-momenta by one factor, so that on their mass shells the energies add up to
 * `energy`. False if no factor does that. */
LANES_HOST_DEVICE bool scale_onto_shell(int count, Momentum *momenta, const double *masses,
                                        double energy) {
    double squares[KINEMATICS_MAX_LEGS] = {0}, energies[KINEMATICS_MAX_LEGS], total = 0;
    for (int leg = 0; leg < count; leg++) {
        squares[leg] = dot3(momenta[leg], momenta[leg]);
        total += sqrt(squares[leg]);
    }
    double x =
        total > 0 ? scale_factor(count, squares, masses, energy, energy / total, energies) : 0;
    for (int leg = 0; x > 0 && leg < count; leg++)
        for (int mu = 0; mu < 4; mu++)
            momenta[leg][mu] = mu ? x * momenta[leg][mu] : energies[leg];
    return x > 0;
}

#endif

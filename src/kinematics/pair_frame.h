/* The frame in which the spins of a pair are usually given. */
#ifndef AMPLANE_KINEMATICS_PAIR_FRAME_H
#define AMPLANE_KINEMATICS_PAIR_FRAME_H

#include "kinematics/momenta.h"

#include <stddef.h>
#include <string.h>

/* Sets `unit` to the direction of the part of `p` across the unit vector `axis`, unless that part
 * is no more than the rounding errors of p's energy. */
static inline bool direction_across(const Momentum p, const Momentum axis, Momentum unit) {
    Momentum across = {0, p[1], p[2], p[3]};
    for (int pass = 0; pass < 2; pass++) { /* the second takes out what rounding left */
        double along = dot3(across, axis);
        for (int mu = 1; mu < 4; mu++)
            across[mu] -= along * axis[mu];
    }
    double length = sqrt(dot3(across, across));
    if (!(length > 1e-10 * p[0]))
        return false;
    for (int mu = 1; mu < 4; mu++)
        unit[mu] = across[mu] * (1 / length);
    return true;
}

/* Boosts the vectors to where the first two are at rest together, and turns them so that the first
 * flies along +z and the third in the half of the xz plane with x > 0. Axes that this leaves open
 * stay as they were. */
static inline void to_pair_frame(int legs, Momentum *momenta) {
    Momentum pair, k = {0, 0, 0, 1}, r = {0};
    add_up(2, momenta, pair);
    boost_to_rest(pair, legs, momenta);
    direction_across(momenta[0], (Momentum){0}, k);
    if (!direction_across(momenta[2], k, r) && !direction_across((Momentum){1, 1, 0, 0}, k, r))
        direction_across((Momentum){1, 0, 1, 0}, k, r);
    const Momentum y = {0, k[2] * r[3] - k[3] * r[2], k[3] * r[1] - k[1] * r[3],
                        k[1] * r[2] - k[2] * r[1]};
    for (int leg = 0; leg < legs; leg++) {
        double *p = momenta[leg], turned[] = {dot3(p, r), dot3(p, y), dot3(p, k)};
        for (int mu = 1; mu < 4; mu++)
            p[mu] = turned[mu - 1];
    }
}

/* θ̂ and φ̂ of a direction. On the z axis φ is 0, and at rest θ is too, as for the external states.
 */
static inline void transverse_axes(const Momentum p, Momentum axes[2]) {
    const double across = sqrt(p[1] * p[1] + p[2] * p[2]), length = sqrt(dot3(p, p));
    const bool is_on_axis = across <= 1e-10 * p[0], is_at_rest = length <= 1e-10 * p[0];
    const double cos_phi = is_on_axis ? 1 : p[1] / across, sin_phi = is_on_axis ? 0 : p[2] / across;
    const double cos_theta = is_at_rest ? 1 : p[3] / length;
    const double sin_theta = is_at_rest ? 0 : across / length;
    const Momentum theta = {0, cos_theta * cos_phi, cos_theta * sin_phi, -sin_theta};
    const Momentum phi = {0, -sin_phi, cos_phi, 0};
    memcpy(axes[0], theta, sizeof theta);
    memcpy(axes[1], phi, sizeof phi);
}

/* The Wigner rotation of one spin, in four lists of (1, θ̂, φ̂, p̂), to (1, r, n, k). `axes` are θ̂
 * and φ̂ in the pair's frame, where r, n, k are x, -y, z. The boost on to the particle's rest frame
 * shortens their z by `inverse_gamma`. */
static inline void turn_spin(Momentum axes[2], double inverse_gamma, double *spins,
                             ptrdiff_t stride) {
    const double a[] = {axes[0][1], -axes[0][2], axes[0][3] * inverse_gamma};
    const double b[] = {axes[1][1], -axes[1][2], axes[1][3] * inverse_gamma};
    const double c[] = {a[2] * b[1] - a[1] * b[2], a[0] * b[2] - a[2] * b[0],
                        a[1] * b[0] - a[0] * b[1]}; /* (r, n, k) is left-handed */
    for (int list = 0; list < 4; list++, spins += 5 - stride) {
        double *own[] = {spins + stride, spins + 2 * stride, spins + 3 * stride};
        const double x = *own[0], y = *own[1], z = *own[2];
        for (int k = 0; k < 3; k++)
            *own[k] = a[k] * x + b[k] * y + c[k] * z;
    }
}

/* Turns the 4 × 4 correlations of two spins from their legs' own axes to (r, n, k). The momenta are
 * the pair's and the beam's. */
static inline void spins_to_pair_frame(Momentum momenta[3], const double masses[2], double *spins) {
    Momentum vectors[7];
    memcpy(vectors, momenta, 3 * sizeof *vectors);
    transverse_axes(momenta[0], vectors + 3);
    transverse_axes(momenta[1], vectors + 5);
    to_pair_frame(7, vectors);
    turn_spin(vectors + 3, masses[0] / vectors[0][0], spins, 4);
    turn_spin(vectors + 5, masses[1] / vectors[1][0], spins, 1);
}

#endif

/* The frame in which the spins of a pair are usually given. */
#ifndef AMPLANE_KINEMATICS_PAIR_FRAME_H
#define AMPLANE_KINEMATICS_PAIR_FRAME_H

#include "kinematics/momenta.h"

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

/* Boosts the event to where the pair is at rest, and turns it so that `first` flies along +z and
 * `beam` in the half of the xz plane with x > 0. Axes that this leaves open stay as they were. */
static inline void to_pair_frame(int legs, Momentum *momenta, int first, int second, int beam) {
    Momentum pair, k = {0, 0, 0, 1}, r = {0};
    add_up_set(1u << first | 1u << second, momenta, pair);
    boost_to_rest(pair, legs, momenta);
    direction_across(momenta[first], (Momentum){0}, k);
    if (!direction_across(momenta[beam], k, r) && !direction_across((Momentum){1, 1, 0, 0}, k, r))
        direction_across((Momentum){1, 0, 1, 0}, k, r);
    const Momentum y = {0, k[2] * r[3] - k[3] * r[2], k[3] * r[1] - k[1] * r[3],
                        k[1] * r[2] - k[2] * r[1]};
    for (int leg = 0; leg < legs; leg++) {
        double *p = momenta[leg], turned[] = {dot3(p, r), dot3(p, y), dot3(p, k)};
        for (int mu = 1; mu < 4; mu++)
            p[mu] = turned[mu - 1];
    }
}

#endif

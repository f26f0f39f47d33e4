/* Whether one event's momenta are finite, conserved and on shell. */
#ifndef AMPLANE_KINEMATICS_CHECKS_H
#define AMPLANE_KINEMATICS_CHECKS_H

#include "kinematics/momenta.h"

#include <amplane/evaluate.h>

/* Momenta count as exact if they are conserved and on shell to this share of the initial energy. */
#define EXACT_TOLERANCE 1e-13

/* Eight digits leave a component wrong by up to 5e-8 of itself, and so p² by 2e-7 E². */
#define CONSERVATION_TOLERANCE 1e-7
#define MASS_TOLERANCE 4e-7
#define LARGEST_COMPONENT 1e12

typedef struct {
    amplane_event_status status;
    int where;    /* a leg, or the component that is not conserved */
    double found; /* the component, the imbalance or the squared mass */
} Finding;

LANES_HOST_DEVICE Finding finding(amplane_event_status status, int where, double found) {
    Finding result = {status, where, found};
    return result;
}

/* The largest component of the final minus the initial momentum. `which` becomes its index. */
LANES_HOST_DEVICE double imbalance_of(Kinematics kinematics, Momentum *momenta, int *which) {
    Momentum before, after;
    add_up_set(initial_set(kinematics), momenta, before);
    add_up_set(final_set(kinematics), momenta, after);
    double largest = after[0] - before[0];
    *which = 0;
    for (int mu = 1; mu < 4; mu++)
        if (fabs(after[mu] - before[mu]) > fabs(largest)) {
            largest = after[mu] - before[mu];
            *which = mu;
        }
    return largest;
}

/* The first fault that eight printed digits do not explain. */
LANES_HOST_DEVICE Finding check_event(Kinematics kinematics, Momentum *momenta, bool check_masses) {
    double energies = 0;
    for (int leg = 0; leg < kinematics.legs; leg++) {
        for (int mu = 0; mu < 4; mu++)
            if (!(fabs(momenta[leg][mu]) <= LARGEST_COMPONENT))
                return finding(AMPLANE_EVENT_NOT_FINITE, leg, momenta[leg][mu]);
        if (momenta[leg][0] <= 0)
            return finding(AMPLANE_EVENT_BAD_ENERGY, leg, momenta[leg][0]);
        energies += momenta[leg][0];
    }
    int mu;
    double excess = imbalance_of(kinematics, momenta, &mu);
    if (fabs(excess) > CONSERVATION_TOLERANCE * energies)
        return finding(AMPLANE_EVENT_NOT_CONSERVED, mu, excess);
    for (int leg = 0; check_masses && leg < kinematics.legs; leg++) {
        const double *p = momenta[leg], mass = kinematics.masses[leg], square = dot4(p, p);
        if (fabs(square - mass * mass) > MASS_TOLERANCE * p[0] * p[0])
            return finding(AMPLANE_EVENT_OFF_SHELL, leg, square);
    }
    return finding(AMPLANE_EVENT_OK, 0, 0);
}

#endif

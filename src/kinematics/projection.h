/* Puts an event on its mass shells, with its momentum conserved to rounding.
 *
 * An amplitude's gauge cancellations need both: at 100 TeV, longitudinal vectors magnify an error
 * of either a million times and more. All steps are covariant, so the event stays in its frame, and
 * beams stay on their axis. */
#ifndef AMPLANE_KINEMATICS_PROJECTION_H
#define AMPLANE_KINEMATICS_PROJECTION_H

#include "kinematics/checks.h"
#include "kinematics/resonances.h"

/* In momenta that are not exact, a slower particle is taken to be at rest. */
#define LEAST_ROUNDED_SPEED 1e-6

LANES_HOST_DEVICE bool is_one_leg(unsigned set) {
    return !(set & (set - 1));
}

/* Gives the products their masses, and together `mass`, by scaling their three-momenta in the frame
 * of their common `velocity`. A product of several legs has its mass already, and is boosted. */
LANES_HOST_DEVICE bool scale_products(const Clusters *products, const Momentum velocity,
                                      double mass, Momentum *momenta) {
    double energies[KINEMATICS_MAX_LEGS], squares[KINEMATICS_MAX_LEGS];
    for (int k = 0; k < products->count; k++) {
        Momentum p;
        add_up_set(products->legs[k], momenta, p);
        double energy = dot4(velocity, p), square = energy * energy - dot4(p, p);
        squares[k] = square > 0 ? square : 0;
    }
    double x = 0;
    energies[0] = mass;
    if (products->count > 1) {
        x = scale_factor(products->count, squares, products->masses, mass, 1, energies);
        if (x == 0)
            return false;
    }
    for (int k = 0, leg = 0; k < products->count; k++) {
        unsigned set = products->legs[k];
        if (is_one_leg(set)) {
            while (!(set >> leg & 1))
                leg++;
            double shift = energies[k] - x * dot4(velocity, momenta[leg]);
            for (int mu = 0; mu < 4; mu++)
                momenta[leg][mu] = x * momenta[leg][mu] + shift * velocity[mu];
            continue;
        }
        Momentum from, to;
        velocity_of(set, momenta, from);
        double shift = energies[k] / products->masses[k] - x * dot4(velocity, from);
        for (int mu = 0; mu < 4; mu++)
            to[mu] = x * from[mu] + shift * velocity[mu];
        boost_between(from, to, set, momenta);
    }
    return true;
}

/* For masses that differ from the model's. Each kept resonance's products are scaled in its rest
 * frame, and so are the initial and the final state. √s stays, unless one leg's mass sets it. */
LANES_HOST_DEVICE bool change_masses(Kinematics kinematics, Resonances resonances,
                                     Momentum *momenta) {
    Momentum total, velocity;
    double energy = velocity_of(initial_set(kinematics), momenta, total);
    if (!(energy > 0))
        return false;
    if (kinematics.initial_legs == 1 || is_one_leg(final_set(kinematics)))
        energy = fabs(kinematics.masses[kinematics.initial_legs == 1 ? 0 : kinematics.legs - 1]);
    Clusters kept = {1, {final_set(kinematics)}, {energy}}, products;
    choose_resonances(kinematics, resonances, momenta, &kept);
    kept.legs[kept.count] = initial_set(kinematics);
    kept.masses[kept.count++] = energy;

    /* No step changes another cluster's mass, so their order does not matter. */
    for (int k = 0; k < kept.count; k++) {
        find_products(kinematics, &kept, kept.legs[k], &products);
        if (!(velocity_of(kept.legs[k], momenta, velocity) > 0) ||
            !scale_products(&products, velocity, kept.masses[k], momenta))
            return false;
        if (k == 0)
            boost_between(velocity, total, kept.legs[0], momenta);
    }
    return true;
}

/* For momenta that are only rounded. Their three-momenta know the invariants of fast legs far
 * better than their energies do, so those are recomputed. Then the side that is further above its
 * threshold takes the other's mass, and the final state the initial velocity. */
LANES_HOST_DEVICE void undo_rounding(Kinematics kinematics, Momentum *momenta) {
    /* nvcc lets inlined arrays of one type share their memory. So one with a variable index, or
     * behind a chosen pointer, must have a type that no array in a kernel's loops has. */
    struct {
        Momentum velocity;
        double threshold;
    } sides[2] = {{{0}, 0}, {{0}, 0}};
    for (int leg = 0; leg < kinematics.legs; leg++) {
        momenta[leg][0] = energy_on_shell(momenta[leg], kinematics.masses[leg]);
        sides[leg >= kinematics.initial_legs].threshold += fabs(kinematics.masses[leg]);
    }
    double initial = velocity_of(initial_set(kinematics), momenta, sides[0].velocity);
    double final = velocity_of(final_set(kinematics), momenta, sides[1].velocity);
    if (!(initial > 0 && final > 0))
        return;
    bool final_gives = final - sides[1].threshold > 2 * (initial - sides[0].threshold);
    Clusters legs;
    find_products(kinematics, NULL, final_gives ? final_set(kinematics) : initial_set(kinematics),
                  &legs);
    scale_products(&legs, sides[final_gives].velocity, final_gives ? initial : final, momenta);
    boost_between(sides[1].velocity, sides[0].velocity, final_set(kinematics), momenta);
}

/* Whether the legs are no further off shell than the imbalance shows their rounding to be. */
LANES_HOST_DEVICE bool is_only_rounded(Kinematics kinematics, Momentum *momenta) {
    int mu;
    double noise = fabs(imbalance_of(kinematics, momenta, &mu));
    for (int leg = 0; leg < kinematics.legs; leg++) {
        double energy = momenta[leg][0];
        double error = fabs(energy_on_shell(momenta[leg], kinematics.masses[leg]) - energy);
        if (!(error <= 10 * noise && error <= 1e-5 * energy))
            return false;
    }
    return noise <= 1e-5 * (momenta[0][0] + momenta[1][0]);
}

LANES_HOST_DEVICE bool is_at_rest(const Momentum p) {
    return dot3(p, p) < LEAST_ROUNDED_SPEED * LEAST_ROUNDED_SPEED * p[0] * p[0];
}

/* A leg or a required resonance that is at rest, or 0. */
LANES_HOST_DEVICE unsigned set_at_rest(Kinematics kinematics, Resonances resonances,
                                       Momentum *momenta) {
    for (int leg = 0; leg < kinematics.legs; leg++)
        if (kinematics.masses[leg] != 0 && is_at_rest(momenta[leg]))
            return 1u << leg;
    for (int k = 0; k < resonances.count; k++) {
        if (!resonances.items[k].is_required)
            continue;
        Momentum sum;
        add_up_set(resonances.items[k].legs, momenta, sum);
        if (is_at_rest(sum))
            return resonances.items[k].legs;
    }
    return 0;
}

/* Boosts the event to the rest frame of a set of legs, whose mass must not be 0. Rounding must not
 * give a direction, and so a spin axis, to a leg at rest. */
LANES_HOST_DEVICE void bring_to_rest(unsigned set, int count, Momentum *momenta) {
    Momentum frame;
    add_up_set(set, momenta, frame);
    boost_to_rest(frame, count, momenta);
    for (int leg = 0; leg < count; leg++)
        if (is_at_rest(momenta[leg]))
            momenta[leg][1] = momenta[leg][2] = momenta[leg][3] = 0;
}

/* Unless `masses_may_differ`, the momenta are known to be only rounded. What is at rest stays so.
 * False if the energy does not suffice for the masses. */
LANES_HOST_DEVICE bool project_event(Kinematics kinematics, Resonances resonances,
                                     bool masses_may_differ, Momentum *momenta) {
    unsigned resting = set_at_rest(kinematics, resonances, momenta);
    if (masses_may_differ && !is_only_rounded(kinematics, momenta) &&
        !change_masses(kinematics, resonances, momenta))
        return false;
    undo_rounding(kinematics, momenta);
    if (resting)
        bring_to_rest(resting, kinematics.legs, momenta);
    return true;
}

/* Does to momenta that are not exact what `off_shell` asks for. A fault is reported only if the
 * event `is_checked`, or if its projection fails. */
LANES_HOST_DEVICE Finding prepare_event(Kinematics kinematics, Resonances resonances,
                                        amplane_off_shell off_shell, bool is_checked,
                                        Momentum *momenta) {
    const Finding none = finding(AMPLANE_EVENT_OK, 0, 0);
    Finding fault = check_event(kinematics, momenta, off_shell == AMPLANE_OFF_SHELL_REFUSE);
    bool projects = off_shell == AMPLANE_OFF_SHELL_PROJECT;
    if (fault.status != AMPLANE_EVENT_OK && (is_checked || !projects))
        return is_checked ? fault : none;
    if (off_shell == AMPLANE_OFF_SHELL_KEEP)
        return none;
    Momentum total;
    add_up_set(initial_set(kinematics), momenta, total);
    return project_event(kinematics, resonances, projects, momenta)
               ? none
               : finding(AMPLANE_EVENT_OFF_SHELL, -1, dot4(total, total));
}

#endif

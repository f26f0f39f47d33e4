/* Chooses the resonances of an event whose masses a projection keeps. */
#ifndef AMPLANE_KINEMATICS_RESONANCES_H
#define AMPLANE_KINEMATICS_RESONANCES_H

#include "kinematics/momenta.h"

/* An s-channel pole that an event may sit on. */
typedef struct {
    uint32_t legs;        /* final ones */
    uint32_t is_required; /* the event is known to come from it */
    double mass, width;   /* not negative */
} Resonance;

typedef struct {
    const Resonance *items;
    int count;
} Resonances;

/* Sets of legs, each with the mass that it is to have. */
typedef struct {
    int count;
    unsigned legs[KINEMATICS_MAX_LEGS];
    double masses[KINEMATICS_MAX_LEGS];
} Clusters;

/* What `set` decays into: the largest of the `kept` clusters inside it, if any, and its other legs.
 */
LANES_HOST_DEVICE void find_products(Kinematics kinematics, const Clusters *kept, unsigned set,
                                     Clusters *products) {
    products->count = 0;
    unsigned left = set;
    for (int leg = 0; left; leg++) {
        if (!(left >> leg & 1))
            continue;
        unsigned legs = 1u << leg;
        double mass = fabs(kinematics.masses[leg]);
        for (int k = 0; kept && k < kept->count; k++)
            if (!(legs & ~kept->legs[k]) && !(kept->legs[k] & ~set) && kept->legs[k] != set) {
                legs = kept->legs[k];
                mass = kept->masses[k];
            }
        products->legs[products->count] = legs;
        products->masses[products->count++] = mass;
        left &= ~legs;
    }
}

LANES_HOST_DEVICE double threshold_of(const Clusters *products) {
    double sum = 0;
    for (int k = 0; k < products->count; k++)
        sum += products->masses[k];
    return sum;
}

/* Whether the legs are new, and every kept cluster holds them, lies in them or lies apart. */
LANES_HOST_DEVICE bool fits_in_tree(const Clusters *kept, unsigned legs) {
    for (int k = 0; k < kept->count; k++) {
        unsigned both = legs & kept->legs[k];
        if (both && (both == legs) == (both == kept->legs[k]))
            return false;
    }
    return true;
}

LANES_HOST_DEVICE bool all_can_decay(Kinematics kinematics, const Clusters *kept) {
    Clusters products;
    for (int k = 0; k < kept->count; k++) {
        find_products(kinematics, kept, kept->legs[k], &products);
        if (!(threshold_of(&products) < kept->masses[k]))
            return false;
    }
    return true;
}

/* How strongly legs of this mass belong to the resonance: 0 if not at all, above 1 if it is
 * required, and otherwise by its Breit-Wigner density. The window is MadGraph's 15 widths, and a
 * tenth of the mass besides, from where a projection could still carry them onto a narrow peak. A
 * line that cannot decay into them, like a top quark before it radiates, is no resonance. */
LANES_HOST_DEVICE double claim_of(Kinematics kinematics, Resonance resonance, double mass) {
    double distance = mass * mass - resonance.mass * resonance.mass;
    double spread = resonance.mass * resonance.width;
    double density = spread > 0 ? spread / (distance * distance + spread * spread + spread) : 0;
    if (resonance.is_required)
        return 2 + density;
    double threshold = 0;
    for (int leg = 0; leg < kinematics.legs; leg++)
        threshold += resonance.legs >> leg & 1 ? fabs(kinematics.masses[leg]) : 0;
    bool is_near = fabs(mass - resonance.mass) < 15 * resonance.width + 0.1 * resonance.mass;
    return is_near && threshold < resonance.mass ? density : 0;
}

/* Adds to `kept`, which starts as the whole final state, the resonances in the order of their
 * claims. One is left out if it overlaps an earlier one, or would leave a cluster too light for its
 * products. */
LANES_HOST_DEVICE void choose_resonances(Kinematics kinematics, Resonances resonances,
                                         Momentum *momenta, Clusters *kept) {
    double last_claim = INFINITY;
    for (int last = -1;;) {
        int best = -1;
        double best_claim = 0;
        for (int k = 0; k < resonances.count; k++) {
            if (!fits_in_tree(kept, resonances.items[k].legs))
                continue;
            Momentum sum;
            add_up_set(resonances.items[k].legs, momenta, sum);
            double mass = mass_of(sum), claim = claim_of(kinematics, resonances.items[k], mass);
            if (claim > best_claim && (claim < last_claim || (claim == last_claim && k > last))) {
                best = k;
                best_claim = claim;
                kept->legs[kept->count] = resonances.items[k].legs;
                kept->masses[kept->count] = mass;
            }
        }
        if (best < 0)
            return;
        last = best;
        last_claim = best_claim;
        kept->count++;
        if (!all_can_decay(kinematics, kept))
            kept->count--;
    }
}

#endif

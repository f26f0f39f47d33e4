/* The limits of integration that cuts imply. */
#include "generator/run/classes.h"
#include "generator/run/cuts.h"

#include <string.h>

static Interval window_on(const CutWindow *windows, size_t count, unsigned set) {
    for (size_t k = 0; k < count; k++)
        if (windows[k].set == set && !windows[k].is_veto)
            return windows[k].interval;
    return (Interval){0, INFINITY};
}

#define WINDOW_ON(list, set) window_on((list).items, (list).count, set)

static Interval root(Interval interval) {
    return (Interval){sqrt(interval.least), sqrt(interval.most)};
}

/* The least pT of the leg of this rank, which is no softer than those after it. */
static double least_of_rank(const Ranking *ranking, int rank) {
    double least = 0;
    for (int k = rank; k < CUT_RANKS && !ranking->is_either; k++)
        least = fmax(least, ranking->pt[k].least);
    return least;
}

/* Of the sum of the legs' pT. */
static double least_pt_sum(const Cuts *cuts, unsigned set) {
    double least =
        fmax(WINDOW_ON(cuts->pt_sum, set).least, sqrt(WINDOW_ON(cuts->hardest2, set).least));
    for (const Ranking *ranking = cuts->rankings; ranking < cuts->rankings + 2; ranking++) {
        double sum = 0;
        for (int k = 0; k < CUT_RANKS && ranking->set == set; k++)
            sum = fmax(sum + least_of_rank(ranking, k), ranking->sum[k].least);
        least = fmax(least, sum);
    }
    return least;
}

static double least_hardest_pt(const Cuts *cuts) {
    double pt = fmax(least_of_rank(&cuts->rankings[0], 0), least_of_rank(&cuts->rankings[1], 0));
    FOR_EACH (window, cuts->hardest2)
        pt = fmax(pt, sqrt(window->interval.least));
    return pt;
}

/* By the cuts on this set's own legs. */
static Interval own_pt(const Cuts *cuts, unsigned set) {
    Interval pt = root(WINDOW_ON(cuts->pt2, set));
    if (leg_count(set) > 1)
        return pt;
    pt = overlap(pt, overlap(root(WINDOW_ON(cuts->hardest2, set)), WINDOW_ON(cuts->pt_sum, set)));
    pt.most = fmin(pt.most, WINDOW_ON(cuts->energy, set).most);
    FOR_EACH (sum, cuts->pt_sum)
        if (sum->set & set)
            pt.most = fmin(pt.most, sum->interval.most);
    for (const Ranking *ranking = cuts->rankings; ranking < cuts->rankings + 2; ranking++)
        if (ranking->set & set && !ranking->is_either)
            pt = overlap(pt, (Interval){least_of_rank(ranking, leg_count(ranking->set) - 1),
                                        ranking->pt[0].most});
    return pt;
}

/* The other legs take the recoil. */
static Interval set_pt(const Cuts *cuts, unsigned set) {
    unsigned rest = cuts->final_set & ~set;
    return rest ? overlap(own_pt(cuts, set), own_pt(cuts, rest)) : own_pt(cuts, set);
}

Interval cuts_pt(const Cuts *cuts, int leg) {
    Interval pt = set_pt(cuts, 1u << leg);
    if (leg_count(cuts->final_set) == 2)
        pt.least =
            fmax(pt.least, fmax(least_hardest_pt(cuts), least_pt_sum(cuts, cuts->final_set) / 2));
    return pt;
}

double cuts_largest_rapidity(const Cuts *cuts, int leg) {
    return log(WINDOW_ON(cuts->rapidity, 1u << leg).most) / 2;
}

double cuts_least_energy(const Cuts *cuts, int leg) {
    return fmax(WINDOW_ON(cuts->energy, 1u << leg).least,
                hypot(cuts->masses[leg], cuts_pt(cuts, leg).least));
}

/* Lower limits on each set's mass and partonic energy, found when first needed. */
typedef struct {
    const Cuts *cuts;
    uint8_t is_known[1 << KINEMATICS_MAX_LEGS];
    double mass[1 << KINEMATICS_MAX_LEGS], energy[1 << KINEMATICS_MAX_LEGS];
} Thresholds;

/* m² ≥ (m1 + m2)² + 2 pT1 pT2 (cosh Δy - cos Δφ). */
static double least_pair_mass(const Cuts *cuts, unsigned pair) {
    int a = first_leg(pair), b = first_leg(pair & (pair - 1));
    double rest_mass = cuts->masses[a] + cuts->masses[b];
    double chord = pair == cuts->final_set ? 4 : 0;
    FOR_EACH (separation, cuts->separations)
        if (separation->legs[0] == a && separation->legs[1] == b && !separation->is_inside)
            chord = fmax(chord, cuts->circles.items[separation->circle].chords.least);
    return sqrt(rest_mass * rest_mass + cuts_pt(cuts, a).least * cuts_pt(cuts, b).least * chord);
}

/* The square of a mass is that of each pair, less n - 2 times that of each leg. */
static double least_by_pairs(const Thresholds *known, unsigned set) {
    double sum = 0;
    for (unsigned first = set; first; first &= first - 1) {
        double mass = known->mass[first & -first];
        sum -= (leg_count(set) - 2) * mass * mass;
        for (unsigned second = first & (first - 1); second; second &= second - 1) {
            mass = known->mass[(first & -first) | (second & -second)];
            sum += mass * mass;
        }
    }
    return sqrt(fmax(sum, 0));
}

static void find_thresholds(Thresholds *known, unsigned set) {
    const Cuts *cuts = known->cuts;
    if (known->is_known[set])
        return;
    known->is_known[set] = true;
    if (leg_count(set) == 1) {
        known->mass[set] = cuts->masses[first_leg(set)];
        known->energy[set] = cuts_least_energy(cuts, first_leg(set));
        return;
    }
    double mass = sqrt(WINDOW_ON(cuts->mass2, set).least), energy = least_pt_sum(cuts, set);
    unsigned others = set & (set - 1);
    for (unsigned part = others; part; part = (part - 1) & others) {
        find_thresholds(known, part);
        find_thresholds(known, set ^ part);
        mass = fmax(mass, known->mass[part] + known->mass[set ^ part]);
        energy = fmax(energy, known->energy[part] + known->energy[set ^ part]);
    }
    mass =
        fmax(mass, leg_count(set) == 2 ? least_pair_mass(cuts, set) : least_by_pairs(known, set));
    if (set == cuts->final_set) /* the hardest leg has its recoil */
        mass = fmax(mass, fmax(energy, 2 * least_hardest_pt(cuts)));
    FOR_EACH (window, cuts->mass2)
        if (window->is_veto && window->set == set && mass * mass > window->interval.least)
            mass = fmax(mass, sqrt(window->interval.most));
    known->mass[set] = mass;
    known->energy[set] = fmax(energy, hypot(mass, set_pt(cuts, set).least));
}

static double least_mass(Thresholds *known, unsigned set) {
    if (set)
        find_thresholds(known, set);
    return set ? known->mass[set] : 0;
}

Interval cuts_mass(const Cuts *cuts, unsigned set) {
    Thresholds known;
    known.cuts = cuts;
    memset(known.is_known, 0, cuts->final_set + 1);
    Interval mass = {least_mass(&known, set), INFINITY};
    if (leg_count(set) == 1)
        return (Interval){mass.least, mass.least};
    FOR_EACH (window, cuts->mass2)
        if (!window->is_veto && !(set & ~window->set) && window->interval.most < INFINITY)
            mass.most = fmin(mass.most,
                             sqrt(window->interval.most) - least_mass(&known, window->set ^ set));
    mass.most = fmax(mass.most, 0);
    return mass;
}

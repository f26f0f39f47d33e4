/* Whether points pass the run card's cuts, for kernels. A lane's answer depends on its point alone.
 */
#ifndef AMPLANE_GENERATOR_RUN_CUTS_ON_LANES_H
#define AMPLANE_GENERATOR_RUN_CUTS_ON_LANES_H

#include "generator/light_cone.h"
#include "generator/run/cuts.h"

#define FOR_LEGS_OF(leg, set)                                                                      \
    for (unsigned leg##_rest = (unsigned)(set), leg = 0;                                           \
         leg##_rest && (leg = lanes_lowest_bit(leg##_rest), true); leg##_rest &= leg##_rest - 1)

LANES_INLINE lanes_mask is_within(lanes_real x, Interval interval) {
    return lanes_mask_and(lanes_ge(x, lanes_broadcast(interval.least)),
                          lanes_le(x, lanes_broadcast(interval.most)));
}

/* Whether the larger of a / b and b / a is. */
LANES_INLINE lanes_mask is_ratio_within(lanes_real a, lanes_real b, double least, double most) {
    lanes_real larger = lanes_max(a, b), smaller = lanes_min(a, b);
    return lanes_mask_and(lanes_ge(larger, least * smaller), lanes_le(larger, most * smaller));
}

LANES_INLINE lanes_mask pass_windows(const Cuts *cuts, const LanePoint *point, lanes_mask pass) {
    for (size_t k = 0; k < cuts->pt2.count; k++) {
        const CutWindow *window = &cuts->pt2.items[k];
        pass = lanes_mask_and(pass,
                              is_within(cone_pt2(cone_sum(point, window->set)), window->interval));
    }
    for (size_t k = 0; k < cuts->rapidity.count; k++) {
        const CutWindow *window = &cuts->rapidity.items[k];
        LightCone p = cone_sum(point, window->set);
        pass = lanes_mask_and(
            pass, is_ratio_within(p.plus, p.minus, window->interval.least, window->interval.most));
    }
    for (size_t k = 0; k < cuts->mass2.count; k++) {
        const CutWindow *window = &cuts->mass2.items[k];
        /* Rounding can leave a massless leg's square just below 0. */
        lanes_real mass2 = lanes_max(cone_mass2(cone_sum(point, window->set)), lanes_zero());
        lanes_mask inside = is_within(mass2, window->interval);
        pass = lanes_mask_and(pass, window->is_veto ? lanes_mask_not(inside) : inside);
    }
    if (cuts->energy.count == 0)
        return pass;
    lanes_real boost = partonic_boost(point), forward = 0.5 * boost, backward = 0.5 / boost;
    for (size_t k = 0; k < cuts->energy.count; k++) {
        const CutWindow *window = &cuts->energy.items[k];
        LightCone p = cone_sum(point, window->set);
        pass = lanes_mask_and(pass,
                              is_within(p.plus * forward + p.minus * backward, window->interval));
    }
    return pass;
}

LANES_INLINE lanes_mask pass_ranking(const Ranking *ranking, const LanePoint *point,
                                     lanes_mask pass) {
    lanes_real ranked2[CUT_RANKS] = {lanes_zero(), lanes_zero(), lanes_zero(), lanes_zero()};
    int count = 0;
    FOR_LEGS_OF (leg, ranking->set) {
        lanes_real pt2 = cone_pt2(point->legs[leg]);
        for (int k = 0; k < CUT_RANKS; k++) {
            lanes_real softer = lanes_min(ranked2[k], pt2);
            ranked2[k] = lanes_max(ranked2[k], pt2);
            pt2 = softer;
        }
        count++;
    }
    lanes_real sum = lanes_zero();
    lanes_mask any = lanes_first_n(0), all = pass;
    for (int k = 0; k < CUT_RANKS && k < count; k++) {
        lanes_real pt = lanes_sqrt(ranked2[k]);
        lanes_mask inside = is_within(pt, ranking->pt[k]);
        any = lanes_mask_or(any, inside);
        all = lanes_mask_and(all, inside);
        sum += pt;
        pass = lanes_mask_and(pass, is_within(sum, ranking->sum[k]));
    }
    return lanes_mask_and(pass, ranking->is_either ? any : all);
}

LANES_INLINE lanes_mask pass_hardness(const Cuts *cuts, const LanePoint *point, lanes_mask pass) {
    for (size_t k = 0; k < cuts->hardest2.count; k++) {
        lanes_real hardest2 = lanes_zero();
        FOR_LEGS_OF (leg, cuts->hardest2.items[k].set)
            hardest2 = lanes_max(hardest2, cone_pt2(point->legs[leg]));
        pass = lanes_mask_and(pass, is_within(hardest2, cuts->hardest2.items[k].interval));
    }
    for (size_t k = 0; k < cuts->pt_sum.count; k++) {
        lanes_real sum = lanes_zero();
        FOR_LEGS_OF (leg, cuts->pt_sum.items[k].set)
            sum += lanes_sqrt(cone_pt2(point->legs[leg]));
        pass = lanes_mask_and(pass, is_within(sum, cuts->pt_sum.items[k].interval));
    }
    for (int k = 0; k < 2; k++)
        if (cuts->rankings[k].set)
            pass = pass_ranking(&cuts->rankings[k], point, pass);
    return pass;
}

LANES_INLINE lanes_mask are_forward(const ForwardJets *forward, const LanePoint *point) {
    lanes_real one = lanes_broadcast(1.0);
    lanes_real hardest2 = lanes_zero(), second2 = lanes_zero(), a = one, b = one; /* their e^2y */
    FOR_LEGS_OF (leg, forward->set) {
        LightCone p = point->legs[leg];
        lanes_real pt2 = cone_pt2(p), ratio = p.plus / p.minus;
        lanes_mask is_hardest = lanes_gt(pt2, hardest2);
        b = lanes_select(is_hardest, a, lanes_select(lanes_gt(pt2, second2), ratio, b));
        a = lanes_select(is_hardest, ratio, a);
        second2 = lanes_max(second2, lanes_min(hardest2, pt2));
        hardest2 = lanes_max(hardest2, pt2);
    }
    lanes_mask pass = lanes_le((a - one) * (b - one), lanes_zero());
    pass = lanes_mask_and(pass, is_ratio_within(a, one, forward->least_each, INFINITY));
    pass = lanes_mask_and(pass, is_ratio_within(b, one, forward->least_each, INFINITY));
    return lanes_mask_and(pass, is_ratio_within(a, b, forward->least_gap, INFINITY));
}

/* A place in rapidity and azimuth: e^y, e^-y, cos φ and sin φ. */
typedef LightCone Bearing;

LANES_INLINE Bearing bearing_of(LightCone p, bool is_massless) {
    lanes_real per_pt = 1.0 / lanes_sqrt(cone_pt2(p));
    lanes_real per_mt = is_massless ? per_pt : 1.0 / lanes_sqrt(p.plus * p.minus);
    Bearing bearing = {p.plus * per_mt, p.minus * per_mt, p.x * per_pt, p.y * per_pt};
    return bearing;
}

/* By pseudorapidity in the partonic frame. */
LANES_INLINE Bearing partonic_bearing(LightCone p, lanes_real boost) {
    lanes_real pz = 0.5 * (p.plus * boost - p.minus / boost), pt2 = cone_pt2(p);
    lanes_real large = lanes_sqrt(pt2 + pz * pz) + lanes_abs(pz), small = pt2 / large;
    lanes_mask is_forward = lanes_gt(pz, lanes_zero());
    LightCone ray = {lanes_select(is_forward, large, small), lanes_select(is_forward, small, large),
                     p.x, p.y};
    return bearing_of(ray, true);
}

/* 2 (cosh Δy - cos Δφ), in a form that loses no digits at small distances. */
LANES_INLINE lanes_real chord_between(Bearing a, Bearing b) {
    lanes_real x = a.x - b.x, y = a.y - b.y;
    return (a.plus - b.plus) * (b.minus - a.minus) + x * x + y * y;
}

LANES_INLINE lanes_real distance2_between(Bearing a, Bearing b) {
    lanes_real rapidity = lanes_log(a.plus * b.minus);
    lanes_real azimuth = lanes_atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y);
    return rapidity * rapidity + azimuth * azimuth;
}

LANES_INLINE lanes_mask pass_separations(const Cuts *cuts, const LanePoint *point,
                                         lanes_mask pass) {
    Bearing bearings[KINEMATICS_MAX_LEGS];
    unsigned known = 0;
    for (size_t k = 0; k < cuts->separations.count; k++) {
        Separation separation = cuts->separations.items[k];
        unsigned pair = 1u << separation.legs[0] | 1u << separation.legs[1];
        FOR_LEGS_OF (leg, pair & ~known)
            bearings[leg] = bearing_of(point->legs[leg], cuts->masses[leg] == 0);
        known |= pair;
        Bearing a = bearings[separation.legs[0]], b = bearings[separation.legs[1]];
        const CutCircle *circle = &cuts->circles.items[separation.circle];
        lanes_real chord = chord_between(a, b);
        lanes_mask outside = lanes_gt(chord, lanes_broadcast(circle->chords.most));
        lanes_mask in_ring = lanes_mask_and(pass, is_within(chord, circle->chords));
        if (lanes_any(in_ring)) {
            lanes_mask beyond = lanes_ge(distance2_between(a, b), lanes_broadcast(circle->radius2));
            outside = lanes_mask_or(outside, lanes_mask_and(in_ring, beyond));
        }
        pass = lanes_mask_and(pass, separation.is_inside ? lanes_mask_not(outside) : outside);
    }
    return pass;
}

/* Within each partner's distance r, the partners may have together at most the photon's pT times
 * ε ((1 - cos r) / (1 - cos R))^n. */
LANES_INLINE lanes_mask pass_cone(const Isolation *isolation, const LanePoint *point,
                                  const Bearing *bearings, unsigned photon, int kind,
                                  lanes_mask pass) {
    lanes_real distance2[KINEMATICS_MAX_LEGS], radius2 = lanes_broadcast(isolation->cone.radius2);
    unsigned near = 0;
    FOR_LEGS_OF (leg, isolation->partners[kind] & ~(1u << photon)) {
        lanes_real chord = chord_between(bearings[photon], bearings[leg]);
        if (lanes_any(lanes_mask_and(
                pass, lanes_le(chord, lanes_broadcast(isolation->cone.chords.most))))) {
            distance2[leg] = distance2_between(bearings[photon], bearings[leg]);
            near |= 1u << leg;
        }
    }
    FOR_LEGS_OF (leg, near) {
        lanes_real sum = lanes_zero();
        FOR_LEGS_OF (other, near)
            sum += lanes_select(lanes_le(distance2[other], distance2[leg]),
                                lanes_sqrt(cone_pt2(point->legs[other])), lanes_zero());
        lanes_real sines =
            lanes_sin(0.5 * lanes_sqrt(distance2[leg])) / lanes_sin(0.5 * lanes_sqrt(radius2));
        lanes_real allowed = isolation->fractions[kind] *
                             lanes_sqrt(cone_pt2(point->legs[photon])) *
                             lanes_pow(sines * sines, lanes_broadcast(isolation->exponent));
        pass = lanes_mask_and(
            pass, lanes_mask_or(lanes_gt(distance2[leg], radius2), lanes_le(sum, allowed)));
    }
    return pass;
}

LANES_INLINE lanes_mask pass_isolation(const Isolation *isolation, const LanePoint *point,
                                       lanes_mask pass) {
    Bearing bearings[KINEMATICS_MAX_LEGS];
    lanes_real boost = partonic_boost(point);
    FOR_LEGS_OF (leg, isolation->photons | isolation->partners[0] | isolation->partners[1])
        bearings[leg] = partonic_bearing(point->legs[leg], boost);
    FOR_LEGS_OF (photon, isolation->photons)
        for (int kind = 0; kind < 2; kind++)
            pass = pass_cone(isolation, point, bearings, photon, kind, pass);
    return pass;
}

/* No point passes that holds a NaN or an infinity. */
LANES_INLINE lanes_mask cuts_pass(const Cuts *cuts, const LanePoint *point) {
    if (cuts->is_closed)
        return lanes_first_n(0);
    LightCone all = cone_add(point->total, cone_sum(point, cuts->final_set));
    lanes_mask pass =
        pass_windows(cuts, point, lanes_is_finite(all.plus + all.minus + all.x + all.y));
    pass = pass_hardness(cuts, point, pass);
    if (cuts->forward.set)
        pass = lanes_mask_and(pass, are_forward(&cuts->forward, point));
    if (!lanes_any(pass))
        return pass;
    pass = pass_separations(cuts, point, pass);
    return cuts->isolation.photons ? pass_isolation(&cuts->isolation, point, pass) : pass;
}

#endif

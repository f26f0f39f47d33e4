/* The run card's cuts and scales, for kernels. */
#ifndef AMPLANE_GENERATOR_RUN_ON_LANES_H
#define AMPLANE_GENERATOR_RUN_ON_LANES_H

#include "generator/run/cuts_on_lanes.h"
#include "generator/run/scales.h"

typedef struct {
    lanes_real renormalisation2, factorisation2[2];
} Scales;

/* E pT / |p| in the partonic frame. */
LANES_INLINE lanes_real transverse_energy(LightCone p, lanes_real boost) {
    lanes_real plus = p.plus * boost, minus = p.minus / boost, pt2 = cone_pt2(p);
    lanes_real sum = 4.0 * pt2 + (plus - minus) * (plus - minus);
    return (plus + minus) * lanes_sqrt(pt2 / lanes_max(sum, lanes_broadcast(DBL_MIN)));
}

LANES_INLINE lanes_real dynamic_scale2(const ScaleChoice *choice, const LanePoint *point) {
    if (choice->kind == SCALE_FIXED || choice->kind == SCALE_PARTONIC_ENERGY)
        return point->total.plus * point->total.minus;
    lanes_real sum = lanes_zero();
    if (choice->kind != SCALE_TRANSVERSE_ENERGY) {
        FOR_LEGS_OF (leg, choice->final_set)
            sum += lanes_sqrt(point->legs[leg].plus * point->legs[leg].minus);
    } else {
        lanes_real boost = partonic_boost(point);
        FOR_LEGS_OF (leg, choice->final_set)
            sum += transverse_energy(point->legs[leg], boost);
    }
    return sum * sum;
}

LANES_INLINE lanes_real fixed_or(double fixed, lanes_real dynamic) {
    return fixed > 0 ? lanes_broadcast(fixed) : dynamic;
}

LANES_INLINE Scales scales_of(const ScaleChoice *choice, const LanePoint *point) {
    lanes_real dynamic = choice->factor2 * dynamic_scale2(choice, point);
    Scales scales = {fixed_or(choice->renormalisation2, dynamic),
                     {fixed_or(choice->factorisation2[0], dynamic),
                      fixed_or(choice->factorisation2[1], dynamic)}};
    return scales;
}

#endif

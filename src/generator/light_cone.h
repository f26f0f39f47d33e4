/* Momenta on lanes, in light-cone components. A boost along the beams only scales these, and a leg
 * close to a beam loses no digits in them. For kernels. */
#ifndef AMPLANE_GENERATOR_LIGHT_CONE_H
#define AMPLANE_GENERATOR_LIGHT_CONE_H

#include "kinematics/momenta.h"

#include <lanes/each.h>
#include <lanes/kernel.h>
#include <lanes/math.h>

typedef struct {
    lanes_real plus, minus; /* E + pz and E - pz, so that the rapidity is ln(plus / minus) / 2 */
    lanes_real x, y;
} LightCone;

/* The final legs of a point, in the laboratory, at their places among all legs. */
typedef struct {
    LightCone legs[KINEMATICS_MAX_LEGS];
    LightCone total; /* its x and y are 0 */
} LanePoint;

LANES_INLINE LightCone cone_add(LightCone a, LightCone b) {
    LightCone sum = {a.plus + b.plus, a.minus + b.minus, a.x + b.x, a.y + b.y};
    return sum;
}

LANES_INLINE lanes_real cone_pt2(LightCone p) {
    return p.x * p.x + p.y * p.y;
}

LANES_INLINE lanes_real cone_mass2(LightCone p) {
    return p.plus * p.minus - cone_pt2(p);
}

LANES_INLINE LightCone cone_on_shell(lanes_real plus, lanes_real x, lanes_real y,
                                     lanes_real mass2) {
    LightCone p = {plus, (mass2 + x * x + y * y) / plus, x, y};
    return p;
}

/* The set has a bit for each final leg, and at least one. */
LANES_INLINE LightCone cone_sum(const LanePoint *point, unsigned set) {
    LightCone sum = point->legs[lanes_lowest_bit(set)];
    for (set &= set - 1; set; set &= set - 1)
        sum = cone_add(sum, point->legs[lanes_lowest_bit(set)]);
    return sum;
}

/* The boost to the partonic rest frame multiplies `plus` by this, and divides `minus`. */
LANES_INLINE lanes_real partonic_boost(const LanePoint *point) {
    return lanes_sqrt(point->total.minus / point->total.plus);
}

#endif

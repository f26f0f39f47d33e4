/* One variable of a map: drawing it, and its density. For kernels. */
#ifndef AMPLANE_GENERATOR_PHASE_SPACE_AXIS_H
#define AMPLANE_GENERATOR_PHASE_SPACE_AXIS_H

#include "generator/light_cone.h"
#include "generator/phase_space/channel.h"

#include <lanes/kernel.h>
#include <lanes/random.h>

typedef struct {
    lanes_real least, most;
    lanes_real offset; /* on top of that of a CURVE_LOWER */
} Bounds;

LANES_INLINE Bounds bounds_of(lanes_real least, lanes_real most) {
    Bounds bounds = {least, most, lanes_zero()};
    return bounds;
}

LANES_INLINE Bounds fixed_bounds(double least, double most) {
    return bounds_of(lanes_broadcast(least), lanes_broadcast(most));
}

/* Past a thousand times the range the curve is flat, and its logarithm would only lose digits. */
LANES_INLINE lanes_real curve_offset(const Curve *curve, Bounds bounds) {
    lanes_real offset = curve->kind == CURVE_LOWER ? curve->offset + bounds.offset
                                                   : curve->offset * lanes_sqrt(bounds.most);
    return lanes_min(offset, 1e3 * (bounds.most - bounds.least));
}

LANES_INLINE lanes_real peak_angle(const Curve *curve, lanes_real x) {
    return lanes_atan((x - curve->pole) * (1 / curve->offset));
}

/* The x below which the curve has the share u of its integral. */
LANES_INLINE lanes_real curve_quantile(const Curve *curve, Bounds bounds, lanes_real u) {
    lanes_real range = bounds.most - bounds.least;
    if (curve->kind == CURVE_FLAT)
        return bounds.least + u * range;
    if (curve->kind == CURVE_PEAK) {
        lanes_real first = peak_angle(curve, bounds.least);
        lanes_real angle = first + u * (peak_angle(curve, bounds.most) - first);
        return curve->pole + curve->offset * lanes_tan(angle);
    }
    lanes_real offset = curve_offset(curve, bounds);
    lanes_real distance = offset * lanes_expm1(u * lanes_log(1 + range / offset));
    return curve->kind == CURVE_LOWER ? bounds.least + distance : bounds.most - distance;
}

/* The inverse: returns u, and gives |du/dx|. */
LANES_INLINE lanes_real curve_integral(const Curve *curve, Bounds bounds, lanes_real x,
                                       lanes_real *slope) {
    lanes_real range = bounds.most - bounds.least;
    if (curve->kind == CURVE_FLAT) {
        *slope = 1 / range;
        return (x - bounds.least) * *slope;
    }
    if (curve->kind == CURVE_PEAK) {
        lanes_real first = peak_angle(curve, bounds.least), distance = x - curve->pole;
        lanes_real scale = 1 / (peak_angle(curve, bounds.most) - first);
        *slope = scale * curve->offset / (distance * distance + curve->offset * curve->offset);
        return (peak_angle(curve, x) - first) * scale;
    }
    lanes_real offset = curve_offset(curve, bounds), inverse = 1 / offset;
    lanes_real distance = curve->kind == CURVE_LOWER ? x - bounds.least : bounds.most - x;
    lanes_real ratio = 1 + lanes_max(distance, 0) * inverse;
    lanes_real scale = 1 / lanes_log(1 + range * inverse);
    *slope = scale * inverse / ratio;
    return lanes_log(ratio) * scale;
}

/* A point in the making. */
typedef struct {
    lanes_random random;
    lanes_mask is_valid;      /* false once a variable has had no room */
    int axes;                 /* drawn so far */
    lanes_int hats[MAX_AXES]; /* that they came from, among those of all curves */
} Drawing;

LANES_NOINLINE lanes_real axis_draw(const Maps *maps, MapAxis axis, const Bounds *bounds,
                                    Drawing *drawing) {
    const int first = axis.first * KNOTS;
    const int hats = axis.count * KNOTS;
    lanes_real random = lanes_uniform(&drawing->random) * hats;
    lanes_real cell = lanes_min(lanes_floor(random), hats - 1), fraction = random - cell;
    lanes_real entries[4]; /* on a CPU, quicker than a gather of one */
    lanes_gather4(maps->aliases + first, lanes_to_int(cell), entries);
    lanes_real alias = lanes_floor(entries[0]), chance = entries[0] - alias;
    lanes_mask stays = lanes_lt(fraction, chance);
    lanes_real hat = lanes_select(stays, cell, alias);
    drawing->hats[drawing->axes++] = lanes_to_int(hat) + first;

    /* What is left of the random number gives the place within the hat. */
    lanes_real rest =
        lanes_select(stays, fraction, fraction - chance) / lanes_select(stays, chance, 1 - chance);
    lanes_real step = 1 - lanes_sqrt(2 * lanes_min(rest, 1 - rest));
    lanes_real curve = lanes_floor((hat + 0.5) * (1.0 / KNOTS));
    lanes_real knot = hat - KNOTS * curve + lanes_copysign(step, rest - 0.5);
    /* The outer hats are folded back at the ends. */
    lanes_real u = lanes_abs(knot) * (1.0 / (KNOTS - 1));
    u = lanes_min(u, 2 - u);

    lanes_real x = bounds->least;
    LANES_NO_UNROLL
    for (int k = 0; k < axis.count; k++) {
        lanes_mask is_its = lanes_eq(curve, k);
        if (lanes_any(is_its))
            x = lanes_select(is_its, curve_quantile(&maps->curves[axis.first + k], *bounds, u), x);
    }
    drawing->is_valid = lanes_mask_and(drawing->is_valid, lanes_lt(bounds->least, bounds->most));
    return lanes_min(lanes_max(x, bounds->least), bounds->most);
}

/* Where a point lies on a curve: past a knot, by a fraction of the way to the next. */
typedef struct {
    lanes_int knot;
    lanes_real fraction;
    lanes_real slope; /* of the curve's integral, times the Jacobian of its variable */
} CurvePlace;

/* What the channels so far have found out about a point. */
typedef struct {
    uint32_t is_known[MAP_SLOTS / 32];
    CurvePlace places[MAP_SLOTS];
} MapMemo;

LANES_INLINE void memo_clear(MapMemo *memo) {
    for (int word = 0; word < MAP_SLOTS / 32; word++)
        memo->is_known[word] = 0;
}

LANES_INLINE lanes_real curve_density(const Maps *maps, int curve, const CurvePlace *place) {
    lanes_real heights[4];
    lanes_gather4(maps->heights + curve * KNOTS, place->knot, heights);
    return place->slope * lanes_mul_add(place->fraction, heights[1] - heights[0], heights[0]);
}

/* Times the Jacobian. x is within the bounds, but for rounding. The memo may be null. */
LANES_NOINLINE lanes_real axis_density(const Maps *maps, MapAxis axis, const Bounds *bounds,
                                       lanes_real x, lanes_real jacobian, MapMemo *memo) {
    const int slot = memo ? maps->slots[axis.first] : NO_SLOT;
    lanes_real density = lanes_zero();
    LANES_NO_UNROLL
    for (int k = 0; k < axis.count; k++) {
        lanes_real slope, u = curve_integral(&maps->curves[axis.first + k], *bounds, x, &slope);
        u = lanes_min(lanes_max((KNOTS - 1) * u, 0), KNOTS - 1);
        lanes_real knot = lanes_min(lanes_floor(u), KNOTS - 2);
        CurvePlace place = {lanes_to_int(knot), u - knot, slope * jacobian};
        density += curve_density(maps, axis.first + k, &place);
        if (slot != NO_SLOT)
            memo->places[slot + k] = place;
    }
    if (slot != NO_SLOT)
        memo->is_known[slot / 32] |= 1u << slot % 32;
    return density;
}

/* Multiplies `density` by that of the axis, if that is uniform or the memo allows it. */
LANES_INLINE bool axis_recall(const Maps *maps, MapAxis axis, const MapMemo *memo,
                              lanes_real *density) {
    if (axis.count == 0)
        return true;
    const int slot = memo ? maps->slots[axis.first] : NO_SLOT;
    if (slot == NO_SLOT || !(memo->is_known[slot / 32] >> slot % 32 & 1))
        return false;
    lanes_real sum = lanes_zero();
    LANES_NO_UNROLL
    for (int k = 0; k < axis.count; k++)
        sum += curve_density(maps, axis.first + k, &memo->places[slot + k]);
    *density *= sum;
    return true;
}

typedef struct {
    lanes_real x, y;
} Transverse;

/* A unit vector. With a grid, its angle to either side of `reference` follows that. */
LANES_NOINLINE Transverse azimuth_draw(const Maps *maps, MapAxis axis, const LightCone *reference,
                                       Drawing *drawing) {
    lanes_real angle = M_PI * (2 * lanes_uniform(&drawing->random) - 1);
    if (axis.count) {
        Bounds bounds = fixed_bounds(0, M_PI);
        angle = lanes_copysign(axis_draw(maps, axis, &bounds, drawing), angle);
    }
    Transverse unit;
    lanes_sincos(angle, &unit.y, &unit.x);
    if (!axis.count)
        return unit;
    lanes_real scale = 1 / lanes_sqrt(cone_pt2(*reference));
    Transverse turned = {(unit.x * reference->x - unit.y * reference->y) * scale,
                         (unit.x * reference->y + unit.y * reference->x) * scale};
    return turned;
}

/* Of the direction of (x, y), relative to a uniform one. */
LANES_NOINLINE lanes_real azimuth_density(const Maps *maps, MapAxis axis,
                                          const LightCone *reference, lanes_real x, lanes_real y,
                                          MapMemo *memo) {
    lanes_real cosine =
        (x * reference->x + y * reference->y) / lanes_sqrt((x * x + y * y) * cone_pt2(*reference));
    Bounds bounds = fixed_bounds(0, M_PI);
    return axis_density(maps, axis, &bounds, lanes_acos(lanes_min(lanes_max(cosine, -1), 1)),
                        lanes_broadcast(M_PI), memo);
}

#endif

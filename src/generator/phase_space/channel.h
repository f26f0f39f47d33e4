/* The maps of one subprocess, as plain data for the kernels.
 *
 * A channel is a forest of two-body splits. With one root, that is the whole final state, and a
 * split is a decay or a step along a t-channel. With several, each root but the last is given its
 * pT, rapidity and azimuth, and the last takes the recoil (Chili: Bothmann et al., SciPost Phys. 15
 * (2023) 169). Every channel covers all that the cuts allow. */
#ifndef AMPLANE_GENERATOR_PHASE_SPACE_CHANNEL_H
#define AMPLANE_GENERATOR_PHASE_SPACE_CHANNEL_H

#include "kinematics/momenta.h"

#include <stdint.h>

enum {
    KNOTS = 33,       /* of a grid */
    PAGE_POINTS = 32, /* neighbouring points of one channel: a multiple of every target's width */
    MAX_MAP_NODES = 2 * KINEMATICS_MAX_LEGS,
    MAX_AXES = 3 * KINEMATICS_MAX_LEGS,
    MAP_SLOTS = 128,
    NO_CHILD = -1,
    NO_SLOT = -1
};

/* Densities of a variable x between `least` and `most`. */
typedef enum {
    CURVE_FLAT,
    CURVE_LOWER, /* 1 / (x - least + offset) */
    CURVE_UPPER, /* 1 / (most - x + offset √most) */
    CURVE_PEAK   /* 1 / ((x - pole)² + offset²) */
} CurveKind;

typedef struct {
    CurveKind kind;
    double offset, pole;
} Curve;

/* A variable's density is a sum over its curves, each times a grid: a function of the curve's own
 * integral that is linear between the knots. So it is a mixture of count × KNOTS hat functions. */
typedef struct {
    int32_t first, count; /* among the curves; an azimuth without any is uniform */
} MapAxis;

typedef struct {
    int32_t leg;         /* of a leaf */
    int32_t children[2]; /* later nodes of its channel. The first gets its mass first. */
    double least_mass, most_mass;
    MapAxis mass; /* its square */

    bool is_exchange; /* the split is a t-channel step: the second child is towards beam b */
    MapAxis fraction, azimuth;

    /* Of one among several roots. */
    double least_pt, most_pt, most_rapidity;
    MapAxis pt, rapidity, direction;
} MapNode;

typedef struct {
    int32_t first_node, node_count; /* the roots come first */
    int32_t root_count;
} MapChannel;

/* Leg 0 comes from beam a, along +z. A decay is two fixed beams that add up to its mass. */
typedef struct {
    double plus, minus; /* E ± pz of all that the beams can give */
    bool has_pdf[2];
} BeamPair;

typedef struct {
    BeamPair beams;
    int32_t legs, initial_legs, channel_count, most_axes;
    double masses[KINEMATICS_MAX_LEGS];
    const MapChannel *channels;
    const MapNode *nodes;
    const Curve *curves;

    /* What training changes. A share of 0 switches a channel off. */
    const double *channel_shares, *channel_ends; /* [channel]; the ends are their running sums */
    const double *heights;                       /* [curve][KNOTS] */

    /* Walker's alias table of each axis, likewise. An entry's fraction is the chance to stay with
     * its hat, and its whole part the hat of that axis to take otherwise. */
    const double *aliases;

    const int32_t *slots; /* [curve], as slots.h describes them */
} Maps;

/* Pages take their channels from multiples of the golden ratio, so that any run of pages has each
 * channel's share to within a few. A random `shift` makes that unbiased. */
LANES_HOST_DEVICE int channel_of_page(const Maps *maps, uint64_t shift, uint64_t page) {
    double place = (double)((shift + page * 0x9E3779B97F4A7C15u) >> 11) * 0x1p-53;
    int low = 0;
    for (int left = maps->channel_count - 1; left > 0; left /= 2)
        if (maps->channel_ends[low + (left + 1) / 2 - 1] <= place)
            low += (left + 1) / 2;
    return low;
}

#endif

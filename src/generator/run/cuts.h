/* The run card's cuts on one subprocess, and the limits of integration that they imply. Every cut
 * is symmetric under z -> -z. A set has a bit for each leg. */
#ifndef AMPLANE_GENERATOR_RUN_CUTS_H
#define AMPLANE_GENERATOR_RUN_CUTS_H

#include "generator/run/card.h"

typedef struct {
    double least, most; /* `most` may be INFINITY */
} Interval;

typedef struct {
    Interval interval;
    unsigned set;
    unsigned is_veto; /* if 1, the value must lie outside */
} CutWindow;

enum { MAX_LEG_PAIRS = (KINEMATICS_MAX_LEGS - 1) * (KINEMATICS_MAX_LEGS - 2) / 2 };

#define CUT_LIST(type, capacity)                                                                   \
    struct {                                                                                       \
        size_t count;                                                                              \
        type items[capacity];                                                                      \
    }

/* A radius in rapidity and azimuth. The chord 2 (cosh Δy - cos Δφ) needs no logarithm, and decides
 * for all but a thin ring: it is above `chords.most` only outside, and below `.least` only inside.
 */
typedef struct {
    double radius2; /* 0 for none */
    Interval chords;
} CutCircle;

/* The circles are numbered, since a card has only ten pairs of them. */
typedef struct {
    uint8_t legs[2];
    uint8_t circle, is_inside;
} Separation;

/* Cuts on legs in the order of their pT. */
typedef struct {
    Interval pt[CUT_RANKS], sum[CUT_RANKS]; /* of that rank, and up to it */
    unsigned set;                           /* 0 for none */
    unsigned is_either;                     /* if 1, one rank within its `pt` suffices */
} Ranking;

/* Of the two hardest jets, in e^2y. They must lie in opposite hemispheres. */
typedef struct {
    double least_each, least_gap;
    size_t set; /* 0 for none */
} ForwardJets;

/* Frixione, Phys. Lett. B 429 (1998) 369, eq. (3.4), about each photon and for each set apart. */
typedef struct {
    CutCircle cone;
    double exponent, fractions[2];
    unsigned partners[2]; /* the jets, and the photons and charged leptons */
    size_t photons;       /* 0 for none */
} Isolation;

/* Without pointers or padding, and zero where unused, so memcmp tells whether cuts are the same. */
typedef struct {
    double masses[KINEMATICS_MAX_LEGS];
    unsigned final_set;
    unsigned is_closed; /* 1 if a cut asks for legs that the subprocess lacks: nothing passes */

    /* The clustering keeps these legs so far from the beams and from the others, where they are
     * radiated. That only guides the maps: cuts_pass does not apply it. */
    double merging_scale;
    size_t merged_set;

    /* Of a set's sum. */
    CUT_LIST(CutWindow, MAX_LEG_PAIRS + KINEMATICS_MAX_LEGS) pt2;
    CUT_LIST(CutWindow, MAX_LEG_PAIRS + 2 * KINEMATICS_MAX_LEGS) mass2;
    /* Of one leg: the energy in the partonic frame, and e^2|y| in the laboratory. */
    CUT_LIST(CutWindow, KINEMATICS_MAX_LEGS) energy, rapidity;
    /* The largest pT² in a set, and the sum of its legs' pT. */
    CUT_LIST(CutWindow, CLASS_COUNT + 1) hardest2, pt_sum;

    CUT_LIST(CutCircle, CLASS_COUNT *(CLASS_COUNT + 1)) circles;
    CUT_LIST(Separation, 2 * MAX_LEG_PAIRS) separations;
    Ranking rankings[2];
    ForwardJets forward;
    Isolation isolation;
} Cuts;

void cuts_compile(Cuts *cuts, const RunCard *card, const Outline *outline);

/* A member of the card that asks for more jets or leptons than the subprocess has, or null. */
const double *unmet_cut(const RunCard *card, const Outline *outline);

/* Limits that every point within the cuts obeys. If the cuts contradict each other, `least` may
 * exceed `most`. The set is of final legs, and not empty. */
Interval cuts_pt(const Cuts *cuts, int leg);
Interval cuts_mass(const Cuts *cuts, unsigned set);
double cuts_largest_rapidity(const Cuts *cuts, int leg); /* INFINITY for none */
double cuts_least_energy(const Cuts *cuts, int leg);     /* in the partonic frame */

static inline Interval overlap(Interval a, Interval b) {
    Interval both = {fmax(a.least, b.least), fmin(a.most, b.most)};
    return both;
}

#endif

/* A small neural network that estimates a point's weight over its volume, so that most points can
 * be dropped before their densities and |M|² are computed. It is plain data for the kernels.
 *
 * A point goes on with the chance p = estimate / threshold, within the least chance and 1, and its
 * weight is divided by p. That is exact whatever the estimate is: a poor one only costs time. */
#ifndef AMPLANE_GENERATOR_SURROGATE_SURROGATE_H
#define AMPLANE_GENERATOR_SURROGATE_SURROGATE_H

#include "generator/outline.h"

#include <lanes/launch.h>

enum {
    HIDDEN_UNITS = 64, /* in each of two layers */
    MOST_FEATURES = 80,
    OTHER_FEATURES = 3, /* after the invariants: ln(E ± pz) of the whole, and the constant 1 */
    MOST_INVARIANTS = MOST_FEATURES - OTHER_FEATURES,
    MOST_SWAPS = (KINEMATICS_MAX_LEGS - 1) * (KINEMATICS_MAX_LEGS - 2) / 2
};

/* It gives the feature ln|q² - pole|, where q flows into a set of legs. */
typedef struct {
    uint32_t set;
    float pole[2];
} PoleDistance;

typedef struct {
    int32_t legs, initial_legs;
    float masses[KINEMATICS_MAX_LEGS];

    /* Each pair is exchanged unless the first is the harder, which sorts identical particles. */
    int32_t swap_count;
    uint8_t swaps[MOST_SWAPS][2];

    int32_t invariant_count;
    PoleDistance invariants[MOST_INVARIANTS];
} FeatureList;

/* Zeros pad them to a multiple of 4. */
LANES_HOST_DEVICE int feature_count(const FeatureList *list) {
    return (list->invariant_count + OTHER_FEATURES + 3) / 4 * 4;
}

/* A hidden unit is (x + √(x² + 1)) / 2 of its sum, but the last of the first layer is 1. The result
 * is a logarithm. */
typedef struct {
    float first[MOST_FEATURES * HIDDEN_UNITS], second[HIDDEN_UNITS * HIDDEN_UNITS]; /* by input */
    float last[HIDDEN_UNITS], direct[MOST_FEATURES];
} NetworkWeights;

typedef struct {
    FeatureList features;
    NetworkWeights weights;
} Surrogate;

FeatureList features_of_outline(const Outline *outline);

/* Points as the kernels hold them: E + pz, px and py of leg k are in columns 3k to 3k + 2. */
typedef struct {
    const double *first;
    ptrdiff_t column_stride, row_stride;
    size_t rows;
} ConeRows;

typedef struct {
    const Surrogate *surrogate;
    ConeRows cones;
    float *features;   /* [rows][feature_count]; or null */
    double *estimates; /* their logarithms; or null */
} EstimateArguments;

LANES_DECLARE_KERNEL(estimate_points);

/* For the fit, on the host. */

enum { BATCH_POINTS = 128 };

/* A batch has a row of BATCH_POINTS numbers for each feature, then one for the logarithms to fit,
 * and one for those of the points' weights in units of a typical one. */
typedef struct {
    const float *batch;
    int features;
    NetworkWeights *weights, *means, *squares; /* Adam's, of the gradient */
    float rate, mean_rate, square_rate;
} DescentArguments;

enum { DESCENT_ROWS = MOST_FEATURES + 4 * HIDDEN_UNITS + 1 }; /* of its scratch */

LANES_DECLARE_KERNEL(descend_once);

#endif

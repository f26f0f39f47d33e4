/* The generator's kernels, and the plain data that they work on.
 *
 *     draw_points ─> find_volumes ─> weigh_points ─> |M|² ─> sum_spins ─> tally_points
 *                                                                      or accept_points
 *
 * With a surrogate, sift_points stands on either side of find_volumes. With the clustering scale,
 * choose_diagrams and cluster_points follow weigh_points. Accepted points are weighed and evaluated
 * again, to draw their flavours, helicities and colour flows. Rows come in no fixed order, and
 * nothing depends on it: sums are exact, and each point's random numbers follow from its number. */
#ifndef AMPLANE_GENERATOR_KERNELS_ARGUMENTS_H
#define AMPLANE_GENERATOR_KERNELS_ARGUMENTS_H

#include "generator/clustering/table.h"
#include "generator/phase_space/channel.h"
#include "generator/record/history.h"
#include "generator/run/cuts.h"
#include "generator/run/scales.h"
#include "pdf/pdf.h"

#include <lanes/launch.h>
#include <lanes/sum.h>
#include <lanes/table.h>

enum { HEAVIEST_QUARK = 6 };

/* The flavours of one subprocess. */
typedef struct {
    int32_t columns[2];                 /* the PDFs', for the initial legs */
    int32_t partons[2];                 /* their codes */
    int8_t signs[2];                    /* -1 for a leg from an antiproton, otherwise 1 */
    int8_t quarks[KINEMATICS_MAX_LEGS]; /* each leg's code as an incoming one; 0 for no quark */
} PartonPair;

/* All that the kernels know of a group of subprocesses. */
typedef struct {
    Maps maps;
    Cuts cuts;
    ScaleChoice scales;
    ClusterTable clustering;
    PdfTable pdf;
    int32_t parton_columns[2 * HEAVIEST_QUARK + 1]; /* from t~ to t with the gluon between; or -1 */
    AlphaSTable alpha_s;
    const PartonPair *flavours;
    int32_t flavour_count;
    unsigned columns[2];        /* those that the flavours use */
    bool is_mirrored;           /* beam a is the run card's second */
    unsigned frame_legs;        /* whose rest frame |M|² is taken in; 0 for the partonic one */
    double unit;                /* to pb */
    const double *spin_factors; /* [helicity_count] for sum_spins; null if the plain sum serves */
    int32_t helicity_count;
} Integrand;

/* Points that have passed the cuts. `cone` has plus, x and y of each leg in the laboratory, and
 * `momenta` what the engine takes. `volume` is divided by the `chance` that the point had in the
 * sieve, and `estimate` is the surrogate's. `factor` is the weight without |M|², and `value` is
 * |M|². Of each, the magnitude adds up the absolute values of the terms; once a term is drawn, the
 * signed one has that magnitude and the term's sign. The raised value tells an event's power of
 * alpha_s.
 */
#define POINT_FIELDS(COLUMN, ARRAY, SCALAR)                                                        \
    SCALAR(int32_t, count)                                                                         \
    ARRAY(double, cone, 3 * KINEMATICS_MAX_LEGS)                                                   \
    ARRAY(double, momenta, 4 * KINEMATICS_MAX_LEGS)                                                \
    COLUMN(int32_t, trial)                                                                         \
    COLUMN(int32_t, channel)                                                                       \
    COLUMN(double, estimate)                                                                       \
    COLUMN(double, chance)                                                                         \
    COLUMN(double, volume)                                                                         \
    COLUMN(double, own_share)                                                                      \
    COLUMN(double, factor)                                                                         \
    COLUMN(double, factor_magnitude)                                                               \
    COLUMN(double, value)                                                                          \
    COLUMN(double, value_magnitude)                                                                \
    COLUMN(double, raised_value)                                                                   \
    COLUMN(double, raised_alpha_s)                                                                 \
    COLUMN(double, alpha_s)                                                                        \
    COLUMN(double, renormalisation_scale)                                                          \
    COLUMN(double, factorisation_scale)                                                            \
    COLUMN(double, excess)                                                                         \
    COLUMN(double, helicity_random)                                                                \
    COLUMN(double, flow_random)                                                                    \
    COLUMN(int32_t, diagram)                                                                       \
    COLUMN(int32_t, clustered_diagram)                                                             \
    COLUMN(int32_t, flavour)                                                                       \
    COLUMN(int32_t, helicity)                                                                      \
    COLUMN(int32_t, flow)
LANES_TABLE(PointTable, POINT_FIELDS);

#define ALPHA_S_RAISE 1.0625

/* For each trial of a batch, whether or not it passes, the hats that it came from. */
#define TRIAL_FIELDS(COLUMN, ARRAY, SCALAR) ARRAY(int32_t, hats, MAX_AXES)
LANES_TABLE(TrialTable, TRIAL_FIELDS);

/* Trial i of the batch has the random numbers of item first_item + i, in streams from this one. */
typedef struct {
    uint64_t seed, first_item;
    uint32_t stream;
} RandomSource;

enum { STREAM_MAP, STREAM_ACCEPT, STREAM_DRAWS, STREAM_DIAGRAM, STREAM_SIEVE, STREAM_COUNT };

enum { SPECTRUM_BINS = 512, BINS_AN_OCTAVE = 16, REFERENCE_BIN = 160 };

/* The grids learn from a point's stress: a power of its weight over the reference, which is no more
 * than 2 past STEEPEST_RATIO. It counts in units of 2^-STRESS_BITS, up to MOST_STRESS. */
enum { STRESS_BITS = 20, MOST_STRESS = 1 << 12, STEEPEST_RATIO = 4 };

enum { SUM_SIGNED, SUM_MAGNITUDE, SUM_SQUARE, SUM_STRESS_SQUARE, SUMS_A_CHANNEL };
enum { COUNT_TRIALS, COUNT_HITS, COUNT_STRESS, COUNT_LOSS, COUNTS_A_CHANNEL };

/* The weights of one pass over a group. */
typedef struct {
    lanes_sum *sums;      /* [channel][SUMS_A_CHANNEL] */
    uint64_t *counts;     /* [channel][COUNTS_A_CHANNEL] */
    uint64_t *spectrum;   /* the magnitudes, by their logarithm; then those that are not finite */
    uint64_t *hat_stress; /* null once training is over */
    double reference;     /* about the weights' size */
    double power;         /* of the stress */
} WeightTally;

typedef struct {
    const Integrand *integrand;
    RandomSource source;
    uint64_t shift, first_page; /* as channel_of_page takes them */
    int32_t first_trial;
    TrialTable trials;
    PointTable points;
    uint64_t *counts; /* a tally's, or null */
    bool keeps_hats;
    bool bounds_volumes; /* by the density of each point's own channel */
} DrawArguments;

typedef struct {
    const Integrand *integrand;
    PointTable points;
} VolumeArguments;

/* As generator/surrogate/surrogate.h describes it. A threshold of 0 lets all points through. */
typedef struct {
    double threshold, least_chance;
} Sieve;

/* A point's random number is the same each time. So a first sifting, by an upper bound on the
 * volume, only drops points that the final one would. */
typedef struct {
    const Integrand *integrand;
    RandomSource source;
    PointTable points, kept;
    Sieve sieve;
    bool is_final;
} SiftArguments;

typedef struct {
    const Integrand *integrand;
    RandomSource source;
    PointTable points;
    bool draws;
    EventHistory *histories; /* one for each row, or null */
} WeighArguments;

typedef struct {
    const Integrand *integrand;
    RandomSource source;
    PointTable points;
    double *weights; /* the engine's squares; or else room for one number for each row and line */
} DiagramArguments;

typedef struct {
    const Integrand *integrand;
    PointTable points;
    const double *helicity_values;
    bool draws;
} SpinArguments;

typedef struct {
    const Integrand *integrand;
    TrialTable trials;
    PointTable points;
    WeightTally tally;
} TallyArguments;

/* A point is kept with the probability `thinning` × min(1, weight / maximum), and then gets the
 * `excess` max(1, weight / maximum). With `verdicts`, it is kept where that is not 0. If it
 * `only_marks`, no point moves, and one that is not kept gets the excess 0. */
typedef struct {
    const Integrand *integrand;
    RandomSource source;
    PointTable points, accepted;
    double maximum, thinning;
    const uint8_t *verdicts;
    bool only_marks;
} AcceptArguments;

LANES_DECLARE_KERNEL(draw_points);
LANES_DECLARE_KERNEL(sift_points);
LANES_DECLARE_KERNEL(find_volumes);
LANES_DECLARE_KERNEL(weigh_points);
LANES_DECLARE_KERNEL(choose_diagrams);
LANES_DECLARE_KERNEL(cluster_points); /* takes WeighArguments */
LANES_DECLARE_KERNEL(sum_spins);
LANES_DECLARE_KERNEL(tally_points);
LANES_DECLARE_KERNEL(accept_points);

#endif

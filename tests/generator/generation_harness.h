/* What the tests of the whole generator share. They use its public interface alone. */
#ifndef AMPLANE_TESTS_GENERATOR_GENERATION_HARNESS_H
#define AMPLANE_TESTS_GENERATOR_GENERATION_HARNESS_H

#include "api/harness.h"

#include <amplane/generate.h>

#define NO_LEPTON_CUTS "ptl=0;etal=-1;drll=0;"
#define TO_PICOBARN 389379660.0

/* Its cross section without cuts, at the default energy of 1 TeV, is 4πα² / 3s. */
#define MUON_PAIR "e+ e- > mu+ mu- / z"
#define MUON_PAIR_PICOBARN (4 * M_PI / (3e6 * 132.507 * 132.507) * TO_PICOBARN)

/* On the back end under test, with the toy proton. A null model is the Standard Model. Semicolons
 * separate the settings. Unless the options say otherwise, the seed is 1 and there is no event. */
amplane_status try_generator(const amplane_model *model, const char *process, const char *settings,
                             amplane_generator_options options, amplane_generator **made,
                             amplane_error *error);
amplane_generator *new_generator(const amplane_model *model, const char *process,
                                 const char *settings, amplane_generator_options options);

amplane_generator_result result_of(amplane_generator *source);
amplane_generator_result integral_of(const amplane_model *model, const char *process,
                                     const char *settings);

/* An event or a point. What it lacks is 0. */
typedef struct {
    double weight, volume, alpha_s, renormalisation_scale;
    Momentum momenta[MOST_LEGS];
    int32_t pdg[MOST_LEGS], colour_tags[MOST_LEGS][2];
    int32_t subprocess, label;
    int32_t resonance_pdg[AMPLANE_MAX_RESONANCES];
    uint32_t resonance_legs[AMPLANE_MAX_RESONANCES];
    int8_t helicities[MOST_LEGS + 4]; /* which leaves no padding */
} Collision;

typedef struct {
    Collision *items;
    size_t count, capacity;
} Collisions;

/* An amplane_event_handler, for Collisions with room. It checks that momentum is conserved. */
int collect(void *collisions, const amplane_events *events);
Collisions room_for(size_t capacity);

Collisions events_of(amplane_generator *source);

/* A weighted mean. */
typedef struct {
    double weights, values, squares[3]; /* Σ w, Σ w x, and Σ w² xⁿ */
} Mean;

void mean_add(Mean *mean, double weight, double value);
double mean_error(Mean mean);

#define assert_mean(mean, expected)                                                                \
    assert_within((mean).values / (mean).weights, expected, 4 * mean_error(mean))

/* Within four of its errors, which must be under 1%, and the share `slack` for the reference. */
#define assert_integral(result, expected, slack)                                                   \
    do {                                                                                           \
        const amplane_generator_result found = (result);                                           \
        assert_true(found.error < 0.01 * fabs(expected));                                          \
        assert_within(found.cross_section, expected, 4 * found.error + fabs(expected) * (slack));  \
    } while (0)

#define assert_same_integral(first, second)                                                        \
    do {                                                                                           \
        const amplane_generator_result one = (first), two = (second);                              \
        assert_within(one.cross_section, two.cross_section, 4 * hypot(one.error, two.error));      \
    } while (0)

static inline double cosine_of(const Momentum p) {
    return p[3] / sqrt(dot3(p, p));
}

#endif

/* What an event's weight owes to alpha_s and to the PDFs, so that they can be varied, and what a
 * shower needs to match it. These are MadEvent's <mgrwt> and <scales>. Scales are in GeV. */
#ifndef AMPLANE_GENERATOR_RECORD_HISTORY_H
#define AMPLANE_GENERATOR_RECORD_HISTORY_H

#include "kinematics/momenta.h"

#include <stdbool.h>
#include <stdint.h>

/* A parton on the way from a beam to the hard process. Step 0 is the initial leg. */
typedef struct {
    int32_t pdg;
    double x, scale;
} BeamStep;

/* It has the factor f(0, scale 0) Π f(k, scale k) / f(k, scale k - 1), where f(k, ...) is the
 * density of step k's parton at its x. Without MLM there is one step, and without PDFs none. */
typedef struct {
    int32_t count;
    BeamStep steps[KINEMATICS_MAX_LEGS - 2];
} BeamLine;

typedef struct {
    int32_t alpha_s_power; /* at the renormalisation scale */
    int32_t vertex_count;  /* those that have alpha_s at a scale of their own */
    double vertex_scales[KINEMATICS_MAX_LEGS - 2];
    BeamLine beams[2];   /* the first is along +z */
    double total_factor; /* both lines' factors; with MLM, times all powers of alpha_s */

    /* With MLM, each final leg's pt_clust, at its place among all legs; otherwise zeros. */
    double jet_scales[KINEMATICS_MAX_LEGS];
} EventHistory;

/* Completes what the kernels have found. `power` is d ln|M|² / d ln alpha_s, which mixed orders
 * leave between two whole numbers: it then becomes either, so that their mean is right. */
void history_complete(EventHistory *history, double power, double alpha_s, bool is_mirrored,
                      uint64_t random_bits);

#endif

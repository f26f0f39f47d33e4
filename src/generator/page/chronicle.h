/* How the training and the integration went, for the report. */
#ifndef AMPLANE_GENERATOR_PAGE_CHRONICLE_H
#define AMPLANE_GENERATOR_PAGE_CHRONICLE_H

#include "generator/generation.h"

typedef struct {
    double points;          /* that have passed the cuts in this phase, so far */
    double estimate, error; /* of a pass of the training, or of all of the integration's */
    double spread;          /* the standard deviation of a point's weight, over its mean size */
} Milestone;

typedef ARRAY(Milestone) Milestones;

/* The spectrum's bins are half octaves of a weight over the maximum, from 2^-12 to 2^6. */
enum { SHARE_BINS = 36, SHARE_BINS_BELOW_MAXIMUM = 24 };

struct Chronicle {
    Milestones training, integration;
    double shares[SHARE_BINS]; /* of the sum of the integration's |weights| */
};

double share_bin_edge(int bin);

/* These do nothing unless a report is wanted. The first follows each pass, and the second the last.
 */
void chronicle_add_pass(Generation *generation, const Harvest *harvests);
void chronicle_add_spectrum(Generation *generation, const Harvest *harvests);

#endif

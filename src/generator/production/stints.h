/* What one rank does of a pass. */
#ifndef AMPLANE_GENERATOR_PRODUCTION_STINTS_H
#define AMPLANE_GENERATOR_PRODUCTION_STINTS_H

#include "generator/pass.h"

typedef struct {
    uint64_t bundle, first_page, pages;
    uint64_t passed; /* becomes the count of points that passed the cuts */
} Stint;

typedef ARRAY(Stint) Stints;

/* Adds them to their bundles' books, on all threads. It does not look at the pass's quotas. */
void stints_run(Generation *generation, const Pass *pass, Stints stints);

#endif

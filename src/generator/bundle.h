/* Subprocesses with one matrix element, one set of cuts and one process id. They share their
 * points, whose weight has the sum of their PDFs; the flavour is drawn once a point is accepted. */
#ifndef AMPLANE_GENERATOR_BUNDLE_H
#define AMPLANE_GENERATOR_BUNDLE_H

#include "generator/phase_space/grids.h"
#include "generator/record/resonances.h"
#include "generator/surrogate/surrogate.h"
#include "generator/tally.h"

typedef struct {
    const Outline *outline;
    const ResonanceTable *resonances;
    PartonPair partons;
    bool is_mirrored; /* its first leg comes from the second beam */
} BundleMember;

typedef struct {
    ARRAY(BundleMember) flavours;
    int32_t label;
    Grids grids;
    Integrand description;
    const Integrand *integrand; /* that, in the store */
    ClusterTable clustering;    /* that one's, on the host */

    /* In the store: one for each diagram of the clustering, one for all events, or none. */
    const uint8_t *flow_masks;
    size_t flow_mask_count;

    Sieve sieve;
    Surrogate *surrogate, *stored_surrogate; /* null until a sieve needs them */

    TallyBook book;
    double yield;       /* events for each |M|², once the integral is known */
    double share;       /* of the trials */
    double effort;      /* likewise, where only the error of the integral matters */
    uint64_t next_page; /* in the present stage */
} Bundle;

/* Of any of its subprocesses, as far as they are alike. */
static inline const Outline *bundle_outline(const Bundle *bundle) {
    return bundle->flavours.items[0].outline;
}

#endif

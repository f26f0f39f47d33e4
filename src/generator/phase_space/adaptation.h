/* How a sample of weights improves the grids. */
#ifndef AMPLANE_GENERATOR_PHASE_SPACE_ADAPTATION_H
#define AMPLANE_GENERATOR_PHASE_SPACE_ADAPTATION_H

#include "generator/phase_space/grids.h"
#include "support/index.h"

/* What one channel's own points gave. A point's stress is a power of its weight. */
typedef struct {
    double trials, hits; /* a hit has a weight */
    double stress;
    double loss; /* Σ stress / (1 - the channel's share of the density at that point) */
} ChannelYield;

/* One bundle's pass. */
typedef struct {
    const ChannelYield *channels;
    const uint64_t *hat_stress; /* of the points that each hat has drawn */
    double power;
    double effective; /* (Σ stress)² / Σ stress² */
} StressSample;

/* In effective points: the stress that a part of a mixture has found, and what its share of the
 * trials would have. */
typedef struct {
    double found, expected;
} Evidence;

/* Added up over kin. All zero is empty. */
typedef struct {
    Index keys;
    ARRAY(Evidence *) parts;
} EvidencePool;

void pool_add(Arena *arena, EvidencePool *pool, const Grids *grids, StressSample sample,
              KinDegree degree);

/* `cousins` has this sample too. */
void grids_adapt(Grids *grids, Store *store, Arena *scratch, StressSample sample,
                 const EvidencePool *cousins, bool may_prune);

#endif

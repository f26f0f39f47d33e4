/* The shares of the channels and of their hats, and how a sample of weights improves them. */
#ifndef AMPLANE_GENERATOR_PHASE_SPACE_GRIDS_H
#define AMPLANE_GENERATOR_PHASE_SPACE_GRIDS_H

#include "generator/phase_space/channels.h"
#include "store/store.h"

typedef struct {
    ChannelSet set;
    double *channel_shares, *hat_shares; /* on the host */
    int active_count;                    /* of channels with a share */
    Maps maps;                           /* in the store */
} Grids;

/* They are of use once they are flattened. */
Grids grids_create(Store *store, const Poles *poles, ChannelSet set);
void grids_flatten(Grids *grids, Store *store, Arena *scratch);

/* Puts shares to use that were set from outside. */
void grids_resume(Grids *grids, Store *store, Arena *scratch);

/* What one channel's own points gave. Squares are of weights, in any common unit. */
typedef struct {
    double trials, hits; /* a hit has a weight */
    double effective;    /* (Σw)² / Σw² */
    double squares;
    double loss; /* Σ w² / (1 - the channel's share of the density at that point) */
} ChannelYield;

/* `hat_squares` has the squares of the points that each hat has drawn. */
void grids_adapt(Grids *grids, Store *store, Arena *scratch, const ChannelYield *yields,
                 const uint64_t *hat_squares, bool may_prune);

#endif

/* The shares of the channels and of their hats. */
#ifndef AMPLANE_GENERATOR_PHASE_SPACE_GRIDS_H
#define AMPLANE_GENERATOR_PHASE_SPACE_GRIDS_H

#include "generator/phase_space/kinship.h"
#include "store/store.h"

typedef struct {
    ChannelSet set;
    double *channel_shares, *hat_shares; /* on the host */
    int active_count;                    /* of channels with a share */
    KinKeys kin[KIN_COUNT];
    Maps maps; /* in the store */
} Grids;

/* They are of use once they are flattened. */
Grids grids_create(Store *store, const Poles *poles, ChannelSet set);
void grids_flatten(Grids *grids, Store *store, Arena *scratch);

/* Puts shares to use that were set from outside. */
void grids_resume(Grids *grids, Store *store, Arena *scratch);

#endif

/* Most variables occur in many channels, with the same bounds and curves but other grids. Where a
 * point lies on those curves is found once, and kept in a slot. */
#ifndef AMPLANE_GENERATOR_PHASE_SPACE_SLOTS_H
#define AMPLANE_GENERATOR_PHASE_SPACE_SLOTS_H

#include "generator/phase_space/channels.h"

/* For the first curve of each axis in a channel with a share: its slot, which those of its other
 * curves follow; or NO_SLOT. */
int32_t *slots_assign(Arena *arena, const ChannelSet *set, const double *channel_shares);

#endif

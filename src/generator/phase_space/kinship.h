/* Which parts of the maps can learn from each other's points. */
#ifndef AMPLANE_GENERATOR_PHASE_SPACE_KINSHIP_H
#define AMPLANE_GENERATOR_PHASE_SPACE_KINSHIP_H

#include "generator/phase_space/channels.h"

/* Twins are in one bundle, and differ only by an exchange of identical particles. Cousins play the
 * same part in any channel of any bundle, with one kind of jet for another. A wrong guess at either
 * only slows the training. */
typedef enum { KIN_TWINS, KIN_COUSINS, KIN_COUNT } KinDegree;

/* Kin have the same key, and equally many hats. */
typedef struct {
    uint64_t *channels, *axes; /* an axis goes by its first curve */
} KinKeys;

KinKeys kin_keys(Arena *arena, const ChannelSet *set, const amplane_subprocess *subprocess,
                 KinDegree degree);

#endif

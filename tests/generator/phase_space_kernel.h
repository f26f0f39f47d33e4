#ifndef AMPLANE_TESTS_PHASE_SPACE_KERNEL_H
#define AMPLANE_TESTS_PHASE_SPACE_KERNEL_H

#include "generator/phase_space/channel.h"
#include "generator/run/cuts.h"

#include <lanes/launch.h>

enum {
    DRAWN_PASSES,        /* 1 or 0; the rest counts only if 1 */
    DRAWN_DENSITY,       /* of the channel that drew the point */
    DRAWN_OTHER_DENSITY, /* of that channel in `other` */
    DRAWN_IMBALANCE,     /* of the momenta, relative to the beams' energy */
    DRAWN_HATS,          /* and one more for each further axis; -1 after the last */
    DRAWN_COLUMNS = DRAWN_HATS + MAX_AXES
};

typedef struct {
    const Maps *maps, *other; /* `other` may be null */
    const Cuts *cuts;
    int32_t channel;
    uint64_t seed;
    size_t count;
    double *results; /* [DRAWN_COLUMNS][count] */
} ChannelArguments;

LANES_DECLARE_KERNEL(draw_from_channel);

#endif

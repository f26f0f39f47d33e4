/* From topologies to maps: the bounds and curves of each variable. */
#ifndef AMPLANE_GENERATOR_PHASE_SPACE_CHANNELS_H
#define AMPLANE_GENERATOR_PHASE_SPACE_CHANNELS_H

#include "generator/phase_space/topologies.h"

typedef struct {
    ARRAY(MapChannel) channels;
    ARRAY(MapNode) nodes;
    ARRAY(Curve) curves;
    ARRAY(MapAxis) axes;
    IntArray axis_channels;
    int most_axes; /* of one channel */
} ChannelSet;

ChannelSet channels_build(Arena *arena, const Poles *poles, Topologies topologies);

#endif

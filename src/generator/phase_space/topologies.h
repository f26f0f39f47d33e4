/* The shapes of a subprocess's channels, from its propagators. */
#ifndef AMPLANE_GENERATOR_PHASE_SPACE_TOPOLOGIES_H
#define AMPLANE_GENERATOR_PHASE_SPACE_TOPOLOGIES_H

#include "generator/phase_space/poles.h"

/* Sets of legs. Unused entries are 0. */
typedef struct {
    uint16_t roots[KINEMATICS_MAX_LEGS]; /* along the t-channel from beam a; or the recoil last */
    uint16_t clusters[KINEMATICS_MAX_LEGS], parts[KINEMATICS_MAX_LEGS]; /* each splits off a part */
    uint16_t root_count, cluster_count;
    uint16_t is_chili;
    uint16_t rank; /* the lower, the more it is likely to matter */
} Topology;

typedef ARRAY(Topology) Topologies;

/* At least one, and not many more than pay for their densities. */
Topologies topologies_find(Arena *arena, const Poles *poles);

#endif

/* The trees that can be made of a subprocess's propagators. A propagator is the set of legs on its
 * side that lacks leg 0, and in a tree any two sets are nested or apart. */
#ifndef AMPLANE_GENERATOR_RECORD_TREES_H
#define AMPLANE_GENERATOR_RECORD_TREES_H

#include "kinematics/momenta.h"

#include <stdint.h>

enum { LEG_SETS = 1 << KINEMATICS_MAX_LEGS };

typedef struct {
    int count;
    uint16_t sets[LEG_SETS]; /* the single legs, and then the propagators */
    bool has[LEG_SETS];
    int8_t depths[LEG_SETS]; /* what forest_depth has found, or -1 */
} Forest;

/* Empties it, and returns the set of all legs but leg 0. */
unsigned forest_begin(Forest *forest, int legs);

/* All propagators are added before the questions below are asked. */
void forest_add(Forest *forest, unsigned set);

/* The most propagators that one tree has within `set`, which itself counts too. A contact vertex
 * leaves a tree short of some. */
int forest_depth(Forest *forest, unsigned set);

/* Whether `part`, one of `sets`, is the branch with the first leg of `set` in such a tree. */
bool is_first_branch(Forest *forest, unsigned set, unsigned part);

#endif

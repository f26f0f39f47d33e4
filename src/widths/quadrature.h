/* Fixed points in the phase space of a decay. No propagator can reach its pole there, so Gauss's
 * rule converges fast; and unlike a trained sample, it moves smoothly with the masses. */
#ifndef AMPLANE_WIDTHS_QUADRATURE_H
#define AMPLANE_WIDTHS_QUADRATURE_H

#include "kinematics/momenta.h"
#include "support/arena.h"

#include <amplane/widths.h>
#include <stdbool.h>

typedef struct {
    double mass, width;
} VirtualPole;

/* A set of products has a bit for each. */
typedef struct {
    double mass;
    int bodies;
    double masses[AMPLANE_MAX_BODIES];
    VirtualPole poles[1 << AMPLANE_MAX_BODIES]; /* by set: the nearest, or 0 */
} DecaySpace;

/* Notes a propagator that ends in these products. */
void space_add_pole(DecaySpace *space, unsigned set, VirtualPole pole);

/* Σ weight × f is ∫ f dΦ, for an f that no rotation changes. */
typedef struct {
    size_t count;
    Momentum *momenta; /* [count][1 + bodies]: the parent, at rest, comes first */
    double *weights;
} Quadrature;

/* A rough one has half the nodes in each variable. */
Quadrature quadrature_create(Arena *arena, const DecaySpace *space, bool is_rough);

#endif

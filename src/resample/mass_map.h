/* A one-to-one map from the phase space of a final state onto that at other masses.
 *
 * Legs and resonances form a tree. A resonance keeps its quantile of the Breit-Wigner curve,
 * between the limits that it has. Its products keep their directions in its rest frame, where their
 * three-momenta are scaled by one factor. Between hadrons the tree has several roots, which keep
 * their transverse momenta and rapidities, and the incoming partons follow. */
#ifndef AMPLANE_RESAMPLE_MASS_MAP_H
#define AMPLANE_RESAMPLE_MASS_MAP_H

#include "kinematics/momenta.h"

#include <stdbool.h>

/* What mass a leg or a resonance can have. For a leg the limits are its mass. */
typedef struct {
    double mass, width, least, most;
} MassLaw;

typedef struct {
    unsigned legs;
    MassLaw before, after;
    bool is_on_pole;

    /* From mass_map_complete. */
    int parent;   /* or -1 */
    bool changes; /* its law, or that of anything in it */
} MassNode;

/* With fixed beams, or for a decay, a node holds all final legs. Its mass changes as its law's. */
typedef struct {
    int legs, initial_legs;
    bool has_pdfs;
    int count;
    MassNode nodes[2 * KINEMATICS_MAX_LEGS];
} MassMap;

/* Orders the nodes so that each comes before those that it holds, and raises their least masses to
 * those of their products. */
void mass_map_complete(MassMap *map);

/* Moves momenta in the laboratory. Returns dΦ'/dΦ, where with PDFs Φ is Π d³p/2E of the roots. That
 * is 0 if there is no phase space, and NaN if a resonance is outside its limits. */
double mass_map_apply(const MassMap *map, Momentum *momenta);

#endif

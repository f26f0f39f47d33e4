/* Multiplies out the formula of a colour or Lorentz structure. */
#ifndef AMPLANE_MODEL_STRUCTURE_H
#define AMPLANE_MODEL_STRUCTURE_H

#include "model/form_factors/scalars.h"

typedef struct {
    Place place;
    const char *name, *formula;
    bool is_colour;
    int leg_count;
    int legs[MAX_VERTEX_LEGS]; /* each one's colour, or its spin, as in Particle */

    /* For a Lorentz structure. A propagator's indices are those of UFO's propagators.py. */
    Scalars *scalars;
    DraftFormulas form_factors;
    const Particle *particles[MAX_VERTEX_LEGS];
    bool is_propagator, lacks_width;
} StructureSource;

/* It has a fault unless the free indices are those of the legs. */
Structure structure_expand(Arena *arena, const StructureSource *source);

#endif

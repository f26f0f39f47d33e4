/* Multiplies out the formula of a colour or Lorentz structure. */
#ifndef AMPLANE_MODEL_STRUCTURE_H
#define AMPLANE_MODEL_STRUCTURE_H

#include "model/draft.h"

typedef struct {
    Place place;
    const char *name, *formula;
    bool is_colour;
    int leg_count;
    int legs[MAX_VERTEX_LEGS]; /* each one's colour, or its spin, as in Particle */
} StructureSource;

/* It has a fault unless the free indices are those of the legs. */
Structure structure_expand(Arena *arena, const StructureSource *source);

#endif

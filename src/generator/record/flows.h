/* Which colour flows go with which propagators. */
#ifndef AMPLANE_GENERATOR_RECORD_FLOWS_H
#define AMPLANE_GENERATOR_RECORD_FLOWS_H

#include "generator/outline.h"

/* A flow's lines, each with a bit for the leg at either end. An initial leg counts as its outgoing
 * antiparticle. */
typedef struct {
    int count;
    unsigned colours[KINEMATICS_MAX_LEGS], anticolours[KINEMATICS_MAX_LEGS];
} ColourLines;

ColourLines colour_lines(const int32_t (*tags)[2], int legs, int initial_legs);

/* The representation (1, 3, -3 or 8) that has just the lines which leave `set`; 0 if none has. */
int colour_of_set(const ColourLines *lines, unsigned set);

int colour_of_particle(const amplane_model *model, int32_t pdg);

/* Marks the flows that lead in 1/N for some diagram, for amplane_batch.flow_masks; null if all do.
 * They are those that fit every propagator of one of the fullest trees. */
const uint8_t *leading_flows(Arena *arena, const Outline *outline);

#endif

/* The diagrams of a recursion by their numbers, in the order in which show_diagrams lists them. */
#ifndef AMPLANE_DIAGRAMS_LISTING_H
#define AMPLANE_DIAGRAMS_LISTING_H

#include "diagrams/diagrams.h"

typedef struct {
    const Model *model;
    const Diagrams *diagrams;
    const uint64_t *counts; /* of each line's subdiagrams */
    uint64_t count;
} DiagramNumbering;

DiagramNumbering diagrams_number(Arena *arena, const Model *model, const Diagrams *diagrams);

/* Gives the numbers of a diagram's propagated lines, and returns how many they are. */
int diagram_lines(const DiagramNumbering *numbering, uint64_t number, int lines[MAX_LEGS]);

#endif

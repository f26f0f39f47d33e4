/* A Lorentz structure applied to currents, with one slot left open. */
#ifndef AMPLANE_AMPLITUDE_CONTRACT_H
#define AMPLANE_AMPLITUDE_CONTRACT_H

#include "amplitude/graph.h"
#include "amplitude/lorentz.h"

/* A fermion has a left-handed and a right-handed part, and a boson only the first. */
typedef struct {
    Value parts[2];
} Field;

typedef struct {
    Sum parts[2];
} FieldSum;

typedef struct {
    int slot_count, open;
    unsigned fermions; /* the external legs that are */
    int spins[MAX_VERTEX_LEGS];
    unsigned legs[MAX_VERTEX_LEGS]; /* in the open slot, those of all the others */
    Field fields[MAX_VERTEX_LEGS];
} Attachment;

/* The result η is such that the vertex with φ in the open slot is φ η, φ·η or B(φ, η). */
FieldSum contract(Graph *graph, Invariants invariants, const Attachment *attachment);

/* The sign of merging two sorted products of anticommuting numbers. */
int merging_sign(unsigned first, unsigned second);

#endif

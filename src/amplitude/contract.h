/* A Lorentz structure applied to currents, with one slot left open. */
#ifndef AMPLANE_AMPLITUDE_CONTRACT_H
#define AMPLANE_AMPLITUDE_CONTRACT_H

#include "amplitude/graph.h"
#include "amplitude/lorentz.h"

/* A fermion has a left-handed and a right-handed part, and a boson only the first. Spins 3/2 and 2
 * have dyads and rows in their place: see spin/dyads.h. */
typedef struct {
    Value parts[2];
    const struct Dyad *dyads;
} Field;

typedef struct FieldSum {
    Sum parts[2];
    struct FieldSum *rows;
} FieldSum;

bool field_sum_is_empty(const FieldSum *sum);
void field_sum_add(Graph *graph, FieldSum *sum, const FieldSum *terms, Coefficient factor);

/* The nodes for its parts, times the node `scale`. */
Field field_of_parts(Graph *graph, FieldSum sum, int scale);

typedef struct {
    int slot_count, open;
    unsigned fermions; /* the external legs that are */
    int spins[MAX_VERTEX_LEGS];
    unsigned legs[MAX_VERTEX_LEGS]; /* in the open slot, those of all the others */
    Field fields[MAX_VERTEX_LEGS];
    Value indices[MAX_VERTEX_LEGS]; /* what OPERAND_INDEX stands for */
} Attachment;

/* The result η is such that the vertex with φ in the open slot is φ η, φ·η or B(φ, η). No slot has
 * a spin above 1. */
FieldSum contract(Graph *graph, Invariants invariants, const Attachment *attachment);
void contract_one(Graph *graph, const Invariant *invariant, const Attachment *at, FieldSum *result);

/* For an operand that is no link. */
Value attached_vector(Graph *graph, const Attachment *at, LorentzOperand operand);

/* The sign of merging two sorted products of anticommuting numbers. */
int merging_sign(unsigned first, unsigned second);

#endif

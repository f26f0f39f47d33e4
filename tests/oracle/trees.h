/* Every Feynman diagram of a process, as a tree whose root is the first leg. */
#ifndef AMPLANE_TESTS_ORACLE_TREES_H
#define AMPLANE_TESTS_ORACLE_TREES_H

#include "question.h"

/* A line, and all that lies beyond it as seen from the root. Trees share their branches. */
typedef struct Branch {
    int number;           /* unique, and below Forest.branch_count */
    int particle;         /* that flows away from the root */
    LegBits legs;         /* the external legs that it becomes */
    const Vertex *vertex; /* at its far end; null for an external leg */

    /* Stands for all the vertex's terms that are like it, so that a diagram has one colour factor
     * and one power of each order. */
    const VertexTerm *term;

    /* For each leg of the vertex; null for the one that this line enters by. */
    const struct Branch *beyond[MAX_VERTEX_LEGS];
} Branch;

typedef ARRAY(const Branch *) Branches;

typedef struct {
    Branches trees;
    int branch_count;
} Forest;

/* The same colour structure and orders. */
bool terms_are_alike(const Model *model, const VertexTerm *a, const VertexTerm *b);

/* The particle of a leg, read as outgoing. */
int outgoing_particle(const Question *question, int leg);

/* All trees with the question's legs, whatever else it asks. False if they have more than `most`
 * branches. */
bool trees_grow(const Question *question, int most, Forest *forest);

#endif

/* A reaction among definite particles, with the decays of its products. */
#ifndef AMPLANE_PROCESS_TREE_H
#define AMPLANE_PROCESS_TREE_H

#include "process/process.h"

typedef struct Tree Tree;

typedef struct {
    Leg leg;
    unsigned polarisation; /* as written; 0 if there is none */
    const Tree *decay;     /* or null */
} TreeBranch;

struct Tree {
    const Selection *selection;
    int count, initial_count;
    int identity; /* the same for trees that differ only in the order of their branches */
    TreeBranch branches[MAX_LEGS];
};

/* The helicities that a branch is restricted to, as a leg or as a resonance; 0 if it has all. */
unsigned branch_polarisation(const Model *model, const TreeBranch *branch);

/* The final legs that it comes to, once all has decayed. */
int tree_final_count(const Tree *tree);

/* There must be no more than MAX_LEGS legs in all. */
Subprocess tree_subprocess(Arena *arena, const Model *model, const Tree *tree);

#endif

/* Draws one of the fullest trees of a subprocess's propagators, in place of a diagram. A tree's
 * weight is the product of its propagators' 1/|q² - pole|². The trees are summed by recursion, so
 * the cost goes with the propagators' pairs, not with the diagrams. */
#ifndef AMPLANE_GENERATOR_RECORD_TREE_DRAW_H
#define AMPLANE_GENERATOR_RECORD_TREE_DRAW_H

#include "generator/record/flows.h"

/* A propagator. */
typedef struct {
    unsigned legs;
    int32_t pdg, colour;
    double pole[2]; /* real and imaginary */
    double mass;
    double veto;   /* as amplane_propagator's */
    double window; /* how far from its mass it is shown: 0 for never, INFINITY for always */
} Carrier;

typedef ARRAY(Carrier) Carriers;

typedef struct Junction Junction;

typedef struct {
    int initial_legs;
    Junction *junctions; /* each after its parts */
    size_t count;
} TreeTable;

TreeTable tree_table(Arena *arena, const amplane_subprocess *subprocess, Carriers carriers);

/* Each carrier comes before those that it holds. */
typedef struct {
    int count;
    const Carrier *carriers[KINEMATICS_MAX_LEGS];
} DrawnTree;

/* Among the trees that fit `lines`, or among all if that is null. Empty if none fits. */
DrawnTree tree_draw(const TreeTable *table, const double (*momenta)[4], const ColourLines *lines,
                    uint64_t random_bits);

#endif

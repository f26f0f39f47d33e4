/* The value of one diagram. */
#ifndef AMPLANE_TESTS_ORACLE_DIAGRAM_VALUE_H
#define AMPLANE_TESTS_ORACLE_DIAGRAM_VALUE_H

#include "rules.h"
#include "trees.h"

#include "support/index.h"

/* What a value depends on, besides the question. */
typedef struct {
    FourVector momenta[ORACLE_LEGS]; /* with positive energies */
    Real alpha_s;
    bool has_tchannel_widths;
} Circumstances;

/* The product of the two, for each state and colour of the external legs. */
typedef struct {
    Sparse spin, colour;
} DiagramValue;

/* Remembers the branches and vertices that diagrams share. */
typedef struct {
    const Question *question;
    Circumstances given;
    const DiagramValue **branches; /* [Forest.branch_count], at first null */
    Index vertex_keys;
    ARRAY(DiagramValue) vertices;
} Valuer;

/* Its labels are LEG_STATE and LEG_COLOUR of every leg. */
DiagramValue diagram_value(Valuer *valuer, const Branch *tree);

#endif

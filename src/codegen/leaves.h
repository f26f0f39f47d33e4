/* Where a program finds the leaves of a graph: external states, momenta, poles and constants. */
#ifndef AMPLANE_CODEGEN_LEAVES_H
#define AMPLANE_CODEGEN_LEAVES_H

#include "amplitude/helicities.h"
#include "codegen/code.h"

/* The buffer of what chirality forbids. */
enum { VANISHING = -1 };

/* From the left-handed half of a massive leg's spinor to the right-handed. */
enum { EXTERNAL_GAP = 8 };

typedef struct {
    Code *code;
    const Plan *plan;
    Ref *momenta, *resonances; /* by set of legs */
    Ref spinors[MAX_LEGS], vectors[MAX_LEGS], azimuths[MAX_LEGS], signs[MAX_LEGS];
} Leaves;

Leaves leaves_create(Code *code, const Plan *plan);

/* For the legs' `states`. An external leg's second state follows its first. */
Ref leaves_tile(Leaves *leaves, const Node *node, const uint8_t *states);

Ref leaves_momentum(Leaves *leaves, unsigned legs);

/* What a vector's source yields, and a leg's SOURCE_SPINOR_AZIMUTH or SOURCE_VECTOR_AZIMUTH. */
Ref leaves_external(Leaves *leaves, int number);
Ref leaves_azimuth(Leaves *leaves, int leg);

/* As `size` reals in a row. */
Ref leaves_all_states(Leaves *leaves, const Node *external, int *size);

#endif

/* MadGraph's restriction: what a model's values at one parameter point remove from it for good. */
#ifndef AMPLANE_MODEL_RESTRICTION_H
#define AMPLANE_MODEL_RESTRICTION_H

#include "model/formula.h"

typedef struct {
    Circuit *circuit;
    Compiler *compiler;  /* has each parameter's gate */
    bool *is_fixed;      /* for each parameter */
    int *coupling_gates; /* NO_GATE for a coupling that no vertex has */
    const amplane_error *
        *coupling_faults; /* why one's formula failed, so that 1 stands in; or null */
} Restricted;

/* Compiles the draft's parameters and couplings, under its restriction if it has one. */
Restricted restrict_draft(Arena *arena, const Draft *draft);

#endif

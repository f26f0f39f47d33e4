/* The loop over helicities: turns a plan into code for the results that a recipe wants. */
#ifndef AMPLANE_CODEGEN_OBSERVABLES_H
#define AMPLANE_CODEGEN_OBSERVABLES_H

#include "amplitude/plan.h"
#include "codegen/code.h"
#include "program/recipe.h"

/* Results that vanish, or that were not wanted, have no buffer. */
typedef struct {
    double unit;  /* what the sum and the helicities' values are to be multiplied by */
    int row_size; /* between the rows of TERM_SQUARE */
    int largest_pass, pass_count;
    Ref sum;
    int sum_count; /* of the reals there, which are yet to be added up */
    Ref magnitude;
    Ref *helicities;      /* by row of the helicity table */
    Ref *flows;           /* by flow */
    Ref *amplitudes;      /* [row][flow] */
    Ref *forms;           /* of the recipe */
    uint8_t *contributes; /* by row */
} Observables;

Observables observables_build(Code *code, const Plan *plan);

#endif

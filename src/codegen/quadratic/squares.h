/* The code for forms that are sums of single squares. No amplitude meets another, so each is
 * finished for all helicities before the next begins, and few are in memory at a time. */
#ifndef AMPLANE_CODEGEN_QUADRATIC_SQUARES_H
#define AMPLANE_CODEGEN_QUADRATIC_SQUARES_H

#include "codegen/states.h"

typedef struct {
    States *states;
    int amplitude;             /* the node that is being squared */
    CodeTerms norms, partials; /* of it, yet to be added up */
    int pass_count, pass_fill, largest_pass;
    Ref *squares; /* by node */
} SquareSums;

SquareSums squares_create(States *states);

/* Returns false if the amplitude has been squared already. Otherwise each state of the legs that
 * are not inner is to be added, and then the amplitude to be ended. */
bool squares_begin(SquareSums *sums, int amplitude);
void squares_add_state(SquareSums *sums);
void squares_end(SquareSums *sums);

/* Returns the forms, and adds them to `total`. */
Ref *squares_finish(SquareSums *sums, const QuadraticForms *forms, CodeTerms *total);

#endif

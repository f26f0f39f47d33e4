/* The scalars of Lorentz structures that are no plain numbers, as gates of the model's circuit.
 * Products of two legs' momenta are further inputs of it. A gate that depends on none of them
 * becomes a coupling factor, and one that does a form factor. */
#ifndef AMPLANE_MODEL_FORM_FACTORS_SCALARS_H
#define AMPLANE_MODEL_FORM_FACTORS_SCALARS_H

#include "model/formula.h"

typedef struct {
    bool has_momenta, has_alpha_s;
    int height; /* of the stack that it needs, roughly, if the higher operand always goes first */
} GateTrait;

/* Set all but the last two. */
typedef struct {
    Arena *arena; /* the model's */
    Compiler *compiler;
    int alpha_s; /* its gate, or NO_GATE */
    FormFactors *form_factors;
    int (*add_factor)(void *context, int gate, bool depends_on_alpha_s);
    void *context;

    ARRAY(GateTrait) traits; /* by gate */
    Index gates;             /* of the form factors */
} Scalars;

/* Of the legs numbered from 0. */
int scalars_product(Scalars *scalars, int first, int second);
bool scalars_depend_on_momenta(Scalars *scalars, int gate);

/* A formula of our own in x and y, which are gates. */
int scalars_compile(Scalars *scalars, const char *formula, int x, int y);

/* These take NO_GATE too, and return the number in the model. */
int scalars_factor(Scalars *scalars, int gate);
int scalars_form_factor(Scalars *scalars, int gate, Place place);

#endif

/* The scalars of Lorentz structures that are no plain numbers, as gates of the model's circuit.
 * Products of two legs' momenta are further inputs of it. A gate that depends on none of them
 * becomes a coupling factor, and one that does a form factor. */
#ifndef AMPLANE_MODEL_FORM_FACTORS_SCALARS_H
#define AMPLANE_MODEL_FORM_FACTORS_SCALARS_H

#include "model/formula.h"
#include "model/series.h"

typedef struct {
    bool has_momenta, has_alpha_s;
    int height; /* of the stack that it needs, roughly, if the higher operand always goes first */
} GateTrait;

/* Set all but the last two. */
typedef struct {
    Arena *arena; /* the model's */
    Compiler *compiler;
    int alpha_s; /* its gate, or NO_GATE */
    Expansion *expansion;
    FormFactors *form_factors;
    int (*add_factor)(void *context, const SeriesTerm *term);
    void *context;

    ARRAY(GateTrait) traits; /* by gate */
    Index gates;             /* of the form factors */
} Scalars;

/* Of the legs numbered from 0. */
int scalars_product(Scalars *scalars, int first, int second);
bool scalars_depend_on_momenta(Scalars *scalars, int gate);

/* A formula of our own in x and y, which are gates. */
int scalars_compile(Scalars *scalars, const char *formula, int x, int y);

/* These take NO_GATE too. A gate without momenta is split by its powers of g_s, and the terms'
 * factors are then numbers in the model, as is the form factor. */
Series scalars_factors(Scalars *scalars, int gate);
int scalars_form_factor(Scalars *scalars, int gate, Place place);

#endif

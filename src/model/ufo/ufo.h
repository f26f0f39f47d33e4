/* Reads a UFO model as data. Nothing in it is run. */
#ifndef AMPLANE_MODEL_UFO_UFO_H
#define AMPLANE_MODEL_UFO_UFO_H

#include "model/draft.h"

/* In the order in which they are read. */
typedef enum {
    UFO_CONFIGURATION,
    UFO_ORDERS,
    UFO_FUNCTIONS,
    UFO_PARAMETERS,
    UFO_FORM_FACTORS,
    UFO_PROPAGATORS,
    UFO_PARTICLES,
    UFO_COUPLINGS,
    UFO_LORENTZ,
    UFO_VERTICES,
    UFO_RUNNING,
    UFO_FILE_COUNT
} UfoFile;

typedef struct {
    const char *path;
    const char *text; /* null if there is no such file */
} UfoText;

/* The unrestricted model that these files describe. It has no name yet. */
Draft *ufo_parse(Arena *arena, const UfoText files[UFO_FILE_COUNT]);

/* The cards of a restriction R, in the order in which they are taken. Each sets the defaults. */
typedef enum {
    UFO_RESTRICT, /* restrict_R.dat, which also restricts */
    UFO_PARAM,    /* param_R.dat */
    UFO_PARAMCARD /* paramcard_R.dat, which MadGraph copies as it is, and which may lack inputs */
} UfoCard;

void ufo_take_card(Arena *arena, Draft *draft, UfoText card, UfoCard kind);

#endif

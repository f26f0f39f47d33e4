/* Reads a UFO model as data. Nothing in it is run. */
#ifndef AMPLANE_MODEL_UFO_UFO_H
#define AMPLANE_MODEL_UFO_UFO_H

#include "model/draft.h"

enum { MAX_UFO_FILE_BYTES = 32 << 20 };

/* `name` is NAME[-RESTRICTION] or DIR[-RESTRICTION]. */
const Draft *ufo_draft(Arena *arena, const char *name);

/* In the order in which they are read. */
typedef enum {
    UFO_ORDERS,
    UFO_FUNCTIONS,
    UFO_PARAMETERS,
    UFO_PARTICLES,
    UFO_COUPLINGS,
    UFO_LORENTZ,
    UFO_VERTICES,
    UFO_FILE_COUNT
} UfoFile;

typedef struct {
    const char *path;
    const char *text; /* null if there is no such file */
} UfoText;

/* The unrestricted model that these files describe. */
Draft *ufo_parse(Arena *arena, const char *name, const UfoText files[UFO_FILE_COUNT]);

/* Takes the restriction and the defaults from a card. A second card changes only the defaults. */
void ufo_restrict(Arena *arena, Draft *draft, UfoText card);

#endif

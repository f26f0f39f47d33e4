/* How the run card chooses the renormalisation and factorisation scales of one subprocess. */
#ifndef AMPLANE_GENERATOR_RUN_SCALES_H
#define AMPLANE_GENERATOR_RUN_SCALES_H

#include "generator/run/card.h"

typedef enum {
    SCALE_FIXED,
    SCALE_TRANSVERSE_ENERGY, /* summed over the final legs, in the partonic frame */
    SCALE_TRANSVERSE_MASS,   /* likewise */
    SCALE_PARTONIC_ENERGY,
    SCALE_CLUSTERING /* until the event is clustered, the transverse mass stands in */
} ScaleKind;

/* Without pointers or padding, so memcmp tells whether two are the same. */
typedef struct {
    double renormalisation2, factorisation2[2]; /* fixed squares; 0 for one that follows `kind` */
    double factor2;                             /* on the square of that */
    ScaleKind kind;
    unsigned final_set;
} ScaleChoice;

ScaleChoice scale_choice(const RunCard *card, const Outline *outline, bool is_clustered);

#endif

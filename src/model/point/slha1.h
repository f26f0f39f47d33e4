/* Supersymmetric spectra as generators write them (Skands et al., JHEP 07 (2004) 036), for models
 * whose inputs are those of SLHA2 (Allanach et al., Comput. Phys. Commun. 180 (2009) 8). */
#ifndef AMPLANE_MODEL_POINT_SLHA1_H
#define AMPLANE_MODEL_POINT_SLHA1_H

#include "model/card.h"

/* card_read, which also takes the entries that the card lacks from their forms in SLHA1. */
Card card_read_spectrum(Arena *arena, const CardLayout *layout, const char *text, const char *name);

#endif

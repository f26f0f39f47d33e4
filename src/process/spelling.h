/* What a word that names no particle was probably meant to be. */
#ifndef AMPLANE_PROCESS_SPELLING_H
#define AMPLANE_PROCESS_SPELLING_H

#include "process/particles.h"

/* The end of a message: "; did you mean 't~'?", or else the nearest name. */
const char *spelling_advice(const Vocabulary *vocabulary, Arena *arena, const char *word);

#endif

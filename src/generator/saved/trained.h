/* All that training sets in a bundle. A grids file stores it, and ranks are sent it. */
#ifndef AMPLANE_GENERATOR_SAVED_TRAINED_H
#define AMPLANE_GENERATOR_SAVED_TRAINED_H

#include "generator/saved/sieves.h"

void trained_put(SectionWriter *writer, Arena *scratch, const Bundle *bundle);

/* The bundle must have the same channels. Its sieve is left to sieve_take. */
void trained_take(Bundle *bundle, Sections sections, Store *store, Arena *scratch);

#endif

/* A bundle's sieve and surrogate, as sections. Without them a bundle has no sieve. */
#ifndef AMPLANE_GENERATOR_SAVED_SIEVES_H
#define AMPLANE_GENERATOR_SAVED_SIEVES_H

#include "generator/bundle.h"
#include "generator/saved/sections.h"

void sieve_put(SectionWriter *writer, Arena *scratch, const Bundle *bundle);

/* It may allocate from the store, so one thread at a time calls it. */
void sieve_take(Bundle *bundle, Sections sections, Store *store, Arena *scratch);

#endif

/* All that training sets in a bundle. A grids file stores it, and ranks are sent it. */
#ifndef AMPLANE_GENERATOR_SAVED_TRAINED_H
#define AMPLANE_GENERATOR_SAVED_TRAINED_H

#include "generator/bundle.h"
#include "generator/saved/sections.h"

void trained_put(SectionWriter *writer, Arena *scratch, const Bundle *bundle);

/* The bundle must have the same channels. */
void trained_take(Bundle *bundle, Sections sections, Store *store, Arena *scratch);

#endif

/* A subprocess's diagrams as text: one by one, and as the recursion that the planner keeps. */
#ifndef AMPLANE_DIAGRAMS_SHOW_DIAGRAMS_H
#define AMPLANE_DIAGRAMS_SHOW_DIAGRAMS_H

#include "diagrams/diagrams.h"
#include "text/listing.h"

void show_diagrams(Listing *listing, const Model *model, const Diagrams *diagrams);

#endif

/* A plan as text: the nodes that its amplitudes need, and the shape of its colour sum. */
#ifndef AMPLANE_AMPLITUDE_SHOW_GRAPH_H
#define AMPLANE_AMPLITUDE_SHOW_GRAPH_H

#include "amplitude/plan.h"
#include "text/listing.h"

/* Constants take their values at `point`. */
void show_graph(Listing *listing, const Plan *plan, const Point *point);

#endif

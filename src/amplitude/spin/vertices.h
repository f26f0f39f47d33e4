/* Vertices of any spins. One with spin 3/2 or 2 becomes several of spinors and vectors. */
#ifndef AMPLANE_AMPLITUDE_SPIN_VERTICES_H
#define AMPLANE_AMPLITUDE_SPIN_VERTICES_H

#include "amplitude/spin/dyads.h"

/* As contract(). An open tensor gets the symmetric part. */
FieldSum contract_any(Graph *graph, Invariants invariants, const Attachment *attachment);

#endif

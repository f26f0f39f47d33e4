/* The final states that a particle can reach by virtual lines alone, and how much each may matter.
 */
#ifndef AMPLANE_WIDTHS_CANDIDATES_H
#define AMPLANE_WIDTHS_CANDIDATES_H

#include "widths/decay.h"

typedef struct {
    DecayProducts products;
    double estimate; /* of the width, by dimensions; it errs upwards */
} DecayCandidate;

typedef ARRAY(DecayCandidate) DecayCandidates;

/* Those with so many bodies and no vanishing coupling, by falling estimate. */
DecayCandidates candidates_find(Arena *arena, const Point *point, int parent, int bodies);

#endif

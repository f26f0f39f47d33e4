/* Whether two subprocesses with the same legs, in any order, have terms of |M|² in common. */
#ifndef AMPLANE_DIAGRAMS_OVERLAP_H
#define AMPLANE_DIAGRAMS_OVERLAP_H

#include "diagrams/propagators.h"

enum { MAX_COMPARED_DIAGRAMS = 200000 };

/* A hash of each diagram, which the order of the legs does not change. */
typedef struct {
    ARRAY(uint64_t) diagrams; /* sorted; none if there are more than MAX_COMPARED_DIAGRAMS */
    uint64_t square;          /* of all the products of diagrams that are kept */
    bool keeps_all_products;
} Fingerprint;

Fingerprint fingerprint_of(Arena *arena, const Model *model, const Diagrams *diagrams,
                           InternalLines propagators);

/* Only a diagram whose square both are known to have counts. */
bool share_a_diagram(const Fingerprint *a, const Fingerprint *b);

#endif

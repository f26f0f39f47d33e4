/* The distinct internal lines of a subprocess's diagrams. */
#ifndef AMPLANE_DIAGRAMS_PROPAGATORS_H
#define AMPLANE_DIAGRAMS_PROPAGATORS_H

#include "diagrams/diagrams.h"

typedef struct {
    unsigned legs;    /* on its side that lacks the first leg */
    int particle;     /* that flows towards them */
    bool is_required; /* by a decay chain */
    bool is_vetoed;   /* by a single `$` */
} InternalLine;

typedef ARRAY(InternalLine) InternalLines;

/* `places` may be null. Otherwise it gets each propagated line's place in the list. */
InternalLines propagators_list(Arena *arena, Arena *scratch, const Model *model,
                               const Diagrams *diagrams, int *places);

#endif

/* Points that approach a singular limit of phase space within the cuts, and how |M|² grows there.
 */
#ifndef AMPLANE_GENERATOR_RUN_PROBE_H
#define AMPLANE_GENERATOR_RUN_PROBE_H

#include "generator/run/cuts.h"

typedef enum {
    LIMIT_POLE,      /* the legs' mass goes to `mass` */
    LIMIT_SOFT,      /* their momenta vanish; if they are all the final legs, so does ŝ */
    LIMIT_BEAM,      /* they run along `beam` */
    LIMIT_COLLINEAR, /* they run along each other */
} SingularKind;

typedef struct {
    SingularKind kind;
    unsigned set; /* of final legs */
    int beam;
    double mass;
} SingularLimit;

/* True only if points were found that pass the cuts all the way into the limit, and on which each
 * decade of the approach adds as much to the integral as the one before, or more. */
bool diverges_in(Arena *arena, SingularLimit limit, const Cuts *cuts, const Outline *outline,
                 const RunCard *card);

#endif

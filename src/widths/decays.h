/* All decays of one particle, by the rules of docs/widths.md. */
#ifndef AMPLANE_WIDTHS_DECAYS_H
#define AMPLANE_WIDTHS_DECAYS_H

#include "widths/partial.h"

typedef struct {
    const Point *point;
    int particle, most_bodies;
    WidthSource source;
    Interruption interruption;
} DecayRequest;

/* What the result points to lives in `arena`. */
amplane_status decays_compute(Arena *arena, DecayRequest request, amplane_decays *decays,
                              amplane_error *error);

#endif

/* The run card's scales for one event, on the host. Faults call fail(). */
#ifndef AMPLANE_RESAMPLE_HARD_SCALES_H
#define AMPLANE_RESAMPLE_HARD_SCALES_H

#include "generator/clustering/table.h"
#include "generator/run/scales.h"

/* Squares. The first beam is along +z. */
typedef struct {
    double renormalisation2, factorisation2[2];
} HardScales;

/* For one subprocess at one set of masses. */
typedef struct {
    int legs;
    ScaleChoice choice;
    ClusterTable clustering; /* without diagrams unless the choice needs it */
} ScaleRule;

ScaleRule scale_rule(Arena *arena, Arena *scratch, const RunCard *card, const Outline *outline);

/* The momenta are the subprocess's, in the laboratory. */
HardScales hard_scales(const ScaleRule *rule, Momentum *momenta, int diagram);

/* The clustering scale depends on a diagram that the generator has drawn. This finds one whose
 * scale is the event's, or else the nearest. */
int find_diagram(const ScaleRule *rule, Momentum *momenta, double scale);

/* What an event has for SCALUP. */
static inline double shower_scale(HardScales scales) {
    return sqrt(fmax(scales.factorisation2[0], scales.factorisation2[1]));
}

#endif

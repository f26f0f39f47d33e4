/* Writes the values of a circuit as sums of constant × g_s^n × factor. */
#ifndef AMPLANE_MODEL_SERIES_H
#define AMPLANE_MODEL_SERIES_H

#include "model/circuit.h"

typedef struct Expansion Expansion;

typedef struct {
    double complex constant;
    int gs_power;
    int factor; /* a gate, or NO_GATE for 1 */
    bool depends_on_alpha_s;
} SeriesTerm;

typedef ARRAY(SeriesTerm) Series;

/* Expands every gate so far. `alpha_s` is the gate of that parameter, or NO_GATE. */
Expansion *series_expand(Circuit *circuit, int alpha_s);

/* One term for each power of g_s, and none for zero. Adds the factors' gates to the circuit. */
Series series_of(Expansion *expansion, int gate);

#endif

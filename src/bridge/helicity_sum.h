/* The sum over helicities as MadEvent's own matrix element takes it, where that is not the plain
 * one.
 *
 * Each helicity's part is weighted by the beams' polarisations. The parts of an interference have
 * either sign: their sizes are summed, and the event gets the sign of the helicity drawn, so that
 * each helicity has its own cross section. */
#ifndef AMPLANE_BRIDGE_HELICITY_SUM_H
#define AMPLANE_BRIDGE_HELICITY_SUM_H

#include "bridge/description.h"

/* All zero stands for the plain sum. */
typedef struct {
    size_t rows;
    double *factors; /* [rows] */
    size_t capacity; /* in events */
    double *parts;   /* [capacity][rows], for the engine to fill */
} HelicitySum;

/* `polarisation` is MadEvent's POL: 1 + |P| with the sign of P, for P from -1 to 1. */
HelicitySum helicity_sum_create(Arena *arena, const amplane_subprocess *subprocess,
                                const Description *description, const double polarisation[2],
                                size_t events);

/* Adds up the parts of `count` events, and draws a row for each, or -1 if all vanish. */
void helicity_sum_finish(const HelicitySum *sum, size_t count, const double *random, double *values,
                         int32_t *drawn);

#endif

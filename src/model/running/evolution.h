/* A point's coupling factors at an event's alpha_s and scale. */
#ifndef AMPLANE_MODEL_RUNNING_EVOLUTION_H
#define AMPLANE_MODEL_RUNNING_EVOLUTION_H

#include "model/point/point.h"

typedef struct Evolution Evolution;

/* Those that follow an event's scale, or its alpha_s by running.py. */
IntArray running_factors(Arena *arena, const Model *model);

/* For these factors alone. It reads the point's inputs, and nothing else of it. */
Evolution *evolution_create(Arena *arena, const Point *point, IntArray factors);

/* NaN stands for the point's own alpha_s or scale. */
void evolution_move(Evolution *evolution, double alpha_s, double scale);
double complex evolution_factor(const Evolution *evolution, int factor);

/* Gives the running factors of a point, whose circuit has just been evaluated, the values that they
 * have at its own alpha_s. One that is zero only there becomes tiny, so that plans keep it. */
void evolve_point(Point *point, Arena *scratch);

#endif

/* The engine's stages in a row, for diagrams that are evaluated once. */
#ifndef AMPLANE_WIDTHS_MATRIX_ELEMENT_H
#define AMPLANE_WIDTHS_MATRIX_ELEMENT_H

#include "backend/backend.h"
#include "diagrams/diagrams.h"
#include "widths/quadrature.h"

/* |M|² at each point, on a CPU's back end. Clears `scratch`. */
const double *matrix_elements(Arena *arena, Arena scratch[2], Backend *backend,
                              const Diagrams *diagrams, const Point *point, Quadrature points);

#endif

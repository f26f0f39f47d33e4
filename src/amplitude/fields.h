/* What a particle's spin decides: its external states, its propagator, and how its line closes. */
#ifndef AMPLANE_AMPLITUDE_FIELDS_H
#define AMPLANE_AMPLITUDE_FIELDS_H

#include "amplitude/plan.h"
#include "amplitude/spin/dyads.h"

/* A propagated line that a single `$` names. */
Field field_veto(Plan *plan, const Point *point, const Line *line, Field field);

Field field_external(Plan *plan, int leg, double weight);
Field field_propagate(Plan *plan, const Point *point, const Line *line, FieldSum source);

/* The same with the derivative of the propagator, by the line's varied input. */
Field field_propagate_derivative(Plan *plan, const Variation *variation, const Line *line,
                                 FieldSum source);

/* sign × φ η, φ·η or B(φ, η). A product of scalars is made complex, as tiles of amplitudes need. */
Sum field_close(Graph *graph, int spin, Field line, Field amputated, int sign);

#endif

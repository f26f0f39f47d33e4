/* The inside of a model handle, for the rest of the interface. */
#ifndef AMPLANE_API_MODEL_H
#define AMPLANE_API_MODEL_H

#include "widths/widths.h"

#include <amplane/model.h>

/* Both are valid until the model is changed or freed. The point is as widths_given(). */
const Point *model_point(const amplane_model *model);
Widths *model_widths(const amplane_model *model);

amplane_status refuse_null(const char *function, amplane_error *error);

/* Checks `most_bodies` of widths.h, and replaces 0 by the default. */
amplane_status resolve_bodies(int32_t *most_bodies, amplane_error *error);

#endif

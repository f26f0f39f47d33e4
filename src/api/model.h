/* The inside of a model handle, for the rest of the interface. */
#ifndef AMPLANE_API_MODEL_H
#define AMPLANE_API_MODEL_H

#include "model/point/point.h"

#include <amplane/model.h>

/* Valid until the model is changed or freed. */
const Point *model_point(const amplane_model *model);

#endif

/* The same physics in another model. Cards do not say it: SMINPUTS 1 is 1/alpha in one model and
 * MW in the next, and cW is a Wilson coefficient where cw is a cosine. */
#ifndef AMPLANE_MODEL_POINT_TRANSFER_H
#define AMPLANE_MODEL_POINT_TRANSFER_H

#include "model/point/point.h"

/* As amplane_model_transfer. */
Point *point_transfer(Arena *arena, Arena *scratch, const Model *model, const Point *source,
                      uint8_t *origins);

#endif

/* From a draft to the model that the planner sees. */
#ifndef AMPLANE_MODEL_BUILD_H
#define AMPLANE_MODEL_BUILD_H

#include "model/draft.h"

/* The model lives in `arena`, and keeps no pointer into `scratch` or the draft. */
Model model_build(Arena *arena, Arena *scratch, const Draft *draft);

#endif

/* The built-in Standard Model. */
#ifndef AMPLANE_MODEL_STANDARD_MODEL_H
#define AMPLANE_MODEL_STANDARD_MODEL_H

#include "model/draft.h"

/* Whether `name` is "sm" or "sm-RESTRICTION". */
bool is_standard_model(const char *name);

const Draft *standard_model_draft(Arena *arena, const char *name);

#endif

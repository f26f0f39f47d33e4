/* The built-in Standard Model. */
#ifndef AMPLANE_MODEL_STANDARD_MODEL_H
#define AMPLANE_MODEL_STANDARD_MODEL_H

#include "model/draft.h"

/* Whether `name` is "sm", or "loop_sm", which is the same at tree level. */
bool is_standard_model(const char *name);

StringArray standard_model_restrictions(Arena *arena);

/* Null if there is no such restriction. */
Draft *standard_model_draft(Arena *arena, const char *name, const char *restriction);

#endif

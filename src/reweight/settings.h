/* Models and parameter values given as text. */
#ifndef AMPLANE_REWEIGHT_SETTINGS_H
#define AMPLANE_REWEIGHT_SETTINGS_H

#include "support/arena.h"

#include <amplane/model.h>

/* Loads a model that a card names, perhaps by its path on another machine. */
amplane_status load_named_model(Arena *arena, const char *name, amplane_width_scheme scheme,
                                amplane_model **model, amplane_error *error);

/* Changes an input as "NAME=VALUE" says, or calls fail(). */
void apply_setting(Arena *arena, amplane_model *model, const char *setting);

#endif

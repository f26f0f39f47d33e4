/* Parameter values given as text. */
#ifndef AMPLANE_REWEIGHT_SETTINGS_H
#define AMPLANE_REWEIGHT_SETTINGS_H

#include "support/arena.h"

#include <amplane/model.h>

/* Changes an input as "NAME=VALUE" says, or calls fail(). */
void apply_setting(Arena *arena, amplane_model *model, const char *setting);

#endif

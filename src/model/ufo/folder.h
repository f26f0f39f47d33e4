/* The files in a UFO's folder. */
#ifndef AMPLANE_MODEL_UFO_FOLDER_H
#define AMPLANE_MODEL_UFO_FOLDER_H

#include "model/draft.h"

#include <amplane/model.h>

bool ufo_is_model(Arena *arena, const char *folder);

/* The unrestricted model. Unless `held` is null, its files take the place of the folder's. */
Draft *ufo_read(Arena *arena, const char *folder, const amplane_model_source *held);

/* The name of the restriction that a file of this name holds, or null. */
const char *ufo_restriction_in(Arena *arena, const char *file);

bool ufo_has_restriction(Arena *arena, const char *folder, const char *name);

/* Applies one that the folder has, and the defaults that go with it. */
void ufo_apply_restriction(Arena *arena, Draft *draft, const char *folder,
                           const amplane_model_source *held, const char *name);

#endif

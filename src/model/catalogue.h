/* The models that can be named: those built in, and the UFO folders of the search path. */
#ifndef AMPLANE_MODEL_CATALOGUE_H
#define AMPLANE_MODEL_CATALOGUE_H

#include "model/draft.h"

#include <amplane/model.h>

/* Takes a name as amplane_model_load does. */
Draft *catalogue_draft(Arena *arena, const char *name);

/* The same again, from the files that it read. */
Draft *catalogue_draft_of(Arena *arena, const amplane_model_source *source);

typedef ARRAY(amplane_model_listing) Listings;

/* As amplane_model_list. */
Listings catalogue_list(Arena *arena);

#endif

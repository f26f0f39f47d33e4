/* Where a MadEvent job finds its process and its card. These run inside attempt(). */
#ifndef AMPLANE_BRIDGE_LOCATE_H
#define AMPLANE_BRIDGE_LOCATE_H

#include "bridge/description.h"

/* From the P directory or, if there is none, from AMPLANE_PROCESS and AMPLANE_MODEL. */
Description locate_description(Arena *arena);

const char *locate_card(Arena *arena);

#endif

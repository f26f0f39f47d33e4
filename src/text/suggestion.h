/* The name that a user may have meant. */
#ifndef AMPLANE_TEXT_SUGGESTION_H
#define AMPLANE_TEXT_SUGGESTION_H

#include "support/arena.h"

/* The search for the known name nearest to an unknown one. Set `wanted` and zero the rest. */
typedef struct {
    const char *wanted;
    const char *nearest;
    int distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *name);

/* "; the nearest is 'NAME'", or "" if nothing was considered. */
const char *suggestion_text(Arena *arena, const Suggestion *suggestion);

#endif

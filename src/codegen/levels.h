/* Gives each item a level: it runs after those of lower levels, and beside those of its own. The
 * sources are level 0. */
#ifndef AMPLANE_CODEGEN_LEVELS_H
#define AMPLANE_CODEGEN_LEVELS_H

#include "codegen/code.h"

#include <limits.h>

enum { NEVER = INT_MAX, FOREVER = INT_MAX - 1 };

typedef struct {
    int *of_items;        /* NEVER for one that is not needed */
    int *births, *deaths; /* by buffer: the levels from which and up to which it needs a place */
} Levels;

/* Every current is computed just before it is needed, which takes the least memory. */
Levels levels_find(const Code *code);

#endif

/* A text file as lines. */
#ifndef AMPLANE_BRIDGE_LINES_H
#define AMPLANE_BRIDGE_LINES_H

#include "support/arena.h"

/* The lines of a regular file of at most 256 MiB, without byte-order mark, line ends and trailing
 * blanks. Runs inside attempt(). */
StringArray lines_read(Arena *arena, const char *path);

#endif

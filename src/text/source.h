/* What the readers of users' files share: loading them, naming a place, suggesting a name. */
#ifndef AMPLANE_TEXT_SOURCE_H
#define AMPLANE_TEXT_SOURCE_H

#include "support/arena.h"

typedef struct {
    const char *file;
    int line;
} Place;

/* Fails with "FILE:LINE: cause". */
PRINTF_LIKE(3, 4)
_Noreturn void fail_at(Place place, amplane_status status, const char *format, ...);

/* The whole of a file or pipe, which must not be longer than `limit` bytes nor hold a null byte. */
char *text_read(Arena *arena, const char *path, size_t limit);

/* A copy without a byte-order mark or the no-break spaces of text pasted from a web page, in which
 * every line ends with '\n' alone. */
char *text_normalise(Arena *arena, const char *text);

char *text_copy(Arena *arena, const char *text, size_t length);
char *text_lower(Arena *arena, const char *text);

/* The number as MadGraph writes it into its default cards and its Fortran. */
double to_seven_digits(double x);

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

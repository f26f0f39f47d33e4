/* The report: one HTML page that needs no script and no other file. */
#ifndef AMPLANE_GENERATOR_PAGE_PAGE_H
#define AMPLANE_GENERATOR_PAGE_PAGE_H

#include "generator/generation.h"
#include "text/text.h"

/* Of a generation that wants a report, and has its integral and whatever events it wants. Like
 * those, it does not depend on threads or ranks. */
Text page_text(Arena *arena, const Generation *generation);

#endif

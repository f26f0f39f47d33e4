/* A program as text, read back from the steps that a kernel runs: where its operations go, and
 * then its sources and items. */
#ifndef AMPLANE_CODEGEN_SHOW_PROGRAM_H
#define AMPLANE_CODEGEN_SHOW_PROGRAM_H

#include "codegen/compile.h"
#include "text/listing.h"

/* `recipe` is the one that it was compiled with. Constants take their values at `point`. */
void show_program(Listing *listing, const Compiled *compiled, Recipe recipe, const Point *point);

#endif

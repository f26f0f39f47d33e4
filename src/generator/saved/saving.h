/* A trained generator as the bytes of a grids file. */
#ifndef AMPLANE_GENERATOR_SAVED_SAVING_H
#define AMPLANE_GENERATOR_SAVED_SAVING_H

#include "generator/generation.h"
#include "generator/saved/sections.h"

/* It must have been integrated. */
Text grids_text(Arena *arena, Generation *generation);

/* The sections that say what is generated, without the model's files. */
void inputs_put(SectionWriter *writer, Arena *scratch, const Generation *generation);

/* What tells a subprocess, in one order of the beams, from all others of its process. */
const char *member_name(Arena *arena, const BundleMember *member);

#endif

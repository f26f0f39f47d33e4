/* What surrounds a grids file's sections: its first line, with the version, and its checksum. */
#ifndef AMPLANE_GENERATOR_SAVED_ENVELOPE_H
#define AMPLANE_GENERATOR_SAVED_ENVELOPE_H

#include "generator/saved/sections.h"

void envelope_begin(SectionWriter *writer);
void envelope_seal(SectionWriter *writer);

/* All the bytes of a file, which may be packed with gzip. */
Text envelope_read(Arena *arena, const char *path);

/* Refuses what is no grids file, of a later version, or damaged. */
Sections envelope_open(Arena *arena, const char *bytes, size_t size);

#endif

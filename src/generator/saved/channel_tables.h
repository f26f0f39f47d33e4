/* A bundle's channels as tables, with a section for each column. */
#ifndef AMPLANE_GENERATOR_SAVED_CHANNEL_TABLES_H
#define AMPLANE_GENERATOR_SAVED_CHANNEL_TABLES_H

#include "generator/phase_space/channels.h"
#include "generator/saved/sections.h"

void channels_put(SectionWriter *writer, Arena *scratch, const ChannelSet *set);

/* Refuses any that the kernels could not run for these legs and beams. */
ChannelSet channels_take(Arena *arena, Arena *scratch, Sections sections, const Poles *poles);

#endif

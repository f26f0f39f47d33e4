/* The steps by which a grids file takes part in a generator's set-up, in their order. Each refuses
 * what the caller has given beside the file, if that differs from it. */
#ifndef AMPLANE_GENERATOR_SAVED_RESUMING_H
#define AMPLANE_GENERATOR_SAVED_RESUMING_H

#include "generator/generation.h"
#include "generator/saved/sections.h"
#include "support/index.h"

/* It lasts for the set-up. All zero can be closed. */
struct SavedGrids {
    Arena arena;
    Sections sections;
    SectionGroups bundles;
    Index members;
    IntArray bundle_of_member;
    amplane_model *model;
};

/* Reads the grids of the options, sets the generation's model if it has none, and its options.
 * Returns the process. `process` may be null. */
const char *saved_open(SavedGrids *saved, Generation *generation, const char *process);

/* The stored one, unless the options name another, with the settings. */
RunCard *saved_run_card(Generation *generation, const char *const *settings, Outlines outlines,
                        StringArray *warnings);

/* Those of the bundle that has this member; false if none has. */
bool saved_channels(Generation *generation, const BundleMember *member, const Poles *poles,
                    ChannelSet *set);

/* Once the PDFs are loaded and the bundles made. It is then trained and integrated. */
void saved_resume(Generation *generation);

void saved_close(SavedGrids *saved);

#endif

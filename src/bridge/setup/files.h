/* The files that `amplane madevent` adds to a process directory. It changes none of MadGraph's.
 * These functions run inside attempt(). */
#ifndef AMPLANE_BRIDGE_SETUP_FILES_H
#define AMPLANE_BRIDGE_SETUP_FILES_H

#include "bridge/setup/subprocess.h"

/* The texts of rules.mk and pages.f. */
extern const char madevent_rules[], madevent_pages[];

/* Checks that nothing is in the way before it writes. */
void madevent_add_files(Arena *arena, const char *root, MadeventSubprocesses subprocesses);

/* Also what has been built from them. Returns whether there was anything to remove. */
bool madevent_remove_files(Arena *arena, const char *root, StringArray subprocess_paths);

#endif

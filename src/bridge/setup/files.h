/* The files that `amplane madevent` adds to a process directory. It changes none of MadGraph's. */
#ifndef AMPLANE_BRIDGE_SETUP_FILES_H
#define AMPLANE_BRIDGE_SETUP_FILES_H

#include "bridge/setup/subprocess.h"
#include "cli/job.h"

/* Checks that nothing is in the way before it writes. */
void madevent_add_files(Job *job, const char *root, const MadeventSubprocess *subprocesses,
                        size_t count);

/* Also what has been built from them. Returns whether there was anything to remove. */
bool madevent_remove_files(Job *job, const char *root, StringArray subprocess_paths);

#endif

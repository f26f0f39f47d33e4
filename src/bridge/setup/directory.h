/* Lets a directory that MadGraph wrote for CUDACPP run on Amplane. These run inside attempt(). */
#ifndef AMPLANE_BRIDGE_SETUP_DIRECTORY_H
#define AMPLANE_BRIDGE_SETUP_DIRECTORY_H

#include "bridge/setup/subprocess.h"

typedef struct {
    MadeventSubprocesses subprocesses;
    StringArray warnings; /* the model's */
} MadeventDirectory;

/* Reads and plans every subprocess first, and changes nothing if one is refused. */
MadeventDirectory madevent_prepare(Arena *arena, const char *root);

/* Returns whether the directory had been prepared. */
bool madevent_undo(Arena *arena, const char *root);

#endif

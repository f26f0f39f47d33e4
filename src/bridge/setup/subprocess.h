/* Reading one of MadEvent's P directories. */
#ifndef AMPLANE_BRIDGE_SETUP_SUBPROCESS_H
#define AMPLANE_BRIDGE_SETUP_SUBPROCESS_H

#include "bridge/description.h"

#include <stdbool.h>

typedef struct {
    const char *path;
    Description description; /* without a model */
    IntArray pdg;            /* of its first flavour */
} MadeventSubprocess;

typedef ARRAY(MadeventSubprocess) MadeventSubprocesses;

/* Fails, naming the cause, for one that the bridge cannot serve. */
MadeventSubprocess madevent_subprocess_read(Arena *arena, const char *path);

#endif

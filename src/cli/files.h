/* The event files of a `reweight` run, and where each one's output goes. */
#ifndef AMPLANE_CLI_FILES_H
#define AMPLANE_CLI_FILES_H

#include "cli/job.h"

typedef struct {
    const char *input, *output;
    ARRAY(amplane_weight_summary) weights; /* empty unless it was done */
} File;

typedef struct {
    File *items;
    size_t count;
    bool are_in_folder;
} Files;

/* Names the outputs and creates their folders. Fails if an output would overwrite an input. */
Files files_plan(CliJob *job);

#endif

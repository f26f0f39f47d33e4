/* The table that closes a `reweight` run. */
#ifndef AMPLANE_CLI_REWEIGHT_SUMMARY_H
#define AMPLANE_CLI_REWEIGHT_SUMMARY_H

#include "cli/files.h"

/* Prints one table, or one JSON object, for all files, and warns of weights that collapse. */
void print_summary(CliJob *job, Files files);

#endif

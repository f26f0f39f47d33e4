/* What `generate` is to make, from its operand and its flags. */
#ifndef AMPLANE_CLI_GENERATE_INPUTS_H
#define AMPLANE_CLI_GENERATE_INPUTS_H

#include "cli/job.h"

typedef struct {
    const char *process;         /* null if the operand is a file of grids */
    const char *const *settings; /* of the run card, ended with null */
} GenerateInputs;

/* Completes the request with the files that the operand stands for. Sets job->model, unless the
 * grids have it. */
GenerateInputs read_inputs(CliJob *job);

#endif

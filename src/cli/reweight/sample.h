/* What `eval` and `reweight` share for event files: options, notices and the progress bar. */
#ifndef AMPLANE_CLI_REWEIGHT_SAMPLE_H
#define AMPLANE_CLI_REWEIGHT_SAMPLE_H

#include "cli/job.h"
#include "support/index.h"

typedef struct {
    CliJob *job;
    amplane_sample_options options; /* its context is this struct */
    amplane_options engine;
    Index notices; /* each is printed once, however many files give rise to it */
    bool shows_bar;
    const char *bar_label;
    void *results; /* for the command's own callbacks */
} SampleRun;

/* The bar is drawn if `wants_bar` and standard error is a terminal. */
SampleRun *sample_run_create(CliJob *job, bool wants_bar);
void sample_run_clear_bar(SampleRun *run);

#endif

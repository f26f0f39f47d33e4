/* What `generate` shows: a progress bar, and the closing table. */
#ifndef AMPLANE_CLI_GENERATE_REPORT_H
#define AMPLANE_CLI_GENERATE_REPORT_H

#include "cli/job.h"

/* On standard error. All zero is one that has not begun. */
typedef struct {
    bool is_shown;
    amplane_generator_phase phase;
    double phase_began, drawn; /* times */
} ProgressBar;

/* For amplane_generator_options.on_progress. */
int progress_draw(void *bar, amplane_generator_phase phase, double share);
void progress_clear(ProgressBar *bar);

/* What was written; each may be null. */
typedef struct {
    const char *events, *grids;
} RunFiles;

void print_result(CliJob *job, const amplane_generator_result *result, RunFiles files, int ranks,
                  double seconds);

#endif

/* One run of a command, and the steps that commands share.
 *
 * A command runs inside attempt(). fail() ends it with a message, and with exit status 2 for
 * AMPLANE_ERROR_ARGUMENT and 1 for anything else. */
#ifndef AMPLANE_CLI_JOB_H
#define AMPLANE_CLI_JOB_H

#include "cli/request.h"
#include "lhe/commands.h"
#include "text/output.h"

typedef struct {
    void (*release)(void *resource);
    void *resource;
} Cleanup;

typedef struct {
    Arena arena;
    CliRequest request;
    const char *process_card; /* its path, or null */
    Commands commands;        /* of a process card */
    const char *spare_model;  /* for one that that names, and that cannot be found; or null */
    amplane_model *model;
    amplane_process *process;
    amplane_error error; /* for calls into the library; see job_check */
    ARRAY(Cleanup) cleanups;
} CliJob;

/* The commands. */
void run_generate(CliJob *job);
void run_eval(CliJob *job);
void run_info(CliJob *job);
void run_widths(CliJob *job);
void run_bench(CliJob *job);
void run_madevent(CliJob *job);
void run_reweight(CliJob *job);

/* Fails with job->error unless the call succeeded. */
void job_check(CliJob *job, amplane_status status);

/* Has job_finish release a resource, however the command ends. */
void job_defer(CliJob *job, void (*release)(void *resource), void *resource);
void job_finish(CliJob *job);

/* The operand may be a process card, as a path or as text. Returns the process alone. */
const char *job_read_process(CliJob *job, const char *operand);

/* Sets job->model from --model or the process card, --card and --set, and prints its warnings. */
void job_load_model(CliJob *job);

amplane_options job_options(const CliJob *job);

/* Sets job->process from job->model, and prints its warnings. */
void job_create_process(CliJob *job, const char *text);

typedef struct {
    amplane_subprocess *items;
    size_t count;
    int max_legs;
} Subprocesses;

Subprocesses job_subprocesses(CliJob *job);

/* Fails if that is a card or a file of job->model. */
void job_protect_inputs(const CliJob *job, const char *path);

/* Likewise. Unless it was committed, it is discarded with the job. */
Output *job_create_output(CliJob *job, const char *path);
bool is_standard_output(const char *path);

/* Writes the card of job->model there, or prints it. */
void job_write_card(CliJob *job, const char *path);

/* Flushes standard output, and fails if anything printed so far was lost. */
void check_printed(void);

static inline const char *precision_name(amplane_precision precision) {
    return precision == AMPLANE_PRECISION_SINGLE ? "single" : "double";
}

/* A monotonic clock. */
double seconds_now(void);

/* By its name. */
bool is_event_file(const char *path);

/* With the flags that its remedy stands for. */
void print_error(const amplane_error *error);
void print_warning(const char *text);

#endif

/* A sample being worked on: its file, what it was generated with, and all that must be freed. */
#ifndef AMPLANE_REWEIGHT_SAMPLE_H
#define AMPLANE_REWEIGHT_SAMPLE_H

#include "lhe/banner.h"
#include "lhe/reader.h"
#include "support/index.h"

#include <amplane/reweight.h>

typedef struct {
    amplane_process **items;
    size_t count;
} ProcessHandles;

typedef struct {
    Arena arena, scratch;
    amplane_sample_options options;
    amplane_options engine;
    amplane_error error; /* for calls into the library */

    Reader reader;
    size_t most_events; /* of a block */
    Banner banner;
    const char *model_name;
    amplane_model *model;
    const amplane_model *defaults; /* the model before any card; null until it is needed */
    Commands process;              /* without lines if the subprocesses are to be inferred */

    ARRAY(amplane_model *) models;
    ARRAY(ProcessHandles) processes;
    Index notices;
} Sample;

/* An empty one, which can be closed. */
Sample sample_create(void);

/* One for another thread, which shares all that `source` has, but not its file. It says nothing. It
 * must be closed first. */
Sample sample_copy(const Sample *source);

/* Reads the header and loads the model. Like all that follows, it runs inside attempt(). */
void sample_open(Sample *sample, const char *path, const amplane_sample_options *options);
void sample_close(Sample *sample);

/* As reader_read_block. Fails at a second header that describes other events than the first. */
void sample_read_block(Sample *sample, size_t capacity);

/* A place for a handle that the sample is to free. It is valid until the next call. */
amplane_model **sample_new_model(Sample *sample);

/* Such places for processes, which stay valid. */
amplane_process **sample_new_processes(Sample *sample, size_t count);

/* A copy that the sample is to free. */
amplane_model *sample_copy_model(Sample *sample, const amplane_model *model);

/* The lines of a process that stands in for the banner's, whose labels it may use. */
Commands sample_other_process(Sample *sample, const char *process);

/* Gives a model with a running.py the settings of the banner's run card. */
void sample_follow_run_card(const Sample *sample, amplane_model *model);

/* As load_named_model. Returns null if that fails, and sample->error then says why. */
amplane_model *sample_find_model(Sample *sample, const char *name);

amplane_parameter parameter_at(const amplane_model *model, size_t index);

/* NaN if the model has none. */
double alpha_s_in(const amplane_model *model);

/* Tells the caller, unless the same has been said before. */
PRINTF_LIKE(3, 4)
void notify(Sample *sample, amplane_notice_kind kind, const char *format, ...);
void notify_model_warnings(Sample *sample, const amplane_model *model);

/* Fails if a callback asked for that. */
void check_callback(int result);

/* Tells the caller how far the reader has come. */
void report_progress(Sample *sample);

#endif

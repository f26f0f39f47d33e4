/* A sample being worked on: its file, what it was generated with, and all that must be freed. */
#ifndef AMPLANE_REWEIGHT_SAMPLE_H
#define AMPLANE_REWEIGHT_SAMPLE_H

#include "lhe/banner.h"
#include "lhe/reader.h"
#include "support/index.h"

#include <amplane/reweight.h>

typedef struct {
    Arena arena;
    amplane_sample_options options;
    amplane_options engine;
    amplane_error error; /* for calls into the library */

    Reader reader;
    Banner banner;
    const char *model_name;
    amplane_model *model;
    const char *card;    /* the model's values, written out */
    const char *process; /* null if the subprocesses are to be inferred */

    ARRAY(amplane_model *) models;
    ARRAY(amplane_process *) processes;
    Index notices;
} Sample;

/* An empty one, which can be closed. */
Sample sample_create(void);

/* Reads the header and loads the model. Like all that follows, it runs inside attempt(). */
void sample_open(Sample *sample, const char *path, const amplane_sample_options *options);
void sample_close(Sample *sample);

/* Places for a handle that the sample is to free. Each is valid until the next call. */
amplane_model **sample_new_model(Sample *sample);
amplane_process **sample_new_process(Sample *sample);

/* Loads a model that a file names, perhaps by its path on another machine. Returns null if that
 * fails, and sample->error then says why. */
amplane_model *sample_find_model(Sample *sample, const char *name);

/* Tells the caller, unless the same has been said before. */
PRINTF_LIKE(3, 4)
void notify(Sample *sample, amplane_notice_kind kind, const char *format, ...);
void notify_model_warnings(Sample *sample, const amplane_model *model);

/* Fails if a callback asked for that. */
void check_callback(int result);

/* Tells the caller how far the reader has come. */
void report_progress(Sample *sample);

#endif

/* amplane reweight */
#include "cli/ranks/ranks.h"
#include "cli/reweight/sample.h"
#include "cli/reweight/summary.h"

#include <string.h>

/* The work on the files. A file's result is each weight's summary, followed by its id and a NUL. */
typedef struct {
    CliJob *job;
    Files files;
    const char *card; /* null for a polynomial */
    SampleRun *run;
    Index errors; /* each is printed once */
    amplane_weight_summary summary;
    Text result;
} FileWork;

static void append_summary(void *context) {
    FileWork *work = context;
    const amplane_weight_summary *summary = &work->summary;
    const char *id = summary->id ? summary->id : "";
    text_add(&work->job->arena, &work->result, (const char *)summary, (const char *)(summary + 1));
    text_add(&work->job->arena, &work->result, id, id + strlen(id) + 1);
}

static int keep_summary(void *context, const amplane_weight_summary *summary) {
    FileWork *work = ((SampleRun *)context)->results;
    work->summary = *summary;
    return attempt(append_summary, work, NULL) != AMPLANE_OK;
}

static void read_summaries(Arena *arena, Text result, File *file) {
    for (size_t offset = 0; offset < result.count;) {
        amplane_weight_summary summary;
        memcpy(&summary, result.items + offset, sizeof summary);
        const char *id = result.items + offset + sizeof summary;
        summary.id = *id ? id : NULL;
        APPEND(arena, file->weights, summary);
        offset += sizeof summary + strlen(id) + 1;
    }
}

/* A file that fails has an empty result, and does not stop the others. */
static Text reweight_file(void *context, size_t index) {
    FileWork *work = context;
    CliJob *job = work->job;
    const size_t count = work->files.count;
    const File *file = &work->files.items[index];
    if (count > 1)
        work->run->bar_label = arena_format(&job->arena, "file %zu of %zu  ", index + 1, count);
    work->result.count = 0;
    const amplane_status status = amplane_sample_reweight(file->input, work->card, file->output,
                                                          &work->run->options, &job->error);
    sample_run_clear_bar(work->run);
    if (status == AMPLANE_OK && work->summary.is_reused)
        fprintf(stderr, "amplane: note: skipped %s, which is complete\n", file->output);
    if (status == AMPLANE_OK)
        return work->result;
    if (count == 1 && !ranks_find().has_open_mpi) /* whose other ranks would wait for ever */
        rethrow(&job->error);
    bool is_new;
    index_insert(&job->arena, &work->errors, job->error.message, strlen(job->error.message),
                 &is_new);
    if (is_new)
        print_error(&job->error);
    return (Text){0};
}

/* Null on all ranks but one. */
static const Text *reweight_files(CliJob *job, Files files) {
    const Ranks ranks = ranks_find();
    FileWork work = {job, files, .run = sample_run_create(job, ranks.count == 1)};
    work.card = job->request.polynomial ? NULL : job->request.operands.items[files.count];
    work.run->results = &work;
    work.run->options.on_summary = keep_summary;
    work.run->options.reuse_output = files.are_in_folder;

    /* Ranks that differ in other flags, as in --device, still have the same tasks. */
    Tasks tasks = {files.count, reweight_file, &work,
                   .folder = folder_of(&job->arena, files.items[0].output)};
    FOR_EACH (file, files)
        text_format(&job->arena, &tasks.name, "%s\n%s\n", file->input, file->output);
    text_format(&job->arena, &tasks.name, "%s", work.card ? work.card : job->request.polynomial);
    return ranks_share(job, ranks, &tasks);
}

static void check_all_done(Files files) {
    const File *first_failed = NULL;
    size_t failed = 0;
    FOR_EACH (file, files)
        if (file->weights.count == 0 && failed++ == 0)
            first_failed = file;
    if (first_failed)
        fail(AMPLANE_ERROR_INPUT, "%zu of %zu files failed, first %s%s", failed, files.count,
             first_failed->input, failed < files.count ? "; a rerun skips the others" : "");
}

void run_reweight(CliJob *job) {
    const CliRequest *request = &job->request;
    if (request->operands.count < (request->polynomial ? 1 : 2) || !request->output)
        fail(AMPLANE_ERROR_ARGUMENT, "reweight takes event files, a reweight card and -o OUTPUT");
    if (request->polynomial && request->operands.count > 1 &&
        !is_event_file(request->operands.items[request->operands.count - 1]))
        fail(AMPLANE_ERROR_ARGUMENT, "--polynomial takes the place of a reweight card");
    if (!request->polynomial && is_event_file(request->operands.items[request->operands.count - 1]))
        fail(AMPLANE_ERROR_ARGUMENT, "the reweight card must follow the event files");
    if (strcmp(request->output, "-") == 0)
        fail(AMPLANE_ERROR_ARGUMENT, "-o takes a file or a folder: standard output has the table");

    Files files = files_plan(job);
    const Text *results = reweight_files(job, files);
    if (!results)
        return;
    for (size_t index = 0; index < files.count; index++)
        read_summaries(&job->arena, results[index], &files.items[index]);
    check_all_done(files);
    print_summary(job, files);
}

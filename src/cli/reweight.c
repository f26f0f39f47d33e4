/* amplane reweight */
#include "cli/ranks.h"
#include "cli/sample.h"
#include "cli/summary.h"

#include <string.h>
#include <zlib.h>

/* What a rank sends to rank 0 for each weight of each file, followed by the id and a NUL. */
typedef struct {
    size_t file;
    amplane_weight_summary summary;
} Record;

typedef struct {
    Arena *arena;
    Text bytes;
    Record next;
} Records;

static void append_record(void *context) {
    Records *records = context;
    const char *id = records->next.summary.id ? records->next.summary.id : "";
    const char *record = (const char *)&records->next;
    text_add(records->arena, &records->bytes, record, record + sizeof records->next);
    text_add(records->arena, &records->bytes, id, id + strlen(id) + 1);
}

static int keep_summary(void *context, const amplane_weight_summary *summary) {
    Records *records = ((SampleRun *)context)->results;
    records->next.summary = *summary;
    return attempt(append_record, records, NULL) != AMPLANE_OK;
}

static void read_records(Arena *arena, Text bytes, Files files) {
    for (size_t offset = 0; offset < bytes.count;) {
        Record record;
        memcpy(&record, bytes.items + offset, sizeof record);
        const char *id = bytes.items + offset + sizeof record;
        record.summary.id = *id ? id : NULL;
        APPEND(arena, files.items[record.file].weights, record.summary);
        offset += sizeof record + strlen(id) + 1;
    }
}

/* Ranks with different commands would leave each other's files undone. */
static void check_same_files(Job *job, Ranks ranks, Files files) {
    uLong sum = 0;
    FOR_EACH (file, files)
        sum = crc32(sum, (const Bytef *)file->output, (uInt)strlen(file->output) + 1);
    if (!ranks_agree(job, ranks, sum))
        fail(AMPLANE_ERROR_ARGUMENT, "under mpirun, all ranks must be given the same files");
}

/* A file that fails does not stop the others. Returns the records of those that succeed. */
static Text reweight_share(Job *job, Ranks ranks, Files files) {
    Records records = {.arena = &job->arena};
    SampleRun *run = sample_run_create(job, ranks.count == 1);
    run->results = &records;
    run->options.on_summary = keep_summary;
    run->options.reuse_output = files.are_in_folder;
    const char *card = job->request.operands.items[files.count];
    Index errors = {0};

    for (size_t index = (size_t)ranks.rank; index < files.count; index += (size_t)ranks.count) {
        const File *file = &files.items[index];
        if (files.count > 1)
            run->bar_label = arena_format(&job->arena, "file %zu of %zu  ", index + 1, files.count);
        records.next.file = index;
        size_t size_before = records.bytes.count;
        amplane_status status =
            amplane_sample_reweight(file->input, card, file->output, &run->options, &job->error);
        sample_run_clear_bar(run);
        if (status == AMPLANE_OK && records.next.summary.is_reused)
            fprintf(stderr, "amplane: note: skipped %s, which is complete\n", file->output);
        if (status == AMPLANE_OK)
            continue;
        if (files.count == 1 && ranks.count == 1)
            job_check(job, status);
        records.bytes.count = size_before;
        bool is_new;
        index_insert(&job->arena, &errors, job->error.message, strlen(job->error.message), &is_new);
        if (is_new)
            print_error(&job->error);
    }
    return records.bytes;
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

void run_reweight(Job *job) {
    const Request *request = &job->request;
    if (request->operands.count < 2 || !request->output)
        fail(AMPLANE_ERROR_ARGUMENT, "reweight takes event files, a reweight card and -o OUTPUT");
    if (is_event_file(request->operands.items[request->operands.count - 1]))
        fail(AMPLANE_ERROR_ARGUMENT, "the reweight card must follow the event files");
    if (strcmp(request->output, "-") == 0)
        fail(AMPLANE_ERROR_ARGUMENT, "-o takes a file or a folder: standard output has the table");

    Files files = files_plan(job);
    Ranks ranks = ranks_join(job);
    check_same_files(job, ranks, files);
    Text records = ranks_gather(job, ranks, reweight_share(job, ranks, files));
    if (ranks.rank != 0)
        return;
    read_records(&job->arena, records, files);
    check_all_done(files);
    print_summary(job, files);
}

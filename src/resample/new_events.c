#include "resample/new_events.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_FILES = 500 }; /* each holds a descriptor */

/* "out.lhe.gz" becomes "out_ID.lhe.gz". */
static const char *path_for(Arena *arena, const char *path, const char *id) {
    if (strchr(id, '/'))
        fail(AMPLANE_ERROR_INPUT, "the id '%s' is to be part of a file's name, and has a slash",
             id);
    size_t stem = strlen(path) - (ends_with(path, ".gz") ? strlen(".gz") : 0);
    if (ends_with(text_copy(arena, path, stem), ".lhe"))
        stem -= strlen(".lhe");
    return arena_format(arena, "%.*s_%s%s", (int)stem, path, id, path + stem);
}

static void open_files(NewEvents *job, Weigher *weigher, const char *input, const char *path) {
    Sample *sample = weigher->sample;
    const char *const *description = weigher_describe(weigher);
    FOR_EACH (hypothesis, weigher->hypotheses) {
        NewFile file = {sample, path, {hypothesis, .description = *description++}, .copied = 0};
        if (weigher->hypotheses.count > 1)
            file.path = path_for(&sample->arena, path, hypothesis->id);
        check_not_overwritten(input, file.path);
        weigher_protect(weigher, file.path);
        APPEND(&sample->arena, job->files, file);
    }
    output_open(&job->output, &job->arena, job->files.items[0].path);
    FOR_EACH (file, job->files)
        spool_open(&file->spool, &job->output);
}

static void add_block(NewEvents *job, const Weigher *weigher, Tally *tally, double *weights) {
    const Block *block = &weigher->sample->reader.block;
    for (size_t index = 0; index < block->events.count; index++) {
        const Event *event = &block->events.items[index];
        for (size_t k = 0; k < job->files.count; k++) {
            const MovedEvent *events = job->mover.targets[k].events;
            const MovedEvent *moved = events ? &events[index] : NULL;
            weights[k] =
                event->weight * (moved ? moved->factor : 1) * weigher_ratio(weigher, k, index);
            new_file_add(&job->files.items[k], event, weigher->evaluator.prepared[index].channel,
                         moved, weights[k]);
        }
        tally_add(tally, event, weights);
    }
    FOR_EACH (file, job->files)
        new_file_end_block(file);
}

static void write_files(NewEvents *job, Weigher *weigher, Tally *tally) {
    Sample *sample = weigher->sample;
    FOR_EACH (file, job->files) {
        if (file->events == 0)
            fail(AMPLANE_ERROR_INPUT, "%s leaves no phase space for any event",
                 weigher->evaluator.columns.items[file - job->files.items].origin);
        FOR_EACH (input, job->mover.collider.pdf.files)
            check_not_overwritten(*input, file->path);
    }
    for (size_t k = 0; k < job->files.count; k++) {
        NewFile *file = &job->files.items[k];
        if (k > 0)
            output_open(&job->output, &job->arena, file->path);
        const amplane_weight_summary summary = tally_summary(tally, 1 + k, sample);
        new_file_write(file, &job->output, tally_share_in_pb(tally, sample), &summary);
        output_commit(&job->output);
        output_discard(&job->output);
        arena_clear(&job->arena);
        spool_close(&file->spool);
        if (job->files.count > 1)
            notify(sample, AMPLANE_NOTICE_NOTE, "the events of '%s' are in %s",
                   file->header.hypothesis->id, file->path);
        if (file->dropped > 0)
            notify(sample, AMPLANE_NOTICE_NOTE,
                   "%s lacks %" PRIu64 " events, for whose new masses the energy is too little",
                   file->path, file->dropped);
    }
}

void new_events_make(NewEvents *job, Weigher *weigher, const char *input, const char *path,
                     Tally *tally) {
    Sample *sample = weigher->sample;
    Evaluator *evaluator = &weigher->evaluator;
    if (weigher->hypotheses.count > MOST_FILES)
        fail(AMPLANE_ERROR_LIMIT, "%s asks for more than the limit of %d files of new events",
             weigher->card.name, MOST_FILES);
    double *weights = NEW(&sample->arena, double, weigher->hypotheses.count);
    evaluator->has_no_order = true;
    mover_create(&job->mover, weigher);
    for (bool is_first = true; !sample->reader.is_finished; is_first = false) {
        evaluator_read(evaluator);
        if (is_first) {
            weigher_begin(weigher);
            open_files(job, weigher, input, path);
        }
        mover_move(&job->mover);
        evaluator_evaluate(evaluator);
        if (is_first)
            weigher_check_coverage(weigher);
        add_block(job, weigher, tally, weights);
        report_progress(sample);
    }
    write_files(job, weigher, tally);
    evaluator_finish(evaluator);
}

void new_events_close(NewEvents *job) {
    output_discard(&job->output);
    arena_clear(&job->arena);
    FOR_EACH (file, job->files)
        spool_close(&file->spool);
    mover_close(&job->mover);
}

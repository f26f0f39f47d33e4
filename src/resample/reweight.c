/* amplane_sample_reweight: w' = w |M|²(hypothesis) / |M|²(sample), for all hypotheses in one pass.
 */
#include "resample/new_events.h"
#include "reweight/polynomials/archive.h"
#include "reweight/reuse.h"
#include "reweight/weigher.h"
#include "text/output.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct {
    const char *path, *card_path, *output_path;
    const amplane_sample_options *options;
    bool has_late_ambiguity; /* see weigher_rule */

    Sample sample;
    Input card_input;
    Output output;

    Weigher weigher;
    NewEvents new_events;
    Archive archive;
    bool writes_archive, writes_events;
    Weights weights;
    Tally tally;
    ARRAY(int32_t) codes; /* of the event that is being handed over */
    ARRAY(double) momenta;
} Reweighting;

static void declare_weights(Reweighting *job) {
    Sample *sample = &job->sample;
    const char *const *description = weigher_describe(&job->weigher);
    job->weights = weights_create(&sample->arena, &sample->reader, sample->options.replace_weights);
    FOR_EACH (hypothesis, job->weigher.hypotheses)
        weights_add(&job->weights, hypothesis->id, *description++);
    if (weights_write_header(&job->weights))
        notify(sample, AMPLANE_NOTICE_NOTE,
               "the output is marked as version 3, since Pythia reads no weights in version 1");
}

static void write_text(Reweighting *job) {
    if (job->writes_events)
        output_write(&job->output, job->weights.text.items, job->weights.text.count);
    job->weights.text.count = 0;
}

static void hand_over(Reweighting *job, const Event *event, const double *coefficients) {
    Sample *sample = &job->sample;
    const Block *block = &sample->reader.block;
    job->codes.count = job->momenta.count = 0;
    for (size_t k = event->first_entry; k < event->first_entry + event->entry_count; k++) {
        APPEND(&sample->arena, job->codes, block->entries.items[k].pdg);
        APPEND(&sample->arena, job->codes, block->entries.items[k].status);
        for (int mu = 0; mu < 4; mu++)
            APPEND(&sample->arena, job->momenta, block->motions.items[k].momentum[mu]);
    }
    const amplane_sample_event whole = {
        sizeof whole,     event->entry_count, job->weigher.hypotheses.count,
        job->codes.items, job->momenta.items, event->weight,
        coefficients};
    if (job->writes_archive)
        archive_add(&job->archive, &whole);
    if (sample->options.on_event)
        check_callback(sample->options.on_event(sample->options.context, &whole));
}

static void write_block(Reweighting *job, double *values) {
    const Block *block = &job->sample.reader.block;
    for (size_t index = 0; index < block->events.count; index++) {
        const Event *event = &block->events.items[index];
        for (size_t weight = 0; weight < job->weigher.hypotheses.count; weight++) {
            values[weight] = event->weight * weigher_ratio(&job->weigher, weight, index);
            if (!isfinite(values[weight]))
                fail_event(&job->sample.reader, event, "%s is not finite",
                           job->weigher.evaluator.columns.items[weight].origin);
        }
        if (job->writes_archive || (job->weigher.monomials && job->sample.options.on_event))
            hand_over(job, event, values);
        if (job->writes_events)
            weights_write_event(&job->weights, event, values);
        write_text(job);
        tally_add(&job->tally, event, values);
    }
    if (job->writes_events)
        weights_end_block(&job->weights);
    write_text(job);
}

/* Whether an ambiguous event has changed the rule of a weight that is partly written. */
static bool must_start_again(const Reweighting *job) {
    bool must = false;
    for (size_t index = 1;
         job->weigher.evaluator.first_ambiguous && index < job->weigher.hypotheses.count; index++)
        must |=
            job->weigher.evaluator.columns.items[index].rule != weigher_rule(&job->weigher, index);
    if (must && (!is_regular_file(job->path) ||
                 (job->card_path && !is_regular_file(job->card_path)) || !job->output.target))
        fail_with((Fault){.remedy = AMPLANE_REMEDY_SUM_HELICITIES},
                  "event %" PRIu64
                  " is ambiguous, so MadGraph's rule sums the helicities of earlier "
                  "events too, and a pipe cannot be gone through again",
                  job->weigher.evaluator.first_ambiguous);
    return must;
}

/* Starts with the header in the weights' text, and the first block read. */
static bool write_output(Reweighting *job) {
    Sample *sample = &job->sample;
    double *values = NEW(&sample->arena, double, job->weigher.hypotheses.count);
    job->tally = tally_create(&sample->arena, job->weigher.hypotheses.count);
    evaluator_evaluate(&job->weigher.evaluator);
    weigher_check_coverage(&job->weigher);
    if (job->output_path)
        output_open(&job->output, &sample->arena, job->output_path);
    if (job->writes_archive)
        archive_open(&job->archive, &job->output);
    write_text(job);
    for (;;) {
        write_block(job, values);
        report_progress(sample);
        if (sample->reader.is_finished)
            break;
        evaluator_read(&job->weigher.evaluator);
        if (must_start_again(job))
            return false;
        evaluator_evaluate(&job->weigher.evaluator);
    }
    if (job->writes_archive)
        archive_write(&job->archive, job->weigher.hypotheses,
                      tally_share_in_pb(&job->tally, sample));
    if (job->output_path)
        output_commit(&job->output);
    evaluator_finish(&job->weigher.evaluator);
    return true;
}

static void warn_of_method(Reweighting *job) {
    Sample *sample = &job->sample;
    bool is_nlo = sample->banner.is_nlo;
    FOR_EACH (event, sample->reader.block.events)
        is_nlo |= sample->banner.commands.lines.count == 0 &&
                  (event->weight < 0 || event->continues_group);
    if (is_nlo)
        notify(
            sample, AMPLANE_NOTICE_WARNING,
            "this is an NLO sample, but its new weights use ratios of tree-level matrix elements%s",
            job->weigher.card.asks_for_nlo ? ", whatever 'change mode' says" : "");
    if (job->weigher.evaluator.first_ambiguous)
        notify(sample, AMPLANE_NOTICE_NOTE,
               "identical legs have different mothers: as in MadGraph, all their orders count, and "
               "helicities are summed");
}

static void report_summaries(Reweighting *job, bool is_reused) {
    const amplane_sample_options *options = &job->sample.options;
    for (size_t index = 0; options->on_summary && index <= job->weigher.hypotheses.count; index++) {
        amplane_weight_summary summary = tally_summary(&job->tally, index, &job->sample);
        summary.id = index > 0 ? job->weigher.hypotheses.items[index - 1].id : NULL;
        summary.is_reused = is_reused;
        summary.is_collapsed &= !job->weigher.monomials; /* a term may well add up to nothing */
        check_callback(options->on_summary(options->context, &summary));
    }
}

static void reweight_sample(void *context) {
    Reweighting *job = context;
    Sample *sample = &job->sample;
    if (job->output_path) {
        check_not_overwritten(job->path, job->output_path);
        check_not_overwritten(job->card_path, job->output_path);
    }
    job->writes_archive = job->output_path && ends_with(job->output_path, ".npz");
    job->writes_events = job->output_path && !job->writes_archive;
    if (job->writes_archive && job->card_path)
        fail(AMPLANE_ERROR_ARGUMENT,
             "a reweight card gives a Les Houches file, and only a polynomial a NumPy archive: %s",
             job->output_path);
    ReweightCard card;
    if (job->card_path) {
        input_open(&job->card_input, &sample->arena, job->card_path);
        card = reweight_card_read(&sample->arena, &job->card_input);
    }
    sample_open(sample, job->path, job->options);
    if (!job->card_path == !sample->options.polynomial)
        fail(AMPLANE_ERROR_ARGUMENT, "reweighting takes either a reweight card or a polynomial");
    weigher_create(&job->weigher, sample, job->card_path ? &card : NULL);
    job->weigher.has_late_ambiguity = job->has_late_ambiguity;
    if (job->output_path)
        weigher_protect(&job->weigher, job->output_path);
    else if (!job->weigher.monomials || !sample->options.on_event)
        fail(AMPLANE_ERROR_ARGUMENT, "the output's path is null");
    job->tally = tally_create(&sample->arena, job->weigher.hypotheses.count);
    if (job->weigher.card.writes_new_events) {
        new_events_make(&job->new_events, &job->weigher, job->path, job->output_path, &job->tally);
        warn_of_method(job);
        report_summaries(job, false);
        return;
    }
    evaluator_read(&job->weigher.evaluator);
    weigher_begin(&job->weigher);
    if (job->writes_events)
        declare_weights(job);
    warn_of_method(job);

    bool is_reused = sample->options.reuse_output && job->writes_events &&
                     !sample->options.on_event &&
                     output_is_complete(job->path, job->output_path, &job->weights, &job->tally);
    job->has_late_ambiguity = !is_reused && !write_output(job);
    if (job->has_late_ambiguity)
        return;
    warn_of_method(job); /* later events may give further cause */
    report_summaries(job, is_reused);
}

amplane_status amplane_sample_reweight(const char *path, const char *reweight_card,
                                       const char *output, const amplane_sample_options *options,
                                       amplane_error *error) {
    if (!path)
        return report(error, AMPLANE_ERROR_ARGUMENT, "a path is null");
    amplane_status status;
    bool has_late_ambiguity = false;
    do {
        Reweighting job = {.path = path,
                           .card_path = reweight_card,
                           .output_path = output,
                           .options = options,
                           .has_late_ambiguity = has_late_ambiguity,
                           .sample = sample_create()};
        status = attempt(reweight_sample, &job, error);
        has_late_ambiguity = job.has_late_ambiguity;
        new_events_close(&job.new_events);
        archive_close(&job.archive);
        output_discard(&job.output);
        input_close(&job.card_input);
        sample_close(&job.sample);
    } while (status == AMPLANE_OK && has_late_ambiguity);
    return status;
}

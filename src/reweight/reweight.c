/* amplane_sample_reweight: w' = w |M|²(hypothesis) / |M|²(sample), for all hypotheses in one pass.
 */
#include "reweight/coverage.h"
#include "reweight/reuse.h"
#include "text/output.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct {
    const char *path, *card_path, *output_path;
    const amplane_sample_options *options;
    bool has_late_ambiguity; /* see rule_of */

    Sample sample;
    Input card_input;
    Output output;

    ReweightCard card;
    const SamplePolynomial *polynomial; /* in its place */
    Hypotheses hypotheses;
    Evaluator evaluator; /* its first columns are those of the hypotheses */
    size_t *baselines;   /* for each that changes the model, a column as check_transfer takes it */
    size_t denominators[HELICITY_RULE_COUNT]; /* columns; 0 for none */
    Weights weights;
    Tally tally;
    ARRAY(int32_t) codes; /* of the event that is being handed over */
    ARRAY(double) momenta;
} Reweighting;

static bool are_same_text(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

static size_t add_theory(Reweighting *job, const Launch *launch, const amplane_model *model,
                         const char *process) {
    Sample *sample = &job->sample;
    Theory theory = {.model = model,
                     .model_name = launch->model ? launch->model : sample->model_name,
                     .process = process ? sample_other_process(sample, process) : sample->process,
                     .origin = arena_format(&sample->arena, "the launch at %s:%zu", job->card.name,
                                            launch->line_number)};
    APPEND(&sample->arena, job->evaluator.channels.theories, theory);
    return job->evaluator.channels.theories.count - 1;
}

/* Launches share a theory until the card changes the model or the process. */
static size_t theory_of(Reweighting *job, const Hypothesis *hypothesis) {
    const Launch *launch = hypothesis->launch;
    if (!launch->model && !launch->process)
        return 0;
    const Launch *previous = hypothesis > job->hypotheses.items ? hypothesis[-1].launch : NULL;
    if (previous && are_same_text(previous->model, launch->model) &&
        are_same_text(previous->process, launch->process))
        return job->evaluator.channels.theories.count - 1;
    return add_theory(job, launch, hypothesis->model, launch->process);
}

/* Sums are unbiased for every hypothesis; the events' own helicities miss those that the sample
 * lacks. With these, MadGraph goes through the file once for each weight, and sums from the first
 * ambiguous event on: so for all weights but the first, from the start. */
static HelicityRule rule_of(const Reweighting *job, size_t weight) {
    amplane_sample_helicity asked = job->sample.options.helicity;
    if (asked == AMPLANE_SAMPLE_HELICITY_SUM ||
        (asked == AMPLANE_SAMPLE_HELICITY_DEFAULT &&
         !job->hypotheses.items[weight].launch->takes_helicities))
        return HELICITIES_SUMMED;
    uint64_t ambiguous = job->evaluator.first_ambiguous;
    return ambiguous == 1 || (weight > 0 && (ambiguous || job->has_late_ambiguity))
               ? HELICITIES_SUMMED
               : HELICITIES_UNTIL_AMBIGUOUS;
}

static void add_numerators(Reweighting *job) {
    Evaluator *evaluator = &job->evaluator;
    evaluator_create(evaluator, &job->sample, job->hypotheses.count + HELICITY_RULE_COUNT, false);
    evaluator->channels.order_rule = job->card.order_rule;
    evaluator->channels.allows_missing_final_state = job->card.allows_missing_final_state;
    FOR_EACH (hypothesis, job->hypotheses) {
        Column column = {
            .model = hypothesis->model,
            .theory = theory_of(job, hypothesis),
            .origin = arena_format(&job->sample.arena, "%s:%zu: the weight '%s'", job->card.name,
                                   hypothesis->launch->line_number, hypothesis->id),
        };
        if (job->polynomial) {
            column.polynomial = job->polynomial;
            column.term = (size_t)(hypothesis - job->hypotheses.items);
            column.origin = "the polynomial";
        }
        evaluator_add_column(evaluator, column);
    }
}

static void add_baselines(Reweighting *job) {
    Evaluator *evaluator = &job->evaluator;
    job->baselines = NEW(&job->sample.arena, size_t, job->hypotheses.count);
    for (size_t index = 0; index < job->hypotheses.count; index++) {
        const Hypothesis *hypothesis = &job->hypotheses.items[index];
        if (index > 0 && hypothesis[-1].transferred == hypothesis->transferred) {
            job->baselines[index] = job->baselines[index - 1];
        } else if (hypothesis->transferred) {
            Column column = {.model = hypothesis->transferred};
            column.theory = add_theory(job, hypothesis->launch, column.model, NULL);
            evaluator->channels.theories.items[column.theory].is_optional = true;
            column.origin = evaluator->channels.theories.items[column.theory].origin;
            job->baselines[index] = evaluator_add_column(evaluator, column);
        }
    }
}

static void need_denominator(Reweighting *job, HelicityRule rule) {
    if (!job->denominators[rule])
        job->denominators[rule] = evaluator_add_column(
            &job->evaluator,
            (Column){.model = job->sample.model, .rule = rule, .origin = job->path});
}

static void choose_helicities(Reweighting *job) {
    for (size_t index = 0; index < job->hypotheses.count; index++) {
        job->evaluator.columns.items[index].rule = rule_of(job, index);
        need_denominator(job, rule_of(job, index));
        if (job->baselines[index])
            need_denominator(job, HELICITIES_SUMMED);
    }
}

static void check_coverage(Reweighting *job) {
    const Column *columns = job->evaluator.columns.items;
    for (size_t index = 0; index < job->hypotheses.count; index++)
        if (job->baselines[index])
            check_transfer(&job->evaluator, &columns[job->baselines[index]],
                           &columns[job->denominators[HELICITIES_SUMMED]],
                           &job->hypotheses.items[index], columns[index].theory);
    warn_of_missing_subprocesses(&job->evaluator);
}

static unsigned long checksum_of_values(Sample *sample) {
    size_t size = amplane_model_write_card(sample->model, NULL, 0);
    char *card = NEW(&sample->arena, char, size + 1);
    amplane_model_write_card(sample->model, card, size + 1);
    return crc32_z(0, (const Bytef *)card, size);
}

/* All besides its parameters that a weight depends on. So equal headers mean the same job. */
static const char *describe_method(Reweighting *job) {
    static const char *const off_shell[] = {"project", "keep", "refuse"};
    static const char *const orders[] = {"averaged", "max", "crash", "kept"};
    Sample *sample = &job->sample;
    const Preparation *preparation = &job->evaluator.preparation;
    Arena *arena = &sample->arena;
    Text text = {0};
    text_format(arena, &text, "frame %s",
                preparation->is_in_lab          ? "lab"
                : preparation->frame_legs.count ? "me_frame"
                                                : "partonic");
    text_format(arena, &text, ", off-shell %s", off_shell[sample->options.off_shell]);
    if (sample->engine.tchannel_widths == AMPLANE_TCHANNEL_WIDTHS_ZERO)
        text_format(arena, &text, ", t-channel widths zero");
    if (sample->engine.precision == AMPLANE_PRECISION_SINGLE)
        text_format(arena, &text, ", single precision");
    if (job->card.order_rule != ORDERS_AVERAGE)
        text_format(arena, &text, ", order of identical legs %s", orders[job->card.order_rule]);
    text_format(arena, &text, "\n# relative to model %s (%08" PRIx32 ") with card %08lx",
                sample->model_name, amplane_model_checksum(sample->model),
                checksum_of_values(sample));
    if (sample->options.process)
        text_format(arena, &text, " and process %s", sample->options.process);
    return text.items;
}

static void declare_weights(Reweighting *job) {
    Sample *sample = &job->sample;
    const char *method = describe_method(job);
    bool has_helicities = job->evaluator.without_helicities < sample->reader.event_count;
    job->weights = weights_create(&sample->arena, &sample->reader, sample->options.replace_weights);
    const Column *column = job->evaluator.columns.items;
    FOR_EACH (hypothesis, job->hypotheses) {
        bool is_summed = column++->rule == HELICITIES_SUMMED || !has_helicities;
        weights_add(&job->weights, hypothesis->id,
                    arena_format(&sample->arena, "%s# amplane %s: helicity %s, %s\n",
                                 hypothesis->description, amplane_version(),
                                 is_summed ? "sum" : "event", method));
    }
    if (weights_write_header(&job->weights))
        notify(sample, AMPLANE_NOTICE_NOTE,
               "the output is marked as version 3, since Pythia reads no weights in version 1");
}

static void write_text(Reweighting *job) {
    if (job->output_path)
        output_write(&job->output, job->weights.text.items, job->weights.text.count);
    job->weights.text.count = 0;
}

static double new_weight(const Reweighting *job, const Column *column, size_t index) {
    const Reader *reader = &job->sample.reader;
    const Event *event = &reader->block.events.items[index];
    const Column *own = &job->evaluator.columns.items[job->denominators[column->rule]];
    double denominator = evaluator_denominator(&job->evaluator, own, column->theory, index);
    if (denominator == 0) {
        bool is_polarised =
            column->rule != HELICITIES_SUMMED && job->evaluator.prepared[index].has_helicities;
        fail_with(event_fault(reader, event,
                              is_polarised ? AMPLANE_REMEDY_SUM_HELICITIES : AMPLANE_REMEDY_NONE),
                  "the denominator is zero: the sample's own |M|^2 vanishes%s",
                  is_polarised ? " for the event's helicities" : "");
    }
    double weight = event->weight * (column->values[index] / denominator);
    if (!isfinite(weight))
        fail_event(reader, event, "%s is not finite", column->origin);
    return weight;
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
    const amplane_sample_event whole = {sizeof whole,     event->entry_count, job->hypotheses.count,
                                        job->codes.items, job->momenta.items, event->weight,
                                        coefficients};
    check_callback(sample->options.on_event(sample->options.context, &whole));
}

static void write_block(Reweighting *job, double *values) {
    const Block *block = &job->sample.reader.block;
    for (size_t index = 0; index < block->events.count; index++) {
        for (size_t weight = 0; weight < job->hypotheses.count; weight++)
            values[weight] = new_weight(job, &job->evaluator.columns.items[weight], index);
        if (job->polynomial && job->sample.options.on_event)
            hand_over(job, &block->events.items[index], values);
        if (job->output_path)
            weights_write_event(&job->weights, &block->events.items[index], values);
        write_text(job);
        tally_add(&job->tally, &block->events.items[index], values);
    }
    if (job->output_path)
        weights_end_block(&job->weights);
    write_text(job);
}

/* Whether an ambiguous event has changed the rule of a weight that is partly written. */
static bool must_start_again(const Reweighting *job) {
    bool must = false;
    for (size_t index = 1; job->evaluator.first_ambiguous && index < job->hypotheses.count; index++)
        must |= job->evaluator.columns.items[index].rule != rule_of(job, index);
    if (must && (!is_regular_file(job->path) ||
                 (job->card_path && !is_regular_file(job->card_path)) || !job->output.target))
        fail_with((Fault){.remedy = AMPLANE_REMEDY_SUM_HELICITIES},
                  "event %" PRIu64
                  " is ambiguous, so MadGraph's rule sums the helicities of earlier "
                  "events too, and a pipe cannot be gone through again",
                  job->evaluator.first_ambiguous);
    return must;
}

/* Starts with the header in the weights' text, and the first block read. */
static bool write_output(Reweighting *job) {
    Sample *sample = &job->sample;
    double *values = NEW(&sample->arena, double, job->hypotheses.count);
    job->tally = tally_create(&sample->arena, job->hypotheses.count);
    evaluator_evaluate(&job->evaluator);
    check_coverage(job);
    if (job->output_path)
        output_open(&job->output, &sample->arena, job->output_path);
    write_text(job);
    for (;;) {
        write_block(job, values);
        report_progress(sample);
        if (sample->reader.is_finished)
            break;
        evaluator_read(&job->evaluator);
        if (must_start_again(job))
            return false;
        evaluator_evaluate(&job->evaluator);
    }
    if (job->output_path)
        output_commit(&job->output);
    evaluator_finish(&job->evaluator);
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
            job->card.asks_for_nlo ? ", whatever 'change mode' says" : "");
    if (job->evaluator.first_ambiguous)
        notify(sample, AMPLANE_NOTICE_NOTE,
               "identical legs have different mothers: as in MadGraph, all their orders count, and "
               "helicities are summed");
}

static void report_summaries(Reweighting *job, bool is_reused) {
    const amplane_sample_options *options = &job->sample.options;
    for (size_t index = 0; options->on_summary && index <= job->hypotheses.count; index++) {
        amplane_weight_summary summary = tally_summary(&job->tally, index, &job->sample);
        summary.id = index > 0 ? job->hypotheses.items[index - 1].id : NULL;
        summary.is_reused = is_reused;
        summary.is_collapsed &= !job->polynomial; /* a term may well add up to nothing */
        check_callback(options->on_summary(options->context, &summary));
    }
}

static void protect_parameters(const Reweighting *job) {
    check_not_overwritten(job->sample.options.card, job->output_path);
    FOR_EACH (launch, job->card.launches)
        check_not_overwritten(launch->card, job->output_path);
    const char *path, *previous = NULL;
    FOR_EACH (model, job->sample.models) {
        /* Copies of a model follow each other, and share its names. */
        if (amplane_model_file(*model, 0) != previous)
            for (size_t index = 0; (path = amplane_model_file(*model, index)); index++)
                check_not_overwritten(path, job->output_path);
        previous = amplane_model_file(*model, 0);
    }
}

static void reweight_sample(void *context) {
    Reweighting *job = context;
    Sample *sample = &job->sample;
    if (job->output_path) {
        check_not_overwritten(job->path, job->output_path);
        check_not_overwritten(job->card_path, job->output_path);
    }
    if (job->output_path && ends_with(job->output_path, ".npz"))
        fail(AMPLANE_ERROR_ARGUMENT, "the output is a Les Houches file, not a NumPy archive: %s",
             job->output_path);
    job->card.name = "";
    if (job->card_path) {
        input_open(&job->card_input, &sample->arena, job->card_path);
        job->card = reweight_card_read(&sample->arena, &job->card_input);
    }
    sample_open(sample, job->path, job->options);
    if (!job->card_path == !sample->options.polynomial)
        fail(AMPLANE_ERROR_ARGUMENT, "reweighting takes either a reweight card or a polynomial");
    job->polynomial = job->card_path ? NULL : sample_polynomial(sample);
    job->hypotheses =
        job->polynomial ? job->polynomial->terms : hypotheses_expand(sample, &job->card);
    if (job->output_path)
        protect_parameters(job);
    else if (!job->polynomial || !sample->options.on_event)
        fail(AMPLANE_ERROR_ARGUMENT, "the output's path is null");
    add_numerators(job);
    add_baselines(job);
    evaluator_read(&job->evaluator);
    choose_helicities(job);
    if (job->output_path)
        declare_weights(job);
    warn_of_method(job);

    job->tally = tally_create(&sample->arena, job->hypotheses.count);
    bool is_reused = sample->options.reuse_output && job->output_path &&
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
        output_discard(&job.output);
        input_close(&job.card_input);
        sample_close(&job.sample);
    } while (status == AMPLANE_OK && has_late_ambiguity);
    return status;
}

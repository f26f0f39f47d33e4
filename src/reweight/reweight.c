/* amplane_sample_reweight: w' = w |M|²(hypothesis) / |M|²(sample), for all hypotheses in one pass.
 */
#include "reweight/evaluator.h"
#include "reweight/hypothesis.h"
#include "reweight/reuse.h"
#include "text/output.h"

#include <string.h>

typedef struct {
    const char *path, *card_path, *output_path;
    const amplane_sample_options *options;

    Sample sample;
    Input card_input;
    Output output;

    ReweightCard card;
    Hypotheses hypotheses;
    Evaluator evaluator; /* its first columns are those of the hypotheses */
    const double *denominators[HELICITY_RULE_COUNT];
    Weights weights;
    Tally tally;
} Reweighting;

static bool are_same_text(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

/* Launches share a theory until the card changes the model or the process. */
static size_t theory_of(Reweighting *job, const Hypothesis *hypothesis) {
    Sample *sample = &job->sample;
    Channels *channels = &job->evaluator.channels;
    const Launch *launch = hypothesis->launch;
    if (!launch->model && !launch->process)
        return 0;
    const Launch *previous = hypothesis > job->hypotheses.items ? hypothesis[-1].launch : NULL;
    if (!previous || !are_same_text(previous->model, launch->model) ||
        !are_same_text(previous->process, launch->process)) {
        Theory theory = {
            .model = hypothesis->model,
            .model_name = launch->model ? launch->model : sample->model_name,
            .process = launch->process
                           ? banner_define_labels(&sample->arena, &sample->banner, launch->process)
                           : sample->process,
            .origin = arena_format(&sample->arena, "the launch at %s:%zu", job->card.name,
                                   launch->line_number),
        };
        APPEND(&sample->arena, channels->theories, theory);
    }
    return channels->theories.count - 1;
}

static HelicityRule rule_of(const Reweighting *job, const Launch *launch) {
    switch (job->sample.options.helicity) {
    case AMPLANE_SAMPLE_HELICITY_EVENT: return HELICITIES_OF_EVENT;
    case AMPLANE_SAMPLE_HELICITY_SUM: return HELICITIES_SUMMED;
    default: return launch->sums_helicities ? HELICITIES_SUMMED : HELICITIES_UNTIL_AMBIGUOUS;
    }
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
            .rule = rule_of(job, hypothesis->launch),
            .origin = arena_format(&job->sample.arena, "%s:%zu: the weight '%s'", job->card.name,
                                   hypothesis->launch->line_number, hypothesis->id),
        };
        evaluator_add_column(evaluator, column);
    }
}

/* MadGraph goes through the file once for each weight. If its first pass has met an ambiguous
 * event, the later ones sum from the start. Here the first block tells. */
static void add_denominators(Reweighting *job) {
    Evaluator *evaluator = &job->evaluator;
    for (size_t index = 0; index < job->hypotheses.count; index++) {
        HelicityRule *rule = &evaluator->columns.items[index].rule;
        if (*rule == HELICITIES_UNTIL_AMBIGUOUS && evaluator->first_ambiguous &&
            (index > 0 || evaluator->first_ambiguous == 1))
            *rule = HELICITIES_SUMMED;
        Column column = {.model = job->sample.model, .rule = *rule, .origin = job->path};
        if (!job->denominators[column.rule]) {
            evaluator_add_column(evaluator, column);
            job->denominators[column.rule] =
                evaluator->columns.items[evaluator->columns.count - 1].values;
        }
    }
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
    text_format(arena, &text, "\n# relative to model %s with card %08lx", sample->model_name,
                crc32(0, (const Bytef *)sample->card, (uInt)strlen(sample->card)));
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
    output_write(&job->output, job->weights.text.items, job->weights.text.count);
    job->weights.text.count = 0;
}

static double new_weight(const Reweighting *job, const Column *column, size_t index) {
    const Reader *reader = &job->sample.reader;
    const Event *event = &reader->block.events.items[index];
    double denominator = job->denominators[column->rule][index];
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

static void write_block(Reweighting *job, double *values) {
    const Block *block = &job->sample.reader.block;
    for (size_t index = 0; index < block->events.count; index++) {
        for (size_t weight = 0; weight < job->hypotheses.count; weight++)
            values[weight] = new_weight(job, &job->evaluator.columns.items[weight], index);
        weights_write_event(&job->weights, &block->events.items[index], values);
        write_text(job);
        tally_add(&job->tally, &block->events.items[index], values);
    }
    weights_end_block(&job->weights);
    write_text(job);
}

/* Starts with the header in the weights' text, and the first block read. */
static void write_output(Reweighting *job) {
    Sample *sample = &job->sample;
    double *values = NEW(&sample->arena, double, job->hypotheses.count);
    job->tally = tally_create(&sample->arena, job->hypotheses.count);
    output_open(&job->output, &sample->arena, job->output_path);
    write_text(job);
    for (;;) {
        evaluator_evaluate(&job->evaluator);
        write_block(job, values);
        report_progress(sample);
        if (sample->reader.is_finished)
            break;
        evaluator_read(&job->evaluator);
    }
    output_commit(&job->output);
    evaluator_finish(&job->evaluator);
}

static void warn_of_method(Reweighting *job) {
    Sample *sample = &job->sample;
    bool is_nlo = sample->banner.is_nlo, sums_late = false;
    FOR_EACH (event, sample->reader.block.events)
        is_nlo |= !sample->banner.process && (event->weight < 0 || event->continues_group);
    if (is_nlo)
        notify(
            sample, AMPLANE_NOTICE_WARNING,
            "this is an NLO sample, but its new weights use ratios of tree-level matrix elements%s",
            job->card.asks_for_nlo ? ", whatever 'change mode' says" : "");
    FOR_EACH (hypothesis, job->hypotheses)
        sums_late |= rule_of(job, hypothesis->launch) == HELICITIES_UNTIL_AMBIGUOUS;
    if (sums_late && job->evaluator.first_ambiguous)
        notify(sample, AMPLANE_NOTICE_NOTE,
               "identical legs have different mothers: as in MadGraph, their orders are averaged, "
               "and helicities are summed once such an event has occurred");
}

static void report_summaries(Reweighting *job, bool is_reused) {
    const amplane_sample_options *options = &job->sample.options;
    for (size_t index = 0; options->on_summary && index <= job->hypotheses.count; index++) {
        amplane_weight_summary summary = tally_summary(&job->tally, index, &job->sample);
        summary.id = index > 0 ? job->hypotheses.items[index - 1].id : NULL;
        summary.is_reused = is_reused;
        check_callback(options->on_summary(options->context, &summary));
    }
}

static void protect(const Reweighting *job, const char *input) {
    check_not_overwritten(input, job->output_path);
}

static void reweight_sample(void *context) {
    Reweighting *job = context;
    Sample *sample = &job->sample;
    protect(job, job->path);
    protect(job, job->card_path);
    input_open(&job->card_input, &sample->arena, job->card_path);
    job->card = reweight_card_read(&sample->arena, &job->card_input);
    sample_open(sample, job->path, job->options);
    protect(job, sample->options.card);
    FOR_EACH (launch, job->card.launches)
        protect(job, launch->card);

    job->hypotheses = hypotheses_expand(sample, &job->card);
    add_numerators(job);
    evaluator_read(&job->evaluator);
    add_denominators(job);
    declare_weights(job);
    warn_of_method(job);

    job->tally = tally_create(&sample->arena, job->hypotheses.count);
    bool is_reused = sample->options.reuse_output &&
                     output_is_complete(job->path, job->output_path, &job->weights, &job->tally);
    if (!is_reused)
        write_output(job);
    warn_of_method(job); /* later events may give further cause */
    report_summaries(job, is_reused);
}

amplane_status amplane_sample_reweight(const char *path, const char *reweight_card,
                                       const char *output, const amplane_sample_options *options,
                                       amplane_error *error) {
    if (!path || !reweight_card || !output)
        return report(error, AMPLANE_ERROR_ARGUMENT, "a path is null");
    Reweighting job = {.path = path,
                       .card_path = reweight_card,
                       .output_path = output,
                       .options = options,
                       .sample = sample_create()};
    amplane_status status = attempt(reweight_sample, &job, error);
    output_discard(&job.output);
    input_close(&job.card_input);
    sample_close(&job.sample);
    return status;
}

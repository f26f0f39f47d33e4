#include "reweight/weigher.h"

#include "reweight/coverage.h"
#include "text/output.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static bool are_same_text(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

static size_t add_theory(Weigher *weigher, const Launch *launch, const amplane_model *model,
                         const char *process) {
    Sample *sample = weigher->sample;
    Theory theory = {.model = model,
                     .model_name = launch->model ? launch->model : sample->model_name,
                     .process = process ? sample_other_process(sample, process) : sample->process,
                     .origin = arena_format(&sample->arena, "the launch at %s:%zu",
                                            weigher->card.name, launch->line_number)};
    APPEND(&sample->arena, weigher->evaluator.channels.theories, theory);
    return weigher->evaluator.channels.theories.count - 1;
}

/* Launches share a theory until the card changes the model or the process. */
static size_t theory_of(Weigher *weigher, const Hypothesis *hypothesis) {
    const Launch *launch = hypothesis->launch;
    if (!launch->model && !launch->process)
        return 0;
    const Launch *previous = hypothesis > weigher->hypotheses.items ? hypothesis[-1].launch : NULL;
    if (previous && are_same_text(previous->model, launch->model) &&
        are_same_text(previous->process, launch->process))
        return weigher->evaluator.channels.theories.count - 1;
    return add_theory(weigher, launch, hypothesis->model, launch->process);
}

/* Sums are unbiased for every hypothesis; the events' own helicities miss those that the sample
 * lacks. With these, MadGraph goes through the file once for each weight, and sums from the first
 * ambiguous event on: so for all weights but the first, from the start. */
HelicityRule weigher_rule(const Weigher *weigher, size_t weight) {
    amplane_sample_helicity asked = weigher->sample->options.helicity;
    if (asked == AMPLANE_SAMPLE_HELICITY_SUM ||
        (asked == AMPLANE_SAMPLE_HELICITY_DEFAULT &&
         !weigher->hypotheses.items[weight].launch->takes_helicities))
        return HELICITIES_SUMMED;
    uint64_t ambiguous = weigher->evaluator.first_ambiguous;
    return ambiguous == 1 || (weight > 0 && (ambiguous || weigher->has_late_ambiguity))
               ? HELICITIES_SUMMED
               : HELICITIES_UNTIL_AMBIGUOUS;
}

static void add_numerators(Weigher *weigher) {
    Evaluator *evaluator = &weigher->evaluator;
    /* New events take the room of so many values. */
    const size_t size = weigher->card.writes_new_events ? 64 : 1;
    evaluator_create(evaluator, weigher->sample,
                     size * weigher->hypotheses.count + HELICITY_RULE_COUNT, false);
    evaluator->channels.order_rule = weigher->card.order_rule;
    evaluator->channels.allows_missing_final_state = weigher->card.allows_missing_final_state;
    FOR_EACH (hypothesis, weigher->hypotheses) {
        Column column = {
            .model = hypothesis->model,
            .theory = theory_of(weigher, hypothesis),
            .origin =
                arena_format(&weigher->sample->arena, "%s:%zu: the weight '%s'", weigher->card.name,
                             hypothesis->launch->line_number, hypothesis->id),
        };
        if (weigher->monomials) {
            column.monomials = weigher->monomials;
            column.term = (size_t)(hypothesis - weigher->hypotheses.items);
            column.origin = "the polynomial";
        }
        evaluator_add_column(evaluator, column);
    }
}

static void add_baselines(Weigher *weigher) {
    Evaluator *evaluator = &weigher->evaluator;
    weigher->baselines = NEW(&weigher->sample->arena, size_t, weigher->hypotheses.count);
    for (size_t index = 0; index < weigher->hypotheses.count; index++) {
        const Hypothesis *hypothesis = &weigher->hypotheses.items[index];
        if (index > 0 && hypothesis[-1].transferred == hypothesis->transferred) {
            weigher->baselines[index] = weigher->baselines[index - 1];
        } else if (hypothesis->transferred) {
            Column column = {.model = hypothesis->transferred};
            column.theory = add_theory(weigher, hypothesis->launch, column.model, NULL);
            evaluator->channels.theories.items[column.theory].is_optional = true;
            column.origin = evaluator->channels.theories.items[column.theory].origin;
            weigher->baselines[index] = evaluator_add_column(evaluator, column);
        }
    }
}

void weigher_create(Weigher *weigher, Sample *sample, const ReweightCard *card) {
    *weigher = (Weigher){.sample = sample, .card = card ? *card : (ReweightCard){.name = ""}};
    weigher->monomials = card ? NULL : monomials_of(sample);
    weigher->hypotheses = card ? hypotheses_expand(sample, &weigher->card)
                               : monomials_as_weights(sample, weigher->monomials);
    add_numerators(weigher);
    add_baselines(weigher);
}

void weigher_protect(const Weigher *weigher, const char *output) {
    check_not_overwritten(weigher->card.name, output);
    check_not_overwritten(weigher->sample->options.card, output);
    FOR_EACH (launch, weigher->card.launches)
        check_not_overwritten(launch->card, output);
    const char *path, *previous = NULL;
    FOR_EACH (model, weigher->sample->models) {
        /* Copies of a model follow each other, and share its names. */
        if (amplane_model_file(*model, 0) != previous)
            for (size_t index = 0; (path = amplane_model_file(*model, index)); index++)
                check_not_overwritten(path, output);
        previous = amplane_model_file(*model, 0);
    }
}

void weigher_copy(Weigher *copy, Sample *sample, const Weigher *source) {
    *copy = *source;
    copy->sample = sample;
    evaluator_copy(&copy->evaluator, sample, &source->evaluator);
}

static void need_denominator(Weigher *weigher, HelicityRule rule) {
    if (!weigher->denominators[rule])
        weigher->denominators[rule] = evaluator_add_column(
            &weigher->evaluator, (Column){.model = weigher->sample->model,
                                          .rule = rule,
                                          .origin = weigher->sample->reader.input.name});
}

void weigher_begin(Weigher *weigher) {
    for (size_t index = 0; index < weigher->hypotheses.count; index++) {
        weigher->evaluator.columns.items[index].rule = weigher_rule(weigher, index);
        need_denominator(weigher, weigher_rule(weigher, index));
        if (weigher->baselines[index])
            need_denominator(weigher, HELICITIES_SUMMED);
    }
}

void weigher_check_coverage(Weigher *weigher) {
    const Column *columns = weigher->evaluator.columns.items;
    for (size_t index = 0; index < weigher->hypotheses.count; index++)
        if (weigher->baselines[index])
            check_transfer(&weigher->evaluator, &columns[weigher->baselines[index]],
                           &columns[weigher->denominators[HELICITIES_SUMMED]],
                           &weigher->hypotheses.items[index], columns[index].theory);
    warn_of_missing_subprocesses(&weigher->evaluator);
}

static unsigned long checksum_of_values(const Sample *sample) {
    unsigned long checksum = 0;
    for (size_t index = 0; index < amplane_model_parameter_count(sample->model); index++) {
        const amplane_parameter input = parameter_at(sample->model, index);
        if (input.kind == AMPLANE_PARAMETER_INPUT)
            checksum = crc32_z(checksum, (const Bytef *)&input.real, sizeof input.real);
    }
    return checksum;
}

static const char *describe_method(Weigher *weigher) {
    static const char *const off_shell[] = {"project", "keep", "refuse"};
    static const char *const orders[] = {"averaged", "max", "crash", "kept"};
    Sample *sample = weigher->sample;
    const Preparation *preparation = &weigher->evaluator.preparation;
    Arena *arena = &sample->arena;
    Text text = {0};
    text_format(arena, &text, "frame %s",
                preparation->is_in_lab          ? "lab"
                : preparation->frame_legs.count ? "me_frame"
                                                : "partonic");
    text_format(arena, &text, ", off-shell %s", off_shell[sample->options.off_shell]);
    if (amplane_model_width_scheme(sample->model) == AMPLANE_WIDTHS_COMPLEX_MASS)
        text_format(arena, &text, ", complex masses");
    if (sample->engine.tchannel_widths == AMPLANE_TCHANNEL_WIDTHS_ZERO)
        text_format(arena, &text, ", t-channel widths zero");
    if (sample->engine.precision == AMPLANE_PRECISION_SINGLE)
        text_format(arena, &text, ", single precision");
    if (weigher->card.order_rule != ORDERS_AVERAGE)
        text_format(arena, &text, ", order of identical legs %s", orders[weigher->card.order_rule]);
    text_format(arena, &text, "\n# relative to model %s (%08" PRIx32 ") with card %08lx",
                sample->model_name, amplane_model_checksum(sample->model),
                checksum_of_values(sample));
    if (sample->options.process)
        text_format(arena, &text, " and process %s", sample->options.process);
    return text.items;
}

const char *const *weigher_describe(Weigher *weigher) {
    Sample *sample = weigher->sample;
    const char *method = describe_method(weigher);
    const bool has_helicities = weigher->evaluator.without_helicities < sample->reader.event_count;
    const char **texts = NEW(&sample->arena, const char *, weigher->hypotheses.count);
    for (size_t index = 0; index < weigher->hypotheses.count; index++) {
        const bool is_summed =
            weigher->evaluator.columns.items[index].rule == HELICITIES_SUMMED || !has_helicities;
        texts[index] = arena_format(&sample->arena, "%s# amplane %s: helicity %s, %s\n",
                                    weigher->hypotheses.items[index].description, amplane_version(),
                                    is_summed ? "sum" : "event", method);
    }
    return texts;
}

double weigher_ratio(const Weigher *weigher, size_t weight, size_t event) {
    const Evaluator *evaluator = &weigher->evaluator;
    const Reader *reader = &weigher->sample->reader;
    const Column *column = &evaluator->columns.items[weight];
    const Column *own = &evaluator->columns.items[weigher->denominators[column->rule]];
    const double denominator = evaluator_denominator(evaluator, own, column->theory, event);
    if (denominator == 0) {
        const bool is_polarised =
            column->rule != HELICITIES_SUMMED && evaluator->prepared[event].has_helicities;
        fail_with(event_fault(reader, &reader->block.events.items[event],
                              is_polarised ? AMPLANE_REMEDY_SUM_HELICITIES : AMPLANE_REMEDY_NONE),
                  "the denominator is zero: the sample's own |M|^2 vanishes%s",
                  is_polarised ? " for the event's helicities" : "");
    }
    const double ratio = column->values[event] / denominator;
    if (!isfinite(ratio))
        fail_event(reader, &reader->block.events.items[event], "%s is not finite", column->origin);
    return ratio;
}

/* amplane_sample_evaluate */
#include "reweight/evaluator.h"

#include <string.h>

typedef struct {
    const char *path;
    const amplane_sample_options *options;
    Sample sample;
} Call;

static void evaluate_sample(void *context) {
    Call *call = context;
    Sample *sample = &call->sample;
    sample_open(sample, call->path, call->options);
    const amplane_sample_options *options = &sample->options;

    /* A helicity means something only in the frame that it was chosen in. */
    bool has_own = options->helicity == AMPLANE_SAMPLE_HELICITY_EVENT;
    bool is_polarised = false;
    FOR_EACH (line, sample->process.lines)
        is_polarised |= strchr(line->legs, '{') || strchr(line->decays, '{');
    Evaluator evaluator;
    evaluator_create(&evaluator, sample, 1, !has_own && !is_polarised);
    evaluator_add_column(&evaluator,
                         (Column){.model = sample->model,
                                  .rule = has_own ? HELICITIES_OF_EVENT : HELICITIES_SUMMED,
                                  .origin = sample->reader.input.name});
    do {
        evaluator_read(&evaluator);
        evaluator_evaluate(&evaluator);
        size_t count = sample->reader.block.events.count;
        if (options->on_values && count > 0)
            check_callback(
                options->on_values(options->context, evaluator.columns.items[0].values, count));
        report_progress(sample);
    } while (!sample->reader.is_finished);
    evaluator_finish(&evaluator);
}

amplane_status amplane_sample_evaluate(const char *path, const amplane_sample_options *options,
                                       amplane_error *error) {
    if (!path || !options)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the path or the sample options are null");
    Call call = {.path = path, .options = options, .sample = sample_create()};
    amplane_status status = attempt(evaluate_sample, &call, error);
    sample_close(&call.sample);
    return status;
}

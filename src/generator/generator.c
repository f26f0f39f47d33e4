/* The generator's public interface. */
#include "generator/integration.h"
#include "generator/production/crew.h"
#include "generator/record/file.h"
#include "generator/sampling.h"
#include "generator/setup.h"
#include "generator/weights/weights.h"
#include "support/sized.h"
#include "text/output.h"

#include <stdlib.h>

struct amplane_generator {
    Generation generation;
    const char *run_card; /* its path, or null */
};

/* The arguments of any call. */
typedef struct {
    amplane_generator *generator;
    const amplane_model *model;
    const char *text;
    Recipient recipient;
    uint64_t trials;
    uint32_t stream;
    Output file;
    Arena arena;
} GeneratorCall;

static amplane_status make_call(void (*work)(void *context), GeneratorCall *call,
                                amplane_error *error) {
    Generation *generation = &call->generator->generation;
    generation->caller = pthread_self();
    atomic_store(&generation->is_stopped, false);
    amplane_status status = attempt(work, call, error);
    crew_dismiss(generation->crew);
    atomic_store(&generation->is_stopped, false); /* its process asks, also between calls */
    arena_clear(&generation->scratch);
    store_leave(&generation->store);
    return status;
}

static Generation *enter(const GeneratorCall *call) {
    store_enter(&call->generator->generation.store);
    return &call->generator->generation;
}

static void set_up(void *context) {
    const GeneratorCall *call = context;
    Generation *generation = &call->generator->generation;
    amplane_error error;
    if (amplane_model_copy(call->model, &generation->model, &error))
        rethrow(&error);
    if (generation->options.run_card)
        call->generator->run_card =
            arena_format(&generation->arena, "%s", generation->options.run_card);
    generation_set_up(generation, call->text);
}

amplane_status amplane_generator_create(const amplane_model *model, const char *process,
                                        const amplane_generator_options *options,
                                        amplane_generator **generator, amplane_error *error) {
    if (generator)
        *generator = NULL;
    if (!model || !process || !generator)
        return report(error, AMPLANE_ERROR_ARGUMENT,
                      "the model, the process or the result is null");
    GeneratorCall call = {
        .generator = calloc(1, sizeof *call.generator), .model = model, .text = process};
    if (!call.generator)
        return report(error, AMPLANE_ERROR_MEMORY, "out of memory");
    Generation *generation = &call.generator->generation;
    amplane_status status = options ? sized_read(&generation->options, sizeof *options, options,
                                                 "generator options", error)
                                    : AMPLANE_OK;
    if (status == AMPLANE_OK && generation->options.engine)
        status = sized_read(&generation->engine, sizeof generation->engine,
                            generation->options.engine, "engine options", error);
    if (status == AMPLANE_OK)
        status = make_call(set_up, &call, error);
    if (status == AMPLANE_OK)
        *generator = call.generator;
    else
        amplane_generator_free(call.generator);
    return status;
}

static void release(void *context) {
    Generation *generation = enter(context);
    crew_close(generation->crew);
    store_close(&generation->store);
}

void amplane_generator_free(amplane_generator *generator) {
    if (!generator)
        return;
    Generation *generation = &generator->generation;
    make_call(release, &(GeneratorCall){.generator = generator}, NULL);
    amplane_process_free(generation->process);
    amplane_model_free(generation->widened);
    amplane_model_free(generation->model);
    arena_clear(&generation->arena);
    free(generator);
}

const amplane_process *amplane_generator_process(const amplane_generator *generator) {
    return generator ? generator->generation.process : NULL;
}

static void integrate(void *context) {
    generation_integrate(enter(context));
}

amplane_status amplane_generator_integrate(amplane_generator *generator,
                                           amplane_generator_result *result, amplane_error *error) {
    if (!generator)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the generator is null");
    amplane_status status = make_call(integrate, &(GeneratorCall){.generator = generator}, error);
    if (status != AMPLANE_OK || !result)
        return status;
    return sized_write(result, &generator->generation.result, sizeof *result, "generator result",
                       error);
}

static void run(void *context) {
    const GeneratorCall *call = context;
    sample_events(enter(call), call->recipient);
}

amplane_status amplane_generator_run(amplane_generator *generator, amplane_event_handler handler,
                                     void *context, amplane_error *error) {
    if (!generator || !handler)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the generator or the handler is null");
    return make_call(run, &(GeneratorCall){generator, .recipient = {handler, .context = context}},
                     error);
}

static void draw(void *context) {
    const GeneratorCall *call = context;
    sample_points(enter(call), call->trials, call->stream, call->recipient);
}

amplane_status amplane_generator_points(amplane_generator *generator, uint64_t trials,
                                        uint32_t stream, amplane_event_handler handler,
                                        void *context, amplane_error *error) {
    enum { MOST_STREAMS = 1000000000 };
    if (!generator || !handler)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the generator or the handler is null");
    if (stream >= MOST_STREAMS)
        return report(error, AMPLANE_ERROR_LIMIT, "the stream must be below %d", MOST_STREAMS);
    GeneratorCall call = {generator, .recipient = {handler, .context = context}, .trials = trials,
                          .stream = stream};
    return make_call(draw, &call, error);
}

static void protect_inputs(const amplane_generator *generator, const char *output) {
    const char *path;
    check_not_overwritten(generator->run_card, output);
    for (size_t index = 0; (path = amplane_model_file(generator->generation.model, index)); index++)
        check_not_overwritten(path, output);
    FOR_EACH (file, generator->generation.pdf.files)
        check_not_overwritten(*file, output);
}

static void write_file(void *context) {
    GeneratorCall *call = context;
    Generation *generation = enter(call);
    const RunCard *card = generation->card;
    protect_inputs(call->generator, call->text);
    output_open(&call->file, &call->arena, call->text);
    generation_integrate(generation);

    RunRecord record = {.model = generation->model,
                        .model_name = amplane_model_name(generation->model),
                        .process = commands_card(&call->arena, &generation->commands),
                        .run_card = run_card_text(&call->arena, card),
                        .weights = weights_header(&call->arena, generation->weights),
                        .keeps_tchannel_widths = generation->options.keeps_tchannel_widths,
                        .event_norm = card->event_norm,
                        .alpha_s_mz = generation->pdf.alpha_s_mz,
                        .result = &generation->result};
    for (int beam = 0; beam < 2; beam++) {
        record.beam_pdg[beam] = generation->beam_pdg[beam];
        record.beam_energy[beam] = !generation->result.is_width ? card->ebeam[beam]
                                   : beam == 0                  ? 2 * card->ebeam[0]
                                                                : 0;
        record.pdf_id[beam] = card->lpp[beam] ? generation->pdf.id : 0;
    }
    event_file_begin(&call->file, &record);
    sample_events(generation,
                  (Recipient){.file = &call->file, .weight_factor = weight_factor(&record)});
    event_file_commit(&call->file);
}

amplane_status amplane_generator_write(amplane_generator *generator, const char *path,
                                       amplane_error *error) {
    if (!generator || !path)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the generator or the path is null");
    GeneratorCall call = {.generator = generator, .text = path};
    amplane_status status = make_call(write_file, &call, error);
    output_discard(&call.file);
    arena_clear(&call.arena);
    return status;
}

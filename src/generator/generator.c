/* The generator's public interface. */
#include "generator/integration.h"
#include "generator/page/histograms.h"
#include "generator/page/page.h"
#include "generator/production/shared_pass.h"
#include "generator/production/shared_rounds.h"
#include "generator/record/file.h"
#include "generator/sampling.h"
#include "generator/saved/resuming.h"
#include "generator/saved/saving.h"
#include "generator/setup.h"
#include "generator/weights/reweighting.h"
#include "generator/weights/weights.h"
#include "support/sized.h"
#include "text/output.h"

#include <stdlib.h>

struct amplane_generator {
    Generation generation;
    const char *run_card, *grids; /* their paths, or null */
    const char *process;          /* as a card has it */
    Arena grids_arena;
    Text grids_text; /* once it was asked for */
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
    SavedGrids saved;
    const amplane_error *failure; /* of the work that the ranks are to hear of, or null */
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

static void serve(void *context) {
    Generation *generation = enter(context);
    for (Sections order = post_next_order(generation);; arena_clear(&generation->scratch)) {
        uint64_t kind = section_integer(order, "order");
        if (kind == ORDER_END)
            return;
        if (kind == ORDER_PASS)
            pass_serve(generation, order);
        order = kind == ORDER_PASS ? post_next_order(generation) : rounds_serve(generation, order);
    }
}

static void tell_ranks(void *context) {
    const GeneratorCall *call = context;
    Generation *generation = &call->generator->generation;
    if (!is_servant(generation))
        post_end_call(generation, call->failure);
    else if (call->failure)
        post_give_up(generation, call->failure);
}

/* Rank 0 does the work, and the others serve it until that is done. */
static amplane_status make_joint_call(void (*work)(void *context), GeneratorCall *call,
                                      amplane_error *error) {
    const Generation *generation = &call->generator->generation;
    amplane_error failure;
    amplane_status status = make_call(is_servant(generation) ? serve : work, call, &failure);
    output_discard(&call->file);
    arena_clear(&call->arena);
    call->failure = status == AMPLANE_OK ? NULL : &failure;
    if (generation->post)
        make_call(tell_ranks, call, NULL);
    call->failure = NULL;
    if (status != AMPLANE_OK && error)
        *error = failure;
    return status;
}

static const char *kept(Generation *generation, const char *path) {
    return path ? arena_format(&generation->arena, "%s", path) : NULL;
}

static void open_grids(void *context) {
    GeneratorCall *call = context;
    call->text = saved_open(&call->saved, &call->generator->generation, call->text);
}

static void set_up_alone(void *context) {
    GeneratorCall *call = context;
    amplane_generator *generator = call->generator;
    Generation *generation = &generator->generation;
    amplane_error error;
    if (call->model && amplane_model_copy(call->model, &generation->model, &error))
        rethrow(&error);
    generator->run_card = kept(generation, generation->options.run_card);
    generator->grids = kept(generation, generation->options.grids);
    if ((generator->grids || generation->options.grids_bytes) &&
        attempt(open_grids, call, &error)) {
        if (generator->grids)
            rethrow_in(&error, "%s", generator->grids);
        rethrow(&error);
    }
    generation_set_up(generation, call->text);
    generator->process = commands_card(&generation->arena, &generation->commands);
}

static void set_up(void *context) {
    GeneratorCall *call = context;
    Generation *generation = &call->generator->generation;
    generation->post = post_create(generation->options.ranks);
    if (is_servant(generation))
        generation->options.on_notice = NULL, generation->options.on_progress = NULL;
    amplane_error error;
    amplane_status status = attempt(set_up_alone, call, &error);
    generation->saved = NULL;
    saved_close(&call->saved);
    if (generation->post)
        post_meet(generation, status == AMPLANE_OK ? NULL : &error);
    if (status != AMPLANE_OK)
        rethrow(&error);
}

amplane_status amplane_generator_create(const amplane_model *model, const char *process,
                                        const amplane_generator_options *options,
                                        amplane_generator **generator, amplane_error *error) {
    if (generator)
        *generator = NULL;
    if (!generator)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the result is null");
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
    if (status == AMPLANE_OK && (!model || !process) && !generation->options.grids &&
        !generation->options.grids_bytes)
        status = report(error, AMPLANE_ERROR_ARGUMENT, "the model or the process is null");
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
    reweighting_close(generation->reweighting);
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
    post_free(generation->post);
    arena_clear(&generation->arena);
    arena_clear(&generator->grids_arena);
    free(generator);
}

const amplane_process *amplane_generator_process(const amplane_generator *generator) {
    return generator ? generator->generation.process : NULL;
}

amplane_status amplane_generator_describe(const amplane_generator *generator,
                                          amplane_generator_inputs *inputs, amplane_error *error) {
    if (!generator || !inputs)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the generator or the result is null");
    const Generation *generation = &generator->generation;
    amplane_generator_inputs found = {sizeof found, generation->model, generator->process,
                                      generation->options.keeps_tchannel_widths,
                                      generation->card->gridpack};
    return sized_write(inputs, &found, sizeof found, "generator inputs", error);
}

static void integrate(void *context) {
    generation_integrate(enter(context));
}

amplane_status amplane_generator_integrate(amplane_generator *generator,
                                           amplane_generator_result *result, amplane_error *error) {
    if (!generator)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the generator is null");
    amplane_status status =
        make_joint_call(integrate, &(GeneratorCall){.generator = generator}, error);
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
    return make_joint_call(
        run, &(GeneratorCall){generator, .recipient = {handler, .context = context}}, error);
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
    return make_joint_call(draw, &call, error);
}

static void protect_inputs(const amplane_generator *generator, const char *output) {
    const char *path;
    check_not_overwritten(generator->run_card, output);
    check_not_overwritten(generator->grids, output);
    reweighting_protect(generator->generation.reweighting, output);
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
                        .process = call->generator->process,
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
    return make_joint_call(write_file, &(GeneratorCall){generator, .text = path}, error);
}

static void make_grids(void *context) {
    amplane_generator *generator = ((GeneratorCall *)context)->generator;
    generation_integrate(enter(context));
    if (!generator->grids_text.count)
        generator->grids_text = grids_text(&generator->grids_arena, &generator->generation);
}

amplane_status amplane_generator_grids(amplane_generator *generator, const void **bytes,
                                       size_t *size, amplane_error *error) {
    if (!generator || !bytes || !size)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the generator or the result is null");
    amplane_status status =
        make_joint_call(make_grids, &(GeneratorCall){.generator = generator}, error);
    *bytes = generator->grids_text.items;
    *size = generator->grids_text.count;
    return status;
}

static void save_grids(void *context) {
    GeneratorCall *call = context;
    Generation *generation = enter(call);
    protect_inputs(call->generator, call->text);
    output_open(&call->file, &call->arena, call->text);
    generation_integrate(generation);
    Text text = grids_text(&call->arena, generation);
    output_write(&call->file, text.items, text.count);
    output_commit(&call->file);
}

amplane_status amplane_generator_save(amplane_generator *generator, const char *path,
                                      amplane_error *error) {
    if (!generator || !path)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the generator or the path is null");
    return make_joint_call(save_grids, &(GeneratorCall){generator, .text = path}, error);
}

static int ignore_events(void *context, const amplane_events *events) {
    (void)context, (void)events;
    return 0;
}

static void write_report(void *context) {
    GeneratorCall *call = context;
    Generation *generation = enter(call);
    if (!generation->histograms)
        fail(AMPLANE_ERROR_ARGUMENT, "a report must be asked for when the generator is created");
    protect_inputs(call->generator, call->text);
    output_open(&call->file, &call->arena, call->text);
    if (!histograms_are_filled(generation->histograms))
        sample_events(generation, (Recipient){.handler = ignore_events});
    Text text = page_text(&call->arena, generation);
    output_write(&call->file, text.items, text.count);
    output_commit(&call->file);
}

amplane_status amplane_generator_report(amplane_generator *generator, const char *path,
                                        amplane_error *error) {
    if (!generator || !path)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the generator or the path is null");
    return make_joint_call(write_report, &(GeneratorCall){generator, .text = path}, error);
}

/* amplane info */
#include "cli/info.h"

#include "text/text.h"

#include <string.h>

typedef struct {
    Arena *arena;
    InstallationInfo *info;
    const amplane_model_listing *listing;
    amplane_error error;
} ModelCensus;

static void keep_listing(void *context) {
    const ModelCensus *census = context;
    const amplane_model_listing *listing = census->listing;
    Arena *arena = census->arena;
    ListedModel model = {.name = arena_format(arena, "%s", listing->name),
                         .folder =
                             listing->folder ? arena_format(arena, "%s", listing->folder) : NULL};
    for (size_t index = 0; index < listing->restriction_count; index++)
        APPEND(arena, model.restrictions, arena_format(arena, "%s", listing->restrictions[index]));
    APPEND(arena, census->info->models, model);
}

static void visit_model(const amplane_model_listing *listing, void *context) {
    ModelCensus *census = context;
    census->listing = listing;
    attempt(keep_listing, census, &census->error); /* a callback must not be left by fail() */
}

static void describe_installation(CliJob *job, const InfoPrinter *printer) {
    InstallationInfo info = {0};
    const char *name;
    for (amplane_backend backend = AMPLANE_BACKEND_SCALAR; (name = amplane_backend_name(backend));
         backend++) {
        BackendState state = {name, .is_built = amplane_backend_built(backend)};
        if (amplane_backend_check(backend, &job->error) != AMPLANE_OK)
            state.obstacle = arena_format(&job->arena, "%s", job->error.message);
        APPEND(&job->arena, info.backends, state);
    }
    ModelCensus census = {.arena = &job->arena, .info = &info};
    job_check(job, amplane_model_list(visit_model, &census, &job->error));
    if (census.error.status != AMPLANE_OK)
        rethrow(&census.error);
    printer->installation(&job->arena, &info);
}

/* All of them if `is_wanted` is null. */
static ParameterList list_parameters(CliJob *job, const uint8_t *is_wanted) {
    ParameterList parameters = {0};
    for (size_t index = 0; index < amplane_model_parameter_count(job->model); index++) {
        amplane_parameter parameter = {.size = sizeof parameter};
        job_check(job, amplane_model_parameter(job->model, index, &parameter, &job->error));
        if (!is_wanted || is_wanted[index])
            APPEND(&job->arena, parameters, parameter);
    }
    return parameters;
}

static void describe_model(CliJob *job, const InfoPrinter *printer) {
    ModelInfo info = {.parameters = list_parameters(job, NULL)};
    for (size_t index = 0; index < amplane_model_particle_count(job->model); index++) {
        amplane_particle particle = {.size = sizeof particle};
        job_check(job, amplane_model_particle(job->model, index, &particle, &job->error));
        if (particle.pdg > 0 || strcmp(particle.name, particle.antiname) == 0)
            APPEND(&job->arena, info.particles, particle);
    }
    printer->model(&job->arena, &info);
}

static void describe_process(CliJob *job, const InfoPrinter *printer) {
    const size_t count = amplane_model_parameter_count(job->model);
    uint8_t *depends = NEW(&job->arena, uint8_t, count);
    job_check(job, amplane_process_dependencies(job->process, depends, count, &job->error));
    ProcessInfo info = {
        {.size = sizeof info.options}, job_subprocesses(job), list_parameters(job, depends)};
    job_check(job, amplane_process_options(job->process, &info.options, &job->error));
    printer->process(&job->arena, &info);
}

/* `text` is room that grows as needed. */
static void show_stage(CliJob *job, size_t index, amplane_stage stage, Text *text) {
    size_t length = 0;
    do {
        text_reserve(&job->arena, text, length);
        job_check(job, amplane_process_show(job->process, index, stage, text->items, text->capacity,
                                            &length, &job->error));
    } while (length >= text->capacity);
    fputs(text->items, stdout);
}

/* Subprocesses that share a plan differ only in their diagrams' particles. */
static void show_stages(CliJob *job, amplane_stage stage) {
    const Subprocesses subprocesses = job_subprocesses(job);
    const char **first_of_plan = NEW(&job->arena, const char *, subprocesses.count);
    Text text = {0};
    for (size_t index = 0; index < subprocesses.count; index++) {
        const amplane_subprocess *subprocess = &subprocesses.items[index];
        const char **first = &first_of_plan[subprocess->plan];
        fputs(index ? "\n" : "", stdout);
        if (*first && stage != AMPLANE_STAGE_DIAGRAMS) {
            printf("%s\n  the same as for %s\n", subprocess->name, *first);
        } else {
            show_stage(job, index, stage, &text);
            *first = subprocess->name;
        }
    }
}

void run_info(CliJob *job) {
    const CliRequest *request = &job->request;
    const InfoPrinter *printer = request->json ? &info_as_json : &info_as_text;
    bool has_process = request->operands.count > 0;
    if (request->operands.count > 1)
        fail(AMPLANE_ERROR_ARGUMENT, "info takes one process, in quotes");
    if (request->json && request->write_card && is_standard_output(request->write_card))
        fail(AMPLANE_ERROR_ARGUMENT, "with --json, --write-card needs a file");
    if (request->show != NOT_GIVEN && (!has_process || request->json))
        fail(AMPLANE_ERROR_ARGUMENT, "--show needs a process, and has no JSON form");
    if (!has_process && !request->model && !request->card && !request->settings.count &&
        !request->write_card) {
        describe_installation(job, printer);
        if (request->backend != AMPLANE_BACKEND_AUTO)
            job_check(job, amplane_backend_check((amplane_backend)request->backend, &job->error));
        return;
    }

    const char *process = has_process ? job_read_process(job, request->operands.items[0]) : NULL;
    job_load_model(job);
    if (request->write_card)
        job_write_card(job, request->write_card);
    if (has_process) {
        job_create_process(job, process);
        if (request->show == NOT_GIVEN)
            describe_process(job, printer);
        else
            show_stages(job, (amplane_stage)request->show);
    } else if (!request->write_card || request->json) {
        describe_model(job, printer);
    }
}

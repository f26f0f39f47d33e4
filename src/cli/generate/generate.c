/* amplane generate */
#include "cli/generate/inputs.h"
#include "cli/generate/report.h"
#include "cli/ranks/mail.h"

#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static volatile sig_atomic_t caught_signal;

static void note_signal(int number) {
    caught_signal = number;
}

static int was_signalled(void *context) {
    (void)context;
    return caught_signal != 0;
}

/* The first signal ends the work in good order, and a second the program. */
static void catch_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = (int)SA_RESETHAND}, before;
    for (size_t index = 0; index < COUNT_OF(numbers); index++)
        if (sigaction(numbers[index], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[index], &action, NULL);
}

static void print_notice(void *bar, amplane_notice_kind kind, const char *text) {
    progress_clear(bar);
    fprintf(stderr, "amplane: %s: %s\n", kind == AMPLANE_NOTICE_WARNING ? "warning" : "note", text);
}

static void free_generator(void *generator) {
    amplane_generator_free(generator);
}

static void check_call(CliJob *job, ProgressBar *bar, amplane_status status) {
    progress_clear(bar);
    if (caught_signal && status != AMPLANE_OK) {
        job_finish(job);
        raise(caught_signal);
    }
    job_check(job, status);
}

static _Noreturn void ask_for_output(void) {
    fail(AMPLANE_ERROR_ARGUMENT,
         "generate needs either -o FILE for the events, or --events 0 for the cross section alone, "
         "or --save-grids FILE without a count of events");
}

static void check_request(const CliRequest *request) {
    bool has_count = request->wanted_events != NO_COUNT;
    if (has_count && (request->wanted_events > 0 ? !request->output && !request->report
                                                 : request->output != NULL))
        ask_for_output();
    if ((has_count && request->wanted_events > INT64_MAX) || request->train_for > INT64_MAX)
        fail(AMPLANE_ERROR_ARGUMENT, "the value of %s is too large",
             request->train_for > INT64_MAX ? "--train-for" : "--events");
    if (request->save_grids && is_standard_output(request->save_grids))
        fail(AMPLANE_ERROR_ARGUMENT, "--save-grids takes a file, and not standard output");
    if (request->save_grids && request->output && strcmp(request->save_grids, request->output) == 0)
        fail(AMPLANE_ERROR_ARGUMENT, "the grids and the events need a file each");
    if (request->report && is_standard_output(request->report))
        fail(AMPLANE_ERROR_ARGUMENT, "--report takes a file, and not standard output");
    if (request->report && request->output && strcmp(request->report, request->output) == 0)
        fail(AMPLANE_ERROR_ARGUMENT, "the report and the events need a file each");
}

/* As opposed to a pipe or a device. It need not be there yet. */
static bool is_plain_file(const char *path) {
    struct stat status;
    return path && !is_standard_output(path) &&
           (stat(path, &status) != 0 || S_ISREG(status.st_mode));
}

/* Ranks share a job if they were given the same, but for the flags that choose the hardware. */
static const amplane_ranks *join_ranks(CliJob *job, Ranks ranks) {
    const CliRequest *request = &job->request;
    Arena *arena = &job->arena;
    const char *paths[] = {request->output,    request->save_grids,    request->grids,
                           request->run_card,  request->card,          request->model,
                           request->report,    request->customisation, request->reweight_card,
                           request->polynomial};
    Text name = {0};
    text_format(arena, &name, "%" PRIu64 " %" PRIu64 " %" PRIu64 " %a %a", request->seed,
                request->wanted_events, request->train_for, request->overweight, request->accuracy);
    for (size_t index = 0; index < COUNT_OF(paths); index++)
        text_format(arena, &name, "\n%s", paths[index] ? paths[index] : "");
    FOR_EACH (word, request->operands)
        text_format(arena, &name, "\n%s", *word);
    FOR_EACH (word, request->settings)
        text_format(arena, &name, "\n%s", *word);
    const char *beside = is_plain_file(paths[0])   ? paths[0]
                         : is_plain_file(paths[1]) ? paths[1]
                                                   : "";
    return mail_join(job, ranks, folder_of(arena, beside), name,
                     (Interruption){was_signalled, NULL});
}

/* Where the grids go, or null. A run card with `gridpack` puts them beside the events. */
static const char *grids_path(CliJob *job, const amplane_generator *generator) {
    const CliRequest *request = &job->request;
    amplane_generator_inputs inputs = {.size = sizeof inputs};
    job_check(job, amplane_generator_describe(generator, &inputs, &job->error));
    if (request->save_grids || !inputs.is_gridpack)
        return request->save_grids;
    const char *output = is_plain_file(request->output) ? request->output : "amplane";
    const char *ending =
        is_event_file(output) ? strcasestr(base_name(&job->arena, output), ".lhe") : "";
    const char *path =
        arena_format(&job->arena, "%.*s.grids", (int)(strlen(output) - strlen(ending)), output);
    if (access(path, F_OK) == 0 && !amplane_is_grids_file(path))
        fail(AMPLANE_ERROR_INPUT,
             "the run card asks for a gridpack, and %s is another file: --save-grids names its "
             "place",
             path);
    return path;
}

void run_generate(CliJob *job) {
    const CliRequest *request = &job->request;
    double began = seconds_now();
    check_request(request);
    const Ranks launched = ranks_find();
    const amplane_ranks *ranks = join_ranks(job, launched);
    if (!ranks)
        return;
    const GenerateInputs inputs = read_inputs(job);
    bool has_purpose =
        request->output || request->report || request->save_grids || request->wanted_events == 0;
    if (!has_purpose && !request->run_card && !*inputs.settings)
        ask_for_output();

    ProgressBar bar = {0};
    amplane_options engine = job_options(job);
    ranks_share_machine(launched, request, &engine);
    engine.is_interrupted = was_signalled;
    const amplane_generator_options options = {
        .size = sizeof options,
        .run_card = request->run_card,
        .reweight_card = request->reweight_card,
        .polynomial = request->polynomial,
        .settings = inputs.settings,
        .engine = &engine,
        .keeps_tchannel_widths = request->tchannel_widths == NOT_GIVEN
                                     ? job->commands.keeps_tchannel_widths
                                     : request->tchannel_widths == AMPLANE_TCHANNEL_WIDTHS_KEEP,
        .may_use_gpu = 1,
        .events = request->wanted_events == 0          ? AMPLANE_NO_EVENTS
                  : request->wanted_events == NO_COUNT ? 0
                                                       : (int64_t)request->wanted_events,
        .seed = request->seed,
        .overweight = request->overweight,
        .accuracy = request->accuracy,
        .context = &bar,
        .on_notice = print_notice,
        .on_progress = isatty(STDERR_FILENO) ? progress_draw : NULL,
        .train_for = request->train_for    ? (int64_t)request->train_for
                     : request->save_grids ? AMPLANE_GRIDS_EVENTS
                                           : 0,
        .grids = request->grids,
        .ranks = ranks,
        .wants_report = request->report != NULL,
    };
    catch_signals();
    amplane_generator *generator;
    check_call(
        job, &bar,
        amplane_generator_create(job->model, inputs.process, &options, &generator, &job->error));
    job_defer(job, free_generator, generator);
    const RunFiles files = {request->output, grids_path(job, generator)};
    if (!has_purpose && !files.grids)
        ask_for_output();
    bool is_piped = files.events && is_standard_output(files.events);
    if (files.events)
        job_protect_inputs(job, files.events);
    if (request->report) /* a bad path is to fail before the work */
        output_discard(job_create_output(job, request->report));
    if (files.grids) {
        job_protect_inputs(job, files.grids);
        check_call(job, &bar, amplane_generator_save(generator, files.grids, &job->error));
    }
    if (files.events) {
        check_not_overwritten(files.grids, files.events);
        check_call(job, &bar,
                   amplane_generator_write(generator, is_piped ? "/dev/stdout" : files.events,
                                           &job->error));
    }
    if (request->report) {
        check_not_overwritten(files.events, request->report);
        check_not_overwritten(files.grids, request->report);
        check_call(job, &bar, amplane_generator_report(generator, request->report, &job->error));
    }
    amplane_generator_result result = {.size = sizeof result};
    check_call(job, &bar, amplane_generator_integrate(generator, &result, &job->error));
    if (!is_piped && ranks->rank == 0)
        print_result(job, &result, files, ranks->count, seconds_now() - began);
}

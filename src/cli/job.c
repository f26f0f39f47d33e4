#include "cli/job.h"

#include "reweight/settings.h"
#include "text/lines.h"

#include <errno.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

void job_check(CliJob *job, amplane_status status) {
    if (status != AMPLANE_OK)
        rethrow(&job->error);
}

void job_defer(CliJob *job, void (*release)(void *resource), void *resource) {
    APPEND(&job->arena, job->cleanups, (Cleanup){release, resource});
}

void job_finish(CliJob *job) {
    for (size_t index = job->cleanups.count; index-- > 0;)
        job->cleanups.items[index].release(job->cleanups.items[index].resource);
    amplane_process_free(job->process);
    amplane_model_free(job->model);
    arena_clear(&job->arena);
}

double seconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

bool is_event_file(const char *path) {
    const char *packing = other_packing(path);
    const size_t length = strlen(path) - strlen(packing                  ? packing
                                                : ends_with(path, ".gz") ? ".gz"
                                                                         : "");
    return (length >= 4 && starts_with(path + length - 4, ".lhe")) ||
           (length >= 5 && starts_with(path + length - 5, ".lhef"));
}

static const char *advice(amplane_remedy remedy) {
    switch (remedy) {
    case AMPLANE_REMEDY_NONE: break;
    case AMPLANE_REMEDY_MODEL: return " (--model names another)";
    case AMPLANE_REMEDY_QUARK_MIXING: return " (use --model sm-ckm)";
    case AMPLANE_REMEDY_PROCESS: return " (--process names the process)";
    case AMPLANE_REMEDY_PARAMETERS: return " (see --card, --set and --off-shell keep)";
    case AMPLANE_REMEDY_OFF_SHELL: return " (see --off-shell)";
    case AMPLANE_REMEDY_KEEP_MOMENTA: return " (--off-shell keep uses their momenta all the same)";
    case AMPLANE_REMEDY_SUM_HELICITIES: return " (see --helicity sum)";
    case AMPLANE_REMEDY_REPLACE_WEIGHTS: return " (or pass --replace-weights)";
    }
    return "";
}

void print_error(const amplane_error *error) {
    fprintf(stderr, "amplane: error: %s%s\n", error->message, advice(error->remedy));
}

void print_warning(const char *text) {
    fprintf(stderr, "amplane: warning: %s\n", text);
}

static bool is_whole_card(Arena *arena, const char *text) {
    StringArray lines = command_lines(arena, text);
    FOR_EACH (line, lines)
        if (starts_with(*line, "import ") || starts_with(*line, "set ") ||
            starts_with(*line, "output"))
            return true;
    return false;
}

const char *job_read_process(CliJob *job, const char *operand) {
    Arena *arena = &job->arena;
    bool is_path = !strchr(operand, '>') && access(operand, F_OK) == 0;
    const char *text = is_path ? text_read(arena, operand, MAX_COMMAND_BYTES) : operand;
    job->process_card = is_path ? operand : NULL;
    if (!is_path && !is_whole_card(arena, text))
        return text;
    Commands commands = job->commands = commands_read(arena, text);
    if (commands.stray_process)
        fail(AMPLANE_ERROR_INPUT, "the process card has '%s' without 'generate' or 'add process'",
             commands.stray_process);
    if (commands.lines.count == 0)
        fail(AMPLANE_ERROR_INPUT, "the process card has no 'generate' line");
    if (commands.changes_diagrams)
        fail(AMPLANE_ERROR_UNSUPPORTED, "%s", commands.changes_diagrams);
    if (commands.changes_model && !job->request.model)
        fail_with((Fault){.status = AMPLANE_ERROR_UNSUPPORTED, .remedy = AMPLANE_REMEDY_MODEL},
                  "%s", commands.changes_model);
    FOR_EACH (line, commands.lines)
        if (*line->corrections)
            fail(AMPLANE_ERROR_UNSUPPORTED,
                 "'%s [%s]' asks for loop corrections, and Amplane is tree-level", line->legs,
                 line->corrections);
    FOR_EACH (warning, commands.warnings)
        print_warning(*warning);
    return commands_process(arena, &commands, false);
}

void job_load_model(CliJob *job) {
    const CliRequest *request = &job->request;
    const char *named = job->commands.model;
    const amplane_width_scheme scheme =
        request->widths != NOT_GIVEN       ? (amplane_width_scheme)request->widths
        : job->commands.has_complex_masses ? AMPLANE_WIDTHS_COMPLEX_MASS
                                           : AMPLANE_WIDTHS_FIXED;
    if (scheme == AMPLANE_WIDTHS_COMPLEX_MASS &&
        request->tchannel_widths == AMPLANE_TCHANNEL_WIDTHS_ZERO)
        fail(AMPLANE_ERROR_ARGUMENT, "complex masses do not go with --tchannel-widths zero");
    if (request->model || !named)
        job_check(job, amplane_model_load_in_scheme(request->model ? request->model : "sm", scheme,
                                                    &job->model, &job->error));
    else if (load_named_model(&job->arena, named, scheme, &job->model, &job->error) != AMPLANE_OK &&
             amplane_model_load_in_scheme(job->spare_model, scheme, &job->model, NULL) !=
                 AMPLANE_OK)
        rethrow(&job->error);
    if (request->card)
        job_check(job, amplane_model_read_card(job->model, request->card, &job->error));
    FOR_EACH (setting, job->request.settings)
        apply_setting(&job->arena, job->model, *setting);

    const char *warning;
    for (size_t index = 0; (warning = amplane_model_warning(job->model, index)); index++)
        print_warning(warning);
}

amplane_options job_options(const CliJob *job) {
    const CliRequest *request = &job->request;
    return (amplane_options){
        .size = sizeof(amplane_options),
        .backend = (amplane_backend)request->backend,
        .precision = (amplane_precision)request->precision,
        .tchannel_widths = request->tchannel_widths == AMPLANE_TCHANNEL_WIDTHS_ZERO
                               ? AMPLANE_TCHANNEL_WIDTHS_ZERO
                               : AMPLANE_TCHANNEL_WIDTHS_KEEP,
        .off_shell = request->off_shell == NOT_GIVEN ? AMPLANE_OFF_SHELL_REFUSE
                                                     : (amplane_off_shell)request->off_shell,
        .threads = request->threads ? (int32_t)request->threads : AMPLANE_ALL_CORES,
        .device = request->device == NO_COUNT ? 0 : (int32_t)request->device,
        .bwcutoff = request->bwcutoff,
    };
}

void job_create_process(CliJob *job, const char *text) {
    amplane_options options = job_options(job);
    job_check(job, amplane_process_create(job->model, text, &options, &job->process, &job->error));
    const char *warning;
    for (size_t index = 0; (warning = amplane_process_warning(job->process, index)); index++)
        print_warning(warning);
}

Subprocesses job_subprocesses(CliJob *job) {
    Subprocesses all = {.count = amplane_process_subprocess_count(job->process)};
    all.items = NEW(&job->arena, amplane_subprocess, all.count);
    for (size_t index = 0; index < all.count; index++) {
        amplane_subprocess *subprocess = &all.items[index];
        subprocess->size = sizeof *subprocess;
        job_check(job, amplane_process_subprocess(job->process, index, subprocess, &job->error));
        if (subprocess->legs > all.max_legs)
            all.max_legs = subprocess->legs;
    }
    return all;
}

static void discard(void *output) {
    output_discard(output);
}

void job_protect_inputs(const CliJob *job, const char *path) {
    check_not_overwritten(job->request.card, path);
    check_not_overwritten(job->process_card, path);
    check_not_overwritten(job->request.customisation, path);
    const char *input;
    for (size_t index = 0; (input = amplane_model_file(job->model, index)); index++)
        check_not_overwritten(input, path);
}

Output *job_create_output(CliJob *job, const char *path) {
    job_protect_inputs(job, path);
    Output *output = NEW(&job->arena, Output, 1);
    job_defer(job, discard, output);
    output_open(output, &job->arena, path);
    return output;
}

void job_write_card(CliJob *job, const char *path) {
    size_t length = amplane_model_write_card(job->model, NULL, 0);
    char *card = NEW(&job->arena, char, length + 1);
    amplane_model_write_card(job->model, card, length + 1);
    if (is_standard_output(path)) {
        fputs(card, stdout);
        return;
    }
    Output *file = job_create_output(job, path);
    output_write(file, card, length);
    output_commit(file);
}

bool is_standard_output(const char *path) {
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

void check_printed(void) {
    if (fflush(stdout) != 0 || ferror(stdout))
        fail(AMPLANE_ERROR_INPUT, "cannot write standard output: %s", strerror(errno));
}

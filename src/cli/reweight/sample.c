#include "cli/reweight/sample.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

void sample_run_clear_bar(SampleRun *run) {
    if (run->shows_bar)
        fputs("\r\033[K", stderr);
}

typedef struct {
    SampleRun *run;
    const char *text;
    bool is_new;
} Notice;

static void remember(void *context) {
    Notice *notice = context;
    index_insert(&notice->run->job->arena, &notice->run->notices, notice->text,
                 strlen(notice->text), &notice->is_new);
}

static void print_notice(void *context, amplane_notice_kind kind, const char *text) {
    Notice notice = {context, text, true};
    attempt(remember, &notice, NULL); /* a callback must not be left by fail() */
    if (!notice.is_new)
        return;
    sample_run_clear_bar(notice.run);
    fprintf(stderr, "amplane: %s: %s\n", kind == AMPLANE_NOTICE_WARNING ? "warning" : "note", text);
}

static int draw_bar(void *context, uint64_t events, double share) {
    static const char full[] = "##############################";
    const SampleRun *run = context;
    int width = (int)strlen(full);
    share = fmin(share, 1);
    if (share > 0)
        fprintf(stderr, "\r%s[%-*.*s] %3.0f%%  %" PRIu64 " events\033[K", run->bar_label, width,
                (int)(share * width + 0.5), full, 100 * share, events);
    else
        fprintf(stderr, "\r%s%" PRIu64 " events\033[K", run->bar_label, events);
    return 0;
}

static amplane_sample_off_shell off_shell_of(const CliRequest *request) {
    switch (request->off_shell) {
    case AMPLANE_OFF_SHELL_REFUSE: return AMPLANE_SAMPLE_OFF_SHELL_REFUSE;
    case AMPLANE_OFF_SHELL_KEEP: return AMPLANE_SAMPLE_OFF_SHELL_KEEP;
    default: return AMPLANE_SAMPLE_OFF_SHELL_PROJECT;
    }
}

SampleRun *sample_run_create(CliJob *job, bool wants_bar) {
    const CliRequest *request = &job->request;
    const char **settings = NEW(&job->arena, const char *, request->settings.count + 1);
    for (size_t index = 0; index < request->settings.count; index++)
        settings[index] = request->settings.items[index];

    SampleRun *run = NEW(&job->arena, SampleRun, 1);
    run->job = job;
    run->engine = job_options(job);
    run->engine.off_shell = 0;
    run->shows_bar = wants_bar && isatty(STDERR_FILENO);
    run->bar_label = "";
    run->options = (amplane_sample_options){
        .size = sizeof run->options,
        .model = request->model,
        .card = request->card,
        .process = request->process,
        .settings = settings,
        .engine = &run->engine,
        .may_use_gpu = 1,
        /* The flags' choices start after the default. */
        .helicity = (amplane_sample_helicity)(request->helicity - NOT_GIVEN),
        .frame = (amplane_sample_frame)(request->frame - NOT_GIVEN),
        .widths = (amplane_sample_widths)(request->widths - NOT_GIVEN),
        .off_shell = off_shell_of(request),
        .replace_weights = request->replace_weights,
        .polynomial = request->polynomial,
        .keeps_tchannel_widths = request->tchannel_widths == AMPLANE_TCHANNEL_WIDTHS_KEEP,
        .context = run,
        .on_notice = print_notice,
        .on_progress = run->shows_bar ? draw_bar : NULL,
    };
    return run;
}

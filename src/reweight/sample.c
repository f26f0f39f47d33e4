#include "reweight/sample.h"

#include "reweight/settings.h"
#include "support/sized.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

void notify(Sample *sample, amplane_notice_kind kind, const char *format, ...) {
    char text[sizeof sample->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    bool is_new;
    index_insert(&sample->arena, &sample->notices, text, strlen(text), &is_new);
    if (is_new && sample->options.on_notice)
        sample->options.on_notice(sample->options.context, kind, text);
}

void notify_model_warnings(Sample *sample, const amplane_model *model) {
    const char *warning;
    for (size_t index = 0; (warning = amplane_model_warning(model, index)); index++)
        notify(sample, AMPLANE_NOTICE_WARNING, "%s", warning);
}

void check_callback(int result) {
    if (result != 0)
        fail(AMPLANE_ERROR_INPUT, "a callback stopped the work");
}

void report_progress(Sample *sample) {
    const Reader *reader = &sample->reader;
    if (sample->options.on_progress)
        check_callback(sample->options.on_progress(sample->options.context, reader->event_count,
                                                   input_share_read(&reader->input)));
}

amplane_model **sample_new_model(Sample *sample) {
    APPEND(&sample->arena, sample->models, NULL);
    return &sample->models.items[sample->models.count - 1];
}

amplane_process **sample_new_process(Sample *sample) {
    APPEND(&sample->arena, sample->processes, NULL);
    return &sample->processes.items[sample->processes.count - 1];
}

static void check(Sample *sample, amplane_status status) {
    if (status != AMPLANE_OK)
        rethrow(&sample->error);
}

amplane_model *sample_find_model(Sample *sample, const char *name) {
    amplane_model **model = sample_new_model(sample);
    if (amplane_model_load(name, model, &sample->error) == AMPLANE_OK)
        return *model;
    if (strchr(name, '/') && access(name, F_OK) != 0) {
        name = base_name(&sample->arena, name);
        if (amplane_model_load(name, model, &sample->error) == AMPLANE_OK)
            return *model;
    }
    return NULL;
}

static void load_model(Sample *sample) {
    const char *given = sample->options.model, *file = sample->reader.input.name;
    sample->model_name = given ? given : sample->banner.model ? sample->banner.model : "sm";
    if (given) {
        amplane_model **model = sample_new_model(sample);
        check(sample, amplane_model_load(given, model, &sample->error));
        sample->model = *model;
    } else if (!(sample->model = sample_find_model(sample, sample->model_name))) {
        sample->error.remedy = AMPLANE_REMEDY_MODEL;
        rethrow_in(&sample->error, "%s: the banner's model does not load", file);
    }
}

static void load_parameters(Sample *sample) {
    const amplane_sample_options *options = &sample->options;
    if (options->card) {
        check(sample, amplane_model_read_card(sample->model, options->card, &sample->error));
    } else if (sample->banner.card) {
        const char *name = arena_format(&sample->arena, "<slha> of %s", sample->reader.input.name);
        check(sample,
              amplane_model_parse_card(sample->model, sample->banner.card, name, &sample->error));
    } else {
        notify(sample, AMPLANE_NOTICE_NOTE,
               "the file has no parameter card, so the defaults of %s are used",
               sample->model_name);
    }
    for (const char *const *setting = options->settings; setting && *setting; setting++)
        apply_setting(&sample->arena, sample->model, *setting);
    notify_model_warnings(sample, sample->model);

    size_t size = amplane_model_write_card(sample->model, NULL, 0) + 1;
    char *card = NEW(&sample->arena, char, size);
    amplane_model_write_card(sample->model, card, size);
    sample->card = card;
}

static void read_options(Sample *sample, const amplane_sample_options *given) {
    amplane_sample_options *options = &sample->options;
    if (given)
        check(sample,
              sized_read(options, sizeof *options, given, "sample options", &sample->error));
    if (options->engine)
        check(sample, sized_read(&sample->engine, sizeof sample->engine, options->engine,
                                 "engine options", &sample->error));
    if (sample->engine.off_shell != 0)
        fail(AMPLANE_ERROR_ARGUMENT, "set off_shell in the sample options, not in the engine's");
    if ((unsigned)options->helicity > AMPLANE_SAMPLE_HELICITY_SUM ||
        (unsigned)options->frame > AMPLANE_SAMPLE_FRAME_LAB ||
        (unsigned)options->off_shell > AMPLANE_SAMPLE_OFF_SHELL_REFUSE)
        fail(AMPLANE_ERROR_ARGUMENT,
             "the sample options have no such helicity, frame or off_shell");
    sample->engine.size = sizeof sample->engine;
    /* Events are projected here, once, so that all parameter points see the same momenta. */
    sample->engine.off_shell = AMPLANE_OFF_SHELL_KEEP;
    if (sample->engine.backend != AMPLANE_BACKEND_AUTO)
        check(sample, amplane_backend_check(sample->engine.backend, &sample->error));
}

Sample sample_create(void) {
    return (Sample){
        .arena = {.limit = (size_t)2000 << 20, .purpose = "the work on this event file"}};
}

void sample_open(Sample *sample, const char *path, const amplane_sample_options *options) {
    read_options(sample, options);
    reader_open(&sample->reader, &sample->arena, path);
    sample->banner = banner_parse(&sample->arena, sample->reader.header);
    FOR_EACH (setting, sample->banner.ignored)
        notify(sample, AMPLANE_NOTICE_WARNING, "not honoured from the banner: %s", *setting);
    load_model(sample);
    load_parameters(sample);
    sample->process = sample->banner.process;
    if (sample->options.process)
        sample->process =
            banner_define_labels(&sample->arena, &sample->banner, sample->options.process);
}

void sample_close(Sample *sample) {
    input_close(&sample->reader.input);
    FOR_EACH (process, sample->processes)
        amplane_process_free(*process);
    FOR_EACH (model, sample->models)
        amplane_model_free(*model);
    arena_clear(&sample->arena);
}

#include "reweight/sample.h"

#include "reweight/settings.h"
#include "support/sized.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

amplane_parameter parameter_at(const amplane_model *model, size_t index) {
    amplane_parameter parameter = {.size = sizeof parameter};
    amplane_model_parameter(model, index, &parameter, NULL);
    return parameter;
}

double alpha_s_in(const amplane_model *model) {
    amplane_parameter alpha_s = {.size = sizeof alpha_s, .real = NAN};
    amplane_model_find_parameter(model, "aS", &alpha_s, NULL);
    return alpha_s.real;
}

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

amplane_process **sample_new_processes(Sample *sample, size_t count) {
    ProcessHandles handles = {NEW(&sample->arena, amplane_process *, count), count};
    APPEND(&sample->arena, sample->processes, handles);
    return handles.items;
}

static void check(Sample *sample, amplane_status status) {
    if (status != AMPLANE_OK)
        rethrow(&sample->error);
}

amplane_model *sample_copy_model(Sample *sample, const amplane_model *model) {
    amplane_model **copy = sample_new_model(sample);
    check(sample, amplane_model_copy(model, copy, &sample->error));
    return *copy;
}

Commands sample_other_process(Sample *sample, const char *process) {
    Commands commands = commands_of_process(&sample->arena, &sample->banner.commands, process);
    if (commands.changes_diagrams)
        fail(AMPLANE_ERROR_UNSUPPORTED, "%s", commands.changes_diagrams);
    return commands;
}

static amplane_width_scheme width_scheme(const Sample *sample) {
    const amplane_sample_widths given = sample->options.widths;
    const bool is_complex = given == AMPLANE_SAMPLE_WIDTHS_OF_BANNER
                                ? sample->banner.commands.has_complex_masses
                                : given == AMPLANE_SAMPLE_WIDTHS_COMPLEX_MASS;
    return is_complex ? AMPLANE_WIDTHS_COMPLEX_MASS : AMPLANE_WIDTHS_FIXED;
}

amplane_model *sample_find_model(Sample *sample, const char *name) {
    amplane_model **model = sample_new_model(sample);
    load_named_model(&sample->arena, name, width_scheme(sample), model, &sample->error);
    return *model;
}

static void load_model(Sample *sample) {
    const char *given = sample->options.model, *file = sample->reader.input.name;
    const Commands *commands = &sample->banner.commands;
    sample->model_name = given ? given : commands->model ? commands->model : "sm";
    if (!given && commands->changes_model)
        fail_with((Fault){.status = AMPLANE_ERROR_UNSUPPORTED, .remedy = AMPLANE_REMEDY_MODEL},
                  "%s: %s", file, commands->changes_model);
    if (given) {
        amplane_model **model = sample_new_model(sample);
        check(sample,
              amplane_model_load_in_scheme(given, width_scheme(sample), model, &sample->error));
        sample->model = *model;
    } else if (!(sample->model = sample_find_model(sample, sample->model_name))) {
        sample->error.remedy = AMPLANE_REMEDY_MODEL;
        rethrow_in(&sample->error, "%s: the banner's model does not load", file);
    }
}

void sample_follow_run_card(const Sample *sample, amplane_model *model) {
    const Banner *banner = &sample->banner;
    apply_running(model, (RunningChoice){banner->maxjetflavor, banner->mue_over_ref,
                                         banner->fixed_extra_scale ? banner->mue_ref_fixed : 0});
}

static void load_parameters(Sample *sample) {
    const amplane_sample_options *options = &sample->options;
    sample_follow_run_card(sample, sample->model);
    sample->defaults = sample_copy_model(sample, sample->model);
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
}

static void choose_process(Sample *sample) {
    const Commands *commands = &sample->banner.commands;
    if (!sample->options.process && commands->changes_diagrams)
        fail_with((Fault){.status = AMPLANE_ERROR_UNSUPPORTED, .remedy = AMPLANE_REMEDY_PROCESS},
                  "%s: %s", sample->reader.input.name, commands->changes_diagrams);
    sample->process =
        sample->options.process ? sample_other_process(sample, sample->options.process) : *commands;
    FOR_EACH (warning, commands->warnings)
        notify(sample, AMPLANE_NOTICE_WARNING, "%s", *warning);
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
        (unsigned)options->widths > AMPLANE_SAMPLE_WIDTHS_COMPLEX_MASS ||
        (unsigned)options->frame > AMPLANE_SAMPLE_FRAME_LAB ||
        (unsigned)options->off_shell > AMPLANE_SAMPLE_OFF_SHELL_REFUSE)
        fail(AMPLANE_ERROR_ARGUMENT,
             "the sample options have no such helicity, widths, frame or off_shell");
    sample->engine.size = sizeof sample->engine;
    /* Events are projected here, once, so that all parameter points see the same momenta. */
    sample->engine.off_shell = AMPLANE_OFF_SHELL_KEEP;
    if (sample->engine.backend != AMPLANE_BACKEND_AUTO)
        check(sample, amplane_backend_check(sample->engine.backend, &sample->error));
}

Sample sample_create(void) {
    Arena empty = {.limit = (size_t)2000 << 20, .purpose = "the work on this event file"};
    return (Sample){.arena = empty, .scratch = empty, .most_events = 1 << 13};
}

Sample sample_copy(const Sample *source) {
    Sample copy = sample_create();
    copy.options = source->options;
    copy.options.on_notice = NULL;
    copy.engine = source->engine;
    copy.reader.input.name = source->reader.input.name;
    copy.banner = source->banner;
    copy.model_name = source->model_name;
    copy.model = source->model;
    copy.process = source->process;
    return copy;
}

void sample_open(Sample *sample, const char *path, const amplane_sample_options *options) {
    read_options(sample, options);
    reader_open(&sample->reader, &sample->arena, path);
    sample->banner = banner_parse(&sample->arena, sample->reader.header);
    if (sample->engine.bwcutoff == 0)
        sample->engine.bwcutoff = sample->banner.bwcutoff;
    if (sample->banner.has_no_tchannel_widths && !sample->options.keeps_tchannel_widths &&
        width_scheme(sample) == AMPLANE_WIDTHS_FIXED)
        sample->engine.tchannel_widths = AMPLANE_TCHANNEL_WIDTHS_ZERO;
    choose_process(sample);
    load_model(sample);
    load_parameters(sample);
}

void sample_read_block(Sample *sample, size_t capacity) {
    const Block *block = &sample->reader.block;
    reader_read_block(&sample->reader, capacity);
    FOR_EACH (header, block->headers) {
        const char *text = text_copy(&sample->scratch, block->text.items + header->text.start,
                                     header->text.end - header->text.start);
        Banner banner = banner_parse(&sample->scratch, text);
        if (!banners_agree(&sample->scratch, &sample->banner, &banner))
            fail_at(place_in(sample->reader.input.name, header->line_number), AMPLANE_ERROR_INPUT,
                    "a second header has other parameters, beams or processes than the first: give "
                    "joined files one by one");
        arena_clear(&sample->scratch);
    }
}

void sample_close(Sample *sample) {
    input_close(&sample->reader.input);
    FOR_EACH (handles, sample->processes)
        FOR_EACH (process, *handles)
            amplane_process_free(*process);
    FOR_EACH (model, sample->models)
        amplane_model_free(*model);
    arena_clear(&sample->arena);
    arena_clear(&sample->scratch);
}

#include "generator/setup.h"

#include "generator/bundling.h"
#include "generator/production/crew.h"
#include "generator/saved/resuming.h"
#include "generator/weights/weights.h"
#include "generator/widths.h"
#include "reweight/offload.h"
#include "reweight/sample.h"
#include "reweight/settings.h"
#include "support/cores.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_THREADS = 1024 };

static void check(amplane_status status, const amplane_error *error) {
    if (status != AMPLANE_OK)
        rethrow(error);
}

/* As in MadGraph, a line without a label has its number for a process id. */
static void read_lines(Generation *generation, const char *process) {
    Commands *commands = &generation->commands;
    *commands = commands_of_process(&generation->arena, &(Commands){0}, process);
    if (commands->changes_diagrams)
        fail(AMPLANE_ERROR_UNSUPPORTED, "%s", commands->changes_diagrams);
    FOR_EACH (line, commands->lines) {
        if (line->label == NO_LABEL)
            line->label = (int)(line - commands->lines.items) + 1;
        if (*line->corrections)
            fail(AMPLANE_ERROR_UNSUPPORTED,
                 "'%s [%s]' asks for loop corrections, and Amplane is tree-level", line->legs,
                 line->corrections);
    }
}

static void plan_process(Generation *generation, const char *text, double bwcutoff) {
    amplane_options options = generation->engine;
    options.size = sizeof options;
    options.planning_threads = options.threads < 0 ? AMPLANE_ALL_CORES : options.threads;
    options.threads = 1;
    options.off_shell = AMPLANE_OFF_SHELL_KEEP;
    options.tchannel_widths = generation->options.keeps_tchannel_widths
                                  ? AMPLANE_TCHANNEL_WIDTHS_KEEP
                                  : AMPLANE_TCHANNEL_WIDTHS_ZERO;
    options.bwcutoff = bwcutoff;
    options.is_interrupted = generation_is_stopped;
    options.context = generation;
    amplane_error error;
    amplane_process_free(generation->process);
    check(amplane_process_create(generation->model, text, &options, &generation->process, &error),
          &error);
}

static void pass_on_warnings(const Generation *generation) {
    const char *warning;
    for (size_t index = 0; (warning = amplane_process_warning(generation->process, index)); index++)
        generation_warn(generation, warning);
}

/* An event takes some ten matrix elements, and the weights scatter by a few times their mean. */
static void choose_backend(Generation *generation, const char *text) {
    double for_integral = generation->saved ? 0 : pow(generation->options.accuracy, -2);
    double evaluations = 10 * ((double)generation->options.train_for + for_integral);
    if (generation->options.may_use_gpu && generation->engine.backend == AMPLANE_BACKEND_AUTO)
        offload_if_worthwhile(&generation->process, generation->model, text, evaluations);
    amplane_options options = {.size = sizeof options};
    amplane_process_options(generation->process, &options, NULL);
    generation->result.backend = options.backend;
}

static void open_store(Generation *generation) {
    int threads = generation->engine.threads;
    if (threads < AMPLANE_ALL_CORES || threads > MOST_THREADS)
        fail(AMPLANE_ERROR_ARGUMENT, "the thread count %d is not between 1 and %d", threads,
             MOST_THREADS);
    threads = threads == AMPLANE_ALL_CORES ? usable_cores() : threads + !threads;
    lanes_target target;
    check_lanes(lanes_target_parse(amplane_backend_name(generation->result.backend), &target));
    generation->result.threads = generation->threads = threads;
    generation->crew = crew_create(generation);
    store_open(&generation->store, &generation->arena, target, generation->engine.device);
}

static Outlines list_outlines(Generation *generation) {
    size_t count = amplane_process_subprocess_count(generation->process);
    Outline *items = NEW(&generation->arena, Outline, count);
    for (size_t index = 0; index < count; index++)
        items[index] =
            outline_of(&generation->arena, generation->model, generation->process, index);
    return (Outlines){items, count};
}

static bool depends_on_scale(Generation *generation) {
    size_t count = amplane_model_parameter_count(generation->model);
    uint8_t *depends = NEW(&generation->scratch, uint8_t, count);
    amplane_error error;
    check(amplane_process_dependencies(generation->process, depends, count, &error), &error);
    for (size_t index = 0; index < count; index++) {
        amplane_parameter parameter = {.size = sizeof parameter};
        amplane_model_parameter(generation->model, index, &parameter, NULL);
        if (depends[index] &&
            (is_word(parameter.name, "aS") || is_scale(generation->model, &parameter)))
            return true;
    }
    return false;
}

static void load_densities(Generation *generation) {
    const RunCard *card = generation->card;
    generation->has_running_coupling = depends_on_scale(generation);
    if (card->lpp[0] || card->lpp[1]) {
        generation->pdf =
            pdf_load(&generation->arena, &generation->store, card->pdlabel, card->lhaid);
        return;
    }
    amplane_parameter alpha_s = {.size = sizeof alpha_s, .real = 0.118};
    amplane_model_find_parameter(generation->model, "aS", &alpha_s, NULL);
    generation->pdf.alpha_s = alpha_s_of_card(&generation->arena, &generation->store, alpha_s.real);
}

static bool has_auto_widths(const amplane_model *model) {
    for (size_t index = 0; index < amplane_model_parameter_count(model); index++)
        if (parameter_at(model, index).auto_bodies)
            return true;
    return false;
}

/* Automatic widths and a model's running.py start from the beams' alpha_s. The file's card has that
 * value, so whoever reweights it computes the same again. */
static void follow_beams(Generation *generation) {
    const RunCard *card = generation->card;
    if (!has_running(generation->model) && !has_auto_widths(generation->model))
        return;
    apply_running(generation->model,
                  (RunningChoice){card->maxjetflavor, card->mue_over_ref,
                                  card->fixed_extra_scale ? card->mue_ref_fixed : 0});
    if (generation->pdf.alpha_s_mz > 0)
        amplane_model_set(generation->model, "aS", generation->pdf.alpha_s_mz, NULL);
    amplane_process *before = generation->process, *after;
    amplane_error error;
    check(amplane_process_rebind(before, generation->model, &after, &error), &error);
    generation->process = after;
    amplane_process_free(before);
}

/* Large, so that no two jobs of a campaign draw the same, but exact in a reader's double. */
static uint64_t new_seed(void) {
    uint64_t bits;
    if (getentropy(&bits, sizeof bits) != 0)
        fail(AMPLANE_ERROR_UNSUPPORTED, "cannot draw a seed: %s", strerror(errno));
    return 1 + (bits >> 12);
}

static void check_options(const amplane_generator_options *options) {
    if (options->events < AMPLANE_NO_EVENTS || options->train_for < 0 ||
        !(options->overweight >= 0 && options->overweight <= 0.5) ||
        !(options->accuracy == 0 || (options->accuracy >= 1e-6 && options->accuracy < 1)))
        fail(AMPLANE_ERROR_ARGUMENT,
             "the events must not be negative, the overweight must be from 0 "
             "to 0.5, and the accuracy from 1e-6 to under 1");
}

/* An entry that an option replaces is cleared, since a template may have a placeholder there. */
static void read_run_card(Generation *generation, Outlines outlines) {
    const amplane_generator_options *options = &generation->options;
    Arena *arena = &generation->arena;
    StringArray settings = {0}, warnings = {0};
    for (const char *const *setting = options->settings; setting && *setting; setting++)
        APPEND(arena, settings, *setting);
    if (options->events)
        APPEND(arena, settings, "nevents=0");
    if (options->seed)
        APPEND(arena, settings, "iseed=0");
    APPEND(arena, settings, NULL);
    generation->card =
        generation->saved
            ? saved_run_card(generation, settings.items, outlines, &warnings)
            : run_card_read(arena, options->run_card, settings.items, outlines, &warnings);
    FOR_EACH (warning, warnings)
        generation_warn(generation, *warning);
}

static void settle_options(Generation *generation) {
    amplane_generator_options *options = &generation->options;
    RunCard *card = generation->card;
    if (options->events > 0)
        card->nevents = options->events;
    card->iseed = options->seed ? options->seed : card->iseed ? card->iseed : new_seed();
    if (options->overweight == 0)
        options->overweight = 1e-3;
    if (options->train_for == 0 && card->gridpack)
        options->train_for = AMPLANE_GRIDS_EVENTS;
    if (options->train_for < card->nevents || generation->saved)
        options->train_for = card->nevents;
    double events = (double)options->train_for;
    if (options->accuracy == 0)
        options->accuracy = events > 0 ? fmin(fmax(0.5 / sqrt(events), 0.002), 0.008) : 0.002;
    generation->result.seed = card->iseed;
    generation->result.wanted_events = (uint64_t)card->nevents;
}

void generation_set_up(Generation *generation, const char *process) {
    check_options(&generation->options);
    if (amplane_model_width_scheme(generation->model) == AMPLANE_WIDTHS_COMPLEX_MASS)
        generation->options.keeps_tchannel_widths = 1;
    read_lines(generation, process);
    const char *text = commands_process(&generation->arena, &generation->commands, true);
    plan_process(generation, text, 0);
    read_run_card(generation, list_outlines(generation));
    /* The card's defaults have needed the process, whose vetoes need the card. */
    if (strchr(text, '$'))
        plan_process(generation, text, generation->card->bwcutoff);
    pass_on_warnings(generation);
    settle_options(generation);
    choose_backend(generation, text);
    open_store(generation);
    load_densities(generation);
    follow_beams(generation);
    Outlines outlines = list_outlines(generation);
    if (widen_resonances(generation, outlines))
        outlines = list_outlines(generation);
    generation->result.is_width = outlines.items->subprocess.initial_legs == 1;
    bundles_make(generation, outlines);
    if (generation->saved)
        saved_resume(generation);
    generation->weights = weights_prepare(generation);
}

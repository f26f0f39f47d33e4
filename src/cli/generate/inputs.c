#include "cli/generate/inputs.h"

#include "cli/generate/card_set.h"
#include "cli/generate/reweight_card.h"
#include "reweight/settings.h"
#include "text/decimal.h"
#include "text/lines.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* "set [CARD] NAME... VALUE" as [CARD] NAME=VALUE. A run card's value may have blanks. */
static const char *setting_of(Arena *arena, StringArray words) {
    size_t first = 1 + (words.count > 1 && ends_with(words.items[1], "_card"));
    if (words.count < first + 2)
        fail(AMPLANE_ERROR_INPUT, "a 'set' after 'launch' needs a name and a value");
    bool is_of_run =
        !is_word(words.items[1], "param_card") && amplane_is_run_setting(words.items[first]);
    size_t value = is_of_run ? first + 1 : words.count - 1;
    Text text = {0};
    for (size_t index = 1; index < words.count; index++)
        if (strcmp(words.items[index], "=") != 0 || index == value)
            text_format(arena, &text, "%s%s",
                        index == value ? "="
                        : index > 1    ? " "
                                       : "",
                        strcmp(words.items[index], "=") ? words.items[index] : "");
    return text.items;
}

/* The settings among the answers to `launch`. Cards that they name count where no flag does. */
static StringArray read_launch(CliJob *job, StringArray answers) {
    CliRequest *request = &job->request;
    StringArray settings = {0};
    FOR_EACH (answer, answers) {
        StringArray words = split_words(&job->arena, *answer);
        const char **card = strstr(*answer, "run_card") ? &request->run_card : &request->card;
        if (is_word(words.items[0], "compute_widths")) {
            const StringArray widths = settings_of_compute_widths(
                &job->arena, *answer + strlen(words.items[0]), (Place){0});
            FOR_EACH (width, widths)
                APPEND(&job->arena, settings, *width);
            continue;
        }
        if (is_word(words.items[0], "set") && !(words.count == 2 && strchr(*answer, '=')))
            APPEND(&job->arena, settings, setting_of(&job->arena, words));
        else if (is_only_about_reweighting(job, *answer))
            continue;
        else if (strchr(*answer, '/') || ends_with(*answer, ".dat"))
            *card = *card ? *card : *answer;
        else if (!strcasestr(*answer, "off") && !is_word(*answer, "done") &&
                 !is_word(*answer, "0") && !is_word(words.items[0], "update"))
            print_warning(arena_format(&job->arena,
                                       "'%s' is for a later program, and is passed over", *answer));
    }
    return settings;
}

/* What follows a first word that is `card`; or null. */
static const char *after_card(const char *setting, const char *card) {
    size_t length = strlen(card);
    return strncasecmp(setting, card, length) == 0 && setting[length] == ' ' ? setting + length + 1
                                                                             : NULL;
}

static const char *name_of(Arena *arena, const char *setting) {
    return trimmed(arena, setting, strchr(setting, '='));
}

typedef struct {
    const char *text;
    amplane_parameter parameter; /* its name is null if the model has no such */
    bool is_of_card;
} ModelSetting;

static bool is_numbered_entry(Arena *arena, const char *setting) {
    const StringArray words = split_words(arena, name_of(arena, setting));
    return words.count > 1 && isdigit((unsigned char)*words.items[1]);
}

/* Like a parameter card, a card of settings may have entries that the model lacks, derives or
 * fixes. Only an input's last value is read, so that a flag can fill in a placeholder. */
static void set_inputs(CliJob *job, const ModelSetting *settings, size_t count) {
    for (size_t number = 0; number < count; number++) {
        const ModelSetting *setting = &settings[number];
        const amplane_parameter *parameter = &setting->parameter;
        bool is_replaced = false;
        for (const ModelSetting *later = setting + 1; later < settings + count; later++)
            is_replaced |= parameter->entry && later->parameter.entry &&
                           strcmp(parameter->entry, later->parameter.entry) == 0;
        const bool is_idle = parameter->name && parameter->kind != AMPLANE_PARAMETER_INPUT;
        if (setting->is_of_card && !parameter->name &&
            is_numbered_entry(&job->arena, setting->text))
            print_warning(arena_format(&job->arena,
                                       "the setting '%s' is ignored: the model has no such entry",
                                       setting->text));
        else if (!setting->is_of_card || !(is_replaced || is_idle))
            apply_setting(&job->arena, job->model, setting->text);
    }
    for (size_t k = 0; k < count; k++) {
        const ModelSetting *setting = &settings[k];
        amplane_parameter now = setting->parameter;
        if (!now.name || now.kind == AMPLANE_PARAMETER_INPUT)
            continue;
        amplane_model_find_parameter(job->model, name_of(&job->arena, setting->text), &now, NULL);
        double value;
        if (!decimal_read_all(strchr(setting->text, '=') + 1, &value) ||
            !(fabs(value - now.real) <= 1e-5 * fabs(now.real)))
            print_warning(arena_format(
                &job->arena, "the setting '%s' is ignored: the model %s it, and %.10g is used",
                setting->text, now.kind == AMPLANE_PARAMETER_DERIVED ? "derives" : "fixes",
                now.real));
    }
}

/* Loads it with the settings that are its own: the cards', and then the flags'. Returns those of
 * the run card, ended with null. */
static const char *const *load_model(CliJob *job, StringArray settings) {
    Arena *arena = &job->arena;
    const size_t of_cards = settings.count;
    FOR_EACH (setting, job->request.settings)
        APPEND(arena, settings, *setting);
    job->request.settings = (StringArray){0};
    job_load_model(job);

    ARRAY(ModelSetting) of_model = {0};
    StringArray of_run = {0};
    FOR_EACH (setting, settings) {
        const char *for_run = after_card(*setting, "run_card");
        const char *for_model = after_card(*setting, "param_card");
        ModelSetting own = {for_model ? for_model : *setting,
                            {.size = sizeof own.parameter},
                            setting < settings.items + of_cards};
        const char *name = name_of(arena, own.text);
        amplane_model_find_parameter(job->model, name, &own.parameter, NULL);
        if (for_run)
            APPEND(arena, of_run, for_run);
        else if (for_model || !amplane_is_run_setting(name))
            APPEND(arena, of_model, own);
        else if (own.parameter.name && own.parameter.kind == AMPLANE_PARAMETER_INPUT)
            fail(AMPLANE_ERROR_ARGUMENT,
                 "the run card and the model both have '%s': set 'run_card %s' or 'param_card %s'",
                 name, name, name);
        else
            APPEND(arena, of_run, *setting);
    }
    set_inputs(job, of_model.items, of_model.count);
    APPEND(arena, of_run, NULL);
    return of_run.items;
}

/* The library refuses those that differ from the stored card. */
static const char *const *settings_for_grids(CliJob *job) {
    const CliRequest *request = &job->request;
    bool changes_model =
        request->model || request->card || request->customisation || request->widths != NOT_GIVEN;
    StringArray settings = {0};
    FOR_EACH (setting, request->settings) {
        const char *for_run = after_card(*setting, "run_card");
        changes_model |= !for_run && !amplane_is_run_setting(name_of(&job->arena, *setting));
        APPEND(&job->arena, settings, for_run ? for_run : *setting);
    }
    if (changes_model)
        fail(AMPLANE_ERROR_ARGUMENT,
             "%s holds the model and the parameters that it was trained for: flags "
             "cannot change them",
             request->grids);
    APPEND(&job->arena, settings, NULL);
    return settings.items;
}

/* A set has the cards that no flag gives. Returns the process. */
static const char *read_cards(CliJob *job, const CardSet *set, const char *operand) {
    CliRequest *request = &job->request;
    Arena *arena = &job->arena;
    request->card = request->card ? request->card : set->parameters;
    request->run_card = request->run_card ? request->run_card : set->run;
    request->customisation = request->customisation ? request->customisation : set->customisation;
    job->spare_model = set->model;
    const char *process = job_read_process(job, set->process ? set->process : operand);
    if (request->customisation) {
        const StringArray answers =
            command_lines(arena, text_read(arena, request->customisation, MAX_COMMAND_BYTES));
        FOR_EACH (answer, answers)
            APPEND(arena, job->commands.launch_answers, *answer);
    }
    if (set->decays && request->output)
        fprintf(stderr, "amplane: note: %s is for MadSpin, to be run on the events\n", set->decays);
    return process;
}

GenerateInputs read_inputs(CliJob *job) {
    CliRequest *request = &job->request;
    if (request->operands.count != 1 && !(request->grids && request->operands.count == 0))
        fail(AMPLANE_ERROR_ARGUMENT, "generate takes one process in quotes, one process card, "
                                     "one set of cards or one file of grids");
    const char *operand = request->operands.count ? request->operands.items[0] : NULL;
    if (!request->grids && (ends_with(operand, ".grids") || amplane_is_grids_file(operand))) {
        request->grids = operand;
        operand = NULL;
    }
    if (!operand) {
        choose_reweight_card(job, NULL);
        return (GenerateInputs){NULL, settings_for_grids(job)};
    }
    const CardSet set = card_set_find(&job->arena, operand);
    const char *process = read_cards(job, &set, operand);
    const StringArray settings = read_launch(job, job->commands.launch_answers);
    choose_reweight_card(job, set.reweighting);
    return (GenerateInputs){process, load_model(job, settings)};
}

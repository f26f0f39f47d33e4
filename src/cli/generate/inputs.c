#include "cli/generate/inputs.h"

#include "cli/generate/reweight_card.h"
#include "reweight/settings.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The path if that exists, or else null. */
static const char *file_in(Arena *arena, const char *folder, const char *name) {
    const char *path = arena_format(arena, "%s/%s", folder, name);
    return access(path, F_OK) == 0 ? path : NULL;
}

/* A directory that MadGraph wrote has the cards that no flag gives. Returns its process card. */
static const char *read_directory(CliJob *job, const char *folder) {
    CliRequest *request = &job->request;
    const char *card = file_in(&job->arena, folder, "Cards/proc_card_mg5.dat");
    if (!card)
        fail(AMPLANE_ERROR_INPUT,
             "%s is no directory of MadGraph's: it has no Cards/proc_card_mg5.dat", folder);
    if (!request->card)
        request->card = file_in(&job->arena, folder, "Cards/param_card.dat");
    if (!request->run_card)
        request->run_card = file_in(&job->arena, folder, "Cards/run_card.dat");
    job->spare_model = file_in(&job->arena, folder, "bin/internal/ufomodel");
    return card;
}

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

/* A process card's answers to `launch` count as flags that the command line's come after. */
static void read_launch(CliJob *job, StringArray answers) {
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
        if (is_word(words.items[0], "set"))
            APPEND(&job->arena, settings, setting_of(&job->arena, words));
        else if (is_only_about_reweighting(job, *answer))
            continue;
        else if (strchr(*answer, '/') || ends_with(*answer, ".dat"))
            *card = *card ? *card : *answer;
        else if (!strcasestr(*answer, "off") && !is_word(*answer, "done") && !is_word(*answer, "0"))
            print_warning(arena_format(&job->arena,
                                       "'%s' is for a later program, and is passed over", *answer));
    }
    FOR_EACH (setting, request->settings)
        APPEND(&job->arena, settings, *setting);
    request->settings = settings;
}

/* What follows a first word that is `card`; or null. */
static const char *after_card(const char *setting, const char *card) {
    size_t length = strlen(card);
    return strncasecmp(setting, card, length) == 0 && setting[length] == ' ' ? setting + length + 1
                                                                             : NULL;
}

/* Loads it with the settings that are its own. Returns those of the run card, ended with null. */
static const char *const *load_model(CliJob *job) {
    Arena *arena = &job->arena;
    StringArray of_model = {0}, of_run = {0}, guessed = {0};
    FOR_EACH (setting, job->request.settings) {
        const char *name = trimmed(arena, *setting, strchr(*setting, '='));
        const char *for_run = after_card(*setting, "run_card");
        const char *for_model = after_card(*setting, "param_card");
        if (for_run) {
            APPEND(arena, of_run, for_run);
        } else if (for_model || !amplane_is_run_setting(name)) {
            APPEND(arena, of_model, for_model ? for_model : *setting);
        } else {
            APPEND(arena, of_run, *setting);
            APPEND(arena, guessed, name);
        }
    }
    job->request.settings = of_model;
    job_load_model(job);
    FOR_EACH (name, guessed) {
        amplane_parameter parameter = {.size = sizeof parameter};
        if (amplane_model_find_parameter(job->model, *name, &parameter, NULL) == AMPLANE_OK &&
            parameter.kind == AMPLANE_PARAMETER_INPUT)
            fail(AMPLANE_ERROR_ARGUMENT,
                 "the run card and the model both have '%s': set 'run_card %s' or 'param_card %s'",
                 *name, *name, *name);
    }
    APPEND(arena, of_run, NULL);
    return of_run.items;
}

/* The library refuses those that differ from the stored card. */
static const char *const *settings_for_grids(CliJob *job) {
    const CliRequest *request = &job->request;
    bool changes_model = request->model || request->card || request->widths != NOT_GIVEN;
    StringArray settings = {0};
    FOR_EACH (setting, request->settings) {
        const char *for_run = after_card(*setting, "run_card");
        changes_model |= !for_run && !amplane_is_run_setting(
                                         trimmed(&job->arena, *setting, strchr(*setting, '=')));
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

GenerateInputs read_inputs(CliJob *job) {
    CliRequest *request = &job->request;
    if (request->operands.count != 1 && !(request->grids && request->operands.count == 0))
        fail(AMPLANE_ERROR_ARGUMENT, "generate takes one process in quotes, one process card, "
                                     "one directory of MadGraph's or one file of grids");
    const char *operand = request->operands.count ? request->operands.items[0] : NULL;
    if (!request->grids && (ends_with(operand, ".grids") || amplane_is_grids_file(operand))) {
        request->grids = operand;
        operand = NULL;
    }
    if (!operand) {
        choose_reweight_card(job, NULL);
        return (GenerateInputs){NULL, settings_for_grids(job)};
    }
    struct stat status;
    const char *folder = stat(operand, &status) == 0 && S_ISDIR(status.st_mode) ? operand : NULL;
    if (folder)
        operand = read_directory(job, folder);
    const char *process = job_read_process(job, operand);
    read_launch(job, job->commands.launch_answers);
    choose_reweight_card(job, folder);
    return (GenerateInputs){process, load_model(job)};
}

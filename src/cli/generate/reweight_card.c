#include "cli/generate/reweight_card.h"

#include "text/lines.h"

#include <string.h>
#include <unistd.h>

/* MadGraph tells cards by what they hold. */
static bool is_reweight_card(Arena *arena, const char *path) {
    if (access(path, R_OK) != 0)
        return strcasestr(base_name(arena, path), "reweight") && ends_with(path, ".dat");
    StringArray lines = lines_read(arena, path);
    FOR_EACH (line, lines)
        if (starts_with(skip_blanks(*line), "launch"))
            return true;
    return strcasestr(base_name(arena, path), "reweight");
}

/* What follows "reweight=" among the switches of a line; or null. */
static const char *switch_in(const char *answer) {
    const char *name = strcasestr(answer, "reweight");
    const char *sign = name ? skip_blanks(name + strlen("reweight")) : "";
    return *sign == '=' ? skip_blanks(sign + 1) : NULL;
}

bool is_only_about_reweighting(CliJob *job, const char *answer) {
    if (switch_in(answer))
        return strchr(answer, '=') == strrchr(answer, '=');
    return (strchr(answer, '/') || ends_with(answer, ".dat")) &&
           is_reweight_card(&job->arena, answer);
}

static const char *card_of_launch(CliJob *job, const char *card) {
    const char *state = NULL;
    FOR_EACH (answer, job->commands.launch_answers) {
        if (switch_in(*answer))
            state = switch_in(*answer);
        else if (is_only_about_reweighting(job, *answer))
            card = *answer;
    }
    if (state && starts_with(state, "off"))
        return "";
    if (state && !card && job->request.wanted_events != 0)
        fail(AMPLANE_ERROR_INPUT, "the launch switches reweighting on, but names no reweight card: "
                                  "give --reweight CARD, or --reweight off");
    return card;
}

void choose_reweight_card(CliJob *job, const char *of_set) {
    CliRequest *request = &job->request;
    const char **flags[] = {&request->reweight_card, &request->polynomial};
    for (size_t k = 0; k < COUNT_OF(flags); k++)
        if (*flags[k] && is_word(*flags[k], "off"))
            *flags[k] = "";
        else if (*flags[k] && request->wanted_events == 0 && !request->save_grids)
            fail(AMPLANE_ERROR_ARGUMENT, "--reweight and --polynomial need events to weigh");
    if (!request->reweight_card)
        request->reweight_card = card_of_launch(job, of_set);
}

#include "cli/generate/card_set.h"

#include "text/text.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PROCESS_ENDING "_proc_card.dat"

/* The path if that exists, or else null. */
static const char *existing(Arena *arena, const char *start, const char *ending) {
    const char *path = arena_format(arena, "%s%s", start, ending);
    return access(path, F_OK) == 0 ? path : NULL;
}

static CardSet cards_of_madgraph(Arena *arena, const char *folder) {
    return (CardSet){.process = existing(arena, folder, "/Cards/proc_card_mg5.dat"),
                     .parameters = existing(arena, folder, "/Cards/param_card.dat"),
                     .run = existing(arena, folder, "/Cards/run_card.dat"),
                     .reweighting = existing(arena, folder, "/Cards/reweight_card.dat"),
                     .model = existing(arena, folder, "/bin/internal/ufomodel")};
}

static CardSet cards_of_stem(Arena *arena, const char *stem) {
    const CardSet set = {.process = existing(arena, stem, PROCESS_ENDING),
                         .parameters = existing(arena, stem, "_param_card.dat"),
                         .run = existing(arena, stem, "_run_card.dat"),
                         .customisation = existing(arena, stem, "_customizecards.dat"),
                         .reweighting = existing(arena, stem, "_reweight_card.dat"),
                         .decays = existing(arena, stem, "_madspin_card.dat")};
    static const char *const code[] = {"_cuts.f", "_setscales.f", "_patch_me.sh", ".patch"};
    for (size_t k = 0; set.process && k < COUNT_OF(code); k++)
        if (existing(arena, stem, code[k]))
            fail(AMPLANE_ERROR_UNSUPPORTED,
                 "%s%s changes MadEvent's code, which is not run; to do without it, give the "
                 "process card, --run-card and --customize",
                 stem, code[k]);
    return set;
}

static int is_process_card(const struct dirent *entry) {
    return *entry->d_name != '.' && ends_with(entry->d_name, PROCESS_ENDING);
}

static const char *only_stem(Arena *arena, const char *folder) {
    struct dirent **entries = NULL;
    char name[sizeof(*entries)->d_name] = "";
    const int count = scandir(folder, &entries, is_process_card, alphasort);
    if (count > 0)
        snprintf(name, sizeof name, "%.*s",
                 (int)(strlen(entries[0]->d_name) - strlen(PROCESS_ENDING)), entries[0]->d_name);
    for (int k = 0; k < count; k++)
        free(entries[k]);
    free((void *)entries);
    if (count <= 0)
        fail(AMPLANE_ERROR_INPUT,
             "%s has neither MadGraph's Cards/proc_card_mg5.dat nor a NAME" PROCESS_ENDING, folder);
    const char *stem =
        arena_format(arena, "%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);
    if (count > 1)
        fail(AMPLANE_ERROR_INPUT, "%s has %d sets of cards: name one by its stem, as %s", folder,
             count, stem);
    return stem;
}

CardSet card_set_find(Arena *arena, const char *operand) {
    struct stat status;
    const bool exists = stat(operand, &status) == 0;
    if (exists && !S_ISDIR(status.st_mode))
        return (CardSet){0};
    CardSet set = cards_of_madgraph(arena, operand);
    if (!set.process)
        set = cards_of_stem(arena, operand);
    if (!set.process)
        set = exists ? cards_of_stem(arena, only_stem(arena, operand)) : (CardSet){0};
    return set;
}

#include "bridge/locate.h"

#include "bridge/bound_process.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static const char *find_file(Arena *arena, const char *const *folders, size_t count,
                             const char *name) {
    for (const char *const *folder = folders; folder < folders + count; folder++) {
        const char *path = *folder ? arena_format(arena, "%s/%s", *folder, name) : NULL;
        if (path && access(path, F_OK) == 0)
            return path;
    }
    return NULL;
}

/* Jobs run in the P directory or in one below it; those of a read-only gridpack run elsewhere. */
Description locate_description(Arena *arena) {
    char *program = realpath("/proc/self/exe", NEW(arena, char, PATH_MAX));
    const char *const folders[] = {".", "..", program ? dirname(program) : NULL};
    const char *path = find_file(arena, folders, COUNT_OF(folders), MADEVENT_DESCRIPTION);
    if (path)
        return description_read(arena, path);

    const char *process = environment("AMPLANE_PROCESS"), *model = environment("AMPLANE_MODEL");
    if (!process)
        fail(AMPLANE_ERROR_INPUT,
             "no process: there is no " MADEVENT_DESCRIPTION " in ., in .. or beside the program "
             "('amplane madevent' writes it), and AMPLANE_PROCESS is not set");
    return (Description){.process = process, .model = model ? model : "sm"};
}

const char *locate_card(Arena *arena) {
    const char *const folders[] = {"../Cards", "../../Cards", "../../../Cards",
                                   environment("MG5AMC_CARD_PATH")};
    const char *path = find_file(arena, folders, COUNT_OF(folders), "param_card.dat");
    if (!path)
        fail(AMPLANE_ERROR_INPUT, "there is no param_card.dat in ../Cards, ../../Cards, "
                                  "../../../Cards or the folder that MG5AMC_CARD_PATH names");
    return path;
}

#include "bridge/setup/files.h"

#include "text/lines.h"
#include "text/output.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* rules.mk has these names too. */
#define LIBRARY_FOLDER "lib/amplane"
#define PAGES "pages.f"
#define PROGRAM "madevent_amplane"
#define MAKEFILE "GNUmakefile"

static const char *join(Arena *arena, const char *folder, const char *name) {
    return arena_format(arena, "%s/%s", folder, name);
}

static _Noreturn void fail_to(const char *action, const char *path) {
    fail(AMPLANE_ERROR_INPUT, "cannot %s %s: %s", action, path, strerror(errno));
}

/* By its first line. */
static bool is_our_makefile(Arena *arena, const char *path) {
    if (access(path, F_OK) != 0)
        return false;
    const StringArray lines = lines_read(arena, path);
    return lines.count && starts_with(madevent_rules, arena_format(arena, "%s\n", lines.items[0]));
}

/* --- Adding --- */

typedef struct {
    const char *path, *bytes;
    size_t size;
} AddedFile;

typedef struct {
    Arena *arena;
    ARRAY(AddedFile) files;
    Output output;
} Addition;

static void add_text(Addition *addition, const char *folder, const char *name, const char *text) {
    const AddedFile file = {join(addition->arena, folder, name), text, strlen(text)};
    APPEND(addition->arena, addition->files, file);
}

/* Beside this program in a build folder, and at LIBRARY_PATH from it once installed. */
static const char *find_library(Arena *arena, const char *name) {
    char *program = NEW(arena, char, PATH_MAX);
    if (!realpath("/proc/self/exe", program))
        fail_to("read", "/proc/self/exe");
    const char *folder = dirname(program), *built = join(arena, folder, name);
    return access(built, R_OK) == 0 ? built : join(arena, join(arena, folder, LIBRARY_PATH), name);
}

static void add_library(Addition *addition, const char *folder, const char *name) {
    Arena *arena = addition->arena;
    const char *path = find_library(arena, name);
    struct stat status;
    if (stat(path, &status) != 0)
        fail_to("read", path);
    const size_t size = (size_t)status.st_size;
    char *bytes = NEW(arena, char, size);
    FILE *source = fopen(path, "rb");
    if (!source)
        fail_to("read", path);
    const bool is_whole = fread(bytes, 1, size, source) == size;
    fclose(source);
    if (!is_whole)
        fail_to("read", path);
    APPEND(arena, addition->files, (AddedFile){join(arena, folder, name), bytes, size});
}

static void add_subprocess(Addition *addition, const MadeventSubprocess *subprocess) {
    Arena *arena = addition->arena;
    const char *makefile = join(arena, subprocess->path, MAKEFILE);
    if (access(makefile, F_OK) == 0 && !is_our_makefile(arena, makefile))
        fail(AMPLANE_ERROR_INPUT, "%s is in the way, and is not Amplane's", makefile);
    if (access(subprocess->path, W_OK) != 0)
        fail_to("write in", subprocess->path);
    add_text(addition, subprocess->path, MADEVENT_DESCRIPTION,
             description_text(arena, &subprocess->description));
    add_text(addition, subprocess->path, MAKEFILE, madevent_rules);
}

/* Each replaces its namesake in one step, so a running job keeps a whole one. */
static void write_files(void *context) {
    Addition *addition = context;
    FOR_EACH (file, addition->files) {
        addition->output = (Output){0};
        output_open(&addition->output, addition->arena, file->path);
        output_write(&addition->output, file->bytes, file->size);
        output_commit(&addition->output);
        output_discard(&addition->output);
    }
}

/* The libraries are copied so that the directory can be moved, or packed as a gridpack. */
void madevent_add_files(Arena *arena, const char *root, MadeventSubprocesses subprocesses) {
    const char *folder = join(arena, root, LIBRARY_FOLDER);
    Addition addition = {.arena = arena};
    add_library(&addition, folder, ENGINE_LIBRARY);
    add_library(&addition, folder, BRIDGE_LIBRARY);
    add_text(&addition, folder, PAGES, madevent_pages);
    FOR_EACH (subprocess, subprocesses)
        add_subprocess(&addition, subprocess);

    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        fail_to("create", folder);
    amplane_error error;
    if (attempt(write_files, &addition, &error) != AMPLANE_OK) {
        output_discard(&addition.output);
        rethrow(&error);
    }
}

/* --- Removing --- */

static bool remove_if_there(const char *path) {
    if (remove(path) == 0)
        return true;
    if (errno != ENOENT)
        fail_to("remove", path);
    return false;
}

static bool remove_from_subprocess(Arena *arena, const char *path) {
    const char *link = join(arena, path, "madevent"), *makefile = join(arena, path, MAKEFILE);
    char target[sizeof PROGRAM + 1] = "";
    if (readlink(link, target, sizeof PROGRAM) > 0 && strcmp(target, PROGRAM) == 0)
        remove_if_there(link);
    if (is_our_makefile(arena, makefile)) {
        remove_if_there(join(arena, path, "madevent_fortran")); /* MadEvent links it again */
        remove_if_there(makefile);
    }
    const char *const built[] = {PROGRAM, "amplane_pages.o", "amplane_pages.mod"};
    for (size_t index = 0; index < COUNT_OF(built); index++)
        remove_if_there(join(arena, path, built[index]));
    return remove_if_there(join(arena, path, MADEVENT_DESCRIPTION));
}

bool madevent_remove_files(Arena *arena, const char *root, StringArray subprocess_paths) {
    bool was_prepared = false;
    FOR_EACH (path, subprocess_paths)
        was_prepared |= remove_from_subprocess(arena, *path);
    const char *folder = join(arena, root, LIBRARY_FOLDER);
    const char *const names[] = {ENGINE_LIBRARY, BRIDGE_LIBRARY, BRIDGE_LIBRARY_3_6, PAGES};
    for (size_t index = 0; index < COUNT_OF(names); index++)
        remove_if_there(join(arena, folder, names[index]));
    rmdir(folder); /* unless it holds something else */
    return was_prepared;
}

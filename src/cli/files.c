#include "cli/files.h"

#include "support/index.h"
#include "text/output.h"
#include "text/text.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Creates the folders that lead to `path`. */
static void make_folders(Arena *arena, const char *path) {
    char *copy = arena_format(arena, "%s", path);
    for (char *slash = copy; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (mkdir(copy, 0777) == 0 ? !flush_folder_of(arena, copy) : errno != EEXIST)
            fail(AMPLANE_ERROR_INPUT, "cannot create the folder %s: %s", copy, strerror(errno));
    }
}

/* The path from the root, without following a link that the file itself may be. */
static const char *full_path(Arena *arena, const char *path) {
    char folder[PATH_MAX];
    if (!realpath(folder_of(arena, path), folder))
        fail(AMPLANE_ERROR_INPUT, "cannot open %s: %s", path, strerror(errno));
    return arena_format(arena, "%s/%s", folder, base_name(arena, path));
}

/* An output takes its input's name. MadGraph gives all its runs' files the same one; then the
 * folders that tell the inputs apart are kept too. */
static void name_outputs(Arena *arena, Files files, const char *folder) {
    Index names = {0};
    FOR_EACH (file, files) {
        file->output = base_name(arena, file->input);
        index_insert(arena, &names, file->output, strlen(file->output), NULL);
    }
    size_t shared = 0;
    if (names.keys.count < files.count) {
        const char *first = full_path(arena, files.items[0].input);
        shared = strlen(first);
        FOR_EACH (file, files) {
            file->output = full_path(arena, file->input);
            while (strncmp(first, file->output, shared) != 0 || first[shared - 1] != '/')
                shared--;
        }
    }
    FOR_EACH (file, files)
        file->output = arena_format(arena, "%s%s%s", folder, ends_with(folder, "/") ? "" : "/",
                                    file->output + shared);
}

typedef struct {
    uint64_t device, inode;
} Identity;

static bool identify(const char *path, Identity *identity) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *identity = (Identity){status.st_dev, status.st_ino};
    return true;
}

static void check_distinct(Arena *arena, Files files) {
    Index inputs = {0};
    Identity identity;
    FOR_EACH (file, files) {
        if (!identify(file->input, &identity))
            fail(AMPLANE_ERROR_INPUT, "cannot open %s: %s", file->input, strerror(errno));
        bool is_new;
        int first = index_insert(arena, &inputs, &identity, sizeof identity, &is_new);
        if (!is_new)
            fail(AMPLANE_ERROR_INPUT, "%s and %s are the same file", files.items[first].input,
                 file->input);
    }
    FOR_EACH (file, files) {
        int input = identify(file->output, &identity)
                        ? index_find(&inputs, &identity, sizeof identity)
                        : -1;
        if (input >= 0)
            fail(AMPLANE_ERROR_INPUT, "the output %s would overwrite the input %s", file->output,
                 files.items[input].input);
    }
}

Files files_plan(CliJob *job) {
    const CliRequest *request = &job->request;
    Files files = {.count = request->operands.count - !request->polynomial};
    files.items = NEW(&job->arena, File, files.count);
    for (size_t index = 0; index < files.count; index++)
        files.items[index] = (File){request->operands.items[index], request->output, {0}};

    struct stat status;
    bool exists = stat(request->output, &status) == 0;
    bool is_folder = exists ? S_ISDIR(status.st_mode) : ends_with(request->output, "/");
    if (files.count > 1 && !is_folder &&
        (exists || is_event_file(request->output) || ends_with(request->output, ".npz") ||
         other_packing(request->output)))
        fail(AMPLANE_ERROR_ARGUMENT, "with several event files -o must name a folder, not %s",
             request->output);
    files.are_in_folder = is_folder || files.count > 1;
    if (files.are_in_folder) {
        name_outputs(&job->arena, files, request->output);
        check_distinct(&job->arena, files);
        FOR_EACH (file, files)
            make_folders(&job->arena, file->output);
    }
    return files;
}

#include "text/output.h"

#include "text/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER = 128 << 10, MODE = 0666 };

static _Noreturn void fail_to_write(const Output *output) {
    fail(AMPLANE_ERROR_INPUT, "cannot write %s: %s", output->name, strerror(errno));
}

bool is_same_file(const char *input, const char *output) {
    struct stat a, b;
    return (strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &a) : stat(input, &a)) == 0 &&
           stat(output, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static const char *folder_of(const Output *output) {
    const char *slash = strrchr(output->target, '/');
    return slash
               ? arena_format(output->arena, "%.*s/", (int)(slash - output->target), output->target)
               : "./";
}

static const char *descriptor_path(const Output *output) {
    return arena_format(output->arena, "/proc/self/fd/%d", output->descriptor);
}

/* Gives the open file a hidden name beside the target, or creates a file with such a name. */
static void claim_temporary(Output *output) {
    for (unsigned number = 0; !output->temporary; number++) {
        const char *name =
            arena_format(output->arena, "%s.%.200s.%ld-%u.part", folder_of(output),
                         base_name(output->arena, output->target), (long)getpid(), number);
        int result =
            output->is_open
                ? linkat(AT_FDCWD, descriptor_path(output), AT_FDCWD, name, AT_SYMLINK_FOLLOW)
                : (output->descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, MODE));
        if (result >= 0)
            output->temporary = name;
        else if (errno != EEXIST)
            fail_to_write(output);
    }
}

/* A file without a name vanishes when the process is killed. Network file systems have none. */
static void open_unfinished(Output *output) {
    char resolved[PATH_MAX];
    output->target = arena_format(output->arena, "%s",
                                  realpath(output->name, resolved) ? resolved : output->name);
#ifdef O_TMPFILE
    if (access("/proc/self/fd", X_OK) == 0)
        output->descriptor = open(folder_of(output), O_WRONLY | O_TMPFILE | O_CLOEXEC, MODE);
#endif
    if (output->descriptor < 0)
        claim_temporary(output);
}

void output_open(Output *output, Arena *arena, const char *path) {
    *output = (Output){.arena = arena, .name = path, .descriptor = -1};
    struct stat status;
    if (stat(path, &status) != 0 || S_ISREG(status.st_mode))
        open_unfinished(output);
    else if ((output->descriptor = open(path, O_WRONLY | O_CLOEXEC)) < 0)
        fail_to_write(output);
    output->is_open = true;

    /* Level 1 takes a third of the time of zlib's default, for a file that is a quarter larger. */
    int copy = fcntl(output->descriptor, F_DUPFD_CLOEXEC, 0);
    if (copy < 0)
        fail_to_write(output);
    if (!(output->file = gzdopen(copy, ends_with(path, ".gz") ? "wb1" : "wbT"))) {
        close(copy);
        fail(AMPLANE_ERROR_MEMORY, "out of memory");
    }
    gzbuffer(output->file, BUFFER);
}

void output_write(Output *output, const char *bytes, size_t size) {
    if (size > 0 && gzfwrite(bytes, 1, size, output->file) != size)
        fail_to_write(output);
}

void output_commit(Output *output) {
    int result = gzclose(output->file);
    output->file = NULL;
    if (result != Z_OK)
        fail_to_write(output);
    if (!output->target)
        return;
    if (fsync(output->descriptor) != 0)
        fail_to_write(output);
    claim_temporary(output);
    if (rename(output->temporary, output->target) != 0)
        fail_to_write(output);
    output->temporary = NULL;
}

void output_discard(Output *output) {
    if (output->file)
        gzclose(output->file);
    if (output->is_open)
        close(output->descriptor);
    if (output->temporary)
        unlink(output->temporary);
    *output = (Output){0};
}

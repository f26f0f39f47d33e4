#include "text/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

enum { BUFFER = 256 << 10, SENT_AT_ONCE = 16 << 20, NEW_MODE = 0666, PRIVATE_MODE = 0600 };

static _Noreturn void fail_to_write(const Output *output) {
    fail(AMPLANE_ERROR_INPUT, "cannot write %s: %s", output->name, strerror(errno));
}

void check_not_overwritten(const char *input, const char *output) {
    struct stat a, b;
    if (input && (strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &a) : stat(input, &a)) == 0 &&
        stat(output, &b) == 0 && S_ISREG(b.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino)
        fail(AMPLANE_ERROR_INPUT, "the output %s would overwrite the input %s", output, input);
}

const char *other_packing(const char *path) {
    static const char *const suffixes[] = {".xz",  ".lzma", ".bz2", ".zst", ".zstd",  ".lz4",
                                           ".zip", ".7z",   ".tar", ".tgz", ".tar.gz"};
    for (size_t k = 0; k < COUNT_OF(suffixes); k++)
        if (ends_with(path, suffixes[k]))
            return suffixes[k];
    return NULL;
}

/* A folder that may not be read cannot be flushed, nor can one on some network file systems. */
bool flush_folder_of(Arena *arena, const char *path) {
    const int folder = open(folder_of(arena, path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return errno == EACCES;
    const int cause = fsync(folder) == 0 ? 0 : errno;
    close(folder);
    errno = cause;
    return cause == 0 || cause == EINVAL || cause == ENOTSUP;
}

static const char *descriptor_path(const Output *output) {
    return arena_format(output->arena, "/proc/self/fd/%d", output->descriptor);
}

/* Gives the open file a hidden name beside the target, or creates a file with such a name. */
static void claim_temporary(Output *output) {
    for (unsigned number = 0; !output->temporary; number++) {
        const char *name = arena_format(
            output->arena, "%s.%.200s.%ld-%u.part", folder_of(output->arena, output->target),
            base_name(output->arena, output->target), (long)getpid(), number);
        int result =
            output->is_open
                ? linkat(AT_FDCWD, descriptor_path(output), AT_FDCWD, name, AT_SYMLINK_FOLLOW)
                : (output->descriptor =
                       open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, output->first_mode));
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
        output->descriptor = open(folder_of(output->arena, output->target),
                                  O_WRONLY | O_TMPFILE | O_CLOEXEC, output->first_mode);
#endif
    if (output->descriptor < 0)
        claim_temporary(output);
}

/* Lets the same people at the new file as at the old one, and in no case more. File systems without
 * owners or modes refuse these calls, which is no fault. */
static void copy_permissions(const Output *output, const struct stat *old) {
    static const char acl_name[] = "system.posix_acl_access";
    const int file = output->descriptor;
    mode_t mode = old->st_mode & 0777;
    if (fchown(file, old->st_uid, old->st_gid) != 0 && fchown(file, (uid_t)-1, old->st_gid) != 0)
        mode &= ~(mode_t)S_IRWXG | mode << 3; /* another group gets no more than others had */
    char acl[4096];
    const ssize_t size = getxattr(output->target, acl_name, acl, sizeof acl);
    if (size <= 0 || fsetxattr(file, acl_name, acl, (size_t)size, 0) != 0)
        fremovexattr(file, acl_name); /* the folder may have handed one down */
    fchmod(file, mode);
}

void output_open(Output *output, Arena *arena, const char *path) {
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    *output = (Output){.arena = arena,
                       .name = path,
                       .is_packed = ends_with(path, ".gz"),
                       .descriptor = -1,
                       .first_mode = exists ? PRIVATE_MODE : NEW_MODE};
    if (other_packing(path))
        fail(
            AMPLANE_ERROR_UNSUPPORTED,
            "cannot write %s: an output is plain text, or gzip if its name ends in .gz, but not %s",
            path, other_packing(path));
    if (strcmp(path, "/dev/stdout") == 0) /* which may be a file that the shell appends to */
        output->descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    else if (!exists || S_ISREG(old.st_mode))
        open_unfinished(output);
    else
        output->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (output->descriptor < 0)
        fail_to_write(output);
    output->is_open = true;
    if (exists && output->target)
        copy_permissions(output, &old);
    text_reserve(arena, &output->waiting, BUFFER);
}

static void write_out(Output *output, const char *bytes, size_t size) {
    output->has_begun = true;
    for (const char *end = bytes + size; bytes < end;) {
        const ssize_t written = write(output->descriptor, bytes, (size_t)(end - bytes));
        if (written < 0 && errno != EINTR)
            fail_to_write(output);
        bytes += written > 0 ? written : 0;
    }
    /* The disk starts now, and not at the final fsync. That is only advice, so it may fail. */
    output->unsent += size;
    if (output->target && output->unsent >= SENT_AT_ONCE) {
        sync_file_range(output->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
        output->unsent = 0;
    }
}

static void write_waiting(Output *output) {
    Text *text = &output->waiting;
    if (output->is_packed) {
        packer_add(&output->packer, output->arena, &output->packed, text->items, text->count);
        text = &output->packed;
    }
    write_out(output, text->items, text->count);
    output->waiting.count = output->packed.count = 0;
}

void output_write(Output *output, const char *bytes, size_t size) {
    for (size_t part; size > 0; bytes += part, size -= part) {
        const size_t room = BUFFER - output->waiting.count;
        part = size < room ? size : room;
        text_add(output->arena, &output->waiting, bytes, bytes + part);
        if (part == room)
            write_waiting(output);
    }
}

void output_write_ready(Output *output, const char *bytes, size_t size) {
    if (output->waiting.count > 0)
        write_waiting(output);
    write_out(output, bytes, size);
}

void output_commit(Output *output) {
    if (output->waiting.count > 0 || !output->has_begun) /* gzip needs a member even for nothing */
        write_waiting(output);
    if (!output->target)
        return;
    if (fsync(output->descriptor) != 0)
        fail_to_write(output);
    claim_temporary(output);
    if (rename(output->temporary, output->target) != 0)
        fail_to_write(output);
    output->temporary = NULL;
    if (!flush_folder_of(output->arena, output->target))
        fail_to_write(output);
}

void output_discard(Output *output) {
    packer_close(&output->packer);
    if (output->is_open)
        close(output->descriptor);
    if (output->temporary)
        unlink(output->temporary);
    *output = (Output){0};
}

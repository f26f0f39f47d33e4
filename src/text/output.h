/* A file, plain or gzip, that appears whole or not at all. Faults call fail(). */
#ifndef AMPLANE_TEXT_OUTPUT_H
#define AMPLANE_TEXT_OUTPUT_H

#include "text/packing.h"

/* All zero can be discarded. */
typedef struct {
    Arena *arena;
    const char *name;
    const char *target;    /* past symbolic links; null for a device or a pipe, written in place */
    const char *temporary; /* the name that the unfinished file has, if any */
    size_t unsent;         /* bytes since the disk was last asked to start */
    int descriptor;
    unsigned first_mode;
    bool is_open, is_packed, has_begun;
    Text waiting, packed;
    Packer packer;
} Output;

/* Compresses if `path` ends in ".gz". A file that is replaced hands on its owner, group and mode.
 */
void output_open(Output *output, Arena *arena, const char *path);
void output_write(Output *output, const char *bytes, size_t size);

/* Bytes as the file has them: whole gzip members if it is packed. */
void output_write_ready(Output *output, const char *bytes, size_t size);

/* Puts the file on the disk, and then in the place of any that was there. */
void output_commit(Output *output);

/* Closes the file, and removes it unless it was committed. */
void output_discard(Output *output);

/* Fails if `output` is the regular file `input`, which may be null or "-". */
void check_not_overwritten(const char *input, const char *output);

/* The suffix, such as ".xz", by which `path` promises a packing other than gzip; or null. */
const char *other_packing(const char *path);

/* Puts on the disk that `path` was created or renamed. If that fails, errno says why. */
bool flush_folder_of(Arena *arena, const char *path);

#endif

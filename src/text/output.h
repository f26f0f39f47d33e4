/* A file, plain or gzip, that appears whole or not at all. Faults call fail(). */
#ifndef AMPLANE_TEXT_OUTPUT_H
#define AMPLANE_TEXT_OUTPUT_H

#include "support/arena.h"

#include <stdbool.h>
#include <zlib.h>

/* All zero can be discarded. */
typedef struct {
    Arena *arena;
    const char *name;
    const char *target;    /* past symbolic links; null for a device or a pipe, written in place */
    const char *temporary; /* the name that the unfinished file has, if any */
    int descriptor;
    bool is_open;
    gzFile file;
} Output;

/* Compresses if `path` ends in ".gz". */
void output_open(Output *output, Arena *arena, const char *path);
void output_write(Output *output, const char *bytes, size_t size);

/* Puts the file on the disk, and then in the place of any that was there. */
void output_commit(Output *output);

/* Closes the file, and removes it unless it was committed. */
void output_discard(Output *output);

/* Whether both paths lead to one file that exists. "-" is standard input. */
bool is_same_file(const char *input, const char *output);

#endif

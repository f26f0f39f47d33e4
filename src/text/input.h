/* A text file, plain or gzip, read line by line in constant memory. Faults call fail(). */
#ifndef AMPLANE_TEXT_INPUT_H
#define AMPLANE_TEXT_INPUT_H

#include "text/text.h"

#include <zlib.h>

/* `end` points to the line's LF, CRLF or CR, or to a NUL if the file ends without one. */
typedef struct {
    const char *start, *end;
    const char *next; /* just past the line end */
} Line;

/* All zero is a closed input. */
typedef struct {
    const char *name;
    size_t line_number; /* of the line read last */
    uint64_t file_size; /* 0 for a pipe */

    gzFile file;
    Arena *arena;
    Text buffer;
    char *next, *end; /* what is unread of it */
    bool is_drained;
} Input;

/* "-" is standard input. */
void input_open(Input *input, Arena *arena, const char *path);
void input_close(Input *input);

/* False at the end. The line is valid until the next call. */
bool input_read_line(Input *input, Line *line);

/* The share of the file that the lines so far took up; 0 for a pipe. */
double input_share_read(const Input *input);

/* Fails with "NAME:LINE: message". */
PRINTF_LIKE(3, 4)
_Noreturn void fail_line(const char *name, size_t line_number, const char *format, ...);

/* The start of `line` past a byte-order mark. */
const char *skip_byte_order_mark(Line line);

#endif

/* Lines of text, from a file that is plain or gzip. Faults call fail().
 *
 * A line ends with LF, CRLF or CR. A clean line is without that end, and without what editors and
 * web pages add unseen: byte-order marks and zero-width spaces are dropped, and
 * no-break and typographic spaces become blanks. */
#ifndef AMPLANE_TEXT_LINES_H
#define AMPLANE_TEXT_LINES_H

#include "text/place.h"
#include "text/text.h"

#include <zlib.h>

/* A file that is read in constant memory. All zero is a closed one. */
typedef struct {
    const char *name;
    size_t line_number; /* of the line read last */
    size_t line_limit;  /* in bytes */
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

/* Reads a copy of `text`, and needs no closing. */
void input_open_text(Input *input, Arena *arena, const char *name, const char *text);

/* The next clean line, or null at the end. Either kind of line is valid until the next is read. */
char *input_read_line(Input *input);

/* The next line as it stands, with its line end: the bytes up to `*end`, unterminated. */
const char *input_read_verbatim(Input *input, const char **end);

static inline Place input_place(const Input *input) {
    return place_in(input->name, input->line_number);
}

/* The share of the file that the lines so far took up; 0 for a pipe. */
double input_share_read(const Input *input);

/* The clean lines of a whole file of at most `limit` bytes, each followed by '\n'. */
char *text_read(Arena *arena, const char *path, size_t limit);

/* The same for text that is in memory already, whose last line may lack its end. */
char *text_normalise(Arena *arena, const char *text);

/* The clean lines of a whole file of at most 256 MB, without the blanks at their ends. */
StringArray lines_read(Arena *arena, const char *path);

#endif

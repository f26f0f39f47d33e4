/* Small tools for text in an arena. */
#ifndef AMPLANE_TEXT_TEXT_H
#define AMPLANE_TEXT_TEXT_H

#include "support/arena.h"

#include <stdbool.h>

/* Grows at its end, and is terminated once anything has been added. */
typedef ARRAY(char) Text;

/* Makes room for `size` more bytes and a terminator, and returns where they go. */
char *text_reserve(Arena *arena, Text *text, size_t size);
void text_add(Arena *arena, Text *text, const char *start, const char *end);
PRINTF_LIKE(3, 4) void text_format(Arena *arena, Text *text, const char *format, ...);

char *text_copy(Arena *arena, const char *text, size_t length);
char *text_lower(Arena *arena, const char *text);

/* Turns typeset minus signs (U+2212), as pasted from a paper, into '-'. Returns `text`. */
char *with_plain_minus(char *text);

/* A copy of the text from `start` to `end`, without the white space around it. */
char *trimmed(Arena *arena, const char *start, const char *end);

/* The last part of a path, which may end in a slash. */
char *base_name(Arena *arena, const char *path);

/* What comes before the last part, with its slash; "./" if nothing does. */
const char *folder_of(Arena *arena, const char *path);

/* The words between white space. */
StringArray split_words(Arena *arena, const char *text);

/* These ignore letter case. */
bool is_word(const char *text, const char *word);
bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);

static inline const char *skip_blanks(const char *text) {
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

#endif

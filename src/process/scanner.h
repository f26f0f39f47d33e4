/* The words and signs of one line of a process. */
#ifndef AMPLANE_PROCESS_SCANNER_H
#define AMPLANE_PROCESS_SCANNER_H

#include "support/arena.h"

#include <stdbool.h>

/* A copy is a bookmark. */
typedef struct {
    Arena *arena;
    const char *line;
    const char *next; /* never at a blank */
} WordScanner;

/* Fails with the line, then the cause. */
PRINTF_LIKE(3, 4)
_Noreturn void fail_in_line(const char *line, amplane_status status, const char *format, ...);

WordScanner scanner_start(Arena *arena, const char *line);

/* Passes `sign` if it comes next. */
bool scanner_accept(WordScanner *scanner, const char *sign);

/* Passes and returns all up to the next blank or sign; null if that is nothing. */
const char *scanner_word(WordScanner *scanner);

/* Passes and returns what stands in braces, if they come next; otherwise null. */
const char *scanner_braces(WordScanner *scanner);

_Noreturn void scanner_fail_expecting(const WordScanner *scanner, const char *expected);

/* False unless the whole word is an integer that fits. It may be null. */
bool parse_integer(const char *word, int *value);

#endif

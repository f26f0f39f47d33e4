#include "process/scanner.h"

#include "text/text.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\f\v"

enum { QUOTED_LENGTH = 300 };

void fail_in_line(const char *line, amplane_status status, const char *format, ...) {
    char cause[700];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fail(status, "process \"%.*s%s\": %s", QUOTED_LENGTH, line,
         strlen(line) > QUOTED_LENGTH ? "..." : "", cause);
}

static void pass(WordScanner *scanner, size_t length) {
    scanner->next += length;
    scanner->next += strspn(scanner->next, BLANKS);
}

WordScanner scanner_start(Arena *arena, const char *line) {
    WordScanner scanner = {arena, line, line};
    pass(&scanner, 0);
    return scanner;
}

bool scanner_accept(WordScanner *scanner, const char *sign) {
    if (strncmp(scanner->next, sign, strlen(sign)) != 0)
        return false;
    pass(scanner, strlen(sign));
    return true;
}

const char *scanner_word(WordScanner *scanner) {
    const size_t length = strcspn(scanner->next, BLANKS "<>=!^,/$|@()[]{}");
    const char *word = length ? text_copy(scanner->arena, scanner->next, length) : NULL;
    pass(scanner, length);
    return word;
}

const char *scanner_braces(WordScanner *scanner) {
    if (!scanner_accept(scanner, "{"))
        return NULL;
    const size_t length = strcspn(scanner->next, "}");
    const char *contents = text_copy(scanner->arena, scanner->next, length);
    pass(scanner, length);
    if (!scanner_accept(scanner, "}"))
        scanner_fail_expecting(scanner, "'}'");
    return contents;
}

void scanner_fail_expecting(const WordScanner *scanner, const char *expected) {
    if (!*scanner->next)
        fail_in_line(scanner->line, AMPLANE_ERROR_INPUT, "expected %s at the end", expected);
    fail_in_line(scanner->line, AMPLANE_ERROR_INPUT, "expected %s before \"%.40s\"", expected,
                 scanner->next);
}

bool parse_integer(const char *word, int *value) {
    if (!word)
        return false;
    char *end;
    const long long number = strtoll(word, &end, 10);
    if (end == word || *end || number < -INT_MAX || number > INT_MAX)
        return false;
    *value = (int)number;
    return true;
}

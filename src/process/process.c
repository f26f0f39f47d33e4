#include "process/process.h"

#include "process/conservation.h"
#include "process/expand.h"
#include "text/lines.h"
#include "text/text.h"

#include <ctype.h>
#include <string.h>

enum { MAX_TEXT_BYTES = 1 << 16 };

static bool accept_word(Scanner *scanner, const char *expected) {
    Scanner ahead = *scanner;
    const char *word = scanner_word(&ahead);
    if (!word || strcasecmp(word, expected) != 0)
        return false;
    *scanner = ahead;
    return true;
}

/* Passes `generate` or `add process`, which may be left out. */
static void skip_command(Scanner *scanner) {
    if (accept_word(scanner, "add")) {
        if (!accept_word(scanner, "process"))
            scanner_fail_expecting(scanner, "'process'");
    } else if (accept_word(scanner, "import")) {
        fail_in_line(scanner->line, AMPLANE_ERROR_INPUT,
                     "'import' is not a process: the model is chosen apart from it");
    } else {
        accept_word(scanner, "generate");
    }
}

static char *trim(char *text) {
    while (isspace((unsigned char)*text))
        text++;
    for (size_t length = strlen(text); length && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    return text;
}

static StringArray split_lines(Arena *arena, const char *text) {
    StringArray lines = {0};
    for (char *rest = text_normalise(arena, text), *row; (row = strsep(&rest, "\n"));) {
        row[strcspn(row, "#")] = '\0';
        for (char *line; (line = strsep(&row, ";"));)
            if (*(line = trim(line)))
                APPEND(arena, lines, line);
    }
    return lines;
}

ProcessLines process_parse(Arena *arena, const Model *model, const char *text) {
    if (strnlen(text, MAX_TEXT_BYTES + 1) > MAX_TEXT_BYTES)
        fail(AMPLANE_ERROR_LIMIT, "the process is longer than the limit of %d bytes",
             MAX_TEXT_BYTES);
    Vocabulary vocabulary = vocabulary_create(arena, model);
    Expander expander = {
        .arena = arena, .model = model, .charges = conserved_charges(arena, model)};
    ProcessLines result = {0};
    const StringArray lines = split_lines(arena, text);
    FOR_EACH (line, lines) {
        Scanner scanner = scanner_start(arena, *line);
        if (accept_word(&scanner, "define")) {
            vocabulary_define(&vocabulary, &scanner);
            continue;
        }
        skip_command(&scanner);
        ProcessLine process = {.text = scanner.next};
        expand_line(&expander, syntax_parse(&vocabulary, &scanner, &process.label), &process);
        APPEND(arena, result, process);
    }
    if (!result.count)
        fail(AMPLANE_ERROR_INPUT, "no process is given: write one as \"g g > t t~\"");
    return result;
}

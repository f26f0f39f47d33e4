#include "process/process.h"

#include "process/conservation.h"
#include "process/expand.h"
#include "text/lines.h"
#include "text/text.h"

#include <string.h>

enum { MAX_TEXT_BYTES = 1 << 16 };

bool order_can_fall(const Model *model, int order) {
    if (order != WEIGHTED_ORDER)
        return model->orders.items[order].has_negative_power;
    FOR_EACH (term, model->orders)
        if (term->has_negative_power || term->hierarchy < 0)
            return true;
    return false;
}

static bool accept_word(WordScanner *scanner, const char *expected) {
    WordScanner ahead = *scanner;
    const char *word = scanner_word(&ahead);
    if (!word || strcasecmp(word, expected) != 0)
        return false;
    *scanner = ahead;
    return true;
}

/* Passes `generate` or `add process`, which may be left out. */
static void skip_command(WordScanner *scanner) {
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

/* MadGraph breaks the long lines of a card with a backslash, even within a word. */
static char *join_continued(char *text) {
    char *end = text;
    for (const char *c = text; *c; c++) {
        const char *next = *c == '\\' ? skip_blanks(c + 1) : "";
        if (*next == '\n')
            c = next;
        else
            *end++ = *c;
    }
    *end = '\0';
    return text;
}

static StringArray split_lines(Arena *arena, const char *text) {
    char *plain = text_normalise(arena, text);
    for (char *comment = plain; (comment = strchr(comment, '#'));)
        memset(comment, ' ', strcspn(comment, "\n"));
    StringArray lines = {0};
    for (char *rest = join_continued(plain), *line; (line = strsep(&rest, ";\n"));)
        if (*(line = trimmed(arena, line, line + strlen(line))))
            APPEND(arena, lines, line);
    return lines;
}

/* Refuses arrows and options by name. Returns the line without the one option that is harmless. */
static const char *screen(Arena *arena, const char *line) {
    static const char *const arrows[] = {" ->", " -->", "=>", "→", "⟶", "\\to", "\\rightarrow"};
    for (size_t i = 0; i < COUNT_OF(arrows); i++)
        if (strstr(line, arrows[i]))
            fail_in_line(line, AMPLANE_ERROR_INPUT, "write the arrow as '>', as in \"g g > t t~\"");
    const char *option = strstr(line, " --");
    if (!option)
        return line;
    const char *end = option + 1 + strcspn(option + 1, " \t");
    if (!starts_with(option, " --no_warning"))
        fail_in_line(line, AMPLANE_ERROR_UNSUPPORTED, "the option%.*s is not supported",
                     (int)(end - option), option);
    return arena_format(arena, "%.*s%s", (int)(option - line), line, end);
}

/* For messages: the generator and event files number their lines with labels of their own. */
static const char *without_label(Arena *arena, const char *line) {
    const char *sign = strrchr(line, '@');
    return sign && sign[1] && !sign[1 + strspn(sign + 1, "0123456789")] ? trimmed(arena, line, sign)
                                                                        : line;
}

ProcessLines process_parse(Arena *arena, const Model *model, const char *text, DecayTest test) {
    if (strnlen(text, MAX_TEXT_BYTES + 1) > MAX_TEXT_BYTES)
        fail(AMPLANE_ERROR_LIMIT, "the process is longer than the limit of %d bytes",
             MAX_TEXT_BYTES);
    Vocabulary vocabulary = vocabulary_create(arena, model);
    LabelExpander expander = {
        .arena = arena, .model = model, .charges = conserved_charges(arena, model), .test = test};
    ProcessLines result = {0};
    const StringArray lines = split_lines(arena, text);
    FOR_EACH (line, lines) {
        WordScanner scanner = scanner_start(arena, screen(arena, *line));
        if (accept_word(&scanner, "define")) {
            vocabulary_define(&vocabulary, &scanner);
            continue;
        }
        skip_command(&scanner);
        scanner.line = without_label(arena, scanner.line);
        ProcessLine process = {.text = without_label(arena, scanner.next)};
        expand_line(&expander, syntax_parse(&vocabulary, &scanner, &process), &process);
        APPEND(arena, result, process);
    }
    if (!result.count)
        fail(AMPLANE_ERROR_INPUT, "no process is given: write one as \"g g > t t~\"");
    return result;
}

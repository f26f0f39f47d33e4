#include "text/source.h"

#include "support/integers.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail_at(Place place, amplane_status status, const char *format, ...) {
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fail(status, "%s:%d: %s", place.file, place.line, cause);
}

typedef struct {
    Arena *arena;
    const char *path;
    size_t limit;
    FILE *file;
    ARRAY(char) text;
} Reading;

static void read_all(void *context) {
    Reading *reading = context;
    size_t got;
    do {
        reading->text.items = arena_grow(reading->arena, reading->text.items, reading->text.count,
                                         &reading->text.capacity, 1);
        char *end = reading->text.items + reading->text.count;
        got = fread(end, 1, reading->text.capacity - reading->text.count, reading->file);
        reading->text.count += got;
        if (memchr(end, 0, got))
            fail(AMPLANE_ERROR_INPUT, "%s is not plain text: save it as ASCII or UTF-8",
                 reading->path);
        if (reading->text.count > reading->limit)
            fail(AMPLANE_ERROR_LIMIT, "%s is larger than the limit of %zu MB", reading->path,
                 reading->limit >> 20);
    } while (reading->text.count == reading->text.capacity);
    if (ferror(reading->file))
        fail(AMPLANE_ERROR_INPUT, "cannot read %s: %s", reading->path, strerror(errno));
    reading->text.items[reading->text.count] = '\0';
}

char *text_read(Arena *arena, const char *path, size_t limit) {
    Reading reading = {.arena = arena, .path = path, .limit = limit, .file = fopen(path, "rbe")};
    if (!reading.file)
        fail(AMPLANE_ERROR_INPUT, "cannot open %s: %s", path, strerror(errno));
    amplane_error error;
    amplane_status status = attempt(read_all, &reading, &error);
    fclose(reading.file);
    if (status)
        fail(status, "%s", error.message);
    return reading.text.items;
}

char *text_normalise(Arena *arena, const char *text) {
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0)
        text += 3;
    char *copy = NEW(arena, char, strlen(text) + 1);
    for (char *end = copy; *text; text++) {
        if (text[0] == '\xC2' && text[1] == '\xA0') {
            *end++ = ' ';
            text++;
        } else if (*text != '\r') {
            *end++ = *text;
        } else if (text[1] != '\n') {
            *end++ = '\n';
        }
    }
    return copy;
}

char *text_copy(Arena *arena, const char *text, size_t length) {
    return memcpy(NEW(arena, char, length + 1), text, length);
}

char *text_lower(Arena *arena, const char *text) {
    char *copy = text_copy(arena, text, strlen(text));
    for (char *c = copy; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return copy;
}

double to_seven_digits(double x) {
    if (fabs(x) < 1e7 && x == rint(x))
        return x;
    char digits[32];
    snprintf(digits, sizeof digits, "%.6e", x);
    return strtod(digits, NULL);
}

/* Levenshtein's distance between the names' first letters, whatever their case. A change of the
 * very first letter costs more, so that "top" is nearer to "t" than to "ta+". */
static int edit_distance(const char *a, const char *b) {
    enum { LETTERS = 32, CHANGE = 3, DROP = 2 };
    const int a_length = (int)strnlen(a, LETTERS), b_length = (int)strnlen(b, LETTERS);
    int row[LETTERS + 1];
    for (int j = 0; j <= b_length; j++)
        row[j] = j * DROP;
    for (int i = 0; i < a_length; i++) {
        int diagonal = row[0];
        row[0] += DROP;
        for (int j = 0; j < b_length; j++) {
            const int change = strncasecmp(a + i, b + j, 1) ? CHANGE : 0;
            const int best = smaller(diagonal + change, smaller(row[j], row[j + 1]) + DROP);
            diagonal = row[j + 1];
            row[j + 1] = best;
        }
    }
    return row[b_length] + (strncasecmp(a, b, 1) != 0);
}

void suggestion_consider(Suggestion *suggestion, const char *name) {
    const int distance = edit_distance(suggestion->wanted, name);
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}

const char *suggestion_text(Arena *arena, const Suggestion *suggestion) {
    return suggestion->nearest ? arena_format(arena, "; the nearest is '%s'", suggestion->nearest)
                               : "";
}

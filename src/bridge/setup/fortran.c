#include "bridge/setup/fortran.h"

#include "text/lines.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CONTINUATION_COLUMN = 5, MAX_TARGET = 64 };

void fail_layout(const char *path, const char *format, ...) {
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fail(AMPLANE_ERROR_UNSUPPORTED, "%s: unknown layout: %s", path, cause);
}

/* --- Reading --- */

static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static void define(Fortran *fortran, const char *target, size_t target_length, const char *value,
                   size_t value_length) {
    bool is_new;
    index_insert(fortran->arena, &fortran->targets, target, target_length, &is_new);
    if (is_new)
        APPEND(fortran->arena, fortran->values,
               arena_format(fortran->arena, "%.*s", (int)value_length, value));
}

/* NAME(1)/2/, or (NAME(I,1),I=1,2)/3,4/ whose target is NAME(I,1). */
static void define_data(Fortran *fortran, const char *text) {
    const char *slash = strchr(text, '/');
    if (!slash)
        return;
    const bool is_loop = *text == '(';
    const size_t length = is_loop ? strcspn(text, ")") : (size_t)(slash - text);
    define(fortran, text + is_loop, length, slash + 1, strcspn(slash + 1, "/"));
}

/* A=1,B=2) */
static void define_parameters(Fortran *fortran, const char *text) {
    for (const char *equals; (equals = strchr(text, '='));) {
        const size_t length = strcspn(equals + 1, ",)");
        define(fortran, text, (size_t)(equals - text), equals + 1, length);
        text = equals + 1 + length;
        text += *text != '\0';
    }
}

static void add_statement(Fortran *fortran, const char *text) {
    APPEND(fortran->arena, fortran->statements, text);
    const char *rest;
    if ((rest = after(text, "DATA")))
        define_data(fortran, rest);
    else if ((rest = after(text, "PARAMETER(")))
        define_parameters(fortran, rest);
    else if ((rest = strchr(text, '=')))
        define(fortran, text, (size_t)(rest - text), rest + 1, strlen(rest + 1));
}

Fortran fortran_read(Arena *arena, const char *folder, const char *name) {
    Fortran fortran = {.arena = arena, .path = arena_format(arena, "%s/%s", folder, name)};
    const StringArray lines = lines_read(arena, fortran.path);
    ARRAY(char) text = {0}; /* the statements, each ended by a null */
    FOR_EACH (line, lines) {
        const char *next = *line;
        if (!*next || strchr("Cc*!#", *next)) {
            APPEND(arena, fortran.comments, next + (*next != '\0'));
            continue;
        }
        if (strspn(next, " ") == CONTINUATION_COLUMN)
            next += CONTINUATION_COLUMN + 1;
        else
            APPEND(arena, text, '\0');
        for (; *next && *next != '!'; next++)
            if (!isspace((unsigned char)*next))
                APPEND(arena, text, (char)toupper((unsigned char)*next));
    }
    APPEND(arena, text, '\0');
    for (size_t start = 0; start < text.count; start += strlen(text.items + start) + 1)
        add_statement(&fortran, text.items + start);
    return fortran;
}

/* --- Looking up --- */

bool fortran_has(const Fortran *fortran, const char *text) {
    FOR_EACH (statement, fortran->statements)
        if (strstr(*statement, text))
            return true;
    return false;
}

static const char *value_of(const Fortran *fortran, const char *target) {
    const int number = index_find(&fortran->targets, target, strlen(target));
    if (number < 0)
        fail_layout(fortran->path, "%s is not set", target);
    return fortran->values.items[number];
}

const char *fortran_text(const Fortran *fortran, const char *target, ...) {
    char name[MAX_TARGET];
    va_list arguments;
    va_start(arguments, target);
    vsnprintf(name, sizeof name, target, arguments);
    va_end(arguments);
    return value_of(fortran, name);
}

/* Returns what follows it, or null. */
static const char *read_integer(const char *text, int *value) {
    const char *rest;
    if ((rest = after(text, ".TRUE.")) || (rest = after(text, ".FALSE."))) {
        *value = text[1] == 'T';
        return rest;
    }
    char *end;
    const long number = strtol(text, &end, 10);
    *value = (int)number;
    return end != text && number > INT_MIN && number <= INT_MAX ? end : NULL;
}

IntArray fortran_integers(const Fortran *fortran, int count, const char *target, ...) {
    char name[MAX_TARGET];
    va_list arguments;
    va_start(arguments, target);
    vsnprintf(name, sizeof name, target, arguments);
    va_end(arguments);

    const char *next = value_of(fortran, name);
    IntArray values = {NEW(fortran->arena, int, (size_t)count), (size_t)count, (size_t)count};
    for (int index = 0; index < count; index++, next++)
        if (!(next = read_integer(next, &values.items[index])) ||
            *next != (index + 1 < count ? ',' : '\0'))
            fail_layout(fortran->path, "%s is not a list of %d constants", name, count);
    return values;
}

int fortran_count(const Fortran *fortran, const char *target, int least, int most) {
    const int count = fortran_integers(fortran, 1, "%s", target).items[0];
    if (count < least || count > most)
        fail_layout(fortran->path, "%s is %d, outside the range from %d to %d", target, count,
                    least, most);
    return count;
}

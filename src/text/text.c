#include "text/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char white_space[] = " \t\r\n";

char *text_reserve(Arena *arena, Text *text, size_t size) {
    while (text->count + size >= text->capacity)
        text->items = arena_grow(arena, text->items, text->capacity, &text->capacity, 1);
    return text->items + text->count;
}

void text_add(Arena *arena, Text *text, const char *start, const char *end) {
    size_t size = (size_t)(end - start);
    memcpy(text_reserve(arena, text, size), start, size);
    text->count += size;
    text->items[text->count] = '\0';
}

void text_format(Arena *arena, Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *place = text_reserve(arena, text, size);
    va_start(arguments, format);
    vsnprintf(place, size + 1, format, arguments);
    va_end(arguments);
    text->count += size;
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

char *with_plain_minus(char *text) {
    char *end = text;
    for (const char *at = text; *at; at++) {
        const bool is_minus = strncmp(at, "\xE2\x88\x92", 3) == 0;
        *end++ = (char)(is_minus ? '-' : *at);
        at += is_minus ? 2 : 0;
    }
    *end = '\0';
    return text;
}

char *trimmed(Arena *arena, const char *start, const char *end) {
    while (start < end && strchr(white_space, *start))
        start++;
    while (start < end && strchr(white_space, end[-1]))
        end--;
    return text_copy(arena, start, (size_t)(end - start));
}

StringArray split_words(Arena *arena, const char *text) {
    StringArray words = {0};
    while (*(text += strspn(text, white_space))) {
        const char *end = text + strcspn(text, white_space);
        APPEND(arena, words, trimmed(arena, text, end));
        text = end;
    }
    return words;
}

bool is_word(const char *text, const char *word) {
    return strcasecmp(text, word) == 0;
}

bool starts_with(const char *text, const char *prefix) {
    return strncasecmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && is_word(text + length - suffix_length, suffix);
}

char *base_name(Arena *arena, const char *path) {
    const char *end = strchr(path, '\0');
    while (end > path && end[-1] == '/')
        end--;
    const char *start = end;
    while (start > path && start[-1] != '/')
        start--;
    return trimmed(arena, start, end);
}

const char *folder_of(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? text_copy(arena, path, (size_t)(slash + 1 - path)) : "./";
}

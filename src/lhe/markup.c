#include "lhe/markup.h"

#include <string.h>

static const char cdata_start[] = "<![CDATA[", cdata_end[] = "]]>";

const char *next_tag(Scanner *scanner, const char *text) {
    const char *at = text + scanner->position, *found;
    while ((found = scanner->awaited ? strstr(at, scanner->awaited) : strchr(at, '<'))) {
        at = found + 1;
        if (scanner->awaited)
            scanner->awaited = NULL;
        else if (*at != '!')
            break;
        else if (starts_with(found, "<!--"))
            scanner->awaited = "-->";
        else if (starts_with(found, cdata_start))
            scanner->awaited = cdata_end;
    }
    scanner->position = (size_t)((found ? at : strchr(at, '\0')) - text);
    return found;
}

bool tag_is(const char *tag, const char *name) {
    for (tag++; *name; tag++, name++)
        if (*tag != *name && !(*name >= 'A' && (*tag ^ *name) == 0x20))
            return false;
    return (unsigned char)*tag <= ' ' || *tag == '>' || *tag == '/';
}

const char *tag_end(const char *tag) {
    const char *end = tag + 1 + strcspn(tag + 1, "<>");
    return *end == '>' ? end + 1 : NULL;
}

bool tag_attribute(const char *tag, const char *attribute, Span *value) {
    static const char space[] = " \t\r\n";
    const char *at = tag + 1 + strcspn(tag + 1, " \t\r\n<>");
    for (;;) {
        const char *name = at + strspn(at, space);
        size_t length = strcspn(name, " \t\r\n=<>");
        at = skip_blanks(name + length);
        if (*at != '=')
            return false;
        at = skip_blanks(at + 1);
        const char *stops = *at == '"' ? "\"<" : *at == '\'' ? "'<" : " \t\r\n<>";
        bool is_quoted = *stops == *at;
        const char *start = skip_blanks(at + is_quoted), *end = start + strcspn(start, stops);
        at = end + (is_quoted && *end == *stops);
        if (length == strlen(attribute) && starts_with(name, attribute)) {
            while (end > start && end[-1] == ' ')
                end--;
            *value = (Span){(size_t)(start - tag), (size_t)(end - tag)};
            return true;
        }
    }
}

static void blank_out(char *text, const char *marker) {
    while ((text = strstr(text, marker)))
        memset(text, ' ', strlen(marker));
}

bool find_element(const char *text, const char *name, Span *element) {
    Scanner scanner = {0};
    const char *start = NULL;
    for (const char *tag; (tag = next_tag(&scanner, text));) {
        if (!start && tag_is(tag, name) && tag_end(tag)) {
            start = tag;
        } else if (start && tag[1] == '/' && tag_is(tag + 1, name)) {
            *element = (Span){(size_t)(start - text),
                              (size_t)((tag_end(tag) ? tag_end(tag) : tag + 1) - text)};
            return true;
        }
    }
    return false;
}

char *element_text(Arena *arena, const char *text, const char *name) {
    Span element;
    if (!find_element(text, name, &element))
        return NULL;
    char *content = trimmed(arena, tag_end(text + element.start), memrchr(text, '<', element.end));
    blank_out(content, cdata_start);
    blank_out(content, cdata_end);
    return content;
}

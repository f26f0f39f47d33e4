#include "text/escape.h"

#include "text/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* The length of the character at `text`, or 0 if that is none in UTF-8 (RFC 3629) or in XML. */
static int character_length(const char *text) {
    static const uint32_t least[] = {[2] = 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return 0;
    const int length = 2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & (0x7Fu >> length);
    for (int k = 1; k < length; k++) {
        if ((bytes[k] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[k] & 0x3Fu);
    }
    const bool is_excluded = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF;
    return code < least[length] || code > 0x10FFFF || is_excluded ? 0 : length;
}

/* `respell` gives what stands for an ASCII character, or null if it stands for itself. */
static const char *escape(Arena *arena, const char *text, const char *(*respell)(Arena *, char)) {
    Text escaped = {0};
    text_add(arena, &escaped, text, text);
    while (*text) {
        const int length = character_length(text);
        const char *other = length == 0   ? "\xEF\xBF\xBD"
                            : length == 1 ? respell(arena, *text)
                                          : NULL;
        const char *next = text + (length ? length : 1);
        text_add(arena, &escaped, other ? other : text, other ? strchr(other, '\0') : next);
        text = next;
    }
    return escaped.items;
}

static const char *respell_for_json(Arena *arena, char c) {
    return c < ' '                 ? arena_format(arena, "\\u%04x", (unsigned)c)
           : c == '"' || c == '\\' ? arena_format(arena, "\\%c", c)
                                   : NULL;
}

static const char *respell_control(Arena *arena, char c) {
    (void)arena;
    return c < ' ' && c != '\n' ? " " : NULL;
}

static const char *respell_for_xml(Arena *arena, char c) {
    switch (c) {
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '&': return "&amp;";
    case '\'': return "&apos;";
    case '"': return "&quot;";
    default: return respell_control(arena, c);
    }
}

const char *json_string(Arena *arena, const char *text) {
    return text ? arena_format(arena, "\"%s\"", escape(arena, text, respell_for_json)) : "null";
}

const char *json_number(Arena *arena, double value, int digits) {
    return isfinite(value) ? arena_format(arena, "%.*g", digits, value) : "null";
}

const char *xml_escaped(Arena *arena, const char *text) {
    return escape(arena, text, respell_for_xml);
}

static const char *cdata_escaped(Arena *arena, const char *text) {
    Text spaced = {0};
    text_add(arena, &spaced, text, text);
    for (; *text; text++) {
        text_add(arena, &spaced, text, text + 1);
        const bool starts_tag =
            *text == '<' && text[1] && (isalpha((unsigned char)text[1]) || strchr("/!?", text[1]));
        if (starts_tag || starts_with(text, "]]>"))
            text_format(arena, &spaced, " ");
    }
    return escape(arena, spaced.items, respell_control);
}

const char *card_element(Arena *arena, const char *name, const char *card) {
    const bool has_markup = strpbrk(card, "<>&");
    return arena_format(arena, "<%s>\n%s%s%s%s</%s>\n", name, has_markup ? "<![CDATA[\n" : "",
                        cdata_escaped(arena, card), ends_with(card, "\n") ? "" : "\n",
                        has_markup ? "]]>\n" : "", name);
}

#include "generator/saved/sections.h"

#include <math.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are stored as they lie");

enum { MOST_HEAD_BYTES = 128, MOST_COUNT_DIGITS = 12 };

static const char *const type_names[] = {"bytes", "int64", "float64"};

static size_t size_of(SectionType type, size_t count) {
    return type == SECTION_BYTES ? count : 8 * count;
}

void section_put(SectionWriter *writer, const char *name, SectionType type, const void *elements,
                 size_t count) {
    text_format(writer->arena, &writer->text, "%s %s %zu\n", name, type_names[type], count);
    if (count > 0)
        text_add(writer->arena, &writer->text, elements,
                 (const char *)elements + size_of(type, count));
    text_format(writer->arena, &writer->text, "\n");
}

void expect_sound(bool holds, const char *what) {
    if (!holds)
        fail(AMPLANE_ERROR_INPUT, "the grids are damaged: %s", what);
}

static NamedArray read_head(Arena *arena, const char *start, const char *end) {
    const char *first = memchr(start, ' ', (size_t)(end - start));
    const char *last = memrchr(start, ' ', (size_t)(end - start));
    expect_sound(first != last && end > last + 1 && end <= last + 1 + MOST_COUNT_DIGITS,
                 "a section has no proper head");
    NamedArray section = {.name = text_copy(arena, start, (size_t)(first - start)),
                          .bytes = end + 1};
    const char *type = text_copy(arena, first + 1, (size_t)(last - first - 1));
    while (section.type < SECTION_REALS && strcmp(type, type_names[section.type]) != 0)
        section.type++;
    expect_sound(strcmp(type, type_names[section.type]) == 0, "a section has an unknown type");
    for (const char *digit = last + 1; digit < end; digit++) {
        expect_sound(*digit >= '0' && *digit <= '9', "a section has no count");
        section.count = 10 * section.count + (size_t)(*digit - '0');
    }
    return section;
}

Sections sections_read(Arena *arena, const char *bytes, size_t size) {
    Sections sections = {0};
    for (const char *end = bytes + size; bytes < end;) {
        size_t left = (size_t)(end - bytes);
        const char *line_end = memchr(bytes, '\n', left < MOST_HEAD_BYTES ? left : MOST_HEAD_BYTES);
        expect_sound(line_end, "a section has no proper head");
        NamedArray section = read_head(arena, bytes, line_end);
        size_t length = size_of(section.type, section.count);
        expect_sound(length < (size_t)(end - section.bytes) && section.bytes[length] == '\n',
                     "a section does not end where it says");
        APPEND(arena, sections, section);
        bytes = section.bytes + length + 1;
    }
    return sections;
}

SectionGroups sections_group(Arena *arena, Sections sections, const char *name) {
    SectionGroups groups = {0};
    FOR_EACH (section, sections) {
        if (strcmp(section->name, name) == 0)
            APPEND(arena, groups, (Sections){.items = section});
        if (groups.count > 0)
            groups.items[groups.count - 1].count++;
    }
    return groups;
}

const NamedArray *section_find(Sections sections, const char *name) {
    FOR_EACH (section, sections)
        if (strcmp(section->name, name) == 0)
            return section;
    return NULL;
}

static _Noreturn void refuse_section(const char *name) {
    fail(AMPLANE_ERROR_INPUT, "the grids are damaged: '%s' is missing or wrong", name);
}

const NamedArray *section_need(Sections sections, const char *name, SectionType type) {
    const NamedArray *section = section_find(sections, name);
    if (!section || section->type != type)
        refuse_section(name);
    return section;
}

void section_take(Sections sections, const char *name, SectionType type, void *elements,
                  size_t count) {
    const NamedArray *section = section_need(sections, name, type);
    if (section->count != count)
        refuse_section(name);
    if (count > 0)
        memcpy(elements, section->bytes, size_of(type, count));
}

const char *section_text(Arena *arena, Sections sections, const char *name) {
    const NamedArray *section = section_need(sections, name, SECTION_BYTES);
    if (memchr(section->bytes, '\0', section->count))
        refuse_section(name);
    return text_copy(arena, section->bytes, section->count);
}

uint64_t section_integer(Sections sections, const char *name) {
    uint64_t value;
    section_take(sections, name, SECTION_INTEGERS, &value, 1);
    return value;
}

double section_real(Sections sections, const char *name) {
    double value;
    section_take(sections, name, SECTION_REALS, &value, 1);
    if (!isfinite(value))
        refuse_section(name);
    return value;
}

/* Named arrays, one after the other: what a grids file and the ranks' messages are made of.
 * docs/grids-format.md has the layout. Faults call fail(). */
#ifndef AMPLANE_GENERATOR_SAVED_SECTIONS_H
#define AMPLANE_GENERATOR_SAVED_SECTIONS_H

#include "text/text.h"

#include <string.h>

typedef enum { SECTION_BYTES, SECTION_INTEGERS, SECTION_REALS } SectionType;

typedef struct {
    Arena *arena;
    Text text;
} SectionWriter;

/* The elements are char, int64_t or double. */
void section_put(SectionWriter *writer, const char *name, SectionType type, const void *elements,
                 size_t count);

static inline void section_put_text(SectionWriter *writer, const char *name, const char *text) {
    section_put(writer, name, SECTION_BYTES, text, strlen(text));
}

static inline void section_put_integer(SectionWriter *writer, const char *name, uint64_t value) {
    section_put(writer, name, SECTION_INTEGERS, &value, 1);
}

static inline void section_put_real(SectionWriter *writer, const char *name, double value) {
    section_put(writer, name, SECTION_REALS, &value, 1);
}

typedef struct {
    const char *name;
    SectionType type;
    size_t count;
    const char *bytes; /* not aligned */
} NamedArray;

typedef ARRAY(NamedArray) Sections;

/* They point into `bytes`. */
Sections sections_read(Arena *arena, const char *bytes, size_t size);

/* Each group starts at a section with this name, and ends before the next such. */
typedef ARRAY(Sections) SectionGroups;
SectionGroups sections_group(Arena *arena, Sections sections, const char *name);

/* The first with the name; or null. */
const NamedArray *section_find(Sections sections, const char *name);

/* These fail unless it is there, with that type and that count. */
const NamedArray *section_need(Sections sections, const char *name, SectionType type);
void section_take(Sections sections, const char *name, SectionType type, void *elements,
                  size_t count);
const char *section_text(Arena *arena, Sections sections, const char *name);
uint64_t section_integer(Sections sections, const char *name);
double section_real(Sections sections, const char *name); /* which must be finite */

/* Fails, with this as the reason why the data are damaged, unless it holds. */
void expect_sound(bool holds, const char *what);

#endif

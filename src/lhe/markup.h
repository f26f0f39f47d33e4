/* The tags of a Les Houches file. Real files are not well-formed XML, so nothing here expects tags
 * to nest, or text to be escaped. */
#ifndef AMPLANE_LHE_MARKUP_H
#define AMPLANE_LHE_MARKUP_H

#include "text/text.h"

/* Offsets into a text. */
typedef struct {
    size_t start, end;
} Span;

/* All zero starts at the beginning. */
typedef struct {
    size_t position;
    const char *awaited; /* what ends the comment or CDATA section that `position` is in */
} Scanner;

/* The next '<' outside comments and CDATA sections, or null if `text` has no more. The text may
 * grow by whole lines between calls. */
const char *next_tag(Scanner *scanner, const char *text);

/* Whether the tag has this name, in any letter case. A closing tag's starts with a slash. */
bool tag_is(const char *tag, const char *name);

/* Just past the tag's '>', or null if another tag or the end comes first. */
const char *tag_end(const char *tag);

/* Finds the value of the tag's `attribute`, without quotes and blanks, as offsets from `tag`. */
bool tag_attribute(const char *tag, const char *attribute, Span *value);

/* Finds the first element `name`, with both its tags. */
bool find_element(const char *text, const char *name, Span *element);

/* The text within the first element `name`, with blanks for CDATA markers; or null. */
char *element_text(Arena *arena, const char *text, const char *name);

#endif

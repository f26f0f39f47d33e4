/* Users' text as it may stand in JSON and XML. A byte that is not UTF-8 becomes U+FFFD. */
#ifndef AMPLANE_TEXT_ESCAPE_H
#define AMPLANE_TEXT_ESCAPE_H

#include "support/arena.h"

/* In quotes; "null" for null. */
const char *json_string(Arena *arena, const char *text);

/* With so many significant digits; "null" if it is not finite. */
const char *json_number(Arena *arena, double value, int digits);

/* For an element or an attribute. Control characters other than '\n' become blanks. */
const char *xml_escaped(Arena *arena, const char *text);

/* An element with the card's lines. They stand in a CDATA section only if they need one, for Pythia
 * skips those. Since readers of event files find tags by plain search, a blank goes into whatever
 * would end the section or start a tag. Control characters are as above. */
const char *card_element(Arena *arena, const char *name, const char *card);

#endif

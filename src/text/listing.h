/* A text for people to read, in sections of bounded size. */
#ifndef AMPLANE_TEXT_LISTING_H
#define AMPLANE_TEXT_LISTING_H

#include "text/text.h"

enum { LISTING_SECTION_BYTES = 1000 * 1000 };

typedef struct {
    Arena *arena;
    Text text;
    size_t section_start;
} Listing;

#define SHOW(listing, ...) text_format((listing)->arena, &(listing)->text, __VA_ARGS__)

/* A blank line, and then `heading`, which has its own line ends. */
static inline void listing_section(Listing *listing, const char *heading) {
    SHOW(listing, "\n%s", heading);
    listing->section_start = listing->text.count;
}

/* Whether the section takes another entry. If not, it ends by saying that `left` are missing. */
static inline bool listing_has_room(Listing *listing, double left) {
    if (listing->text.count - listing->section_start < LISTING_SECTION_BYTES)
        return true;
    SHOW(listing, "  ... and %.0f more\n", left);
    return false;
}

/* A set of legs, numbered from 1, as {1 2 5}. */
static inline void listing_legs(Listing *listing, unsigned legs) {
    SHOW(listing, "{");
    for (unsigned left = legs; left; left &= left - 1)
        SHOW(listing, "%s%d", left == legs ? "" : " ", __builtin_ctz(left) + 1);
    SHOW(listing, "}");
}

#endif

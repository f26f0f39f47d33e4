/* SLHA parameter cards. An entry is named by its block and indices, in lower case: "nmix 1 2". */
#ifndef AMPLANE_MODEL_CARD_H
#define AMPLANE_MODEL_CARD_H

#include "support/index.h"
#include "text/place.h"
#include "text/text.h"

enum { MAX_CARD_BYTES = 16 << 20 };

/* The entries that a model knows, numbered from 0. All zero is an empty one. */
typedef struct {
    StringArray names;
    IntArray blocks; /* the number of each entry's block */
    Index name_index, block_index, shapes;
} CardLayout;

/* The entry's number; it is added if new. */
int card_layout_add(Arena *arena, CardLayout *layout, const char *entry);

/* The entry's number, or -1. */
int card_layout_find(const CardLayout *layout, const char *entry);

/* The entry's name for what a user types: "Width  06" gives "decay 6". Null if it is none. */
const char *card_entry_name(Arena *arena, const char *text);

typedef struct {
    int position; /* among the card's entries, from 1; 0 if the card lacks it */
    Place place;
    double value;
    double scale;      /* after its block's Q=, or 0 */
    bool is_automatic; /* a width given as "auto" */
    Text channels;     /* the lines of a width's decay table, without comments */
} CardValue;

typedef struct {
    CardValue *values; /* one for each entry of the layout */

    /* The lines that the layout lacks: for each of its blocks, and then all other blocks and decay
     * tables. Showers need some of them. */
    const Text *unused;
} Card;

Card card_read(Arena *arena, const CardLayout *layout, const char *text, const char *name);

#endif

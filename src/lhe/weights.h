/* Puts new weights into the text of a Les Houches file, and leaves the rest as it is. */
#ifndef AMPLANE_LHE_WEIGHTS_H
#define AMPLANE_LHE_WEIGHTS_H

#include "lhe/reader.h"
#include "support/index.h"
#include "text/decimal.h"

typedef struct {
    const char *id; /* escaped */
    const char *declaration, *opening_tag;
    bool was_declared; /* by the input */
    bool is_placed;    /* in the event being written */
} NewWeight;

typedef struct {
    Arena *arena;
    const Reader *reader;
    bool may_replace;
    ARRAY(NewWeight) all;
    Index ids;
    const char *line_end; /* the file's own */
    size_t copied;        /* how much of the source is in `text` or written */
    Text text;            /* for the caller to write and empty */
} Weights;

enum { WEIGHT_CAPACITY = 1 + DECIMAL_CAPACITY };

/* Writes a new weight's value, unterminated, and returns its end. */
char *weight_write(char *at, double value);

/* The line that opens a group of new weights, after so many earlier ones. */
const char *weight_group_tag(Arena *arena, int earlier);

Weights weights_create(Arena *arena, const Reader *reader, bool may_replace);

/* The id must be new to `weights`. The description has whole lines. */
void weights_add(Weights *weights, const char *id, const char *description);

/* Adds the header with the declarations to `text`. Returns whether that made a file of version 1
 * one of version 3. */
bool weights_write_header(Weights *weights);

/* Adds the block up to the end of this event to `text`, and rounds `values` to what it wrote. */
void weights_write_event(Weights *weights, const Event *event, double *values);

/* Adds what is left of the block. */
void weights_end_block(Weights *weights);

/* Reads the new weights back from an event of another file. False if one is missing. */
bool weights_read(const Weights *weights, const Block *block, const Event *event, double *values);

#endif

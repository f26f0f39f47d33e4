/* The values of a run card's entries, in the spellings that MadGraph takes. */
#ifndef AMPLANE_GENERATOR_RUN_VALUES_H
#define AMPLANE_GENERATOR_RUN_VALUES_H

#include "support/arena.h"

typedef enum {
    VALUE_REAL,      /* double, and so are the next three */
    VALUE_POSITIVE,  /* above 0 */
    VALUE_MIN,       /* a cut's lower limit */
    VALUE_MAX,       /* a cut's upper limit */
    VALUE_INTEGER,   /* int */
    VALUE_COUNT,     /* int64_t, not negative */
    VALUE_SEED,      /* uint64_t; a sign is dropped */
    VALUE_FLAG,      /* bool */
    VALUE_WORD,      /* const char * */
    VALUE_NORM,      /* EventNorm */
    VALUE_LEGS,      /* unsigned, as RunCard.me_frame */
    VALUE_PDG_REALS, /* PdgValues */
    VALUE_PDG_FLAGS  /* PdgValues of 0 and 1 */
} ValueType;

/* Returns null, or else what the text should have been: "a number". */
const char *value_read(Arena *arena, ValueType type, const char *text, void *value);

/* Reading it gives the same value. */
const char *value_text(Arena *arena, ValueType type, const void *value);

#endif

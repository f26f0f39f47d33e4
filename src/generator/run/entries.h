/* The table of the run card's entries, which drives reading, refusals and writing. */
#ifndef AMPLANE_GENERATOR_RUN_ENTRIES_H
#define AMPLANE_GENERATOR_RUN_ENTRIES_H

#include "generator/run/objections.h"
#include "generator/run/values.h"

typedef struct {
    const char *name;
    ValueType type;
    size_t offset;        /* in RunCard */
    const char *fallback; /* what MadGraph takes if a card lacks the entry */
    Objector *objector;   /* may be null */
    int beam;             /* for the objector */
} RunEntry;

extern const RunEntry run_entries[];
extern const size_t run_entry_count;

/* A name that sets several entries. Each step is "NAME=VALUE", and a '%' stands for the value. */
typedef struct {
    const char *name;
    const char *steps;
} Shorthand;

/* Null if there is none of this name, in any letter case. */
const RunEntry *find_run_entry(const char *name);
const Shorthand *find_shorthand(const char *name);

/* The name of the entry that is kept in this member of the card. */
const char *run_entry_name(const RunCard *card, const void *member);

/* As suggestion_text, but "" unless about half the letters agree. */
const char *nearest_run_entry(Arena *arena, const char *name);

#endif

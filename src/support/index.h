/* Numbers byte strings 0, 1, 2, ... in order of first appearance. With an array beside it, that is
 * a map. Keys are compared as bytes, so a struct used as one must have no padding. */
#ifndef AMPLANE_SUPPORT_INDEX_H
#define AMPLANE_SUPPORT_INDEX_H

#include "support/arena.h"

#include <stdbool.h>

typedef struct {
    const void *bytes;
    uint32_t size, hash;
} IndexKey;

/* All zero is an empty index. */
typedef struct {
    ARRAY(IndexKey) keys;
    int *buckets; /* a key's number + 1, or 0 */
    size_t bucket_count;
} Index;

/* The key's number, or -1. */
int index_find(const Index *index, const void *key, size_t size);

/* The key's number; a new key is copied into the arena. `is_new` may be null. */
int index_insert(Arena *arena, Index *index, const void *key, size_t size, bool *is_new);

#endif

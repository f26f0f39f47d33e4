#include "support/index.h"

#include <string.h>

static uint64_t mix(uint64_t state, uint64_t word) {
    state = (state ^ word) * 0x9e3779b97f4a7c15u; /* 2^64 / golden ratio */
    return state ^ (state >> 29);
}

static uint32_t hash_of(const unsigned char *bytes, size_t size) {
    uint64_t state = size, word;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        state = mix(state, word);
    }
    for (word = 0; size > 0; size--)
        word = word << 8 | *bytes++;
    return (uint32_t)(mix(mix(state, word), 0) >> 16);
}

/* The bucket that holds the key, or the empty one where it belongs. */
static int *probe(const Index *index, IndexKey key) {
    for (size_t at = key.hash;; at++) {
        int *bucket = &index->buckets[at & (index->bucket_count - 1)];
        if (!*bucket)
            return bucket;
        const IndexKey *held = &index->keys.items[*bucket - 1];
        if (held->hash == key.hash && held->size == key.size &&
            (key.size == 0 || memcmp(held->bytes, key.bytes, key.size) == 0))
            return bucket;
    }
}

int index_find(const Index *index, const void *key, size_t size) {
    if (!index->buckets)
        return -1;
    return *probe(index, (IndexKey){key, (uint32_t)size, hash_of(key, size)}) - 1;
}

static void rehash(Arena *arena, Index *index) {
    size_t count = index->bucket_count ? 4 * index->bucket_count : 16;
    index->buckets = NEW(arena, int, count);
    index->bucket_count = count;
    for (size_t k = 0; k < index->keys.count; k++)
        *probe(index, index->keys.items[k]) = (int)k + 1;
}

int index_insert(Arena *arena, Index *index, const void *key, size_t size, bool *is_new) {
    if (2 * index->keys.count >= index->bucket_count)
        rehash(arena, index);
    IndexKey entry = {key, (uint32_t)size, hash_of(key, size)};
    int *bucket = probe(index, entry);
    if (is_new)
        *is_new = !*bucket;
    if (!*bucket) {
        entry.bytes = arena_copy(arena, key, size, 1);
        APPEND(arena, index->keys, entry);
        *bucket = (int)index->keys.count;
    }
    return *bucket - 1;
}

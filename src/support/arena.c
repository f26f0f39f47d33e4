#include "support/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct ArenaBlock {
    ArenaBlock *previous, *next;
    alignas(max_align_t) char bytes[];
};

/* Requests above LARGE get a block of their own, which can grow in place. So do all requests under
 * AddressSanitizer, which sees only the edges of blocks. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define CHECKED_BLOCKS
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(CHECKED_BLOCKS)
enum { LARGE = 0, SHARED_BLOCK = 16 };
#else
enum { LARGE = 2 << 10, SHARED_BLOCK = 16 << 10 };
#endif

static void charge(Arena *arena, size_t bytes) {
    if (arena->limit && arena->size + bytes > arena->limit)
        fail(AMPLANE_ERROR_LIMIT, "%s needs more than the limit of %zu MB", arena->purpose,
             arena->limit >> 20);
    if (is_interrupted(arena->interruption))
        fail(AMPLANE_ERROR_INTERRUPTED, "%s was interrupted", arena->purpose);
    arena->size += bytes;
}

static size_t byte_count(size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX / 2)
        fail(AMPLANE_ERROR_MEMORY, "out of memory");
    return bytes;
}

static char *link_block(Arena *arena, ArenaBlock *block) {
    if (!block)
        fail(AMPLANE_ERROR_MEMORY, "out of memory");
    if (block->next)
        block->next->previous = block;
    *(block->previous ? &block->previous->next : &arena->blocks) = block;
    return block->bytes;
}

static char *add_block(Arena *arena, size_t bytes) {
    charge(arena, bytes);
    ArenaBlock *block = calloc(1, sizeof *block + bytes);
    if (block)
        block->next = arena->blocks;
    return link_block(arena, block);
}

void *arena_allocate(Arena *arena, size_t count, size_t size) {
    size_t bytes = byte_count(count, size);
    if (bytes > LARGE)
        return add_block(arena, bytes);
    bytes = (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->next || (size_t)(arena->end - arena->next) < bytes) {
        arena->next = add_block(arena, SHARED_BLOCK);
        arena->end = arena->next + SHARED_BLOCK;
    }
    arena->next += bytes;
    return arena->next - bytes;
}

void *arena_copy(Arena *arena, const void *source, size_t count, size_t size) {
    void *copy = arena_allocate(arena, count, size);
    return count ? memcpy(copy, source, count * size) : copy;
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t size) {
    if (count < *capacity)
        return items;
    size_t old_bytes = *capacity * size;
    size_t new_capacity = count + count / 2 + 4;
    size_t new_bytes = byte_count(new_capacity, size);
    void *moved;
    if (old_bytes > LARGE) {
        charge(arena, new_bytes - old_bytes);
        ArenaBlock *block = (ArenaBlock *)((char *)items - offsetof(ArenaBlock, bytes));
        moved = link_block(arena, realloc(block, sizeof *block + new_bytes));
    } else {
        moved = arena_allocate(arena, new_capacity, size);
        if (count)
            memcpy(moved, items, count * size);
    }
    *capacity = new_capacity;
    return moved;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_allocate(arena, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arena_clear(Arena *arena) {
    for (ArenaBlock *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    *arena = (Arena){
        .limit = arena->limit, .purpose = arena->purpose, .interruption = arena->interruption};
}

/* Memory that is freed all at once, and growing arrays in it. Allocation calls fail(). */
#ifndef AMPLANE_SUPPORT_ARENA_H
#define AMPLANE_SUPPORT_ARENA_H

#include "support/failure.h"

typedef struct ArenaBlock ArenaBlock;

/* All zero is an empty arena without a limit. */
typedef struct {
    ArenaBlock *blocks;
    char *next, *end;
    size_t size;
    size_t limit;              /* in bytes; passing it fails with AMPLANE_ERROR_LIMIT */
    const char *purpose;       /* the subject of that message: "the model" */
    Interruption interruption; /* heeded as it grows, which all long work makes it do */
} Arena;

/* Zeroed, and aligned for any scalar. */
__attribute__((returns_nonnull)) void *arena_allocate(Arena *arena, size_t count, size_t size);
__attribute__((returns_nonnull)) void *arena_copy(Arena *arena, const void *source, size_t count,
                                                  size_t size);
PRINTF_LIKE(2, 3) char *arena_format(Arena *arena, const char *format, ...);

/* Frees everything. The arena keeps its settings and can be used again. */
void arena_clear(Arena *arena);

#define NEW(arena, type, count) ((type *)arena_allocate(arena, count, sizeof(type)))
#define COPY(arena, items, count)                                                                  \
    ((__typeof__(&*(items)))arena_copy(arena, items, count, sizeof *(items)))

/* All zero is an empty array. Appending moves the items. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

/* Returns `items`, moved to a larger place if `count` has reached the capacity. */
__attribute__((returns_nonnull)) void *arena_grow(Arena *arena, void *items, size_t count,
                                                  size_t *capacity, size_t size);

/* The value must not itself append to the array. */
#define APPEND(arena, array, ...)                                                                  \
    do {                                                                                           \
        if ((array).count == (array).capacity)                                                     \
            (array).items = arena_grow(arena, (array).items, (array).count, &(array).capacity,     \
                                       sizeof *(array).items);                                     \
        (array).items[(array).count] = __VA_ARGS__;                                                \
        (array).count++;                                                                           \
    } while (0)

/* `item` points to each item in turn. The body must not append to the array. */
#define FOR_EACH(item, array)                                                                      \
    for (__typeof__(&*(array).items) item = (array).items,                                         \
                                     item##_end = item ? item + (array).count : item;              \
         item != item##_end; item++)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef ARRAY(int) IntArray;
typedef ARRAY(const char *) StringArray;

/* Where `value` first occurs, or -1. */
static inline int position_in(IntArray array, int value) {
    for (size_t k = 0; k < array.count; k++)
        if (array.items[k] == value)
            return (int)k;
    return -1;
}

#endif

#include "codegen/schedule.h"

#include "codegen/costs.h"
#include "codegen/levels.h"
#include "support/integers.h"

#include <stdlib.h>

/* Within a level and a form, long items come first and items that branch alike come together. */
typedef struct {
    int level, form, minus_cost, shape, signs, minus_siblings, number;
} Rank;

static int compare_keys(const int *a, const int *b, size_t count) {
    for (size_t k = 0; k < count; k++)
        if (a[k] != b[k])
            return a[k] < b[k] ? -1 : 1;
    return 0;
}

static int compare_ranks(const void *a, const void *b) {
    return compare_keys(a, b, sizeof(Rank) / sizeof(int));
}

static Rank rank_of(const Code *code, int number, int level, Recipe recipe) {
    const CodeItem *item = &code->items.items[number];
    unsigned shape = 0, signs = 0;
    for (uint32_t k = 0; k < item->term_count; k++) {
        const CodeTerm *term = &code->terms.items[item->first_term + k];
        shape = shape * 1000003u + (unsigned)term->op + term->control;
        signs = signs * 3 + term->is_negative;
    }
    return (Rank){level,
                  (int)item->form,
                  -item_time(code, item),
                  (int)(shape >> 1),
                  recipe.is_parallel ? 0 : (int)(signs >> 1),
                  -item->siblings,
                  number};
}

static void order_items(const Code *code, const int *levels, Recipe recipe, Schedule *schedule) {
    ARRAY(Rank) ranks = {0};
    for (size_t number = 0; number < code->items.count; number++)
        if (levels[number] != NEVER)
            APPEND(code->arena, ranks, rank_of(code, (int)number, levels[number], recipe));
    if (ranks.count)
        qsort(ranks.items, ranks.count, sizeof(Rank), compare_ranks);
    for (size_t k = 0; k < ranks.count; k++) {
        APPEND(code->arena, schedule->order, ranks.items[k].number);
        if (k + 1 == ranks.count || ranks.items[k + 1].level != ranks.items[k].level)
            APPEND(code->arena, schedule->level_ends, (int)k + 1);
    }
}

/* First fit, in units of two reals, which keeps complex numbers aligned. */
enum { UNIT = 2, SIZE_HINTS = 32 };

typedef struct {
    Arena *arena;
    ARRAY(bool) taken;
    size_t hints[SIZE_HINTS]; /* no gap of so many units starts earlier */
    size_t result_hint;       /* above the sources, which are written while results are read */
} Heap;

static size_t find_gap(const Heap *heap, size_t start, size_t units) {
    for (size_t at = start; at < heap->taken.count && at < start + units; at++)
        if (heap->taken.items[at])
            start = at + 1;
    return start;
}

static size_t heap_take(Heap *heap, size_t units, bool is_result) {
    size_t *hint =
        is_result ? &heap->result_hint : &heap->hints[units < SIZE_HINTS ? units : SIZE_HINTS - 1];
    size_t start = find_gap(heap, *hint, units);
    if (units < SIZE_HINTS || is_result)
        *hint = start + units;
    while (heap->taken.count < start + units)
        APPEND(heap->arena, heap->taken, false);
    for (size_t at = start; at < start + units; at++)
        heap->taken.items[at] = true;
    if (heap->taken.count * UNIT >= PROGRAM_MAX_SCRATCH)
        fail(AMPLANE_ERROR_LIMIT, "an event needs more than %d numbers of scratch memory",
             PROGRAM_MAX_SCRATCH);
    return start;
}

static void heap_release(Heap *heap, size_t start, size_t units) {
    for (size_t at = start; at < start + units; at++)
        heap->taken.items[at] = false;
    for (size_t size = 1; size < SIZE_HINTS; size++) {
        size_t earliest = start + 1 > size ? start + 1 - size : 0;
        heap->hints[size] = earliest < heap->hints[size] ? earliest : heap->hints[size];
    }
}

/* At each level, what died is released before what is born is placed, the longest lived first. */
typedef struct {
    int level, is_birth, minus_death, minus_units, buffer;
} LifeEvent;

static int compare_changes(const void *a, const void *b) {
    return compare_keys(a, b, sizeof(LifeEvent) / sizeof(int));
}

static void place_buffers(const Code *code, Levels levels, Schedule *schedule) {
    const int *births = levels.births, *deaths = levels.deaths;
    ARRAY(LifeEvent) changes = {0};
    for (int buffer = CONSTANT_BUFFER; buffer < (int)code->buffer_sizes.count; buffer++) {
        int units = (code->buffer_sizes.items[buffer] + UNIT - 1) / UNIT;
        int death = larger(deaths[buffer], births[buffer]);
        /* Tiles an odd number of units apart spread over the banks of a GPU's shared memory. */
        units |= code->recipe.bank_legs > 0 && units >= 8;
        if (births[buffer] != NEVER && units)
            APPEND(code->arena, changes, (LifeEvent){births[buffer], 1, -death, -units, buffer});
        if (death < FOREVER && units)
            APPEND(code->arena, changes, (LifeEvent){death + 1, 0, 0, -units, buffer});
    }
    if (changes.count)
        qsort(changes.items, changes.count, sizeof(LifeEvent), compare_changes);

    Heap heap = {.arena = code->arena};
    schedule->places = NEW(code->arena, int, code->buffer_sizes.count);
    for (size_t buffer = CONSTANT_BUFFER; buffer < code->buffer_sizes.count; buffer++)
        schedule->places[buffer] = -1;
    FOR_EACH (change, changes) {
        int *place = &schedule->places[change->buffer];
        size_t units = (size_t)-change->minus_units;
        if (change->is_birth)
            *place = UNIT * (int)heap_take(&heap, units, change->minus_death == -FOREVER);
        else
            heap_release(&heap, (size_t)*place / UNIT, units);
        if (change->level < 0)
            heap.result_hint = heap.taken.count;
    }
    schedule->scratch_size = UNIT * (int)heap.taken.count;
}

Schedule schedule_build(const Code *code) {
    Levels levels = levels_find(code);
    Schedule schedule = {0};
    place_buffers(code, levels, &schedule);
    order_items(code, levels.of_items, code->recipe, &schedule);
    return schedule;
}

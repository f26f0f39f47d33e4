#include "plan/schedule.h"

#include "plan/costs.h"

#include <limits.h>
#include <stdlib.h>

enum { NEVER = INT_MAX, FOREVER = INT_MAX - 1 };

enum { INPUTS_PER_TERM = 4 };

static int input_buffer(const Code *code, const CodeItem *item, uint32_t k) {
    const CodeTerm *term = &code->terms.items[item->first_term + k / INPUTS_PER_TERM];
    k %= INPUTS_PER_TERM;
    return k == 0 ? term->x.buffer : k == 1 ? term->y.buffer : term->momenta[k - 2];
}

static int maximum(int a, int b) {
    return a > b ? a : b;
}

static int minimum(int a, int b) {
    return a < b ? a : b;
}

static int *filled(Arena *arena, size_t count, int value) {
    int *values = NEW(arena, int, count);
    for (size_t k = 0; k < count; k++)
        values[k] = value;
    return values;
}

/* Runs each item as early as it can, but pass p not before level start + p × step. Returns the
 * latest level of an item of a pass. The sources are level 0. */
static int level_forwards(const Code *code, int *levels, int start, int step) {
    int *written = NEW(code->arena, int, code->buffer_sizes.count), latest = 0;
    int *read = NEW(code->arena, int, code->buffer_sizes.count);
    for (size_t number = 0; number < code->items.count; number++) {
        const CodeItem *item = &code->items.items[number];
        int level = item->when >= 0 ? start + item->when * step : read[item->out.buffer] + 1;
        for (uint32_t k = 0; k < INPUTS_PER_TERM * item->term_count; k++)
            level = maximum(level, written[input_buffer(code, item, k)] + 1);
        if (item->when == WITH_PREVIOUS)
            level = levels[number - 1];
        for (uint32_t k = 0; k < INPUTS_PER_TERM * item->term_count; k++)
            read[input_buffer(code, item, k)] = maximum(read[input_buffer(code, item, k)], level);
        written[item->out.buffer] = maximum(written[item->out.buffer], level);
        levels[number] = level;
        latest = item->when >= 0 ? maximum(latest, level) : latest;
    }
    return latest;
}

/* Delays currents until they are needed, and drops what never is. Returns each buffer's last use.
 */
static int *level_backwards(const Code *code, int *levels) {
    int *first_use = filled(code->arena, code->buffer_sizes.count, NEVER);
    int *last_use = filled(code->arena, code->buffer_sizes.count, -1);
    FOR_EACH (result, code->results)
        first_use[result->buffer] = last_use[result->buffer] = FOREVER;
    for (size_t number = code->items.count; number-- > 0;) {
        const CodeItem *item = &code->items.items[number];
        int needed = first_use[item->out.buffer];
        if (needed == NEVER) {
            levels[number] = NEVER;
            continue;
        }
        if (item->when == WHEN_NEEDED)
            levels[number] = needed - 1;
        for (uint32_t k = 0; k < INPUTS_PER_TERM * item->term_count; k++) {
            int buffer = input_buffer(code, item, k);
            first_use[buffer] = minimum(first_use[buffer], levels[number]);
            last_use[buffer] = maximum(last_use[buffer], levels[number]);
        }
    }
    return last_use;
}

/* Within a level, long items come first and items that branch alike come together. */
typedef struct {
    int level, minus_cost, shape, signs, minus_siblings, number;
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
    unsigned shape = (unsigned)item->store, signs = 0;
    int cost = 0;
    for (uint32_t k = 0; k < item->term_count; k++) {
        const CodeTerm *term = &code->terms.items[item->first_term + k];
        shape = shape * 1000003u + (unsigned)(term->op & STEP_OP);
        signs = signs * 3 + (term->op & TERM_NEGATIVE ? 1 : 0);
        cost += term_cost(term).time;
    }
    return (Rank){
        level,           -cost, (int)(shape >> 1), recipe.is_parallel ? 0 : (int)(signs >> 1),
        -item->siblings, number};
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
} Heap;

static size_t heap_take(Heap *heap, size_t units) {
    size_t *hint = &heap->hints[units < SIZE_HINTS ? units : SIZE_HINTS - 1];
    size_t start = *hint;
    for (size_t at = start; at < heap->taken.count && at < start + units; at++)
        if (heap->taken.items[at])
            start = at + 1;
    if (units < SIZE_HINTS)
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
} Change;

static int compare_changes(const void *a, const void *b) {
    return compare_keys(a, b, sizeof(Change) / sizeof(int));
}

static int *first_writes(const Code *code, const int *levels, const int *last_use) {
    int *births = filled(code->arena, code->buffer_sizes.count, NEVER);
    FOR_EACH (source, code->sources)
        if (last_use[source->out.buffer] >= 0)
            births[source->out.buffer] = 0;
    for (size_t number = 0; number < code->items.count; number++) {
        int *birth = &births[code->items.items[number].out.buffer];
        *birth = minimum(*birth, levels[number]);
    }
    FOR_EACH (result, code->results)
        if (births[result->buffer] == NEVER)
            births[result->buffer] = -1;
    return births;
}

static void place_buffers(const Code *code, const int *births, const int *deaths, Recipe recipe,
                          Schedule *schedule) {
    ARRAY(Change) changes = {0};
    for (int buffer = CONSTANT_BUFFER; buffer < (int)code->buffer_sizes.count; buffer++) {
        int units = (code->buffer_sizes.items[buffer] + UNIT - 1) / UNIT;
        int death = maximum(deaths[buffer], births[buffer]);
        /* Tiles an odd number of units apart spread over the banks of a GPU's shared memory. */
        units |= recipe.bank_legs > 0 && units >= 8;
        if (births[buffer] != NEVER && units)
            APPEND(code->arena, changes, (Change){births[buffer], 1, -death, -units, buffer});
        if (death < FOREVER && units)
            APPEND(code->arena, changes, (Change){death + 1, 0, 0, -units, buffer});
    }
    if (changes.count)
        qsort(changes.items, changes.count, sizeof(Change), compare_changes);

    Heap heap = {.arena = code->arena};
    schedule->places = filled(code->arena, code->buffer_sizes.count, -1);
    schedule->places[NO_BUFFER] = 0;
    FOR_EACH (change, changes) {
        int *place = &schedule->places[change->buffer];
        if (change->is_birth)
            *place = UNIT * (int)heap_take(&heap, (size_t)-change->minus_units);
        else
            heap_release(&heap, (size_t)*place / UNIT, (size_t)-change->minus_units);
    }
    schedule->scratch_size = UNIT * (int)heap.taken.count;
}

Schedule schedule_build(const Code *code, Ref input, size_t early_results) {
    Recipe recipe = code->recipe;
    /* A pass starts once the one before has been transformed and squared, which saves memory. */
    int step = 3;
    int *levels = NEW(code->arena, int, code->items.count);
    level_forwards(code, levels, level_forwards(code, levels, 1, 0), step);
    int *deaths = level_backwards(code, levels);
    int *births = first_writes(code, levels, deaths);
    births[CONSTANT_BUFFER] = -2;
    deaths[CONSTANT_BUFFER] = FOREVER;
    births[input.buffer] = deaths[input.buffer] = 0;
    for (size_t k = 0; k < early_results; k++)
        births[code->results.items[k].buffer] = minimum(births[code->results.items[k].buffer], 0);

    Schedule schedule = {0};
    order_items(code, levels, recipe, &schedule);
    place_buffers(code, births, deaths, recipe, &schedule);
    return schedule;
}

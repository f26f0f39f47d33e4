#include "codegen/levels.h"

#include "codegen/costs.h"
#include "support/integers.h"

enum { INPUTS_PER_TERM = 4 };

static int input_buffer(const Code *code, const CodeItem *item, uint32_t k) {
    const CodeTerm *term = &code->terms.items[item->first_term + k / INPUTS_PER_TERM];
    k %= INPUTS_PER_TERM;
    return k == 0 ? term->x.buffer : k == 1 ? term->y.buffer : term->extra[k - 2].buffer;
}

static int *filled(Arena *arena, size_t count, int value) {
    int *values = NEW(arena, int, count);
    for (size_t k = 0; k < count; k++)
        values[k] = value;
    return values;
}

/* Runs each item as early as it can, but a paced one not before level start + when. Returns the
 * latest level of a paced item. */
static int level_forwards(const Code *code, int *levels, int start, bool keeps_pace) {
    int *written = NEW(code->arena, int, code->buffer_sizes.count), latest = 0;
    int *read = NEW(code->arena, int, code->buffer_sizes.count);
    for (size_t number = 0; number < code->items.count; number++) {
        const CodeItem *item = &code->items.items[number];
        int level = item->when >= 0 ? start + item->when * keeps_pace : read[item->out.buffer] + 1;
        for (uint32_t k = 0; k < INPUTS_PER_TERM * item->term_count; k++)
            level = larger(level, written[input_buffer(code, item, k)] + 1);
        if (item->when == WITH_PREVIOUS)
            level = levels[number - 1];
        for (uint32_t k = 0; k < INPUTS_PER_TERM * item->term_count; k++)
            read[input_buffer(code, item, k)] = larger(read[input_buffer(code, item, k)], level);
        written[item->out.buffer] = larger(written[item->out.buffer], level);
        levels[number] = level;
        latest = item->when >= 0 ? larger(latest, level) : latest;
    }
    return latest;
}

/* Delays currents until they are needed, and drops what never is. */
static void level_backwards(const Code *code, int *levels) {
    int *first_use = filled(code->arena, code->buffer_sizes.count, NEVER);
    FOR_EACH (result, code->results)
        first_use[result->buffer] = FOREVER;
    for (size_t number = code->items.count; number-- > 0;) {
        const CodeItem *item = &code->items.items[number];
        int needed = first_use[item->out.buffer];
        if (needed == NEVER || item->when == WHEN_NEEDED)
            levels[number] = needed == NEVER ? NEVER : needed - 1;
        for (uint32_t k = 0; k < INPUTS_PER_TERM * item->term_count; k++) {
            int buffer = input_buffer(code, item, k);
            first_use[buffer] = smaller(first_use[buffer], levels[number]);
        }
    }
}

static Levels with_lifetimes(const Code *code, int *of_items) {
    Levels levels = {of_items, filled(code->arena, code->buffer_sizes.count, NEVER),
                     filled(code->arena, code->buffer_sizes.count, -1)};
    for (size_t number = 0; number < code->items.count; number++) {
        const CodeItem *item = &code->items.items[number];
        int level = of_items[number];
        if (level == NEVER)
            continue;
        levels.births[item->out.buffer] = smaller(levels.births[item->out.buffer], level);
        for (uint32_t k = 0; k < INPUTS_PER_TERM * item->term_count; k++) {
            int buffer = input_buffer(code, item, k);
            levels.deaths[buffer] = larger(levels.deaths[buffer], level);
        }
    }
    /* Steps address constants and momenta by 16 bits, so those are placed first. */
    FOR_EACH (source, code->sources)
        if (levels.deaths[source->out.buffer] >= 0)
            levels.births[source->out.buffer] = -1;
    FOR_EACH (result, code->results) {
        if (levels.births[result->buffer] == NEVER)
            levels.births[result->buffer] = -1;
        levels.deaths[result->buffer] = FOREVER;
    }
    levels.births[CONSTANT_BUFFER] = -2;
    levels.deaths[CONSTANT_BUFFER] = FOREVER;
    return levels;
}

/* Items were written depth first, and in that order a CPU finds more operands in its first cache.
 * But their forms then alternate, which pays only if they are large, and few enough for the branch
 * predictor to learn. */
static bool suits_depth_first(const Code *code) {
    enum { MOST_TERMS = 8000, LEAST_OPERATIONS = 30 };
    if (code->recipe.is_parallel || code->recipe.accumulators < MOST_ACCUMULATORS ||
        code->terms.count > MOST_TERMS)
        return false;
    size_t operations = 0;
    FOR_EACH (item, code->items)
        for (uint32_t k = 0; k < item->term_count; k++)
            operations +=
                (size_t)term_cost(item->form, &code->terms.items[item->first_term + k]).operations;
    return operations >= LEAST_OPERATIONS * code->terms.count;
}

Levels levels_find(const Code *code) {
    int *levels = NEW(code->arena, int, code->items.count);
    level_forwards(code, levels, level_forwards(code, levels, 1, false), true);
    level_backwards(code, levels);
    if (suits_depth_first(code))
        for (size_t number = 0; number < code->items.count; number++)
            levels[number] = levels[number] == NEVER ? NEVER : (int)number + 1;
    return with_lifetimes(code, levels);
}

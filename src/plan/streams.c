#include "plan/streams.h"

#include "plan/costs.h"

#include <stdlib.h>

static const CodeItem *item_at(const Streams *streams, int place) {
    return &streams->code->items.items[streams->schedule->order.items[place]];
}

static const CodeTerm *terms_of(const Streams *streams, const CodeItem *item) {
    return item->term_count ? streams->code->terms.items + item->first_term : NULL;
}

/* The last step stores, which some cannot: their `out` is taken. */
static bool can_store(int op) {
    return op < OP_GAUGE(false);
}

static Bundle bundle_of(Streams *streams, int place) {
    const CodeItem *item = item_at(streams, place);
    Bundle bundle = {.first = place, .count = 1};
    bundle.ops =
        (IntArray){NEW(streams->code->arena, int, item->term_count + 1), 0, item->term_count + 1};
    for (uint32_t k = 0; k < item->term_count; k++) {
        const CodeTerm *term = &terms_of(streams, item)[k];
        bundle.ops.items[bundle.ops.count++] = term->op & STEP_OP;
        bundle.time += term_cost(term).time;
        streams->operations += term_cost(term).operations;
    }
    if (item->store &&
        (item->term_count == 0 || !can_store(bundle.ops.items[bundle.ops.count - 1])))
        bundle.ops.items[bundle.ops.count++] = OP_NONE;
    return bundle;
}

/* Takes in the next item, unless that adds more than a third of its time. Operations descend. */
static bool try_to_add(const Streams *streams, Bundle *bundle, Bundle next) {
    IntArray a = bundle->ops, b = next.ops, merged = {0};
    int added = 0;
    for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
        int ours = i < a.count ? a.items[i] : -1, theirs = j < b.count ? b.items[j] : -1;
        APPEND(streams->code->arena, merged, ours > theirs ? ours : theirs);
        if (theirs > ours)
            added += theirs < OP_SQUARE(0) ? term_cost(&(CodeTerm){.op = theirs}).time : next.time;
        i += ours >= theirs;
        j += theirs >= ours;
    }
    if (added > next.time / 3)
        return false;
    bundle->ops = merged;
    bundle->time += added;
    bundle->count++;
    return true;
}

static int compare_bundles(const void *first, const void *second) {
    const Bundle *a = first, *b = second;
    return a->time != b->time ? b->time - a->time : a->first - b->first;
}

static void deal_level(Streams *streams, int first, int end) {
    Arena *arena = streams->code->arena;
    Recipe recipe = streams->code->recipe;
    Bundles bundles = {0};
    for (int place = first; place < end; place++) {
        Bundle next = bundle_of(streams, place);
        Bundle *last = bundles.count ? &bundles.items[bundles.count - 1] : NULL;
        if (!last || last->count == recipe.groups_per_warp || !try_to_add(streams, last, next))
            APPEND(arena, bundles, next);
    }
    if (recipe.warps > 1 && bundles.count)
        qsort(bundles.items, bundles.count, sizeof *bundles.items, compare_bundles);

    long *loads = NEW(arena, long, recipe.warps);
    FOR_EACH (bundle, bundles) {
        int idlest = 0;
        for (int warp = 1; warp < recipe.warps; warp++)
            idlest = loads[warp] < loads[idlest] ? warp : idlest;
        loads[idlest] += bundle->time + 1;
        APPEND(arena, streams->warps[idlest], *bundle);
    }
    for (int warp = 0; warp < recipe.warps; warp++) {
        Bundles *stream = &streams->warps[warp];
        if (loads[warp] == 0)
            APPEND(arena, *stream, (Bundle){.ops = {NEW(arena, int, 1), 1, 1}});
        stream->items[stream->count - 1].ends_level = true;
    }
    streams->level_count++;
}

Streams streams_build(const Code *code, const Schedule *schedule) {
    Recipe recipe = code->recipe;
    Streams streams = {code, schedule, .warps = NEW(code->arena, Bundles, recipe.warps)};
    int first = 0;
    FOR_EACH (end, schedule->level_ends)
        if (recipe.is_parallel || *end == (int)schedule->order.count) {
            deal_level(&streams, first, *end);
            first = *end;
        }
    streams.step_count = 1; /* the kernel fetches a step ahead */
    for (int warp = 0; warp < recipe.warps; warp++)
        FOR_EACH (bundle, streams.warps[warp])
            streams.step_count += bundle->ops.count;
    streams.step_count *= (size_t)recipe.groups_per_warp;
    return streams;
}

static uint32_t bytes_at(const Streams *streams, Ref ref) {
    if (ref.buffer == NO_BUFFER)
        return (uint32_t)ref.offset;
    return (uint32_t)((streams->schedule->places[ref.buffer] + ref.offset) *
                      streams->code->recipe.slot_bytes);
}

/* Momenta are placed before all currents, so their slots are small. */
static uint32_t extra_operands(const Streams *streams, const CodeTerm *term) {
    uint32_t slots[2];
    for (int k = 0; k < 2; k++) {
        slots[k] = (uint32_t)streams->schedule->places[term->momenta[k]];
        if (slots[k] > UINT16_MAX)
            fail(AMPLANE_ERROR_LIMIT, "the constants and momenta are more than %d numbers",
                 UINT16_MAX);
    }
    return (uint32_t)term->matrix | slots[0] | slots[1] << 16;
}

/* A term's sign is the product of the negations from its step on. */
static void write_item(const Streams *streams, const CodeItem *item, IntArray ops, Step *steps) {
    size_t stride = (size_t)streams->code->recipe.groups_per_warp, at = 0;
    for (uint32_t k = 0; k < item->term_count; k++, at++) {
        const CodeTerm *term = &terms_of(streams, item)[k];
        while (ops.items[at] != (term->op & STEP_OP))
            at++;
        int next = k + 1 < item->term_count ? term[1].op : 0;
        uint32_t negate = (term->op ^ next) & TERM_NEGATIVE ? STEP_NEGATE : 0;
        steps[at * stride] =
            (Step){(uint32_t)ops.items[at] | negate | term->control, bytes_at(streams, term->x),
                   bytes_at(streams, term->y), extra_operands(streams, term)};
    }
    if (item->store) {
        Step *last = &steps[(ops.count - 1) * stride];
        last->control |= (uint32_t)item->store;
        last->out = bytes_at(streams, item->out);
    }
}

static void mark_pause(Step *steps, int width, bool is_last) {
    bool pauses = is_last;
    for (int group = 0; group < width; group++)
        pauses |= (steps[group].control & STEP_NEGATE) != 0;
    for (int group = 0; pauses && group < width; group++)
        steps[group].control |= STEP_PAUSE;
}

void streams_write(const Streams *streams, Step *steps, uint32_t *starts) {
    int width = streams->code->recipe.groups_per_warp;
    size_t at = 0;
    for (int warp = 0; warp < streams->code->recipe.warps; warp++) {
        for (int group = 0; group < width; group++)
            *starts++ = (uint32_t)at + (uint32_t)group;
        FOR_EACH (bundle, streams->warps[warp]) {
            for (int group = 0; group < bundle->count; group++)
                write_item(streams, item_at(streams, bundle->first + group), bundle->ops,
                           steps + at + group);
            for (size_t k = 0; k < bundle->ops.count; k++, at += (size_t)width)
                mark_pause(steps + at, width, k + 1 == bundle->ops.count);
            for (size_t group = 1; group <= (size_t)width; group++)
                steps[at - group].control |= STEP_END | (bundle->ends_level ? STEP_BARRIER : 0);
        }
    }
}

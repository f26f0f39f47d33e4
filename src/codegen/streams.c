#include "codegen/streams.h"

#include "codegen/costs.h"

#include <stdlib.h>

enum { LOADING_TIME = 600 };

static const CodeItem *item_at(const Streams *streams, int place) {
    return &streams->code->items.items[streams->schedule->order.items[place]];
}

typedef struct {
    const CodeTerm *terms;
    uint32_t count;
    CodeTerm finish;
} Parts;

static Parts parts_of(const Streams *streams, const CodeItem *item) {
    Parts parts = {NULL, item->term_count, {.op = OP_FINISH}};
    if (parts.count)
        parts.terms = streams->code->terms.items + item->first_term;
    if (parts.count && parts.terms[parts.count - 1].op == OP_FINISH)
        parts.finish = parts.terms[--parts.count];
    return parts;
}

/* An item with no terms has a step that does nothing. */
static StepBundle bundle_of(Streams *streams, int place) {
    const CodeItem *item = item_at(streams, place);
    Parts parts = parts_of(streams, item);
    StepBundle bundle = {.first = place, .count = 1, .form = item->form};
    bundle.ops.count = bundle.ops.capacity = parts.count ? parts.count : 1;
    bundle.ops.items = NEW(streams->code->arena, int, bundle.ops.count);
    for (uint32_t k = 0; k <= parts.count; k++) {
        Cost cost = term_cost(item->form, k < parts.count ? &parts.terms[k] : &parts.finish);
        bundle.time += cost.time;
        streams->operations += cost.operations;
        if (k < parts.count)
            bundle.ops.items[k] = parts.terms[k].op;
    }
    return bundle;
}

/* Takes in the next item, unless that adds more than a third of its time. Operations descend. */
static bool try_to_add(const Streams *streams, StepBundle *bundle, StepBundle next) {
    if (next.form != bundle->form)
        return false;
    IntArray a = bundle->ops, b = next.ops, merged = {0};
    Parts parts = parts_of(streams, item_at(streams, next.first));
    int added = 0;
    for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
        int ours = i < a.count ? a.items[i] : -1, theirs = j < b.count ? b.items[j] : -1;
        APPEND(streams->code->arena, merged, ours > theirs ? ours : theirs);
        if (theirs > ours)
            added += j < parts.count ? term_cost(next.form, &parts.terms[j]).time : next.time;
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
    const StepBundle *a = first, *b = second;
    return a->time != b->time ? b->time - a->time : a->first - b->first;
}

static void give(Streams *streams, int warp, StepBundle bundle) {
    bundle.barriers = streams->barriers[warp];
    streams->barriers[warp] = 0;
    APPEND(streams->code->arena, streams->warps[warp], bundle);
}

static void deal_level(Streams *streams, int first, int end) {
    Arena *arena = streams->code->arena;
    Recipe recipe = streams->code->recipe;
    for (int warp = 0; streams->effort.levels > 0 && warp < recipe.warps; warp++) {
        if (streams->barriers[warp] == STEP_SEQUEL_MASK / SEQUEL_BARRIER)
            give(streams, warp,
                 (StepBundle){.form = FORM_IN_PLACE, .ops = {NEW(arena, int, 1), 1, 1}});
        streams->barriers[warp]++;
    }

    Bundles bundles = {0};
    for (int place = first; place < end; place++) {
        StepBundle next = bundle_of(streams, place);
        StepBundle *last = bundles.count ? &bundles.items[bundles.count - 1] : NULL;
        if (!last || last->count == recipe.groups_per_warp || !try_to_add(streams, last, next))
            APPEND(arena, bundles, next);
    }
    if (recipe.warps > 1 && bundles.count)
        qsort(bundles.items, bundles.count, sizeof *bundles.items, compare_bundles);

    long *loads = NEW(arena, long, recipe.warps), slowest = 0;
    for (int warp = 0; streams->effort.levels == 0 && warp < recipe.warps; warp++)
        if ((recipe.warps - 1 - warp) * recipe.groups_per_warp < LOADING_GROUPS)
            loads[warp] = LOADING_TIME;
    FOR_EACH (bundle, bundles) {
        int idlest = 0;
        for (int warp = 1; warp < recipe.warps; warp++)
            idlest = loads[warp] < loads[idlest] ? warp : idlest;
        loads[idlest] += bundle->time + 1;
        slowest = loads[idlest] > slowest ? loads[idlest] : slowest;
        streams->effort.work += bundle->time;
        give(streams, idlest, *bundle);
    }
    streams->effort.latency += (double)slowest;
    streams->effort.levels++;
}

Streams streams_build(const Code *code, const Schedule *schedule) {
    Recipe recipe = code->recipe;
    Streams streams = {code, schedule, .warps = NEW(code->arena, Bundles, recipe.warps),
                       .barriers = NEW(code->arena, int, recipe.warps)};
    int first = 0;
    FOR_EACH (end, schedule->level_ends)
        if (recipe.is_parallel || *end == (int)schedule->order.count) {
            deal_level(&streams, first, *end);
            first = *end;
        }
    streams.step_count = (size_t)recipe.warps + 1; /* their starts, and one that is only loaded */
    for (int warp = 0; warp < recipe.warps; warp++)
        FOR_EACH (bundle, streams.warps[warp])
            streams.step_count += bundle->ops.count + 1;
    streams.step_count *= (size_t)recipe.groups_per_warp;
    return streams;
}

static uint32_t bytes_at(const Streams *streams, Ref ref) {
    if (ref.buffer == NO_BUFFER)
        return (uint32_t)ref.offset;
    return (uint32_t)((streams->schedule->places[ref.buffer] + ref.offset) *
                      streams->code->recipe.slot_bytes);
}

/* Constants and momenta are placed before all currents, so their slots are small. */
static uint32_t small_slots(const Streams *streams, const Ref refs[2]) {
    uint32_t slots[2];
    for (int k = 0; k < 2; k++) {
        slots[k] = (uint32_t)(streams->schedule->places[refs[k].buffer] + refs[k].offset);
        if (slots[k] > UINT16_MAX)
            fail(AMPLANE_ERROR_LIMIT, "the constants and momenta are more than %d numbers",
                 UINT16_MAX);
    }
    return slots[0] | slots[1] << 16;
}

/* A term's sign is the product of the negations after it. */
static void write_item(const Streams *streams, const CodeItem *item, IntArray ops, Step *steps) {
    Parts parts = parts_of(streams, item);
    size_t stride = (size_t)streams->code->recipe.groups_per_warp, at = 0;
    for (uint32_t k = 0; k < parts.count; k++, at++) {
        const CodeTerm *term = &parts.terms[k];
        while (ops.items[at] != term->op)
            at++;
        Step *step = &steps[at * stride];
        *step = (Step){step->control | (uint32_t)form_opcode(item->form, term->op) | term->control,
                       bytes_at(streams, term->x), bytes_at(streams, term->y),
                       op_kind(term->op) == TERM_GAUGE || op_kind(term->op) == TERM_PRODUCTS
                           ? small_slots(streams, term->extra)
                           : bytes_at(streams, term->extra[0])};
        if (term->is_negative != (k + 1 < parts.count && term[1].is_negative))
            steps[(at + 1) * stride].control |= 1u << STEP_NEGATE_SHIFT;
    }
    Step *end = &steps[ops.count * stride];
    *end = (Step){end->control | FINISH_STORE | parts.finish.control,
                  bytes_at(streams, parts.finish.x), bytes_at(streams, item->out),
                  small_slots(streams, parts.finish.extra)};
}

/* Groups with no item of their own go through the same form with nothing to do. */
static void write_sequel(const Streams *streams, int form, int barriers, Step *steps) {
    for (int group = 0; group < streams->code->recipe.groups_per_warp; group++)
        steps[group].control |= STEP_IS_FINISH | (uint32_t)(form + barriers * SEQUEL_BARRIER)
                                                     << STEP_SEQUEL_SHIFT;
}

void streams_write(const Streams *streams, Step *steps) {
    Recipe recipe = streams->code->recipe;
    size_t width = (size_t)recipe.groups_per_warp, at = (size_t)recipe.warps * width;
    for (int warp = 0; warp < recipe.warps; warp++) {
        Step *before = steps + (size_t)warp * width;
        for (size_t group = 0; group < width; group++)
            before[group].x = (uint32_t)(at + group);
        FOR_EACH (bundle, streams->warps[warp]) {
            write_sequel(streams, (int)bundle->form, bundle->barriers, before);
            for (int group = 0; group < bundle->count; group++)
                write_item(streams, item_at(streams, bundle->first + group), bundle->ops,
                           steps + at + group);
            at += (bundle->ops.count + 1) * width;
            before = steps + at - width;
        }
        write_sequel(streams, SEQUEL_END, streams->barriers[warp], before);
    }
}

#include "lhe/weights.h"

#include "text/escape.h"

#include <math.h>
#include <string.h>

enum { DIGITS = 11 }; /* as many as MadGraph gives a momentum */

/* Experiments' software looks for MadGraph's name. */
static const char group_name[] = "mg_reweighting";

const char *weight_group_tag(Arena *arena, int earlier) {
    return arena_format(arena,
                        "<weightgroup name='%s%s' weight_name_strategy='includeIdInWeightName'>\n",
                        group_name, earlier ? arena_format(arena, "_%d", earlier + 1) : "");
}

Weights weights_create(Arena *arena, const Reader *reader, bool may_replace) {
    return (Weights){
        .arena = arena,
        .reader = reader,
        .may_replace = may_replace,
        .line_end = strstr(reader->header + reader->init, "\r\n") ? "\r\n" : "\n",
    };
}

void weights_add(Weights *weights, const char *id, const char *description) {
    Arena *arena = weights->arena;
    NewWeight weight = {.id = xml_escaped(arena, id)};
    weight.declaration = arena_format(arena, "<weight id='%s'>%s</weight>", weight.id,
                                      xml_escaped(arena, description));
    weight.opening_tag = arena_format(arena, "<wgt id='%s'> ", weight.id);
    bool is_new;
    index_insert(arena, &weights->ids, weight.id, strlen(weight.id), &is_new);
    if (!is_new)
        fail(AMPLANE_ERROR_INPUT, "the weight id '%s' is used twice", weight.id);
    APPEND(arena, weights->all, weight);
}

/* The new weight that has the tag's id, or -1. */
static int weight_of(const Weights *weights, const char *tag) {
    Span id;
    return tag_attribute(tag, "id", &id)
               ? index_find(&weights->ids, tag + id.start, id.end - id.start)
               : -1;
}

static void put(Weights *weights, const char *text) {
    text_add(weights->arena, &weights->text, text, strchr(text, '\0'));
}

static void put_lines(Weights *weights, const char *text) {
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        text_add(weights->arena, &weights->text, text, end);
        put(weights, weights->line_end);
    }
    put(weights, text);
}

static void copy_up_to(Weights *weights, const char *source, size_t offset) {
    if (offset > weights->copied) {
        text_add(weights->arena, &weights->text, source + weights->copied, source + offset);
        weights->copied = offset;
    }
}

/* Copies so far that whole lines can be added before the tag at `offset`. */
static void copy_up_to_line(Weights *weights, const char *source, size_t offset) {
    size_t start = offset;
    while (start > weights->copied && (source[start - 1] == ' ' || source[start - 1] == '\t'))
        start--;
    bool starts_line = start > 0 && (source[start - 1] == '\n' || source[start - 1] == '\r');
    copy_up_to(weights, source, starts_line ? start : offset);
    if (!starts_line)
        put(weights, weights->line_end);
}

/* Copies up to the element at `tag`, and passes over it. Its text has no other tag in it. */
static void drop_element(Weights *weights, const char *source, const char *tag,
                         const char *closing) {
    copy_up_to(weights, source, (size_t)(tag - source));
    Scanner scanner = {.position = 1};
    const char *next = next_tag(&scanner, tag);
    const char *end = tag_end(next && tag_is(next, closing) ? next : tag);
    if (!end)
        fail(AMPLANE_ERROR_INPUT, "%s: the weight to replace, '%.40s', is malformed",
             weights->reader->input.name, tag);
    weights->copied = (size_t)(end - source);
}

/* Pythia reads no weights from a file that calls itself version 1. */
static bool raise_version(Weights *weights, const char *tag) {
    const char *header = weights->reader->header;
    Span version;
    if (weights->copied > 0 || !tag_attribute(tag, "version", &version) ||
        tag[version.start] != '1')
        return false;
    copy_up_to(weights, header, (size_t)(tag - header) + version.start);
    put(weights, "3");
    weights->copied++;
    return true;
}

static void meet_declaration(Weights *weights, const char *tag) {
    int known = weight_of(weights, tag);
    if (known < 0)
        return;
    NewWeight *weight = &weights->all.items[known];
    if (!weights->may_replace)
        fail_with((Fault){.remedy = AMPLANE_REMEDY_REPLACE_WEIGHTS},
                  "%s has a weight with the id '%s' already: the reweight card's launch needs "
                  "another rwgt_name",
                  weights->reader->input.name, weight->id);
    drop_element(weights, weights->reader->header, tag, "/weight");
    put_lines(weights, weight->declaration);
    weight->was_declared = true;
}

/* Offsets of closing tags in the header, or 0. */
typedef struct {
    size_t header_end, initrwgt_end;
    size_t group_end; /* of the last group of ours, unless other weights follow it */
    int group_count;  /* of ours */
} Landmarks;

/* New declarations come last, since a <weights> list goes by their positions. */
static void declare_new(Weights *weights, Landmarks found) {
    bool has_any = false;
    FOR_EACH (weight, weights->all)
        has_any |= !weight->was_declared;
    if (!has_any)
        return;
    const struct {
        size_t end;
        const char *opening, *closing;
    } levels[] = {
        {found.group_end, weight_group_tag(weights->arena, found.group_count), "</weightgroup>\n"},
        {found.initrwgt_end, "<initrwgt>\n", "</initrwgt>\n"},
        {found.header_end, "<header>\n", "</header>\n"},
        {weights->reader->init, "", ""},
    };
    size_t missing = 0;
    while (!levels[missing].end)
        missing++;
    copy_up_to_line(weights, weights->reader->header, levels[missing].end);
    for (size_t level = missing; level-- > 0;)
        put_lines(weights, levels[level].opening);
    FOR_EACH (weight, weights->all) {
        if (!weight->was_declared) {
            put_lines(weights, weight->declaration);
            put(weights, weights->line_end);
        }
    }
    for (size_t level = 0; level < missing; level++)
        put_lines(weights, levels[level].closing);
}

bool weights_write_header(Weights *weights) {
    const char *header = weights->reader->header;
    Landmarks found = {0};
    Scanner scanner = {0};
    bool is_raised = false, in_initrwgt = false, in_our_group = false;
    for (const char *tag; (tag = next_tag(&scanner, header));) {
        size_t offset = (size_t)(tag - header);
        Span name;
        if (tag_is(tag, "LesHouchesEvents")) {
            is_raised |= raise_version(weights, tag);
        } else if (tag_is(tag, "/header")) {
            found.header_end = offset;
        } else if (tag_is(tag, "initrwgt") || tag_is(tag, "/initrwgt")) {
            in_initrwgt = tag[1] != '/';
            found.initrwgt_end = in_initrwgt ? 0 : offset;
        } else if (in_initrwgt && tag_is(tag, "weightgroup")) {
            in_our_group =
                tag_attribute(tag, "name", &name) && starts_with(tag + name.start, group_name);
            found.group_count += in_our_group;
        } else if (in_initrwgt && tag_is(tag, "/weightgroup")) {
            found.group_end = in_our_group ? offset : 0;
        } else if (in_initrwgt && tag_is(tag, "weight")) {
            found.group_end = 0;
            meet_declaration(weights, tag);
        }
    }
    declare_new(weights, found);
    copy_up_to(weights, header, strlen(header));
    weights->copied = 0;
    return is_raised;
}

char *weight_write(char *at, double value) {
    *at = '+';
    return decimal_write(at + !signbit(value), value, DIGITS);
}

static void put_weight(Weights *weights, int index, double *values) {
    char number[WEIGHT_CAPACITY + 1];
    *weight_write(number, values[index]) = '\0';
    decimal_read(number, &values[index]);
    put(weights, weights->all.items[index].opening_tag);
    put(weights, number);
    put(weights, " </wgt>");
}

/* Returns how many weights of the event were replaced where they stand. */
static size_t replace_in_event(Weights *weights, const Event *event, double *values) {
    const Block *block = &weights->reader->block;
    size_t count = 0;
    for (size_t wgt = 0; wgt < event->wgt_count; wgt++) {
        const char *tag = block->text.items + block->wgts.items[event->first_wgt + wgt];
        int known = weight_of(weights, tag);
        if (known < 0)
            continue;
        NewWeight *weight = &weights->all.items[known];
        if (!weights->may_replace)
            fail_with(event_fault(weights->reader, event, AMPLANE_REMEDY_REPLACE_WEIGHTS),
                      "it has a weight with the id '%s' already", weight->id);
        drop_element(weights, block->text.items, tag, "/wgt");
        put_weight(weights, known, values);
        count += !weight->is_placed;
        weight->is_placed = true;
    }
    return count;
}

void weights_write_event(Weights *weights, const Event *event, double *values) {
    const char *source = weights->reader->block.text.items;
    bool has_more = replace_in_event(weights, event, values) < weights->all.count;
    bool has_block = event->rwgt_end >= weights->copied && event->rwgt_end > 0;
    if (has_more)
        copy_up_to_line(weights, source, has_block ? event->rwgt_end : event->end);
    if (has_more && !has_block)
        put_lines(weights, "<rwgt>\n");
    FOR_EACH (weight, weights->all) {
        if (!weight->is_placed && weight->was_declared && event->has_weight_list)
            fail_event(weights->reader, event,
                       "the weight '%s' is in a <weights> list, where it cannot be replaced",
                       weight->id);
        if (!weight->is_placed) {
            put_weight(weights, (int)(weight - weights->all.items), values);
            put(weights, weights->line_end);
        }
        weight->is_placed = false;
    }
    if (has_more && !has_block)
        put_lines(weights, "</rwgt>\n");
    copy_up_to(weights, source, event->end);
}

void weights_end_block(Weights *weights) {
    copy_up_to(weights, weights->reader->block.text.items, weights->reader->block.length);
    weights->copied = 0;
}

bool weights_read(const Weights *weights, const Block *block, const Event *event, double *values) {
    for (size_t index = 0; index < weights->all.count; index++)
        values[index] = NAN;
    for (size_t wgt = 0; wgt < event->wgt_count; wgt++) {
        const char *tag = block->text.items + block->wgts.items[event->first_wgt + wgt];
        int known = weight_of(weights, tag);
        if (known >= 0 && tag_end(tag))
            decimal_read(skip_blanks(tag_end(tag)), &values[known]);
    }
    for (size_t index = 0; index < weights->all.count; index++)
        if (!isfinite(values[index]))
            return false;
    return true;
}
